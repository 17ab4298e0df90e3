/* A fitted model's rows of validation figures. */
#ifndef BEDSIDE_FIT_EVIDENCE_H
#define BEDSIDE_FIT_EVIDENCE_H

#include "fit/origin.h"
#include "fit/rivals.h"

/* As fit_out_of_fold fills them. */
typedef struct {
    double *risks, *triage_risks;
} OutOfFold;

/* What the model's file does not keep of its figures. The first figures are for everyone. */
typedef struct {
    size_t first_subgroup, end_of_subgroups;
    Rivals *rivals; /* for each row of figures; in the model's arena */
} Evidence;

/* Sets the model's figures: out of fold for everyone, from the triage inputs, against the recipe's
 * further outcomes and in each subgroup; then on each of the origin's external cohorts. A row with
 * too few events has only its counts. */
bool evidence_gather(Model *model, const Cohort *cohort, const Origin *origin, OutOfFold scored,
                     Evidence *evidence, Error *error);

#endif
