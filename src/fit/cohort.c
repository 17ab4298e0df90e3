/* What is asked of a cohort once it is loaded. */
#include "fit/cohort.h"

#include "base/rng.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int cohort_column(const Cohort *cohort, const ModelInput *input)
{
    for (size_t i = 0; i < cohort->column_count; i++)
        if (cohort->columns[i].field == input->field &&
            cohort->columns[i].lag_minutes == input->lag_minutes)
            return (int)i;
    return UNKNOWN;
}

double cohort_value(const Cohort *cohort, size_t row, int column)
{
    return column == UNKNOWN ? NAN : cohort->values[row * cohort->column_count + (size_t)column];
}

bool cohort_records(const Cohort *cohort, int field)
{
    int column = cohort_column(cohort, &(ModelInput){.field = field});
    for (size_t row = 0; row < cohort->all.count; row++)
        if (!isnan(cohort_value(cohort, row, column)))
            return true;
    return false;
}

Rows cohort_labelled(const Cohort *cohort, Rows rows, size_t outcome, Arena *arena)
{
    Rows labelled = {arena_array(arena, rows.count, sizeof(size_t)), 0};
    for (size_t i = 0; labelled.items && i < rows.count; i++)
        if (cohort->rows[rows.items[i]].labels[outcome] != UNKNOWN)
            labelled.items[labelled.count++] = rows.items[i];
    return labelled;
}

Rows cohort_subgroup(const Cohort *cohort, size_t subgroup, int first, int last, Arena *arena)
{
    Rows rows = cohort_labelled(cohort, cohort->all, 0, arena);
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double level = cohort->subgroups[subgroup].values[cohort->rows[rows.items[i]].stay];
        if (level >= first && level <= last)
            rows.items[count++] = rows.items[i];
    }
    return (Rows){rows.items, count};
}

void cohort_level_name(const Variable *subgroup, int level, char *out, size_t size)
{
    const char *heading = subgroup->field ? subgroup->field->label : subgroup->name;
    *out = '\0';
    if (!strcasestr(subgroup->levels[level], heading))
        text_append(out, size, "%s ", heading);
    text_append(out, size, "%s", subgroup->levels[level]);
}

/* Each patient's highest label among the rows. */
static int *patient_labels(const Cohort *cohort, Rows rows, Arena *arena)
{
    int *labels = arena_array(arena, cohort->patient_count, sizeof *labels);
    if (!labels)
        return NULL;
    for (size_t patient = 0; patient < cohort->patient_count; patient++)
        labels[patient] = UNKNOWN;
    for (size_t i = 0; i < rows.count; i++) {
        const CohortRow *row = &cohort->rows[rows.items[i]];
        if (row->labels[0] > labels[row->patient])
            labels[row->patient] = (int)row->labels[0];
    }
    return labels;
}

int *cohort_folds(const Cohort *cohort, Rows rows, int fold_count, uint64_t seed, Arena *arena)
{
    size_t patients = cohort->patient_count;
    const int *labels = patient_labels(cohort, rows, arena);
    size_t *order = arena_array(arena, patients, sizeof *order);
    int *patient_folds = arena_array(arena, patients, sizeof *patient_folds);
    int *folds = arena_array(arena, rows.count, sizeof *folds);
    if (!labels || !order || !patient_folds || !folds)
        return NULL;
    for (size_t i = 0; i < patients; i++)
        order[i] = i;
    rng_shuffle(&(Rng){seed}, order, patients);
    int dealt = 0;
    for (int label = 1; label >= UNKNOWN; label--)
        for (size_t i = 0; i < patients; i++)
            if (labels[order[i]] == label)
                patient_folds[order[i]] = dealt++ % fold_count;
    for (size_t i = 0; i < rows.count; i++)
        folds[i] = patient_folds[cohort->rows[rows.items[i]].patient];
    return folds;
}

bool cohort_count_patients(const Cohort *cohort, Rows rows, size_t *with, size_t *without,
                           Error *error)
{
    Arena arena = {0};
    const int *labels = patient_labels(cohort, rows, &arena);
    bool ok = labels != NULL;
    *with = *without = 0;
    for (size_t patient = 0; ok && patient < cohort->patient_count; patient++) {
        *with += labels[patient] == 1;
        *without += labels[patient] == 0;
    }
    arena_free(&arena);
    return ok || error_no_memory(error);
}

void cohort_free(Cohort *cohort)
{
    for (size_t i = 0; i < SUBGROUP_MAX; i++)
        variable_free(&cohort->subgroups[i]);
    free(cohort->rows);
    free(cohort->values);
    arena_free(&cohort->arena);
    *cohort = (Cohort){0};
}
