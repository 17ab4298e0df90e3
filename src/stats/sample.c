#include "stats/sample.h"

#include <math.h>
#include <stdlib.h>

static const double Z_95 = 1.959963984540054;

size_t cases_events(Cases cases)
{
    size_t events = 0;
    for (size_t i = 0; i < cases.count; i++)
        events += cases.outcomes[i];
    return events;
}

static int ascending(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void sample_sort(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, ascending);
}

double sample_quantile(const double *sorted, size_t count, double fraction)
{
    if (count == 0)
        return NAN;
    double position = fraction * (double)(count - 1);
    size_t below = (size_t)position;
    if (below + 1 >= count)
        return sorted[count - 1];
    return sorted[below] + (position - (double)below) * (sorted[below + 1] - sorted[below]);
}

double sample_mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : NAN;
}

double sample_variance(const double *values, size_t count)
{
    double mean = sample_mean(values, count), squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? squares / (double)(count - 1) : NAN;
}

int sample_band(const double *cuts, int count, double value)
{
    int band = 0;
    while (band < count && value >= cuts[band])
        band++;
    return band;
}

Estimate estimate_normal(double value, double standard_error)
{
    return (Estimate){value, value - Z_95 * standard_error, value + Z_95 * standard_error};
}

Estimate estimate_share(size_t part, size_t whole)
{
    if (whole == 0)
        return (Estimate){NAN, NAN, NAN};
    double n = (double)whole, share = (double)part / n, pull = Z_95 * Z_95 / n;
    Estimate wilson = estimate_normal((share + pull / 2) / (1 + pull),
                                      sqrt((share * (1 - share) + pull / 4) / n) / (1 + pull));
    return (Estimate){share, fmax(wilson.low, 0), fmin(wilson.high, 1)};
}

double normal_p_value(double z)
{
    return erfc(fabs(z) / M_SQRT2);
}
