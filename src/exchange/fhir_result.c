/* FHIR R4: what an Observation or a Procedure says. */
#include "base/text.h"
#include "exchange/fhir.h"
#include "form/value.h"

#include <string.h>

/* When the sample was taken or, if nothing says that, when the result was issued. */
static void read_result_time(const Resource *observation, Finding *finding)
{
    const char *text = "";
    const Resource *at = observation;
    for (int i = 0; at && !*text && i < BUNDLE_DEPTH_MAX; i++, at = at->parent) {
        const char *const choices[] = {member_text(at->json, "effectiveDateTime"),
                                       member_text(at->json, "effectiveInstant"),
                                       member_text(resource_member(at, "effectivePeriod"), "start"),
                                       member_text(resource_member(at, "effectivePeriod"), "end")};
        for (size_t choice = 0; choice < COUNT_OF(choices) && !*text; choice++)
            text = choices[choice];
    }
    const Resource *issuer = resource_with(observation, "issued");
    const char *issued = issuer ? member_text(issuer->json, "issued") : "";
    const char *updated = member_text(resource_member(observation, "meta"), "lastUpdated");
    finding->at = fhir_time(*text ? text : issued, &finding->has_time);
    finding->issued_at = fhir_time(*updated ? updated : issued, NULL);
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
    json_array_foreach (json_object_get(concept, "coding"), i, coding) {
        const char *system = member_text(coding, "system");
        if (!*system || strstr(system, "//loinc.org") ||
            strcmp(system, "urn:oid:2.16.840.1.113883.6.1") == 0)
            finding_offer_code(finding, bundle->findings->form, member_text(coding, "code"));
        if (!*name)
            name = member_text(coding, *member_text(coding, "display") ? "display" : "code");
    }
    finding->test = bundle_text(bundle, name);
}

static void read_number(const Bundle *bundle, const char *bound, json_t *value, Finding *finding)
{
    char number[NUMBER_TEXT_SIZE];
    const char *text = json_is_number(value) ? text_number(number, json_number_value(value), 9)
                                             : json_string_value(value);
    if (text)
        finding_offer_reading(finding, findings_text(bundle->findings, "%s%s", bound, text));
}

static bool is_snomed(json_t *coding)
{
    return strstr(member_text(coding, "system"), "//snomed.info") != NULL;
}

static void read_value(const Bundle *bundle, json_t *holder, Finding *finding)
{
    json_t *quantity = json_object_get(holder, "valueQuantity");
    json_t *concept = json_object_get(holder, "valueCodeableConcept");
    read_number(bundle, member_text(quantity, "comparator"), json_object_get(quantity, "value"),
                finding);
    finding->unit_code = bundle_text(bundle, member_text(quantity, "code"));
    finding->unit_text = bundle_text(bundle, member_text(quantity, "unit"));
    finding->unit_code_decides = member_is(quantity, "system", "http://unitsofmeasure.org");
    read_number(bundle, "", json_object_get(holder, "valueInteger"), finding);
    finding_offer_reading(finding, bundle_text(bundle, member_text(holder, "valueString")));
    finding_offer_reading(finding, bundle_text(bundle, member_text(concept, "text")));
    size_t i;
    json_t *coding;
    json_array_foreach (json_object_get(concept, "coding"), i, coding) {
        finding_offer_reading(finding, bundle_text(bundle, member_text(coding, "display")));
        if (is_snomed(coding))
            finding_offer_reading(finding, bundle_text(bundle, member_text(coding, "code")));
    }
    if (json_object_get(holder, "valueRange") || json_object_get(holder, "valueRatio") ||
        json_object_get(holder, "valueSampledData"))
        finding->problem = "it is not a single value";
}

static bool is_laboratory(const Resource *resource)
{
    json_t *category = resource ? json_array_get(resource_member(resource, "category"), 0) : NULL;
    return concept_has_code(category, "laboratory") || concept_has_code(category, "LAB");
}

void fhir_read_observation(const Bundle *bundle, const Resource *observation)
{

    Finding common = finding_blank();
    read_result_time(observation, &common);
    read_status(bundle, observation, &common);
    common.is_laboratory = is_laboratory(observation) || is_laboratory(observation->parent);
    common.identity = bundle_text(bundle, observation->id);
    if (resource_member(observation, "modifierExtension") || resource_member(observation, "focus"))
        common.problem = "an extension or a focus changes its meaning";

    json_t *components = resource_member(observation, "component");
    for (size_t i = 0; i <= json_array_size(components); i++) {
        json_t *part = i ? json_array_get(components, i - 1) : observation->json;
        Finding finding = common;
        read_code(bundle, json_object_get(part, "code"), &finding);
        read_value(bundle, part, &finding);
        bool is_panel = !i && (components || resource_member(observation, "hasMember"));
        if (finding.reading_count || !is_panel)
            fhir_add_finding(bundle, observation, &finding);
    }
}

void fhir_read_procedure(const Bundle *bundle, const Resource *procedure)
{
    const Form *form = bundle->findings->form;
    Finding finding = finding_blank();
    finding.ref.field = form_field(form, "oxygen");
    if (finding.ref.field == NO_FIELD ||
        !IS_ONE_OF(member_text(procedure->json, "status"), "in-progress", "completed", "stopped"))
        return;
    const char *time = member_text(procedure->json, "performedDateTime");
    finding.at = fhir_time(
        *time ? time : member_text(resource_member(procedure, "performedPeriod"), "start"),
        &finding.has_time);
    finding.standing = STANDING_FINAL;
    size_t i;
    json_t *coding;
    json_array_foreach (json_object_get(resource_member(procedure, "code"), "coding"), i, coding) {
        const char *code = member_text(coding, "code");
        Value value;
        Refusal ignored;
        if (is_snomed(coding) &&
            value_parse(form, finding.ref, code, &(Dialect){0}, &value, &ignored) &&
            value.state == VALUE_OK)
            finding_offer_reading(&finding,
                                  form->fields[finding.ref.field].choices[(size_t)value.number].id);
    }
    if (finding.reading_count)
        fhir_add_finding(bundle, procedure, &finding);
}
