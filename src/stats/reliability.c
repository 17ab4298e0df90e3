#include "stats/reliability.h"

#include "model/calibration.h"

#include <math.h>

enum { NEWTON_STEPS = 200 };

typedef double Transform(double score);

/* The log-likelihood at one line, with its gradient and information matrix. */
typedef struct {
    double intercept, slope;
    double log_likelihood;
    double by_intercept, by_slope;
    double weight, weighted_x, weighted_xx;
} Fit;

static double unchanged(double score)
{
    return score;
}

/* A published table can give a risk of exactly 0 or 1. */
static double finite_logit(double risk)
{
    return logit(fmin(fmax(risk, 1e-6), 1 - 1e-6));
}

static bool classes_overlap(Cases cases, Transform *transform)
{
    double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < cases.count; i++) {
        double x = transform(cases.scores[i]);
        least[cases.outcomes[i]] = fmin(least[cases.outcomes[i]], x);
        most[cases.outcomes[i]] = fmax(most[cases.outcomes[i]], x);
    }
    return least[true] < most[false] && least[false] < most[true];
}

static Fit evaluate(Cases cases, Transform *transform, double intercept, double slope)
{
    Fit fit = {.intercept = intercept, .slope = slope};
    for (size_t i = 0; i < cases.count; i++) {
        double x = transform(cases.scores[i]), risk = sigmoid(intercept + slope * x);
        double residual = cases.outcomes[i] - risk, weight = risk * (1 - risk);
        fit.log_likelihood += log(cases.outcomes[i] ? risk : 1 - risk);
        fit.by_intercept += residual;
        fit.by_slope += residual * x;
        fit.weight += weight;
        fit.weighted_x += weight * x;
        fit.weighted_xx += weight * x * x;
    }
    return fit;
}

/* Newton's method, halving any step that loses likelihood. */
static LogisticLine fit_line(Cases cases, Transform *transform)
{
    const LogisticLine none = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    if (!classes_overlap(cases, transform))
        return none;
    Fit fit = evaluate(cases, transform, 0, 0);
    double stride = 1;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        double determinant = fit.weight * fit.weighted_xx - fit.weighted_x * fit.weighted_x;
        double to_intercept =
            (fit.weighted_xx * fit.by_intercept - fit.weighted_x * fit.by_slope) / determinant;
        double to_slope =
            (fit.weight * fit.by_slope - fit.weighted_x * fit.by_intercept) / determinant;
        double gain = to_intercept * fit.by_intercept + to_slope * fit.by_slope;
        if (gain < 1e-12 * (double)cases.count)
            return (LogisticLine){
                estimate_normal(fit.intercept + to_intercept, sqrt(fit.weighted_xx / determinant)),
                estimate_normal(fit.slope + to_slope, sqrt(fit.weight / determinant))};
        Fit next = evaluate(cases, transform, fit.intercept + stride * to_intercept,
                            fit.slope + stride * to_slope);
        if (next.log_likelihood >= fit.log_likelihood) {
            fit = next;
            stride = 1;
        } else {
            stride /= 2;
        }
    }
    return none;
}

LogisticLine reliability_line_of_scores(Cases cases)
{
    return fit_line(cases, unchanged);
}

LogisticLine reliability_line(Cases risks)
{
    return fit_line(risks, finite_logit);
}

double reliability_brier(Cases risks)
{
    double squares = 0;
    for (size_t i = 0; i < risks.count; i++)
        squares += (risks.scores[i] - risks.outcomes[i]) * (risks.scores[i] - risks.outcomes[i]);
    return risks.count ? squares / (double)risks.count : NAN;
}

Estimate reliability_observed_expected(size_t events, size_t count, double expected)
{
    if (!(expected > 0))
        return (Estimate){NAN, NAN, NAN};
    if (events == 0) /* no logarithm, so the exact Poisson limit */
        return (Estimate){0, 0, -log(0.025) / expected};
    double ratio = (double)events / expected;
    Estimate logs = estimate_normal(log(ratio), sqrt(1 / (double)events - 1 / (double)count));
    return (Estimate){ratio, exp(logs.low), exp(logs.high)};
}

Reliability reliability_measure(Cases risks)
{
    double expected = sample_mean(risks.scores, risks.count) * (double)risks.count;
    return (Reliability){expected, reliability_brier(risks),
                         reliability_observed_expected(cases_events(risks), risks.count, expected),
                         reliability_line(risks)};
}
