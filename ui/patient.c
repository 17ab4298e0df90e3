#include "ui/patient.h"

#include <stdlib.h>

static const Instant END_OF_TIME = INT64_MAX;

bool patient_init(Patient *patient, const Library *library, const Units *units, Error *error)
{
    *patient = (Patient){.library = library, .form = library->form, .site_units = units};
    patient->assessment = calloc(1, sizeof *patient->assessment);
    patient_clear(patient);
    return patient->assessment || error_no_memory(error);
}

void patient_free(Patient *patient)
{
    case_file_free(&patient->file);
    free(patient->assessment);
}

void patient_clear(Patient *patient)
{
    case_file_free(&patient->file);
    *patient = (Patient){.library = patient->library,
                         .form = patient->form,
                         .site_units = patient->site_units,
                         .assessment = patient->assessment,
                         .switched = form_units(patient->form, SYSTEM_NONE),
                         .chosen_model = NO_MODEL};
}

void patient_adopt(Patient *patient, CaseFile *file)
{
    patient_clear(patient);
    patient->file = *file;
    *file = (CaseFile){0};
    if (timeline_next_time(patient->form, &patient->file.timeline, NO_TIME))
        patient_focus_on_observations(patient);
}

void patient_changed(Patient *patient)
{
    patient->assessed_at = NO_TIME;
}

static Instant later_of(Instant a, Instant b)
{
    return a > b ? a : b;
}

/* The time of the last value of that timing, or NO_TIME. */
static Instant last_time(const Patient *patient, FieldTiming timing)
{
    const Timeline *timeline = &patient->file.timeline;
    for (size_t i = timeline->count; i-- > 0;)
        if (patient->form->fields[timeline->items[i].field].timing == timing)
            return timeline->items[i].value.observed_at;
    return NO_TIME;
}

/* Now, unless the user has insisted on a time to come: what is typed is always scored. */
static Instant time_to_assess(const Patient *patient, Instant now)
{
    Instant last = later_of(last_time(patient, TIMING_VITAL), last_time(patient, TIMING_LAB));
    Instant when = later_of(now, later_of(patient->set_at, patient->file.timeline.admitted_at));
    return last < now + MINUTE ? later_of(when, last) : when;
}

/* Also once a minute, as values grow old. */
Assessment *patient_assessment(Patient *patient)
{
    Instant now = clock_now();
    if (patient->assessed_at / MINUTE == now / MINUTE)
        return patient->assessment;

    const Timeline *timeline = &patient->file.timeline;
    Instant when = time_to_assess(patient, now);
    assessment_of_stay(patient->assessment, patient->library, timeline,
                       stay_events(&patient->file.stay, when), when);
    if (patient->set_at)
        timeline_set(patient->form, timeline, patient->set_at, &patient->shown);
    else
        timeline_latest(patient->form, timeline, END_OF_TIME, &patient->shown);
    facts_resolve(patient->form, &patient->shown, &patient->facts);
    patient->assessed_at = now;
    patient->most_useful_model = NO_MODEL;
    return patient->assessment;
}

const Value *patient_value(Patient *patient, int field)
{
    patient_assessment(patient);
    return &patient->shown.values[field];
}

const Facts *patient_facts(Patient *patient)
{
    patient_assessment(patient);
    return &patient->facts;
}

Units patient_units(Patient *patient)
{
    Units units = *patient->site_units;
    patient_assessment(patient);
    for (int field = 0; field < patient->form->typed_count; field++) {
        const Value *value = &patient->shown.values[field];
        if (patient->switched.unit[field] != NO_UNIT)
            units.unit[field] = patient->switched.unit[field];
        else if (value->state != VALUE_EMPTY && value->unit != NO_UNIT &&
                 patient->form->fields[field].units[value->unit].bare_below == 0)
            units.unit[field] = value->unit;
    }
    return units;
}

int patient_model(Patient *patient)
{
    const Assessment *assessment = patient_assessment(patient);
    const Library *library = patient->library;
    if (patient->chosen_model != NO_MODEL)
        return patient->chosen_model;
    if (assessment->previous_vitals_at || library->question_count == 0)
        return library->news2;
    return assessment_lead(assessment, 0);
}

static bool explain(Result *result, const Interrupt *interrupt)
{
    return result->status == RESULT_OK && model_is_fitted(result->model) && !result->explained &&
           result_explain(result, interrupt);
}

bool patient_explain(Patient *patient, const Interrupt *interrupt)
{
    int model = patient_model(patient);
    bool has_before = patient->before && explain(&patient->before->results[model], interrupt);
    return explain(&patient->assessment->results[model], interrupt) || has_before;
}

int patient_most_useful(Patient *patient)
{
    int model = patient_model(patient);
    if (patient->most_useful_model != model)
        patient->most_useful = result_most_useful(&patient->assessment->results[model]);
    patient->most_useful_model = model;
    return patient->most_useful;
}

static Instant admission_time(Patient *patient)
{
    Timeline *timeline = &patient->file.timeline;
    if (!timeline->admitted_at ||
        (timeline->count == 0 && !patient->is_admission_typed && patient->file.stay.id == NO_STAY))
        timeline->admitted_at = clock_now() / MINUTE * MINUTE;
    return timeline->admitted_at;
}

Instant patient_time_for(Patient *patient, int field)
{
    FieldTiming timing = patient->form->fields[field].timing;
    const Value *value = patient_value(patient, field);
    Instant admitted_at = admission_time(patient), now = clock_now();
    if (timing != TIMING_FIXED && patient->set_at)
        return patient->set_at;
    if (value->state != VALUE_EMPTY)
        return value->observed_at;
    if (timing == TIMING_FIXED)
        return admitted_at;

    Instant last = last_time(patient, timing);
    bool is_first_clerking = patient->file.stay.id == NO_STAY && patient->kind == PATIENT_REAL;
    if (is_first_clerking && patient->is_admission_typed)
        return later_of(last, admitted_at);
    if (is_first_clerking)
        last = later_of(last, admitted_at);
    return last <= now && now - last < SAME_SET_WITHIN ? last : later_of(now, admitted_at);
}

bool patient_is_settled(Patient *patient, int field)
{
    const Value *value = patient_value(patient, field);
    if (patient->set_at || patient->form->fields[field].timing == TIMING_FIXED ||
        value->state != VALUE_OK)
        return false;
    if (patient->file.stay.id == NO_STAY)
        return !patient->is_admission_typed && clock_now() - value->observed_at > SAME_SET_WITHIN;

    Record saved;
    timeline_set(patient->form, &patient->file.saved, value->observed_at, &saved);
    return saved.values[field].state == VALUE_OK && saved.values[field].number == value->number;
}

bool patient_has_set(const Patient *patient, Instant when)
{
    return timeline_next_time(patient->form, &patient->file.timeline, when - 1) == when;
}

/* A second later, if need be: values at one time would be corrections of each other. */
static Instant free_time(const Patient *patient, Instant when)
{
    while (patient_has_set(patient, when))
        when++;
    return when;
}

void patient_show_set(Patient *patient, Instant when)
{
    patient->set_at = when;
    patient_changed(patient);
}

void patient_start_set(Patient *patient, Instant when)
{
    admission_time(patient);
    patient_show_set(patient, free_time(patient, when));
}

bool patient_put(Patient *patient, int field, const Value *value, Error *error)
{
    const Form *form = patient->form;
    Timeline *timeline = &patient->file.timeline;
    Record set;
    timeline_set(form, timeline, value->observed_at, &set);
    record_put(form, &set, field, value);
    patient_changed(patient);
    if (!timeline_put(form, timeline, field, value, error))
        return false;

    const Value empty = {.unit = NO_UNIT, .observed_at = value->observed_at};
    for (const int *other = form->fields[field].clears; *other != NO_FIELD; other++)
        if (set.values[*other].state == VALUE_EMPTY &&
            !timeline_put(form, timeline, *other, &empty, error))
            return false;
    return true;
}

bool patient_move_set(Patient *patient, Instant from, Instant to, Error *error)
{
    const Form *form = patient->form;
    const Value empty = {.unit = NO_UNIT, .observed_at = from};
    Record set;
    timeline_set(form, &patient->file.timeline, from, &set);
    to = to == from ? to : free_time(patient, to);
    if (patient->set_at == from)
        patient->set_at = to;
    patient_changed(patient);
    for (int field = 0; field < form->typed_count && from != to; field++) {
        Value *value = &set.values[field];
        value->observed_at = to;
        if (form->fields[field].timing != TIMING_FIXED && value->state != VALUE_EMPTY &&
            !(timeline_put(form, &patient->file.timeline, field, value, error) &&
              timeline_put(form, &patient->file.timeline, field, &empty, error)))
            return false;
    }
    return true;
}

bool result_has_figure(const Model *model, ResultStatus status)
{
    bool has_range = model->kind == MODEL_POINTS && model->decimals == 0;
    return status == RESULT_OK || (status == RESULT_INCOMPLETE && has_range);
}

void patient_focus_on_observations(Patient *patient)
{
    const Form *form = patient->form;
    int field = form->pages[form->fields[patient->focus].page].first;
    if (form->fields[field].timing != TIMING_LAB)
        for (field = 0;
             field < form->typed_count - 1 && form->fields[field].timing != TIMING_VITAL;)
            field++;
    patient->focus = field;
}

const char *patient_text(Patient *patient, const char *id)
{
    int field = form_field(patient->form, id);
    if (field == NO_FIELD || patient_value(patient, field)->state != VALUE_OK)
        return "";
    return patient_value(patient, field)->typed;
}
