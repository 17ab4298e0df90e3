/* How well scores rank the patients who had the outcome above those who did not. All O(n log n),
 * and false only when out of memory. */
#ifndef BEDSIDE_STATS_DISCRIMINATION_H
#define BEDSIDE_STATS_DISCRIMINATION_H

#include "base/error.h"
#include "stats/sample.h"

enum { ROC_POINTS = 201 };

/* All NAN unless both outcomes occur. */
typedef struct {
    Estimate auroc; /* ties count half; DeLong's interval */
    double average_precision;
    double youden; /* alerting at this score or above maximises sensitivity + specificity */
    double roc[ROC_POINTS]; /* sensitivity at evenly spaced false-positive rates from 0 to 1 */
} Discrimination;

bool discrimination_measure(Cases cases, Discrimination *out, Error *error);

typedef struct {
    Estimate difference; /* the first AUROC less the second */
    double p_value;
} AurocComparison;

/* DeLong's paired test (Biometrics 1988;44:837) against other scores for the same patients. */
bool discrimination_compare(Cases first, const double *second, AurocComparison *out, Error *error);

#endif
