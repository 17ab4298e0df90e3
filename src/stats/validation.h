/* Every figure of a study, as the JSON object that bedside-validate(1) documents. */
#ifndef BEDSIDE_STATS_VALIDATION_H
#define BEDSIDE_STATS_VALIDATION_H

#include "stats/study.h"

#include <jansson.h>

/* An alert at this risk or above, or at this total or worse. */
typedef struct {
    double value;
    bool is_total;
} Threshold;

/* Whether the threshold means anything for the model. */
bool threshold_applies(Threshold threshold, const Model *model);

/* A model to which no threshold applies is measured at the start of each of its categories. The
 * caller releases the object. NULL if there are too few events, or when out of memory. */
json_t *validation_json(const Study *study, const Threshold *thresholds, size_t threshold_count,
                        Error *error);

#endif
