/* Calibration: whether risks match how often the outcome happened. Nothing here allocates. */
#ifndef BEDSIDE_STATS_RELIABILITY_H
#define BEDSIDE_STATS_RELIABILITY_H

#include "stats/sample.h"

/* log-odds of the outcome = intercept + slope * x, by maximum likelihood, with Wald intervals.
 * All NAN when there is no maximum: one class, one value of x, or an x that parts the classes. */
typedef struct {
    Estimate intercept, slope;
} LogisticLine;

/* x is the score itself: Platt scaling. */
LogisticLine reliability_line_of_scores(Cases cases);

/* In the rest, the scores are risks from 0 to 1. */

/* x is the risk's log-odds, so perfect calibration is an intercept of 0 and a slope of 1. */
LogisticLine reliability_line(Cases risks);

double reliability_brier(Cases risks);

/* Events over `expected`, the sum of the risks. The interval takes the events as binomial, on the
 * log scale (Debray et al., BMJ 2017;356:i6460). */
Estimate reliability_observed_expected(size_t events, size_t count, double expected);

typedef struct {
    double expected, brier;
    Estimate observed_expected;
    LogisticLine line;
} Reliability;

/* All of the above. */
Reliability reliability_measure(Cases risks);

#endif
