/* Published scores: sums of items, each an expression. Exclusions are result.h's business. */
#ifndef BEDSIDE_MODEL_PUBLISHED_H
#define BEDSIDE_MODEL_PUBLISHED_H

#include "form/facts.h"
#include "model/model.h"

/* Part of model_prepare. */
bool published_prepare(Model *model, Error *error);

/* The lowest and highest possible total, and the same for each item. With NULL for `items` it is
 * quicker, but gives no bounds unless the total is exact. */
Interval published_total(const Model *model, const Facts *facts, Interval *items);

/* The most points that any one item is sure to score. */
double published_highest(const Model *model, const Interval *items);

/* NAN for a score that gives none. */
double published_risk(const Model *model, double total);

/* NULL when none fits. */
const Band *published_band(const Model *model, const Facts *facts, double total,
                           const Interval *items);

#endif
