/* Reads a cohort. Without a series, each row of the file is one prediction, made at admission. With
 * one, the rows of a stay make a timeline, and a prediction is made at the end of each window. */
#include "fit/cohort.h"

#include "form/expression.h"
#include "model/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Cohorts give hours, not dates, so any day will do. */
enum { ADMITTED = 10000 * DAY, LONGEST_STAY_HOURS = 24 * 366 };

/* What one row of the file says of each outcome: 1, 0 or NAN. */
typedef struct {
    Instant at;
    double values[OUTCOME_MAX];
} States;

typedef struct {
    Cohort *cohort;
    const Recipe *recipe;
    Patients *patients;
    int id_column, hour_column, admitted_column, outcome_columns[OUTCOME_MAX];
    size_t row_capacity, value_capacity;
    const char **ids; /* of each stay so far */
    size_t stay_count, id_capacity;

    /* The stay that is being read. */
    CohortRow stay;
    Timeline timeline;
    States *states;
    size_t state_count, state_capacity;
    Record record;
    Facts facts;
    Error *error;
} Loader;

static bool make_columns(Cohort *cohort, Error *error)
{
    const Recipe *recipe = cohort->recipe;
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

static bool find_subgroup(Loader *loader, const char *name, Variable *variable)
{
    const Form *form = loader->recipe->description->form;
    int field = form_field(form, name), column = NO_COLUMN;
    bool ok =
        field != NO_FIELD || table_find(&loader->patients->table, name, &column, loader->error);
    *variable = field != NO_FIELD ? variable_of_field(&loader->cohort->arena, form, field)
                                  : variable_of_column(&loader->cohort->arena, name, column);
    return ok;
}

static bool open_file(Loader *loader, const char *path, const Units *units)
{
    const Recipe *recipe = loader->recipe;
    Error *error = loader->error;
    const char *others[OUTCOME_MAX + SUBGROUP_MAX + 4] = {"id", "hour", "admitted_at"};
    for (size_t i = 0; i < recipe->outcome_count; i++)
        others[3 + i] = recipe->outcomes[i].column;
    for (size_t i = 0; i < recipe->subgroup_count; i++)
        others[3 + recipe->outcome_count + i] = recipe->subgroups[i];
    loader->patients = patients_open(recipe->description->form, path, units, others, error);
    if (!loader->patients)
        return false;

    const Table *table = &loader->patients->table;
    bool ok = recipe->series.hours ? table_need(table, "id", &loader->id_column, error) &&
                                         table_need(table, "hour", &loader->hour_column, error)
                                   : table_find(table, "id", &loader->id_column, error);
    ok = ok && table_find(table, "admitted_at", &loader->admitted_column, error);
    for (size_t i = 0; ok && i < recipe->outcome_count; i++)
        ok = (i == 0 ? table_need : table_find)(table, recipe->outcomes[i].column,
                                                &loader->outcome_columns[i], error);
    for (size_t i = 0; ok && i < recipe->subgroup_count; i++)
        ok = find_subgroup(loader, recipe->subgroups[i], &loader->cohort->subgroups[i]);
    if (ok && loader->patients->ignored)
        loader->cohort->ignored = arena_text(&loader->cohort->arena, loader->patients->ignored);
    return ok;
}

/* The outcome's last charted state up to a time, or NAN. */
static double state_at(const Loader *loader, size_t outcome, Instant when, bool *ever_yes)
{
    const States *latest = NULL;
    *ever_yes = false;
    for (size_t i = 0; i < loader->state_count; i++) {
        const States *states = &loader->states[i];
        if (states->at > when || isnan(states->values[outcome]))
            continue;
        *ever_yes |= states->values[outcome] == 1;
        if (!latest || states->at >= latest->at)
            latest = states;
    }
    return latest ? latest->values[outcome] : NAN;
}

static int8_t label_at(const Loader *loader, size_t index, const Facts *facts, Instant when)
{
    const Outcome *outcome = &loader->recipe->outcomes[index];
    const Series *series = &loader->recipe->series;
    for (size_t i = 0; i < outcome->exclusion_count; i++)
        if (expression_holds(outcome->exclusions[i].test, facts))
            return UNKNOWN;
    bool happened;
    state_at(loader, index, when, &happened);
    if (loader->outcome_columns[index] == NO_COLUMN || (outcome->first_event_only && happened))
        return UNKNOWN;
    double state = state_at(loader, index, when + (Instant)series->ahead_hours * HOUR, &happened);
    if (isnan(state) && !series->hours)
        return UNKNOWN;
    return (int8_t)(state == 1);
}

static bool add_prediction(Loader *loader, const Facts *facts, Instant when)
{
    Cohort *cohort = loader->cohort;
    size_t count = cohort->all.count, width = cohort->column_count;
    CohortRow *rows = array_reserve(cohort->rows, &loader->row_capacity, count + 1, sizeof *rows);
    if (!rows)
        return error_no_memory(loader->error);
    cohort->rows = rows;
    double *values =
        array_reserve(cohort->values, &loader->value_capacity, count + 1, width * sizeof *values);
    if (!values)
        return error_no_memory(loader->error);
    cohort->values = values;

    rows[count] = loader->stay;
    for (size_t i = 0; i < loader->recipe->outcome_count; i++)
        rows[count].labels[i] = label_at(loader, i, facts, when);
    const Model *model = loader->recipe->description;
    values += count * width;
    if (model->reads == READS_WINDOW)
        window_read(model->form, &loader->timeline, when, cohort->columns, width, values);
    else
        for (size_t i = 0; i < width; i++)
            values[i] = facts_number(facts, cohort->columns[i].field);
    cohort->all.count++;
    return true;
}

/* Predicts at the end of each full window, up to the stay's last observation. */
static bool add_windows(Loader *loader)
{
    const Model *model = loader->recipe->description;
    const Timeline *timeline = &loader->timeline;
    Instant last = timeline->count ? timeline->items[timeline->count - 1].value.observed_at : 0;
    for (Instant when = ADMITTED + (Instant)loader->recipe->series.hours * HOUR; when <= last;
         when += (Instant)model->every_hours * HOUR) {
        timeline_latest(model->form, timeline, when, &loader->record);
        facts_resolve(model->form, &loader->record, &loader->facts);
        if (!add_prediction(loader, &loader->facts, when))
            return false;
    }
    return true;
}

/* The dates only name the cohort's years, so one that cannot be read is passed over. */
static void note_admission(const Loader *loader)
{
    Cohort *cohort = loader->cohort;
    Instant when;
    Error unread;
    if (loader->admitted_column == NO_COLUMN ||
        !table_time(&loader->patients->table, loader->admitted_column, &when, NULL, &unread) ||
        when == NO_TIME)
        return;
    if (cohort->first_admitted == NO_TIME || when < cohort->first_admitted)
        cohort->first_admitted = when;
    if (when > cohort->last_admitted)
        cohort->last_admitted = when;
}

static bool begin_stay(Loader *loader, const char *id)
{
    Cohort *cohort = loader->cohort;
    const Patients *patients = loader->patients;
    int field = form_field(patients->form, "patient");
    const Value *patient = field == NO_FIELD ? NULL : &patients->record.values[field];
    loader->stay = (CohortRow){.id = arena_text(&cohort->arena, id), .stay = loader->stay_count};
    if (patient && patient->state == VALUE_OK)
        loader->stay.patient_name = arena_text(&cohort->arena, patient->typed);
    else if (*id)
        loader->stay.patient_name = loader->stay.id;
    else
        loader->stay.patient_name = arena_format(&cohort->arena, "line %zu", loader->stay_count);
    const char **ids =
        array_reserve(loader->ids, &loader->id_capacity, loader->stay_count + 1, sizeof *ids);
    if (!ids)
        return error_no_memory(loader->error);
    loader->ids = ids;
    ids[loader->stay_count++] = loader->stay.id;
    loader->timeline.count = loader->state_count = 0;
    note_admission(loader);
    for (size_t i = 0; i < loader->recipe->subgroup_count; i++)
        if (!variable_add_row(&cohort->subgroups[i], patients, loader->error))
            return false;
    return (loader->stay.id && loader->stay.patient_name) || error_no_memory(loader->error);
}

static bool observe(Loader *loader, Instant when)
{
    const Patients *patients = loader->patients;
    const Form *form = patients->form;
    States *states = array_reserve(loader->states, &loader->state_capacity, loader->state_count + 1,
                                   sizeof *states);
    if (!states)
        return error_no_memory(loader->error);
    loader->states = states;
    states += loader->state_count++;
    states->at = when;
    for (size_t i = 0; i < loader->recipe->outcome_count; i++) {
        int column = loader->outcome_columns[i];
        states->values[i] = NAN;
        if (column != NO_COLUMN &&
            !table_yes_no(&patients->table, column, &states->values[i], loader->error))
            return false;
    }
    bool ok = true;
    for (int i = 0;
         ok && loader->recipe->description->reads == READS_WINDOW && i < form->typed_count; i++) {
        Value value = patients->record.values[i];
        if (value.state != VALUE_OK)
            continue;
        bool fixed = form->fields[i].timing == TIMING_FIXED;
        value.observed_at = fixed ? ADMITTED : when;
        ok = fixed ? timeline_put(form, &loader->timeline, i, &value, loader->error)
                   : timeline_add(&loader->timeline, i, &value, loader->error);
    }
    return ok;
}

static bool take_row(Loader *loader)
{
    const Table *table = &loader->patients->table;
    const char *id = loader->id_column == NO_COLUMN ? "" : table->cells[loader->id_column];
    if (!loader->recipe->series.hours)
        return begin_stay(loader, id) && observe(loader, ADMITTED) &&
               add_prediction(loader, &loader->patients->facts, ADMITTED);

    double hour;
    if (!table_number(table, loader->hour_column, &hour, loader->error))
        return false;
    if (!*id || !(hour >= 0 && hour <= LONGEST_STAY_HOURS)) {
        error_write(loader->error, "each row needs an id, and hours since admission from 0 to %d",
                    LONGEST_STAY_HOURS);
        return table_blame(table, *id ? loader->hour_column : loader->id_column, loader->error);
    }
    bool same_stay = loader->stay_count > 0 && strcmp(id, loader->stay.id) == 0;
    return (same_stay || (add_windows(loader) && begin_stay(loader, id))) &&
           observe(loader, ADMITTED + (Instant)round(hour * HOUR));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool end_series(Loader *loader)
{
    if (loader->stay_count == 0)
        return true;
    qsort(loader->ids, loader->stay_count, sizeof *loader->ids, compare_texts);
    for (size_t i = 1; i < loader->stay_count; i++)
        if (strcmp(loader->ids[i - 1], loader->ids[i]) == 0)
            return error_set(loader->error, "the rows of stay '%s' are not together: sort by id",
                             loader->ids[i]);
    return add_windows(loader);
}

static bool read_rows(Loader *loader)
{
    RowStatus status;
    while ((status = patients_next(loader->patients, loader->error)) == ROW_OK)
        if (!take_row(loader))
            return false;
    return status == ROW_END && (!loader->recipe->series.hours || end_series(loader));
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

bool cohort_load(Cohort *cohort, const Recipe *recipe, const char *path, const Units *units,
                 Error *error)
{
    *cohort = (Cohort){.recipe = recipe};
    Loader loader = {
        .cohort = cohort, .recipe = recipe, .timeline.admitted_at = ADMITTED, .error = error};
    bool ok = make_columns(cohort, error) && open_file(&loader, path, units) &&
              (read_rows(&loader) || error_prefix(error, "%s", loader.patients->table.name)) &&
              number_patients(cohort, error);
    for (size_t i = 0; ok && i < recipe->subgroup_count; i++) {
        Variable *subgroup = &cohort->subgroups[i];
        ok = variable_settle(subgroup, error) &&
             (subgroup->flaw || variable_band_for_groups(subgroup, SUBGROUP_LEVELS, error));
    }
    patients_close(loader.patients);
    timeline_free(&loader.timeline);
    free(loader.states);
    free(loader.ids);
    return ok;
}
