/* Fitting rows made ready for a learner: gaps filled, ranges and scales set from these rows alone,
 * and dealt into inner folds. */
#ifndef BEDSIDE_FIT_TRAINING_H
#define BEDSIDE_FIT_TRAINING_H

#include "fit/cohort.h"

/* An input needs this many values to be fitted, and a reference row this many patients. */
enum { FEWEST_PATIENTS = 20, NO_FOLD = -1 };

/* Some of a recipe's candidates. */
typedef struct {
    Candidate *items;
    size_t count;
} Candidates;

typedef struct {
    const Cohort *cohort;
    Rows rows; /* those with the outcome known */
    bool *outcomes;
    int *folds;
    ModelInput *inputs;
    double *fixed;    /* as in a Design */
    size_t width;     /* of the two tables */
    size_t used;      /* models take this many of the first inputs; `width` unless lowered */
    double *observed; /* [row * width + input], canonical, NAN where missing */
    double *complete; /* the same with the gaps filled */
} Training;

/* All of its memory comes from the arena. */
bool training_make(Training *training, const Cohort *cohort, Rows rows, size_t outcome,
                   Candidates candidates, Imputer imputer, Arena *arena, Error *error);

/* Copies an input's known values, in rising order, and returns how many there are. */
size_t training_sorted(const Training *training, size_t input, double *values);

/* The complete table as z-scores of the prepared values, or NULL when memory runs out. */
float *training_z_scores(const Training *training, Arena *arena);

#endif
