/* Summaries of a list of numbers, and the two types that the other statistics share.
 * Throughout src/stats, no input may be NAN, and a figure that is undefined comes back as NAN. */
#ifndef BEDSIDE_STATS_SAMPLE_H
#define BEDSIDE_STATS_SAMPLE_H

#include <stdbool.h>
#include <stddef.h>

/* A score and an outcome for each patient. Higher scores predict the outcome. */
typedef struct {
    const double *scores;
    const bool *outcomes;
    size_t count;
} Cases;

/* A figure with its 95% confidence interval. */
typedef struct {
    double value, low, high;
} Estimate;

size_t cases_events(Cases cases);

void sample_sort(double *values, size_t count);
/* Interpolates between order statistics (R's type 7). */
double sample_quantile(const double *sorted, size_t count, double fraction);
double sample_mean(const double *values, size_t count);
/* With count - 1 degrees of freedom. */
double sample_variance(const double *values, size_t count);
/* How many of the rising cuts are at or below the value. */
int sample_band(const double *cuts, int count, double value);

Estimate estimate_normal(double value, double standard_error);
/* With Wilson's interval. */
Estimate estimate_share(size_t part, size_t whole);

/* The two-sided p-value of a standard normal statistic. */
double normal_p_value(double z);

#endif
