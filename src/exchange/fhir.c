/* FHIR R4: Patient, Encounter, DiagnosticReport and Observation. */
#include "base/text.h"
#include "exchange/bundle.h"

#include <string.h>

enum { ANCESTOR_MAX = 8 };

static json_t *member(const Resource *resource, const char *key)
{
    return json_object_get(resource->json, key);
}

static const char *copy(const Bundle *bundle, const char *text)
{
    return findings_text(bundle->findings, "%s", text);
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool has_code(json_t *concept, const char *code)
{
    size_t i;
    json_t *coding;
    json_array_foreach(json_object_get(concept, "coding"), i, coding)
    {
        if (member_is(coding, "code", code))
            return true;
    }
    return false;
}

/* NO_TIME if it is absent or unreadable. */
static Instant read_time(const char *text, bool *has_time)
{
    Instant when;
    Error ignored;
    return *text && clock_parse(text, DATE_ORDER_UNKNOWN, &when, has_time, &ignored) ? when
                                                                                     : NO_TIME;
}

/* A date alone takes in all of that day. */
static Instant read_end(const char *text)
{
    bool has_time = true;
    Instant when = read_time(text, &has_time);
    return has_time ? when : when + DAY - 1;
}

/* The record number comes first. A logical id means something only to its server, so it names the
 * patient only when nothing else does. */
static Names patient_names(const Bundle *bundle, const Resource *patient, const char **issuer)
{
    Names names = {0};
    size_t i;
    json_t *identifier;
    for (int record_numbers = 1; record_numbers >= 0; record_numbers--) {
        json_array_foreach(member(patient, "identifier"), i, identifier)
        {
            if (has_code(json_object_get(identifier, "type"), "MR") != record_numbers ||
                member_is(identifier, "use", "old"))
                continue;
            if (!names.count)
                *issuer = copy(bundle, member_text(identifier, "system"));
            names_add(&names, copy(bundle, member_text(identifier, "value")));
        }
    }
    if (!names.count)
        names_add(&names, copy(bundle, patient->id));
    return names;
}

static const char *patient_name(const Bundle *bundle, const Resource *patient)
{
    size_t i;
    json_t *name;
    json_array_foreach(member(patient, "name"), i, name)
    {
        if (IS_ONE_OF(member_text(name, "use"), "old", "maiden", "nickname"))
            continue;
        const char *given = json_string_value(json_array_get(json_object_get(name, "given"), 0));
        const char *whole = findings_text(bundle->findings, "%s %s", given ? given : "",
                                          member_text(name, "family"));
        return *whole ? whole : copy(bundle, member_text(name, "text"));
    }
    return "";
}

/* The form asks for the sex at birth, which US Core keeps apart from the administrative gender. */
static const char *patient_sex(const Resource *patient)
{
    size_t i;
    json_t *extension;
    json_array_foreach(member(patient, "extension"), i, extension)
    {
        const char *code = member_text(extension, "valueCode");
        if (strstr(member_text(extension, "url"), "/us-core-birthsex") && IS_ONE_OF(code, "M", "F"))
            return code;
    }
    return member_text(patient->json, "gender");
}

static bool read_patient(const Bundle *bundle, Resource *patient, Error *error)
{
    Person details = {.issuer = "",
                      .name = patient_name(bundle, patient),
                      .born = copy(bundle, member_text(patient->json, "birthDate")),
                      .sex = copy(bundle, patient_sex(patient)),
                      .died_at = read_end(member_text(patient->json, "deceasedDateTime"))};
    Names names = patient_names(bundle, patient, &details.issuer);
    patient->person = findings_person(bundle->findings, &names);
    return patient->person && findings_describe(bundle->findings, patient->person, &details, error);
}

/* The resource, or else the nearest report or panel above it, that has this member; or NULL. */
static const Resource *holder_of(const Resource *resource, const char *key)
{
    for (int i = 0; resource && i < ANCESTOR_MAX; i++, resource = resource->parent)
        if (member(resource, key))
            return resource;
    return NULL;
}

static Person *find_subject(const Bundle *bundle, const Resource *resource)
{
    Findings *findings = bundle->findings;
    const Resource *holder = holder_of(resource, "subject");
    Names names = {0};
    if (!holder)
        return findings->described_count == 1 ? findings->people
                                              : findings_person(findings, &names);
    json_t *subject = member(holder, "subject");
    const Resource *patient = bundle_follow(bundle, holder, subject, "Patient");
    if (patient)
        return patient->person;
    names_add(&names, bundle_target_name(bundle, subject, "Patient"));
    /* The reference did not lead to a Patient here, whatever names they share. */
    const Person *namesake = findings_recall(findings, "person", names.count ? names.items[0] : "");
    if (namesake && namesake->is_described)
        names = (Names){{"another patient"}, 1};
    return findings_person(findings, &names);
}

static Setting encounter_setting(const Resource *encounter)
{
    const char *code = member_text(member(encounter, "class"), "code");
    if (IS_ONE_OF(code, "IMP", "ACUTE", "NONAC", "SS", "inpatient"))
        return SETTING_INPATIENT;
    return IS_ONE_OF(code, "EMER", "OBSENC", "emergency") ? SETTING_EMERGENCY : SETTING_OTHER;
}

static void read_encounter(const Bundle *bundle, Resource *encounter)
{
    const char *status = member_text(encounter->json, "status");
    json_t *period = member(encounter, "period");
    Person *person = encounter->person = find_subject(bundle, encounter);
    Visit *visit = encounter->visit = person ? findings_visit(bundle->findings, person) : NULL;
    if (!visit)
        return;
    names_add(&visit->names, copy(bundle, encounter->id));
    size_t i;
    json_t *identifier;
    json_array_foreach(member(encounter, "identifier"), i, identifier)
        names_add(&visit->names, copy(bundle, member_text(identifier, "value")));
    if (!IS_ONE_OF(status, "planned", "cancelled", "entered-in-error"))
        visit->setting = encounter_setting(encounter);
    visit->in_progress = IS_ONE_OF(status, "arrived", "triaged", "in-progress", "onleave");
    visit->start = read_time(member_text(period, "start"), NULL);
    visit->end = visit->in_progress ? NO_TIME : read_end(member_text(period, "end"));
    visit->died = has_code(
        json_object_get(member(encounter, "hospitalization"), "dischargeDisposition"), "exp");
}

/* A ward's or a unit's encounter stands for the stay that it is part of. */
static const Resource *whole_encounter(const Bundle *bundle, const Resource *encounter)
{
    for (int i = 0; encounter && i < ANCESTOR_MAX; i++) {
        const Resource *whole =
            bundle_follow(bundle, encounter, member(encounter, "partOf"), "Encounter");
        if (!whole || !whole->visit || whole->visit->setting == SETTING_OTHER)
            break;
        encounter = whole;
    }
    return encounter;
}

static void adopt_results(const Bundle *bundle, const Resource *parent, const char *key)
{
    size_t i;
    json_t *reference;
    json_array_foreach(member(parent, key), i, reference)
    {
        Resource *result = bundle_follow(bundle, parent, reference, "Observation");
        if (result)
            result->parent = parent;
    }
}

/* When the sample was taken or, if nothing says that, when the result was issued. */
static void read_result_time(const Resource *observation, Finding *finding)
{
    const char *text = "";
    const Resource *at = observation;
    for (int i = 0; at && !*text && i < ANCESTOR_MAX; i++, at = at->parent) {
        const char *const choices[] = {member_text(at->json, "effectiveDateTime"),
                                       member_text(at->json, "effectiveInstant"),
                                       member_text(member(at, "effectivePeriod"), "start"),
                                       member_text(member(at, "effectivePeriod"), "end")};
        for (size_t choice = 0; choice < COUNT_OF(choices) && !*text; choice++)
            text = choices[choice];
    }
    const Resource *issuer = holder_of(observation, "issued");
    const char *issued = issuer ? member_text(issuer->json, "issued") : "";
    const char *updated = member_text(member(observation, "meta"), "lastUpdated");
    finding->at = read_time(*text ? text : issued, &finding->has_time);
    finding->issued_at = read_time(*updated ? updated : issued, NULL);
}

static void read_status(const Bundle *bundle, const Resource *observation, Finding *finding)
{
    const char *status = member_text(observation->json, "status");
    const char *above = observation->parent ? member_text(observation->parent->json, "status") : "";
    if (strcmp(above, "entered-in-error") == 0)
        status = above;
    finding->standing = IS_ONE_OF(status, "final")                  ? STANDING_FINAL
                        : IS_ONE_OF(status, "amended", "corrected") ? STANDING_CORRECTED
                        : IS_ONE_OF(status, "entered-in-error")     ? STANDING_WITHDRAWN
                        : IS_ONE_OF(status, "cancelled")            ? STANDING_CANCELLED
                                                                    : STANDING_PENDING;
    finding->status =
        findings_text(bundle->findings, "its status is %s", *status ? status : "not given");
}

static void read_code(const Bundle *bundle, json_t *concept, Finding *finding)
{
    const char *name = member_text(concept, "text");
    size_t i;
    json_t *coding;
    json_array_foreach(json_object_get(concept, "coding"), i, coding)
    {
        const char *system = member_text(coding, "system");
        if (!*system || strstr(system, "//loinc.org") ||
            strcmp(system, "urn:oid:2.16.840.1.113883.6.1") == 0)
            finding_offer_code(finding, bundle->findings->form, member_text(coding, "code"));
        if (!*name)
            name = member_text(coding, *member_text(coding, "display") ? "display" : "code");
    }
    finding->test = copy(bundle, name);
}

static void read_number(const Bundle *bundle, const char *bound, json_t *value, Finding *finding)
{
    char number[NUMBER_TEXT_SIZE];
    const char *text = json_is_number(value) ? text_number(number, json_number_value(value), 9)
                                             : json_string_value(value);
    if (text)
        finding_offer_reading(finding, findings_text(bundle->findings, "%s%s", bound, text));
}

static void read_value(const Bundle *bundle, json_t *holder, Finding *finding)
{
    json_t *quantity = json_object_get(holder, "valueQuantity");
    json_t *concept = json_object_get(holder, "valueCodeableConcept");
    read_number(bundle, member_text(quantity, "comparator"), json_object_get(quantity, "value"),
                finding);
    finding->unit_code = copy(bundle, member_text(quantity, "code"));
    finding->unit_text = copy(bundle, member_text(quantity, "unit"));
    finding->unit_code_decides = member_is(quantity, "system", "http://unitsofmeasure.org");
    read_number(bundle, "", json_object_get(holder, "valueInteger"), finding);
    finding_offer_reading(finding, copy(bundle, member_text(holder, "valueString")));
    finding_offer_reading(finding, copy(bundle, member_text(concept, "text")));
    size_t i;
    json_t *coding;
    json_array_foreach(json_object_get(concept, "coding"), i, coding)
    {
        finding_offer_reading(finding, copy(bundle, member_text(coding, "display")));
        if (strstr(member_text(coding, "system"), "//snomed.info"))
            finding_offer_reading(finding, copy(bundle, member_text(coding, "code")));
    }
    if (json_object_get(holder, "valueRange") || json_object_get(holder, "valueRatio") ||
        json_object_get(holder, "valueSampledData"))
        finding->problem = "it is not a single value";
}

static void read_observation(const Bundle *bundle, const Resource *observation)
{
    const Resource *holder = holder_of(observation, "encounter");
    const Resource *encounter = whole_encounter(
        bundle,
        holder ? bundle_follow(bundle, holder, member(holder, "encounter"), "Encounter") : NULL);
    Person *person = encounter && !holder_of(observation, "subject")
                         ? encounter->person
                         : find_subject(bundle, observation);
    Finding common = finding_blank();
    read_result_time(observation, &common);
    read_status(bundle, observation, &common);
    common.is_laboratory =
        has_code(json_array_get(member(observation, "category"), 0), "laboratory");
    common.identity = copy(bundle, observation->id);
    if (member(observation, "modifierExtension") || member(observation, "focus"))
        common.problem = "an extension or a focus changes its meaning";

    json_t *components = member(observation, "component");
    for (size_t i = 0; i <= json_array_size(components); i++) {
        json_t *part = i ? json_array_get(components, i - 1) : observation->json;
        Finding finding = common;
        read_code(bundle, json_object_get(part, "code"), &finding);
        read_value(bundle, part, &finding);
        bool is_panel = !i && (components || member(observation, "hasMember"));
        if (finding.reading_count || !is_panel)
            findings_add(bundle->findings, person, encounter ? encounter->visit : NULL, &finding);
    }
}

static bool is_a(const Resource *resource, const char *type)
{
    return strcmp(resource->type, type) == 0;
}

/* Each kind refers to those before it, in whatever order the file has them. */
static bool read_resources(const Bundle *bundle, Error *error)
{
    for (Resource *at = bundle->first; at; at = at->next)
        if (is_a(at, "Patient") && !read_patient(bundle, at, error))
            return false;
    for (Resource *at = bundle->first; at; at = at->next) {
        if (is_a(at, "Encounter"))
            read_encounter(bundle, at);
        adopt_results(bundle, at, "result");
        adopt_results(bundle, at, "hasMember");
    }
    for (Resource *at = bundle->first; at; at = at->next)
        if (is_a(at, "Observation"))
            read_observation(bundle, at);
    return true;
}

bool fhir_read(Findings *findings, const char *text, size_t size, Error *error)
{
    Bundle bundle;
    bool ok = bundle_load(&bundle, findings, text, size, error) && read_resources(&bundle, error);
    bundle_free(&bundle);
    return ok;
}
