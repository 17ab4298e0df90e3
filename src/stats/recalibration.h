/* Logistic recalibration of a fitted model on local outcomes. Its raw output is untouched, so the
 * order of patients, the directions and the signs of the bars all stay. */
#ifndef BEDSIDE_STATS_RECALIBRATION_H
#define BEDSIDE_STATS_RECALIBRATION_H

#include "stats/reliability.h"
#include "stats/study.h"

typedef struct {
    LogisticLine line;   /* the new log-odds from the old */
    ModelFigures before; /* the model as it was */
    ModelFigures after;  /* each patient by a line fitted without them, in ten folds */
    Estimate brier_gain; /* before less after */
} Recalibration;

/* Turns the study's one model, read with `paper_bands`, into a new version: its calibration, its
 * bands' rates, and whatever its facts and figures said of the old calibration. `cohort` names the
 * patients. False, leaving the model unusable, if they cannot support that. */
bool recalibration_apply(Model *model, const Study *study, const char *cohort,
                         Recalibration *result, Error *error);

#endif
