#include "fit/cohort_builder.h"

#include "form/expression.h"
#include "model/result.h"
#include "model/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool builder_start(Builder *builder, Cohort *cohort, const Recipe *recipe, Error *error)
{
    *cohort = (Cohort){.recipe = recipe};
    *builder = (Builder){.cohort = cohort, .error = error};
    int field_count = recipe->description->form->field_count;
    cohort->columns = arena_array(&cohort->arena, recipe->candidate_count + (size_t)field_count,
                                  sizeof(ModelInput));
    if (!cohort->columns)
        return error_no_memory(error);
    for (size_t i = 0; i < recipe->candidate_count; i++)
        if (recipe->candidates[i].input.lag_minutes > 0)
            cohort->columns[cohort->column_count++] = recipe->candidates[i].input;
    for (int field = 0; field < field_count; field++)
        cohort->columns[cohort->column_count++].field = field;
    return true;
}

void builder_free(Builder *builder)
{
    free(builder->states);
}

bool builder_begin_stay(Builder *builder, const char *id, const Record *record, Instant admitted_at)
{
    Cohort *cohort = builder->cohort;
    if (admitted_at != NO_TIME &&
        (cohort->first_admitted == NO_TIME || admitted_at < cohort->first_admitted))
        cohort->first_admitted = admitted_at;
    if (admitted_at > cohort->last_admitted)
        cohort->last_admitted = admitted_at;

    CohortRow *stay = &builder->stay;
    *stay = (CohortRow){.id = arena_text(&cohort->arena, id), .stay = builder->stay_count++};
    int field = form_field(cohort->recipe->description->form, "patient");
    if (field != NO_FIELD && record->values[field].state == VALUE_OK)
        stay->patient_name = arena_text(&cohort->arena, record->values[field].typed);
    else
        stay->patient_name = *id ? stay->id : arena_format(&cohort->arena, "stay %zu", stay->stay);
    builder->state_count = 0;
    return (stay->id && stay->patient_name) || error_no_memory(builder->error);
}

bool builder_add_states(Builder *builder, const States *states)
{
    States *all = array_reserve(builder->states, &builder->state_capacity, builder->state_count + 1,
                                sizeof *all);
    if (!all)
        return error_no_memory(builder->error);
    builder->states = all;
    all[builder->state_count++] = *states;
    return true;
}

/* The outcome's last charted state up to a time, or NAN. */
static double state_at(const Builder *builder, size_t outcome, Instant when, bool *ever_yes)
{
    const States *latest = NULL;
    *ever_yes = false;
    for (size_t i = 0; i < builder->state_count; i++) {
        const States *states = &builder->states[i];
        if (states->at > when || isnan(states->values[outcome]))
            continue;
        *ever_yes |= states->values[outcome] == 1;
        if (!latest || states->at >= latest->at)
            latest = states;
    }
    return latest ? latest->values[outcome] : NAN;
}

static int8_t label_at(const Builder *builder, size_t index, const Facts *facts, Instant when)
{
    const Target *outcome = &builder->cohort->recipe->outcomes[index];
    const Series *series = &builder->cohort->recipe->series;
    for (size_t i = 0; i < outcome->exclusion_count; i++)
        if (expression_holds(outcome->exclusions[i].test, facts))
            return UNKNOWN;
    bool happened;
    state_at(builder, index, when, &happened);
    if (!builder->has_outcome[index] || (outcome->first_event_only && happened))
        return UNKNOWN;
    double state = state_at(builder, index, when + (Instant)series->ahead_hours * HOUR, &happened);
    if (isnan(state) && !series->hours)
        return UNKNOWN;
    return (int8_t)(state == 1);
}

static RivalAnswer rival_answer(const Model *rival, const Facts *facts)
{
    Result result;
    result_compute(rival, facts, NULL, &result);
    if (result.status == RESULT_NOT_APPLICABLE)
        return (RivalAnswer){NAN, false};
    return (RivalAnswer){rival->lower_is_worse ? -result.total.high : result.total.low,
                         result.status != RESULT_OK};
}

bool builder_add_prediction(Builder *builder, const Timeline *timeline, const Facts *facts,
                            Instant when)
{
    Cohort *cohort = builder->cohort;
    size_t count = cohort->all.count, width = cohort->column_count;
    CohortRow *rows = array_reserve(cohort->rows, &builder->row_capacity, count + 1, sizeof *rows);
    if (!rows)
        return error_no_memory(builder->error);
    cohort->rows = rows;
    double *values =
        array_reserve(cohort->values, &builder->value_capacity, count + 1, width * sizeof *values);
    if (!values)
        return error_no_memory(builder->error);
    cohort->values = values;

    rows[count] = builder->stay;
    for (size_t i = 0; i < builder->cohort->recipe->outcome_count; i++)
        rows[count].labels[i] = label_at(builder, i, facts, when);
    for (size_t i = 0; i < cohort->recipe->rival_count; i++)
        rows[count].rivals[i] = rival_answer(cohort->recipe->rivals[i], facts);
    const Model *model = cohort->recipe->description;
    values += count * width;
    if (model->reads == READS_WINDOW)
        window_read(model->form, timeline, when, cohort->columns, width, values);
    else
        for (size_t i = 0; i < width; i++)
            values[i] = facts_number(facts, cohort->columns[i].field);
    cohort->all.count++;
    return true;
}

bool builder_add_windows(Builder *builder, const Timeline *timeline, Instant until)
{
    const Recipe *recipe = builder->cohort->recipe;
    const Form *form = recipe->description->form;
    Instant last = timeline->count ? timeline->items[timeline->count - 1].value.observed_at : 0;
    if (last > timeline->admitted_at + (Instant)LONGEST_STAY_HOURS * HOUR)
        return error_set(builder->error, "the stay of '%s' lasts over %d hours",
                         builder->stay.patient_name, LONGEST_STAY_HOURS);
    for (Instant when = timeline->admitted_at + (Instant)recipe->series.hours * HOUR;
         when <= last && when < until; when += (Instant)recipe->description->every_hours * HOUR) {
        Record record;
        Facts facts;
        timeline_latest(form, timeline, when, &record);
        facts_resolve(form, &record, &facts);
        if (!builder_add_prediction(builder, timeline, &facts, when))
            return false;
    }
    return true;
}

static int compare_patients(const void *a, const void *b)
{
    return strcmp((*(CohortRow *const *)a)->patient_name, (*(CohortRow *const *)b)->patient_name);
}

static bool number_patients(Cohort *cohort, Error *error)
{
    size_t count = cohort->all.count;
    CohortRow **sorted = arena_array(&cohort->arena, count, sizeof(CohortRow *));
    cohort->all.items = arena_array(&cohort->arena, count, sizeof(size_t));
    if (!sorted || !cohort->all.items)
        return error_no_memory(error);
    for (size_t i = 0; i < count; i++) {
        cohort->all.items[i] = i;
        sorted[i] = &cohort->rows[i];
    }
    qsort(sorted, count, sizeof(CohortRow *), compare_patients);
    for (size_t i = 0; i < count; i++) {
        cohort->patient_count += i == 0 || compare_patients(&sorted[i - 1], &sorted[i]) != 0;
        sorted[i]->patient = cohort->patient_count - 1;
    }
    return true;
}

bool builder_finish(Builder *builder)
{
    Cohort *cohort = builder->cohort;
    for (size_t i = 0; i < cohort->recipe->subgroup_count; i++) {
        Variable *subgroup = &cohort->subgroups[i];
        if (!variable_settle(subgroup, builder->error) ||
            (!subgroup->flaw &&
             !variable_band_for_groups(subgroup, cohort->recipe->most_levels, builder->error)))
            return false;
    }
    return number_patients(cohort, builder->error);
}
