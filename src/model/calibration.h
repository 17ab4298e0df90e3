/* From a raw output to a risk: a monotone cubic through knots of (raw, log-odds), straight beyond
 * the ends. It is smooth and strictly increasing. Two knots make it Platt scaling, and
 * a + b * log_odds with b > 0 recalibrates it. */
#ifndef BEDSIDE_MODEL_CALIBRATION_H
#define BEDSIDE_MODEL_CALIBRATION_H

#include <stdbool.h>
#include <stddef.h>

enum { KNOT_MAX = 32 };

typedef struct {
    double raw[KNOT_MAX], log_odds[KNOT_MAX];
    size_t count;
} Calibration;

/* At least two knots, rising strictly in both. */
bool calibration_is_valid(const Calibration *calibration);
double calibration_risk(const Calibration *calibration, double raw);

double sigmoid(double log_odds);
double logit(double probability);

#endif
