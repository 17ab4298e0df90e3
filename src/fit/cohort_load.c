/* Reads a cohort's CSV: a row for each stay or, for a series, for each `hour` of each `id`. */
#include "fit/cohort_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* These files give hours, not dates, so any day will do. */
enum { ADMITTED = 10000 * DAY };

typedef struct {
    Builder builder;
    const Recipe *recipe;
    Patients *patients;
    int id_column, hour_column, admitted_column, outcome_columns[OUTCOME_MAX];
    Timeline timeline; /* of the stay that is being read */
    const char **ids;  /* of each stay so far */
    size_t id_capacity;
    Error *error;
} Loader;

static bool find_subgroup(Loader *loader, const char *name, Variable *variable)
{
    const Form *form = loader->patients->form;
    Arena *arena = &loader->builder.cohort->arena;
    int field = form_field(form, name), column;
    if (field != NO_FIELD)
        *variable = variable_of_field(arena, form, field);
    else if (table_find(&loader->patients->table, name, &column, loader->error))
        *variable = variable_of_column(arena, name, column);
    else
        return false;
    return true;
}

static bool open_file(Loader *loader, const char *path, const Units *units)
{
    enum { OWN = 3 };
    const Recipe *recipe = loader->recipe;
    Error *error = loader->error;
    const char *others[OWN + OUTCOME_MAX + SUBGROUP_MAX + 1] = {"id", "hour", "admitted_at"};
    for (size_t i = 0; i < recipe->outcome_count; i++)
        others[OWN + i] = recipe->outcomes[i].column;
    for (size_t i = 0; i < recipe->subgroup_count; i++)
        others[OWN + recipe->outcome_count + i] = recipe->subgroups[i];
    loader->patients = patients_open(recipe->description->form, path, units, others, error);
    if (!loader->patients)
        return false;

    const Table *table = &loader->patients->table;
    bool ok = table_find(table, "id", &loader->id_column, error) &&
              table_find(table, "hour", &loader->hour_column, error) &&
              table_find(table, "admitted_at", &loader->admitted_column, error);
    for (size_t i = 0; ok && i < recipe->subgroup_count; i++)
        ok = find_subgroup(loader, recipe->subgroups[i], &loader->builder.cohort->subgroups[i]);
    return ok;
}

static bool find_outcomes(Loader *loader)
{
    const Table *table = &loader->patients->table;
    for (size_t i = 0; i < loader->recipe->outcome_count; i++) {
        const char *name = loader->recipe->outcomes[i].column;
        if (!(i == 0 ? table_need : table_find)(table, name, &loader->outcome_columns[i],
                                                loader->error))
            return false;
        loader->builder.has_outcome[i] = loader->outcome_columns[i] != NO_COLUMN;
    }
    return !loader->recipe->series.hours ||
           table_need(table, "id", &loader->id_column, loader->error);
}

static bool begin_stay(Loader *loader, const char *id)
{
    Builder *builder = &loader->builder;
    const Patients *patients = loader->patients;
    /* The dates only name the cohort's years, so one that cannot be read is passed over. */
    Instant admitted_at;
    Error unread;
    if (loader->admitted_column == NO_COLUMN ||
        !table_time(&patients->table, loader->admitted_column, &admitted_at, NULL, &unread))
        admitted_at = NO_TIME;
    if (!builder_begin_stay(builder, id, &patients->record, admitted_at))
        return false;
    const char **ids =
        array_reserve(loader->ids, &loader->id_capacity, builder->stay_count, sizeof *ids);
    if (!ids)
        return error_no_memory(loader->error);
    loader->ids = ids;
    ids[builder->stay.stay] = builder->stay.id;
    loader->timeline.count = 0;
    for (size_t i = 0; i < loader->recipe->subgroup_count; i++)
        if (!variable_add_row(&builder->cohort->subgroups[i], patients, loader->error))
            return false;
    return true;
}

static bool observe_outcomes(Loader *loader, Instant when)
{
    States states = {.at = when};
    for (size_t i = 0; i < loader->recipe->outcome_count; i++) {
        int column = loader->outcome_columns[i];
        states.values[i] = NAN;
        if (column != NO_COLUMN &&
            !table_yes_no(&loader->patients->table, column, &states.values[i], loader->error))
            return false;
    }
    return builder_add_states(&loader->builder, &states);
}

static bool observe(Loader *loader, Instant when)
{
    const Form *form = loader->patients->form;
    bool ok = observe_outcomes(loader, when);
    if (loader->recipe->description->reads != READS_WINDOW)
        return ok;
    for (int i = 0; ok && i < form->typed_count; i++) {
        Value value = loader->patients->record.values[i];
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
    Builder *builder = &loader->builder;
    const Table *table = &loader->patients->table;
    const char *id = loader->id_column == NO_COLUMN ? "" : table->cells[loader->id_column];
    if (!loader->recipe->series.hours)
        return begin_stay(loader, id) && observe(loader, ADMITTED) &&
               builder_add_prediction(builder, &loader->timeline, &loader->patients->facts,
                                      ADMITTED);

    double hour;
    if (!table_number(table, loader->hour_column, &hour, loader->error))
        return false;
    if (!*id || !(hour >= 0 && hour <= LONGEST_STAY_HOURS)) {
        error_write(loader->error, "each row needs an id, and hours since admission from 0 to %d",
                    LONGEST_STAY_HOURS);
        return table_blame(table, *id ? loader->hour_column : loader->id_column, loader->error);
    }
    bool same_stay = builder->stay_count > 0 && strcmp(id, builder->stay.id) == 0;
    return (same_stay || (builder_add_windows(builder, &loader->timeline, INT64_MAX) &&
                          begin_stay(loader, id))) &&
           observe(loader, ADMITTED + (Instant)round(hour * HOUR));
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool end_series(Loader *loader)
{
    size_t count = loader->builder.stay_count;
    if (!loader->ids)
        return true;
    qsort(loader->ids, count, sizeof *loader->ids, compare_texts);
    for (size_t i = 1; i < count; i++)
        if (strcmp(loader->ids[i - 1], loader->ids[i]) == 0)
            return error_set(loader->error, "the rows of stay '%s' are not together: sort by id",
                             loader->ids[i]);
    return builder_add_windows(&loader->builder, &loader->timeline, INT64_MAX);
}

static bool read_rows(Loader *loader)
{
    Cohort *cohort = loader->builder.cohort;
    if (!find_outcomes(loader))
        return false;
    if (loader->patients->ignored)
        cohort->ignored = arena_text(&cohort->arena, loader->patients->ignored);
    RowStatus status = ROW_OK;
    bool ok = true;
    while (ok && (status = patients_next(loader->patients, loader->error)) == ROW_OK)
        ok = take_row(loader);
    ok = ok && status == ROW_END && (!loader->recipe->series.hours || end_series(loader));
    return ok || error_prefix(loader->error, "%s", loader->patients->table.name);
}

bool cohort_load(Cohort *cohort, const Recipe *recipe, const char *path, const Units *units,
                 Error *error)
{
    Loader loader = {.recipe = recipe, .timeline.admitted_at = ADMITTED, .error = error};
    bool ok =
        builder_start(&loader.builder, cohort, recipe, error) && open_file(&loader, path, units);
    if (ok && recipe->series.hours && loader.hour_column == NO_COLUMN)
        ok = builder_read_timed(&loader.builder, path, units);
    else
        ok = ok && read_rows(&loader);
    ok = ok && builder_finish(&loader.builder);
    patients_close(loader.patients);
    timeline_free(&loader.timeline);
    builder_free(&loader.builder);
    free(loader.ids);
    return ok;
}
