#include "exchange/risk_assessment.h"

#include "base/clock.h"
#include "base/text.h"
#include "exchange/report.h"

#include <string.h>

#define RISK_CODES "http://terminology.hl7.org/CodeSystem/risk-probability"

enum { NOTE_SIZE = 1024 };

static const char *text_of(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void append_list(char note[NOTE_SIZE], const char *lead, json_t *list)
{
    size_t i;
    json_t *item;
    json_array_foreach (list, i, item) {
        if (json_is_string(item))
            text_append(note, NOTE_SIZE, "%s%s", i ? ", " : lead, json_string_value(item));
    }
}

static void append_text(char note[NOTE_SIZE], const char *lead, const char *text)
{
    if (*text)
        text_append(note, NOTE_SIZE, "%s%s", lead, text);
}

static void describe(char note[NOTE_SIZE], const char *id, json_t *result)
{
    char number[NUMBER_TEXT_SIZE];
    char percent[PERCENT_TEXT_SIZE];
    json_t *risk = json_object_get(result, "risk");
    json_t *total = json_object_get(result, "total");
    text_copy(note, NOTE_SIZE, id);
    append_text(note, " version ", text_of(result, "version"));
    append_text(note, "; ", text_of(result, "cohort"));
    if (json_is_number(risk))
        append_text(note, "; risk ", risk_percent(percent, json_number_value(risk)));
    if (json_is_number(total))
        append_text(note, "; total ", text_number(number, json_number_value(total), 2));
    if (strcmp(text_of(result, "reads"), "admission") == 0)
        append_text(note, "; ", "from the values at admission");
    append_text(note, "; ", text_of(result, "proviso"));
    append_text(note, "; ", text_of(result, "caveat"));
    append_text(note, "; not applicable: ", text_of(result, "reason"));
    append_list(note, "; no result without ", json_object_get(result, "needs"));
    append_list(note, "; averaged over the missing ", json_object_get(result, "missing"));
    append_list(note, "; ", json_object_get(result, "cautions"));
}

/* FHIR's scale stops at "high", and has no word for a low risk in an acutely unwell patient. */
static json_t *qualitative_risk(const char *category)
{
    static const char *const scale[][3] = {{"low", "low", "Low"},
                                           {"intermediate", "moderate", "Intermediate"},
                                           {"high", "high", "High"},
                                           {"very_high", "high", "Very high"}};
    for (size_t i = 0; i < COUNT_OF(scale); i++)
        if (strcmp(category, scale[i][0]) == 0)
            return json_pack("{s:[{s:s, s:s}], s:s}", "coding", "system", RISK_CODES, "code",
                             scale[i][1], "text", scale[i][2]);
    return json_pack("{s:s}", "text", "Acutely unwell");
}

/* R4 defines the probability as a percentage. Some readers take it for a fraction, so the rationale
 * says it in words as well. */
static bool add_prediction(json_t *predictions, json_t *result, const char *rationale)
{
    const char *category = text_of(result, "category");
    const char *outcome = text_of(result, "outcome");
    json_t *prediction =
        json_pack("{s:{s:s}, s:f, s:s}", "outcome", "text", *outcome ? outcome : rationale,
                  "probabilityDecimal", 100 * json_number_value(json_object_get(result, "risk")),
                  "rationale", rationale);
    return json_array_append_new(predictions, prediction) == 0 &&
           (!*category ||
            json_object_set_new(prediction, "qualitativeRisk", qualitative_risk(category)) == 0);
}

static bool add_note(json_t *notes, const char *text)
{
    return json_array_append_new(notes, json_pack("{s:s}", "text", text)) == 0;
}

static bool add_unwell(json_t *notes, const char *lead, json_t *unwell)
{
    char note[NOTE_SIZE] = "";
    append_text(note, lead, text_of(unwell, "reason"));
    append_text(note, "; observed ", text_of(unwell, "observed_at"));
    return !unwell || add_note(notes, note);
}

static bool add_warnings(json_t *notes, json_t *report)
{
    char notices[NOTE_SIZE] = "";
    append_list(notices, "", json_object_get(report, "notices"));
    return add_unwell(notes, "Acutely unwell: ", json_object_get(report, "acutely_unwell")) &&
           add_unwell(notes, "Acutely unwell at admission: ",
                      json_object_get(report, "acutely_unwell_at_admission")) &&
           (!*notices || add_note(notes, notices));
}

static bool add_results(json_t *predictions, json_t *notes, json_t *report)
{
    const char *id;
    json_t *result;
    json_object_foreach (json_object_get(report, "results"), id, result) {
        char note[NOTE_SIZE];
        describe(note, id, result);
        if (json_is_number(json_object_get(result, "risk"))
                ? !add_prediction(predictions, result, note)
                : !add_note(notes, note))
            return false;
    }
    return true;
}

json_t *risk_assessment_json(json_t *report, const char *patient)
{
    char now[CLOCK_TEXT_SIZE];
    const char *at = *text_of(report, "at") ? text_of(report, "at") : clock_iso(now, clock_now());
    json_t *subject =
        patient && *patient
            ? json_pack("{s:s, s:{s:s}}", "type", "Patient", "identifier", "value", patient)
            : json_pack("{s:s, s:s}", "type", "Patient", "display", "Unnamed patient");
    json_t *resource =
        json_pack("{s:s, s:s, s:{s:s}, s:o, s:s, s:[], s:[]}", "resourceType", "RiskAssessment",
                  "status", "final", "method", "text", "bedside " BEDSIDE_VERSION, "subject",
                  subject, "occurrenceDateTime", at, "prediction", "note");
    json_t *predictions = json_object_get(resource, "prediction");
    json_t *notes = json_object_get(resource, "note");
    if (!add_warnings(notes, report) || !add_results(predictions, notes, report) ||
        !add_note(notes, REPORT_DISCLAIMER)) {
        json_decref(resource);
        return NULL;
    }
    /* FHIR forbids an empty array. */
    if (!json_array_size(predictions))
        json_object_del(resource, "prediction");
    return resource;
}
