/* Tests of whether groups of patients differ. A test that is undefined gives NAN. */
#ifndef BEDSIDE_FIT_ANALYSIS_SIGNIFICANCE_H
#define BEDSIDE_FIT_ANALYSIS_SIGNIFICANCE_H

#include <stdbool.h>
#include <stddef.h>

enum { GROUP_MAX = 8 };

/* One group's values, in rising order. An empty one takes no part in a test. */
typedef struct {
    double *values;
    size_t count;
} Sorted;

typedef struct {
    double statistic, p_value;
} Significance;

/* These take at most GROUP_MAX groups. */

/* Pearson's, without a continuity correction: each distinct value is a category. `sparse` is set
 * when a cell expects fewer than five patients, which makes the p-value rough. */
Significance significance_chi_squared(const Sorted *groups, size_t count, bool *sparse);
/* One-way analysis of variance: F. */
Significance significance_anova(const Sorted *groups, size_t count);
/* H, corrected for ties. */
Significance significance_kruskal_wallis(const Sorted *groups, size_t count);

/* The greatest gap between two cumulative distributions, with the large-sample p-value. */
Significance significance_kolmogorov_smirnov(Sorted first, Sorted second);

#endif
