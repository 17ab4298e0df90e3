/* One column of a cohort, to split it by or to analyse: numbers, or levels with names. */
#ifndef BEDSIDE_STATS_VARIABLE_H
#define BEDSIDE_STATS_VARIABLE_H

#include "exchange/patients.h"

enum { LEVEL_MAX = 100 };

/* Start one with variable_of_field or variable_of_column, add a value for each patient, then call
 * variable_settle. Its texts are in the arena, but it also needs variable_free. */
typedef struct {
    Arena *arena;
    const char *name;
    const Field *field; /* or NULL for any other column */
    int source;         /* the field's index, or the column's */
    double *values;     /* a number or a level's index; NAN if missing */
    size_t count;
    const char *levels[LEVEL_MAX]; /* in their natural order; none for numbers */
    int level_count;
    const char *flaw;           /* why it has no usable values ("it is free text"), or NULL */
    double cuts[LEVEL_MAX - 1]; /* once banded: where each level after the first begins */
    bool is_banded;

    /* Until it is settled, a column is kept both as numbers and as words. */
    double *words;
    size_t value_capacity, word_capacity;
    size_t number_cells, word_cells;
    const char *first_word;
    bool has_bound, has_other_than_yes_no, has_too_many_words;
} Variable;

Variable variable_of_field(Arena *arena, const Form *form, int field);
/* `name` must outlive it. */
Variable variable_of_column(Arena *arena, const char *name, int column);
/* A field, by any of its names, or else one of the table's columns. `table` may be NULL. */
bool variable_find(Arena *arena, const Form *form, const Table *table, const char *name,
                   Variable *variable, Error *error);
void variable_free(Variable *variable);

/* A field's canonical unit, or "". */
const char *variable_unit(const Variable *variable);

bool variable_add_number(Variable *variable, double number, Error *error);
/* Letter case does not part words. "<0.01" counts as 0.01, and a date as its quarter, "2021 Q1". */
bool variable_add_text(Variable *variable, const char *text, const Dialect *dialect, Error *error);
bool variable_add_time(Variable *variable, Instant when, Error *error);
/* The current row's value; missing if the source is NO_COLUMN. */
bool variable_add_row(Variable *variable, const Patients *patients, Error *error);

/* Decides whether a column holds yes and no, numbers or words. */
bool variable_settle(Variable *variable, Error *error);

/* Turns numbers into levels: one for each if there are at most `most_distinct`, else `bands` of
 * about equal size, cut at round numbers. It leaves levels as they are. */
bool variable_band_evenly(Variable *variable, int most_distinct, int bands, Error *error);
/* The same for splitting a report: age and days have their customary bands, and the rest quarters.
 * False if it has a flaw. */
bool variable_band_for_groups(Variable *variable, int most_distinct, Error *error);

#endif
