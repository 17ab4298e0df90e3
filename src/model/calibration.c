#include "model/calibration.h"

#include <math.h>

double sigmoid(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

double logit(double probability)
{
    return log(probability / (1 - probability));
}

bool calibration_is_valid(const Calibration *calibration)
{
    if (calibration->count < 2 || calibration->count > KNOT_MAX)
        return false;
    for (size_t i = 1; i < calibration->count; i++) {
        double run = calibration->raw[i] - calibration->raw[i - 1];
        double rise = calibration->log_odds[i] - calibration->log_odds[i - 1];
        if (!(run > 0 && rise > 0 && isnormal(rise / run)))
            return false;
    }
    return true;
}

static double chord_slope(const Calibration *calibration, size_t from)
{
    return (calibration->log_odds[from + 1] - calibration->log_odds[from]) /
           (calibration->raw[from + 1] - calibration->raw[from]);
}

/* The harmonic mean of the chords on each side keeps the cubic rising (Fritsch and Butland). */
static double knot_slope(const Calibration *calibration, size_t knot)
{
    double before = chord_slope(calibration, knot ? knot - 1 : 0);
    double after = knot + 1 < calibration->count ? chord_slope(calibration, knot) : before;
    return 2 / (1 / before + 1 / after);
}

static double log_odds_at(const Calibration *calibration, double raw)
{
    const double *x = calibration->raw, *y = calibration->log_odds;
    size_t last = calibration->count - 1, at = 0;
    if (raw <= x[0] || raw >= x[last]) {
        at = raw <= x[0] ? 0 : last;
        return y[at] + knot_slope(calibration, at) * (raw - x[at]);
    }
    while (raw > x[at + 1])
        at++;
    double width = x[at + 1] - x[at], rise = y[at + 1] - y[at], t = (raw - x[at]) / width;
    double start_bend = knot_slope(calibration, at) * width - rise;
    double end_bend = rise - knot_slope(calibration, at + 1) * width;
    return y[at] + t * rise + t * (1 - t) * ((1 - t) * start_bend + t * end_bend);
}

double calibration_risk(const Calibration *calibration, double raw)
{
    /* Far beyond anything that a cohort could support, and it keeps the risk off 0 and 1. */
    const double limit = 30;
    return sigmoid(fmax(-limit, fmin(limit, log_odds_at(calibration, raw))));
}
