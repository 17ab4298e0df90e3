#include "model/assessment.h"

#include "model/published.h"
#include "model/window.h"

#include <math.h>

const Snapshot *assessment_snapshot(const Assessment *assessment, const Model *model)
{
    return model->reads == READS_ADMISSION ? &assessment->admission : &assessment->current;
}

static void begin(Assessment *assessment, const Library *library, Instant admitted_at, Instant when)
{
    assessment->library = library;
    assessment->at = when;
    assessment->admitted_at = admitted_at;
    assessment->latest_vitals_at = assessment->previous_vitals_at = NO_TIME;
    assessment->previous_news2 = (Interval){NAN, NAN};
}

/* `timeline` may be NULL. */
static void compute_results(Assessment *assessment, const Timeline *timeline)
{
    const Library *library = assessment->library;
    assessment->notice_count = facts_notices(library->form, &assessment->admission.facts,
                                             &assessment->current.facts, assessment->notices);
    for (int i = 0; i < library->count; i++) {
        const Model *model = library->models[i];
        Result *result = &assessment->results[i];
        double window[MODEL_INPUT_MAX];
        bool has_window = timeline && model->reads == READS_WINDOW;
        if (has_window)
            window_read(library->form, timeline, assessment->at, model->inputs, model->input_count,
                        window);
        result_compute(model, &assessment_snapshot(assessment, model)->facts,
                       has_window ? window : NULL, result);

        if (!assessment->unwell.is_unwell &&
            !(model->reads == READS_ADMISSION && assessment->unwell_at_admission.is_unwell))
            continue;
        if (result->category == CATEGORY_LOW)
            result->category = CATEGORY_ACUTELY_UNWELL;
        if (result->band && result->band->reassures)
            result->band = NULL;
    }
}

void assessment_of_record(Assessment *assessment, const Library *library, const Record *record)
{
    begin(assessment, library, NO_TIME, NO_TIME);
    assessment->current.record = *record;
    facts_resolve(library->form, record, &assessment->current.facts);
    assessment->admission = assessment->latest = assessment->current;
    assessment->unwell = assessment->unwell_at_admission =
        unwell_check(library->models[library->news2], &assessment->current, true);
    compute_results(assessment, NULL);
}

static void find_vitals_times(Assessment *assessment, const Timeline *timeline)
{
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        Instant when = item->value.observed_at;
        if (assessment->library->form->fields[item->field].timing == TIMING_VITAL &&
            when <= assessment->at && when != assessment->latest_vitals_at) {
            assessment->previous_vitals_at = assessment->latest_vitals_at;
            assessment->latest_vitals_at = when;
        }
    }
}

/* Empties the values that are stale at `when`, or later than it, and resolves the rest. */
static void resolve_at(const Form *form, Snapshot *snapshot, Instant when, bool keeps_stale)
{
    for (int i = 0; i < form->typed_count; i++) {
        Value *value = &snapshot->record.values[i];
        if (form->fields[i].timing != TIMING_FIXED &&
            (value->observed_at > when ||
             (!keeps_stale && timeline_is_stale(&form->fields[i], value, when))))
            *value = (Value){0};
    }
    facts_resolve(form, &snapshot->record, &snapshot->facts);
}

static void take_snapshots(Assessment *assessment, const Timeline *timeline)
{
    const Library *library = assessment->library;
    const Form *form = library->form;
    Snapshot *current = &assessment->current;
    if (assessment->previous_vitals_at != NO_TIME) {
        Interval items[MODEL_FIELD_MAX];
        timeline_latest(form, timeline, assessment->previous_vitals_at, &current->record);
        resolve_at(form, current, assessment->previous_vitals_at, false);
        assessment->previous_news2 =
            published_total(library->models[library->news2], &current->facts, items);
    }
    timeline_admission(form, timeline, &assessment->admission.record);
    resolve_at(form, &assessment->admission, assessment->at, true);
    timeline_latest(form, timeline, assessment->at, &assessment->latest.record);
    resolve_at(form, &assessment->latest, assessment->at, true);
    current->record = assessment->latest.record;
    resolve_at(form, current, assessment->at, false);
}

/* The passing of time alone never clears the warning: only newer values do. So the triage level
 * stands until vitals are taken more than VITAL_CURRENT_FOR after admission. */
static void check_unwell(Assessment *assessment)
{
    const Model *news2 = assessment->library->models[assessment->library->news2];
    Instant newest = assessment->latest_vitals_at;
    bool counts_esi = newest == NO_TIME || newest - assessment->admitted_at <= VITAL_CURRENT_FOR;
    assessment->unwell_at_admission = unwell_check(news2, &assessment->admission, true);
    assessment->unwell_at_admission.observed_at = assessment->admitted_at;

    Unwell *unwell = &assessment->unwell;
    *unwell = unwell_check(news2, &assessment->current, counts_esi);
    if (!unwell->is_unwell) {
        *unwell = unwell_check(news2, &assessment->latest, counts_esi);
        unwell->is_stale = unwell->is_unwell;
    }
    unwell->observed_at = newest;
    if (assessment->at - (newest == NO_TIME ? assessment->admitted_at : newest) > VITAL_CURRENT_FOR)
        unwell->is_stale = unwell->is_unwell;
}

static const char *past_outcome(const Model *model, unsigned events)
{
    if (events & EVENT_DEATH)
        return "the patient has died";
    if (events & model->events & EVENT_VENTILATION)
        return "already ventilated";
    return events & model->events & EVENT_ICU ? "already admitted to intensive care" : NULL;
}

/* An exclusion holds on the last known values, however old. For a model of ventilation it holds if
 * it ever did: the outcome has happened, whatever the patient is breathing now. */
static void apply_exclusions(Assessment *assessment, const Timeline *timeline, unsigned events)
{
    const Library *library = assessment->library;
    const char *reasons[LIBRARY_MAX] = {0};
    for (int i = 0; i < library->count; i++) {
        reasons[i] = past_outcome(library->models[i], events);
        if (!reasons[i])
            reasons[i] = result_exclusion(library->models[i], &assessment->latest.facts);
    }
    Snapshot past;
    Replay replay;
    replay_start(&replay, library->form, timeline, false, &past.record);
    while (replay.next < timeline->count &&
           timeline->items[replay.next].value.observed_at <= assessment->at) {
        replay_to(&replay, timeline->items[replay.next].value.observed_at);
        facts_resolve(library->form, &past.record, &past.facts);
        for (int i = 0; i < library->count; i++)
            if (!reasons[i] && library->models[i]->events & EVENT_VENTILATION)
                reasons[i] = result_exclusion(library->models[i], &past.facts);
    }
    for (int i = 0; i < library->count; i++)
        if (reasons[i])
            result_exclude(library->models[i], reasons[i], &assessment->results[i]);
}

void assessment_of_stay(Assessment *assessment, const Library *library, const Timeline *timeline,
                        unsigned events, Instant when)
{
    begin(assessment, library, timeline->admitted_at, when);
    find_vitals_times(assessment, timeline);
    take_snapshots(assessment, timeline);
    check_unwell(assessment);
    compute_results(assessment, timeline);
    apply_exclusions(assessment, timeline, events);
}

bool assessment_explain(Assessment *assessment)
{
    for (int i = 0; i < assessment->library->count; i++)
        if (!result_explain(&assessment->results[i], NULL))
            return false;
    return true;
}

int assessment_lead(const Assessment *assessment, int question)
{
    const Question *asked = &assessment->library->questions[question];
    for (int i = asked->first; i < asked->first + asked->count; i++)
        if (assessment->results[i].status == RESULT_OK)
            return i;
    return asked->first;
}
