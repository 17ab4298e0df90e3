/* Fitting a cohort by its recipe.
 *
 *     recipe_load(&recipe, form, "models/recipes/nocos.yaml", error);
 *     cohort_load(&cohort, &recipe, "patients.csv", units, error);
 *     fit_run(&fit, &cohort, cohort.all, error);              ... fit.model, see predict.h
 *     fit_out_of_fold(&cohort, cohort.all, risks, NULL, error);
 */
#ifndef BEDSIDE_FIT_FIT_H
#define BEDSIDE_FIT_FIT_H

#include "fit/training.h"

typedef struct {
    Model *model; /* calibrated and prepared, but with no provenance or figures: see publish.h */
    Settings settings;
    Training training;
    double *outputs; /* the raw output for each complete row; for trees, libxgboost's own */
    Arena arena;
} Fit;

/* Fails unless the rows have the recipe's `events_needed` patients with the outcome, and as many
 * without it. The other two functions do not ask. */
bool fit_has_enough(const Cohort *cohort, Rows rows, Error *error);

/* The whole method, which sees only these rows: selection, imputation, scaling, the reference set,
 * the search, calibration on inner folds, and training. Call fit_free even if it fails. */
bool fit_run(Fit *fit, const Cohort *cohort, Rows rows, Error *error);
void fit_free(Fit *fit);

/* Nested cross-validation: repeats the whole method without each of the recipe's folds, and sets
 * risks[row] for the rows of that fold as predictor_risks does. `triage_risks`, which may be NULL,
 * gets the same from the triage inputs alone. Both have room for every row of the cohort. */
bool fit_out_of_fold(const Cohort *cohort, Rows rows, double *risks, double *triage_risks,
                     Error *error);

#endif
