/* How the recipe's published scores rank the very patients that a model scored. */
#ifndef BEDSIDE_FIT_RIVALS_H
#define BEDSIDE_FIT_RIVALS_H

#include "fit/cohort.h"

typedef struct {
    double auroc;   /* NAN if the score does not apply to them all */
    double p_value; /* DeLong's, against the model */
    bool partial;   /* over half of them lack one of its inputs */
} RivalFigures;

typedef struct {
    RivalFigures items[RIVAL_MAX];
    size_t count;
} Rivals;

/* On those of the rows that have both a risks[row] and the outcome. */
bool rivals_measure(const Cohort *cohort, Rows rows, size_t outcome, const double *risks,
                    Rivals *rivals, Error *error);

#endif
