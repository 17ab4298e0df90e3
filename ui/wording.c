#include "ui/wording.h"

#include "base/text.h"

#include <string.h>

const char DISCLAIMER_LINE[] =
    "Fitted on 2020–21 patients, so probably overstates risk. Not a medical device.";

const char *word_fields(char out[PHRASE_SIZE], Patient *patient, const FieldList *list,
                        size_t limit)
{
    Units units = patient_units(patient);
    size_t named = list->count < limit ? list->count : limit;
    *out = '\0';
    for (size_t i = 0; i < named; i++) {
        text_append(out, PHRASE_SIZE, "%s", i == 0 ? "" : i + 1 == list->count ? " and " : ", ");
        text_append_label(out, PHRASE_SIZE, form_label(patient->form, &units, list->fields[i]));
    }
    if (named < list->count)
        text_append(out, PHRASE_SIZE, " and %zu more", list->count - named);
    return out;
}

const char *word_interval(char out[PHRASE_SIZE], Interval interval, int decimals,
                          const char *between)
{
    char number[NUMBER_TEXT_SIZE];
    text_copy(out, PHRASE_SIZE, text_number(number, interval.low, decimals));
    if (interval.high != interval.low)
        text_append(out, PHRASE_SIZE, "%s%s", between,
                    text_number(number, interval.high, decimals));
    return out;
}

bool is_points_score(const Model *model)
{
    return model->kind == MODEL_POINTS;
}

const char *word_figure(char out[PHRASE_SIZE], const Result *result)
{
    const Model *model = result->model;
    *out = '\0';
    if (!result_has_figure(model, result->status))
        return out;
    return is_points_score(model) ? word_interval(out, result->total, model->decimals, "–")
                                  : risk_percent(out, result->risk);
}

int unit_for_numbers(Patient *patient, int field)
{
    Units units = patient_units(patient);
    int unit = form_shown_unit(patient->form, &units, field);
    bool is_percentage =
        unit != NO_UNIT && patient->form->fields[field].units[unit].percent_of != NO_FIELD;
    return is_percentage ? 0 : unit;
}

double number_as_shown(Patient *patient, int field, double canonical)
{
    int unit = unit_for_numbers(patient, field);
    const Unit *units = patient->form->fields[field].units;
    return unit == NO_UNIT ? canonical : unit_from_canonical(&units[unit], canonical);
}

const char *word_value(char out[VALUE_TEXT_SIZE], Patient *patient, int field, double canonical,
                       bool with_unit)
{
    return value_format_number(out, &patient->form->fields[field], canonical,
                               unit_for_numbers(patient, field), with_unit);
}

const char *word_time(char out[CLOCK_TEXT_SIZE], Instant when)
{
    char today[CLOCK_TEXT_SIZE];
    bool is_today = strcmp(clock_date(today, clock_now()), clock_date(out, when)) == 0;
    return is_today ? clock_time(out, when) : clock_date_time(out, when);
}

const char *word_model(char out[PHRASE_SIZE], const Library *library, const Model *model, int room)
{
    text_copy(out, PHRASE_SIZE, model->name);
    for (int i = 0; i < library->question_count; i++) {
        const char *question = library->questions[i].label;
        if (strcmp(library->questions[i].id, model->question) != 0)
            continue;
        snprintf(out, PHRASE_SIZE, "%s, %s (%s)", question, model->horizon, model->name);
        if (text_columns(out) > room)
            snprintf(out, PHRASE_SIZE, "%s (%s)", question, model->name);
    }
    return out;
}

const char *word_who(char out[PHRASE_SIZE], const char *reference, const char *name)
{
    snprintf(out, PHRASE_SIZE, "%s%s%s", *reference || *name ? reference : "the unnamed patient",
             *reference && *name ? " " : "", name);
    return out;
}

const char *word_patient(char out[PHRASE_SIZE], Patient *patient)
{
    return word_who(out, patient_text(patient, "patient"), patient_text(patient, "name"));
}

Style category_style(Category category)
{
    switch (category) {
    case CATEGORY_NONE:
        return STYLE_PLAIN;
    case CATEGORY_LOW:
        return STYLE_GOOD;
    case CATEGORY_INTERMEDIATE:
        return STYLE_WARNING;
    default:
        return STYLE_DANGER;
    }
}
