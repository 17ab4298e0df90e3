#include "ui/course.h"

#include <math.h>
#include <stdlib.h>

enum { MOMENTS_AT_A_TIME = 16 };

static bool add_moment(Course *course, Instant at, bool is_forecast, size_t first_item)
{
    Moment *moments =
        array_reserve(course->moments, &course->capacity, course->count + 1, sizeof *moments);
    if (!moments)
        return false;
    course->moments = moments;
    moments[course->count++] =
        (Moment){.at = at, .first_item = first_item, .is_forecast = is_forecast};
    return true;
}

/* 0 if no model predicts by the clock. */
static Instant forecast_interval(const Library *library)
{
    for (int i = 0; i < library->count; i++)
        if (library->models[i]->reads == READS_WINDOW)
            return (Instant)library->models[i]->every_hours * HOUR;
    return 0;
}

/* Forecasts that are due after one set, and before `until`, for as long as its vitals are current.
 */
static bool add_forecasts(Course *course, const Patient *patient, Instant set, Instant until)
{
    Instant every = forecast_interval(patient->library);
    Instant admitted_at = patient->file.timeline.admitted_at;
    if (every == 0 || set == NO_TIME || set < admitted_at)
        return true;
    for (Instant at = admitted_at + ((set - admitted_at) / every + 1) * every;
         at < until && at - set <= VITAL_CURRENT_FOR; at += every)
        if (!add_moment(course, at, true, 0))
            return false;
    return true;
}

bool course_plan(Course *course, const Patient *patient, Instant now, Error *error)
{
    const Timeline *timeline = &patient->file.timeline;
    Instant ended_at = stay_ended_at(&patient->file.stay);
    course->count = 0;
    if (!course->scratch && !(course->scratch = calloc(1, sizeof *course->scratch)))
        return error_no_memory(error);
    Instant last = NO_TIME;
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        Instant at = item->value.observed_at;
        if (at == last || patient->form->fields[item->field].timing == TIMING_FIXED)
            continue;
        if (!add_forecasts(course, patient, last, at) || !add_moment(course, at, false, i))
            return error_no_memory(error);
        last = at;
    }
    return add_forecasts(course, patient, last, ended_at ? ended_at : now) ||
           error_no_memory(error);
}

void course_set(const Patient *patient, const Moment *moment, Record *set, Facts *facts)
{
    const Timeline *whole = &patient->file.timeline;
    Timeline part = {whole->admitted_at, whole->items + moment->first_item, 0, 0};
    while (!moment->is_forecast && moment->first_item + part.count < whole->count &&
           part.items[part.count].value.observed_at == moment->at)
        part.count++;
    timeline_set(patient->form, &part, moment->at, set);
    facts_resolve(patient->form, set, facts);
}

static Result *results_at(Course *course, const Patient *patient, Instant at)
{
    assessment_of_stay(course->scratch, patient->library, &patient->file.timeline,
                       stay_events(&patient->file.stay, at), at);
    return course->scratch->results;
}

static Interval figure_of(const Result *result)
{
    if (!result_has_figure(result->model, result->status))
        return (Interval){NAN, NAN};
    if (result->model->kind == MODEL_POINTS)
        return result->total;
    return (Interval){100 * result->risk, 100 * result->risk};
}

bool course_score(Course *course, const Patient *patient)
{
    int scored = 0;
    for (size_t i = course->count; i-- > 0 && scored < MOMENTS_AT_A_TIME;) {
        Moment *moment = &course->moments[i];
        if (moment->is_scored)
            continue;
        const Result *results = results_at(course, patient, moment->at);
        for (int model = 0; model < patient->library->count; model++)
            moment->figures[model] = figure_of(&results[model]);
        moment->is_scored = true;
        scored++;
    }
    return scored > 0;
}

void course_free(Course *course)
{
    free(course->moments);
    free(course->scratch);
}

/* Differences of the unscaled values, which share a baseline, scaled to the change of risk. */
static void change_of_bars(const Form *form, const Result *before, const Result *after,
                           Change *change)
{
    double from[FIELD_MAX], to[FIELD_MAX], shap[FIELD_MAX] = {0};
    for (int field = 0; field < FIELD_MAX; field++)
        from[field] = to[field] = NAN;
    for (const Bar *bar = before->bars; bar < before->bars + before->bar_count; bar++) {
        from[bar->field] = bar->value;
        shap[bar->field] -= bar->shap;
    }
    for (const Bar *bar = after->bars; bar < after->bars + after->bar_count; bar++) {
        to[bar->field] = bar->value;
        shap[bar->field] += bar->shap;
    }
    if (after->raw == before->raw)
        return;
    double scale = 100 * (after->risk - before->risk) / (after->raw - before->raw);
    for (int field = 0; field < form->field_count; field++)
        if (shap[field] != 0)
            change->movers[change->count++] = (Mover){form->fields[field].label, field, from[field],
                                                      to[field], scale * shap[field]};
}

static void change_of_items(const Result *before, const Facts *facts_before, const Result *after,
                            const Facts *facts_after, Change *change)
{
    const Model *model = after->model;
    double sum = 0;
    for (size_t i = 0; i < model->item_count; i++) {
        Mover mover = {model->items[i].label, form_field(model->form, model->items[i].id),
                       .difference = after->items[i].low - before->items[i].low};
        if (mover.field != NO_FIELD) {
            mover.from = facts_number(facts_before, mover.field);
            mover.to = facts_number(facts_after, mover.field);
        }
        sum += mover.difference;
        if (mover.difference != 0)
            change->movers[change->count++] = mover;
    }
    for (size_t i = 0; model->kind == MODEL_FORMULA && sum != 0 && i < change->count; i++)
        change->movers[i].difference *= 100 * (after->risk - before->risk) / sum;
}

void course_change(Course *course, const Patient *patient, int model, Instant from, Instant to,
                   Change *change)
{
    Result before = results_at(course, patient, from)[model];
    Facts facts_before = assessment_snapshot(course->scratch, before.model)->facts;
    Result *after = &results_at(course, patient, to)[model];
    change->count = 0;
    change->is_known = before.status == RESULT_OK && after->status == RESULT_OK &&
                       result_explain(&before, NULL) && result_explain(after, NULL);
    if (change->is_known && model_is_fitted(after->model))
        change_of_bars(patient->form, &before, after, change);
    else if (change->is_known)
        change_of_items(&before, &facts_before, after,
                        &assessment_snapshot(course->scratch, after->model)->facts, change);
}
