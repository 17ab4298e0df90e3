/* A fitted model's rows of validation figures. */
#ifndef BEDSIDE_FIT_EVIDENCE_H
#define BEDSIDE_FIT_EVIDENCE_H

#include "fit/origin.h"

/* As fit_out_of_fold fills them. */
typedef struct {
    double *risks, *triage_risks;
} OutOfFold;

/* Which of the model's figures are those of the subgroups. The first figures are for everyone. */
typedef struct {
    size_t first, end;
} FigureSpan;

/* Sets the model's figures: out of fold for everyone, from the triage inputs, against the recipe's
 * further outcomes and in each subgroup; then on each of the origin's external cohorts. A row with
 * too few events has only its counts. */
bool evidence_gather(Model *model, const Cohort *cohort, const Origin *origin, OutOfFold scored,
                     FigureSpan *subgroups, Error *error);

#endif
