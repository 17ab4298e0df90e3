/* Training one learner on the fitting rows, or on all but one of their inner folds. */
#ifndef BEDSIDE_FIT_TRIAL_H
#define BEDSIDE_FIT_TRIAL_H

#include "fit/training.h"

typedef struct {
    const Training *training;
    const Learner *learner;
    Settings settings;
    Balance balance;
    const double *reference; /* REFERENCE_ROWS rows; NULL if only complete rows will be scored */
} Trial;

/* The rows outside the fold (NO_FOLD: all of them), prepared and balanced. Rows that SMOTE makes
 * come last. */
bool trial_design(const Trial *trial, int fold, Design *design, Arena *arena, Error *error);

/* A prepared model with the recipe's description, not yet calibrated. `growth.outputs` needs room
 * for twice the rows. NULL on failure. */
Model *trial_train(const Trial *trial, int fold, Growth growth, Error *error);

/* Each fitting row's raw output from a model that did not see its fold. With a reference set the
 * row is scored as at the bedside, gaps and all, and is NAN without its required inputs.
 * `triage_raws`, which may be NULL, gets the same from the triage inputs alone. */
bool trial_out_of_fold(const Trial *trial, double *raws, double *triage_raws, Error *error);

/* The metric of those outputs. */
bool trial_score(const Trial *trial, Metric metric, double *score, Error *error);

/* Sets the trial's settings to the combination of the recipe's choices with the best AUROC. */
bool trial_search(Trial *trial, Error *error);

#endif
