#include "history/ward_row.h"

#include <math.h>
#include <stdlib.h>

/* The grid on which the forecast reads its window. */
enum { RESCORE_EVERY = 30 * MINUTE };

/* The next moment at which time alone changes the answers. */
static Instant next_change(const Form *form, const Timeline *timeline, Instant now)
{
    Instant next = now + RESCORE_EVERY - llabs(now - timeline->admitted_at) % RESCORE_EVERY;
    for (size_t i = 0; i < timeline->count; i++) {
        Instant at = timeline->items[i].value.observed_at;
        bool is_lab = form->fields[timeline->items[i].field].timing == TIMING_LAB;
        Instant change = at > now ? at : at + 1 + (is_lab ? LAB_CURRENT_FOR : VITAL_CURRENT_FOR);
        if (change > now && change < next)
            next = change;
    }
    return next;
}

static void describe_patient(WardRow *row, const Form *form, const Snapshot *latest)
{
    int age = form_field(form, "age"), sex = form_field(form, "sex");
    row->age = age == NO_FIELD ? NAN : facts_number(&latest->facts, age);
    row->sex = "";
    if (sex != NO_FIELD && facts_known(&latest->facts, sex))
        row->sex = form->fields[sex].choices[(size_t)facts_number(&latest->facts, sex)].label;
    row->labs_at = NO_TIME;
    for (int i = 0; i < form->typed_count; i++) {
        const Value *value = &latest->record.values[i];
        if (form->fields[i].timing == TIMING_LAB && value->state == VALUE_OK &&
            value->observed_at > row->labs_at)
            row->labs_at = value->observed_at;
    }
}

static void describe_news2(WardRow *row, const Assessment *assessment)
{
    const Result *news2 = &assessment->results[assessment->library->news2];
    row->unwell = assessment->unwell;
    row->vitals_at = assessment->latest_vitals_at;
    row->has_news2 = news2->status != RESULT_NOT_APPLICABLE && row->vitals_at != NO_TIME &&
                     assessment->at - row->vitals_at <= VITAL_CURRENT_FOR;
    row->has_trend = row->has_news2 && assessment->previous_vitals_at != NO_TIME;
    row->previous_news2 = assessment->previous_news2;
    row->trend = row->has_trend ? (news2->total.low > row->previous_news2.high) -
                                      (news2->total.high < row->previous_news2.low)
                                : 0;
}

static void list_pending(WardRow *row, const Assessment *assessment)
{
    const Library *library = assessment->library;
    int wanted_by[FIELD_MAX] = {0};
    for (int m = 0; m < library->count; m++) {
        const Result *result = &assessment->results[m];
        if (result->status == RESULT_INCOMPLETE && model_is_fitted(result->model))
            for (size_t i = 0; i < result->needs.count; i++)
                wanted_by[result->needs.fields[i]]++;
    }
    row->pending.count = 0;
    for (int models = library->count; models > 0; models--)
        for (int field = 0; field < library->form->typed_count; field++)
            if (wanted_by[field] == models)
                row->pending.fields[row->pending.count++] = (uint8_t)field;
}

void ward_row_score(WardRow *row, Assessment *assessment, const Library *library,
                    const Timeline *timeline, Instant now)
{
    assessment_of_stay(assessment, library, timeline, stay_events(&row->stay, now), now);
    describe_patient(row, library->form, &assessment->latest);
    describe_news2(row, assessment);
    list_pending(row, assessment);
    for (int i = 0; i < library->question_count; i++)
        row->leads[i] = assessment_lead(assessment, i);
    for (int i = 0; i < library->count; i++) {
        const Result *result = &assessment->results[i];
        row->results[i] = (WardResult){result->status, result->category, result->risk,
                                       result->total, result->proviso};
    }
    row->is_scored = true;
    row->scored_at = now;
    row->good_until = next_change(library->form, timeline, now);
}
