/* FHIR R4: whose each resource is, and of which encounter. */
#include "exchange/fhir.h"

#include <string.h>

/* A date alone takes in all of that day. */
static Instant read_end(const char *text)
{
    bool has_time = true;
    Instant when = fhir_time(text, &has_time);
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
        json_array_foreach (resource_member(patient, "identifier"), i, identifier) {
            if (concept_has_code(json_object_get(identifier, "type"), "MR") != record_numbers ||
                member_is(identifier, "use", "old"))
                continue;
            if (!names.count)
                *issuer = bundle_text(bundle, member_text(identifier, "system"));
            names_add(&names, bundle_text(bundle, member_text(identifier, "value")));
        }
    }
    if (!names.count)
        names_add(&names, bundle_text(bundle, patient->id));
    return names;
}

static const char *patient_name(const Bundle *bundle, const Resource *patient)
{
    size_t i;
    json_t *name;
    json_array_foreach (resource_member(patient, "name"), i, name) {
        if (IS_ONE_OF(member_text(name, "use"), "old", "maiden", "nickname"))
            continue;
        const char *given = json_string_value(json_array_get(json_object_get(name, "given"), 0));
        const char *whole = findings_text(bundle->findings, "%s %s", given ? given : "",
                                          member_text(name, "family"));
        return *whole ? whole : bundle_text(bundle, member_text(name, "text"));
    }
    return "";
}

/* The form asks for the sex at birth, which US Core keeps apart from the administrative gender. */
static const char *patient_sex(const Resource *patient)
{
    size_t i;
    json_t *extension;
    json_array_foreach (resource_member(patient, "extension"), i, extension) {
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
                      .born = bundle_text(bundle, member_text(patient->json, "birthDate")),
                      .sex = bundle_text(bundle, patient_sex(patient)),
                      .died_at = read_end(member_text(patient->json, "deceasedDateTime"))};
    Names names = patient_names(bundle, patient, &details.issuer);
    patient->person = findings_person(bundle->findings, &names);
    return patient->person && findings_describe(bundle->findings, patient->person, &details, error);
}

static Person *find_subject(const Bundle *bundle, const Resource *resource)
{
    Findings *findings = bundle->findings;
    const Resource *holder = resource_with(resource, "subject");
    Names names = {0};
    if (!holder)
        return findings->described_count == 1 ? findings->people
                                              : findings_person(findings, &names);
    json_t *subject = resource_member(holder, "subject");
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
    const char *code = member_text(resource_member(encounter, "class"), "code");
    if (IS_ONE_OF(code, "IMP", "ACUTE", "NONAC", "SS", "inpatient"))
        return SETTING_INPATIENT;
    return IS_ONE_OF(code, "EMER", "OBSENC", "emergency") ? SETTING_EMERGENCY : SETTING_OTHER;
}

static void read_encounter(const Bundle *bundle, Resource *encounter)
{
    const char *status = member_text(encounter->json, "status");
    json_t *period = resource_member(encounter, "period");
    Person *person = encounter->person = find_subject(bundle, encounter);
    Visit *visit = encounter->visit = person ? findings_visit(bundle->findings, person) : NULL;
    if (!visit)
        return;
    names_add(&visit->names, bundle_text(bundle, encounter->id));
    size_t i;
    json_t *identifier;
    json_array_foreach (resource_member(encounter, "identifier"), i, identifier)
        names_add(&visit->names, bundle_text(bundle, member_text(identifier, "value")));
    if (!IS_ONE_OF(status, "planned", "cancelled", "entered-in-error"))
        visit->setting = encounter_setting(encounter);
    visit->in_progress = IS_ONE_OF(status, "arrived", "triaged", "in-progress", "onleave");
    visit->start = fhir_time(member_text(period, "start"), &visit->start_has_time);
    visit->end = visit->in_progress ? NO_TIME : read_end(member_text(period, "end"));
    visit->died = concept_has_code(
        json_object_get(resource_member(encounter, "hospitalization"), "dischargeDisposition"),
        "exp");
}

/* A ward's or a unit's encounter stands for the stay that it is part of. */
static const Resource *whole_encounter(const Bundle *bundle, const Resource *encounter)
{
    for (int i = 0; encounter && i < BUNDLE_DEPTH_MAX; i++) {
        const Resource *whole =
            bundle_follow(bundle, encounter, resource_member(encounter, "partOf"), "Encounter");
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
    json_array_foreach (resource_member(parent, key), i, reference) {
        Resource *result = bundle_follow(bundle, parent, reference, "Observation");
        if (result)
            result->parent = parent;
    }
}

void fhir_add_finding(const Bundle *bundle, const Resource *resource, const Finding *finding)
{
    const Resource *holder = resource_with(resource, "encounter");
    const Resource *encounter = whole_encounter(
        bundle,
        holder ? bundle_follow(bundle, holder, resource_member(holder, "encounter"), "Encounter")
               : NULL);
    Person *person = encounter && !resource_with(resource, "subject")
                         ? encounter->person
                         : find_subject(bundle, resource);
    findings_add(bundle->findings, person, encounter ? encounter->visit : NULL, finding);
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
    for (Resource *at = bundle->first; at; at = at->next) {
        if (is_a(at, "Observation"))
            fhir_read_observation(bundle, at);
        else if (is_a(at, "Procedure"))
            fhir_read_procedure(bundle, at);
    }
    return true;
}

bool fhir_read(Findings *findings, const char *text, size_t size, Error *error)
{
    Bundle bundle;
    bool ok = bundle_load(&bundle, findings, text, size, error) && read_resources(&bundle, error) &&
              findings_check_size(findings, error);
    bundle_free(&bundle);
    return ok;
}
