#include "fit/calibrate.h"

#include "fit/learner.h"
#include "stats/reliability.h"

#include <math.h>

enum { SPLINE_KNOT_MAX = 4, SEGMENTS = 12 };

/* No part of a spline may be flatter than this share of the straight line. Where few patients are
 * that sick, a curve that levelled off would understate their risk. */
static const double least_slope_share = 0.25;

typedef struct {
    size_t count;
    double at[SPLINE_KNOT_MAX];
} Knots;

/* As quantiles of the outputs (Harrell, Regression Modeling Strategies, 2.4.6). */
static const Knots placings[] = {{3, {0.1, 0.5, 0.9}}, {4, {0.05, 0.35, 0.65, 0.95}}};

static double cube_above(double x, double knot)
{
    return x > knot ? pow(x - knot, 3) : 0;
}

/* The spline's count - 1 terms, each of the order of 1 between the outer knots. */
static void spline_terms(const Knots *knots, double x, double *terms)
{
    double last = knots->at[knots->count - 1], before = knots->at[knots->count - 2];
    double span = last - knots->at[0];
    terms[0] = (x - knots->at[0]) / span;
    for (size_t i = 0; i + 2 < knots->count; i++) {
        double knot = knots->at[i];
        double ends = cube_above(x, last) * (before - knot) - cube_above(x, before) * (last - knot);
        terms[i + 1] = (cube_above(x, knot) + ends / (last - before)) / pow(span, 3);
    }
}

/* Samples the spline from one segment before its first knot to one after its last, where it is
 * already straight. */
static Calibration sample_spline(const Knots *knots, const double *weights)
{
    Calibration curve = {.count = SEGMENTS + 3};
    double step = (knots->at[knots->count - 1] - knots->at[0]) / SEGMENTS;
    for (size_t k = 0; k < curve.count; k++) {
        double terms[SPLINE_KNOT_MAX] = {0};
        curve.raw[k] = knots->at[0] + ((double)k - 1) * step;
        spline_terms(knots, curve.raw[k], terms);
        curve.log_odds[k] = weights[knots->count - 1];
        for (size_t i = 0; i + 1 < knots->count; i++)
            curve.log_odds[k] += weights[i] * terms[i];
    }
    return curve;
}

/* Leaves the curve empty if the knots fall on tied outputs. */
static bool fit_spline(Cases raws, const double *sorted, Knots knots, Arena *arena,
                       Calibration *curve, Error *error)
{
    curve->count = 0;
    for (size_t i = 0; i < knots.count; i++) {
        knots.at[i] = sample_quantile(sorted, raws.count, knots.at[i]);
        if (i > 0 && knots.at[i] <= knots.at[i - 1])
            return true;
    }
    static const ModelInput undirected[SPLINE_KNOT_MAX];
    Design design = {
        .inputs = undirected,
        .rows = raws.count,
        .columns = knots.count - 1,
        .x = arena_array(arena, raws.count * (knots.count - 1), sizeof(double)),
        .y = arena_copy(arena, raws.outcomes, raws.count, sizeof(bool)),
        .class_weight = {1, 1},
    };
    if (!design.x || !design.y)
        return error_no_memory(error);
    for (size_t row = 0; row < raws.count; row++)
        spline_terms(&knots, raws.scores[row], design.x + row * design.columns);
    double weights[SPLINE_KNOT_MAX];
    if (!logistic_solve(&design, 1e4, weights, error))
        return false;
    *curve = sample_spline(&knots, weights);
    return true;
}

static bool rises_by(const Calibration *curve, double slope)
{
    for (size_t k = 1; k < curve->count; k++)
        if (curve->log_odds[k] - curve->log_odds[k - 1] <
            slope * (curve->raw[k] - curve->raw[k - 1]))
            return false;
    return calibration_is_valid(curve);
}

static double aic(Cases raws, const Calibration *curve, size_t parameters)
{
    double total = 2 * (double)parameters;
    for (size_t row = 0; row < raws.count; row++) {
        double risk = calibration_risk(curve, raws.scores[row]);
        total -= 2 * log(raws.outcomes[row] ? risk : 1 - risk);
    }
    return total;
}

bool calibrate(Cases raws, Calibration *calibration, Error *error)
{
    LogisticLine line = reliability_line_of_scores(raws);
    double intercept = line.intercept.value, slope = line.slope.value;
    if (isnan(slope))
        return error_set(error, "the model cannot be calibrated: either its inputs give the "
                                "outcome away or it gives every patient the same output");
    if (slope <= 0)
        return error_set(error,
                         "out of fold, the inputs predict the outcome no better than chance");
    *calibration = (Calibration){{0, 1}, {intercept, intercept + slope}, 2};
    double best = aic(raws, calibration, 2);

    Arena arena = {0};
    double *sorted = arena_copy(&arena, raws.scores, raws.count, sizeof *sorted);
    if (!sorted)
        return error_no_memory(error);
    sample_sort(sorted, raws.count);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(placings); i++) {
        Calibration curve;
        ok = fit_spline(raws, sorted, placings[i], &arena, &curve, error);
        if (!ok || !rises_by(&curve, least_slope_share * slope))
            continue;
        double score = aic(raws, &curve, placings[i].count);
        if (score < best) {
            best = score;
            *calibration = curve;
        }
    }
    arena_free(&arena);
    return ok;
}
