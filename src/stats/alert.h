/* What comes of alerting on every patient whose score is at or above a threshold. */
#ifndef BEDSIDE_STATS_ALERT_H
#define BEDSIDE_STATS_ALERT_H

#include "stats/sample.h"

typedef struct {
    size_t true_positives, false_positives, false_negatives, true_negatives;
    Estimate sensitivity, specificity, positive_value, negative_value;
    double f1;
} Alert;

Alert alert_measure(Cases cases, double threshold);

/* True positives less false ones, per patient, a false one weighing the odds of `risk`, at which
 * acting and not acting are thought equally good (Vickers and Elkin 2006). */
double alert_net_benefit(const Alert *alert, double risk);

#endif
