/* A CSV file of patients and outcomes, in memory as a recipe asks for it: a row for each prediction
 * to be made, with every field of the form in canonical units. */
#ifndef BEDSIDE_FIT_COHORT_H
#define BEDSIDE_FIT_COHORT_H

#include "fit/recipe.h"
#include "stats/variable.h"

enum { UNKNOWN = -1 };

/* A published score's answer for one row. */
typedef struct {
    double score; /* higher is worse; NAN if the score does not apply */
    bool partial; /* an input is missing, so this is the mildest total that it could have */
} RivalAnswer;

typedef struct {
    const char *id;             /* the `id` cell, or "" */
    const char *patient_name;   /* the `patient` cell, else the id, else the stay's number */
    size_t stay;                /* numbered from 0, in the order of the file */
    size_t patient;             /* numbered from 0 */
    int8_t labels[OUTCOME_MAX]; /* for each of the recipe's outcomes: 1, 0 or UNKNOWN */
    RivalAnswer rivals[RIVAL_MAX];
} CohortRow;

/* Some of a cohort's rows, by index. */
typedef struct {
    size_t *items;
    size_t count;
} Rows;

typedef struct {
    Arena arena;
    const Recipe *recipe;
    const char *ignored; /* names the columns that nothing reads, or NULL */
    ModelInput *columns; /* the recipe's lagged inputs, then every field with no lag */
    size_t column_count;
    CohortRow *rows;
    double *values; /* [row * column_count + column]; NAN where missing */
    Rows all;
    size_t patient_count;
    Instant first_admitted, last_admitted; /* by the `admitted_at` column, or NO_TIME */
    /* For each of the recipe's subgroups, the level of each stay. There are no levels if the file
     * has no such column. */
    Variable subgroups[SUBGROUP_MAX];
} Cohort;

/* One bad row fails the whole file. So does the lack of the first outcome's column.
 * `units` may be NULL. Call cohort_free whether or not it succeeds, and do
 * not move the cohort meanwhile. */
bool cohort_load(Cohort *cohort, const Recipe *recipe, const char *path, const Units *units,
                 Error *error);
void cohort_free(Cohort *cohort);

/* The column that holds the input's field at its lag, or UNKNOWN. */
int cohort_column(const Cohort *cohort, const ModelInput *input);
/* NAN where missing, or for an UNKNOWN column. */
double cohort_value(const Cohort *cohort, size_t row, int column);
/* Whether any row has a value of the field. */
bool cohort_records(const Cohort *cohort, int field);

/* The rows of the stays in levels `first` to `last` of a subgroup, if their first outcome is
 * known. `items` is NULL when memory runs out. */
Rows cohort_subgroup(const Cohort *cohort, size_t subgroup, int first, int last, Arena *arena);

/* "Wave 2", "Sex male". */
void cohort_level_name(const Variable *subgroup, int level, char *out, size_t size);

/* Those of the rows for which the outcome is known. `items` is NULL when memory runs out. */
Rows cohort_labelled(const Cohort *cohort, Rows rows, size_t outcome, Arena *arena);

/* Deals the patients at random into folds that have like shares of the outcome, and returns the
 * fold of each of the rows. NULL when memory runs out. */
int *cohort_folds(const Cohort *cohort, Rows rows, int fold_count, uint64_t seed, Arena *arena);

/* How many patients among the rows ever have the first outcome, and how many never do. */
bool cohort_count_patients(const Cohort *cohort, Rows rows, size_t *with, size_t *without,
                           Error *error);

#endif
