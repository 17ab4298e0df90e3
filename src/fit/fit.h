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

/* Fits on some rows, and sets risks[row] as predictor_risks does for some of `tested`, which is the
 * same cohort or another of the same recipe. `triage_risks`, which may be NULL, gets the same from
 * the triage inputs alone. Both have room for every row of `tested`. */
bool fit_and_predict(const Cohort *cohort, Rows fitting, const Cohort *tested, Rows held_out,
                     double *risks, double *triage_risks, Error *error);

/* Nested cross-validation: does that without, and for, each of the recipe's folds. */
bool fit_out_of_fold(const Cohort *cohort, Rows rows, double *risks, double *triage_risks,
                     Error *error);

#endif
