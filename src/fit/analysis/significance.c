#include "fit/analysis/significance.h"

#include "stats/sample.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

static const Significance UNDEFINED = {NAN, NAN};

/* Walks the pooled values upwards, one distinct value at a time. */
typedef struct {
    const Sorted *groups;
    size_t count;
    double patients, filled_groups;
    size_t passed[GROUP_MAX]; /* values up to and including this one */
    double tied[GROUP_MAX], all_tied, all_below;
} Merge;

static Merge merge_start(const Sorted *groups, size_t count)
{
    Merge merge = {.groups = groups, .count = count};
    for (size_t g = 0; g < count; g++) {
        merge.patients += (double)groups[g].count;
        merge.filled_groups += groups[g].count > 0;
    }
    return merge;
}

static bool merge_next(Merge *merge)
{
    const Sorted *groups = merge->groups;
    double value = INFINITY;
    for (size_t g = 0; g < merge->count; g++)
        if (merge->passed[g] < groups[g].count)
            value = fmin(value, groups[g].values[merge->passed[g]]);
    merge->all_below += merge->all_tied;
    merge->all_tied = 0;
    for (size_t g = 0; g < merge->count; g++) {
        size_t *at = &merge->passed[g];
        for (merge->tied[g] = 0; *at < groups[g].count && groups[g].values[*at] == value; ++*at)
            merge->tied[g]++;
        merge->all_tied += merge->tied[g];
    }
    return merge->all_tied > 0;
}

Significance significance_chi_squared(const Sorted *groups, size_t count, bool *sparse)
{
    Merge merge = merge_start(groups, count);
    double statistic = 0;
    int categories = 0;
    *sparse = false;
    for (; merge_next(&merge); categories++)
        for (size_t g = 0; g < count; g++) {
            double expected = merge.all_tied * (double)groups[g].count / merge.patients;
            if (expected > 0) {
                statistic += (merge.tied[g] - expected) * (merge.tied[g] - expected) / expected;
                *sparse |= expected < 5;
            }
        }
    if (categories < 2 || merge.filled_groups < 2)
        return UNDEFINED;
    return (Significance){statistic,
                          gsl_cdf_chisq_Q(statistic, (categories - 1) * (merge.filled_groups - 1))};
}

Significance significance_anova(const Sorted *groups, size_t count)
{
    Merge all = merge_start(groups, count);
    double means[GROUP_MAX], grand_mean = 0, between = 0, within = 0;
    for (size_t g = 0; g < count; g++) {
        means[g] = groups[g].count ? sample_mean(groups[g].values, groups[g].count) : 0;
        grand_mean += means[g] * (double)groups[g].count / all.patients;
    }
    for (size_t g = 0; g < count; g++) {
        const double *values = groups[g].values;
        size_t size = groups[g].count;
        between += (double)size * (means[g] - grand_mean) * (means[g] - grand_mean);
        if (size > 1 && values[0] < values[size - 1]) /* else rounding would pass for spread */
            within += sample_variance(values, size) * (double)(size - 1);
    }
    double freedom_between = all.filled_groups - 1;
    double freedom_within = all.patients - all.filled_groups;
    double f = between / freedom_between / (within / freedom_within);
    if (all.filled_groups < 2 || !isfinite(f))
        return UNDEFINED;
    return (Significance){f, gsl_cdf_fdist_Q(f, freedom_between, freedom_within)};
}

Significance significance_kruskal_wallis(const Sorted *groups, size_t count)
{
    Merge merge = merge_start(groups, count);
    double centred_ranks[GROUP_MAX] = {0}, total = 0, between = 0;
    while (merge_next(&merge)) {
        double rank = merge.all_below + (merge.all_tied - merge.patients) / 2;
        total += merge.all_tied * rank * rank;
        for (size_t g = 0; g < count; g++)
            centred_ranks[g] += merge.tied[g] * rank;
    }
    if (merge.filled_groups < 2 || total == 0)
        return UNDEFINED;
    for (size_t g = 0; g < count; g++)
        if (groups[g].count)
            between += centred_ranks[g] * centred_ranks[g] / (double)groups[g].count;
    double h = (merge.patients - 1) * between / total;
    return (Significance){h, gsl_cdf_chisq_Q(h, merge.filled_groups - 1)};
}

/* The upper tail of Kolmogorov's distribution, which is 1 to 12 places below 0.2. */
static double kolmogorov_tail(double x)
{
    if (x < 0.2)
        return 1;
    double sum = 0;
    for (int k = 1; k <= 30; k++)
        sum += (k % 2 ? 2 : -2) * exp(-2 * x * x * k * k);
    return sum;
}

Significance significance_kolmogorov_smirnov(Sorted first, Sorted second)
{
    if (!first.count || !second.count)
        return UNDEFINED;
    const Sorted groups[] = {first, second};
    double m = (double)first.count, n = (double)second.count, distance = 0;
    for (Merge merge = merge_start(groups, 2); merge_next(&merge);)
        distance = fmax(distance, fabs((double)merge.passed[0] / m - (double)merge.passed[1] / n));
    return (Significance){distance, kolmogorov_tail(distance * sqrt(m * n / (m + n)))};
}
