/* Forty invented patients, with many ties. The expected figures were computed once by scikit-learn,
 * statsmodels, NumPy, and R's pROC 1.18 and survival 3.5, as each test says. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "stats/alert.h"
#include "stats/discrimination.h"
#include "stats/figures.h"
#include "stats/survival.h"

#include <math.h>
#include <string.h>

enum { N = 40 };
static const bool DIED[N] = {0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0,
                             0, 1, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
static const double RISK[N] = {0.16, 0.1,  0.26, 0.4,  0.58, 0.34, 0.2,  0.18, 0.48, 0.7,
                               0.38, 0.12, 0.14, 0.68, 0.36, 0.08, 0.3,  0.12, 0.2,  0.22,
                               0.18, 0.44, 0.3,  0.2,  0.4,  0.5,  0.08, 0.26, 0.14, 0.28,
                               0.12, 0.32, 0.3,  0.24, 0.14, 0.24, 0.14, 0.1,  0.36, 0.12};
static const double TOTAL[N] = {1, 0, 3, 2, 2, 4, 1, 2, 4, 4, 3, 4, 1, 3, 0, 1, 2, 2, 2, 2,
                                1, 3, 3, 2, 4, 7, 2, 0, 5, 3, 0, 4, 3, 2, 1, 1, 2, 3, 3, 3};
static const double DAYS[N] = {5, 12, 3,  5,  0, 11, 8,  5,  13, 8, 14, 11, 8, 7,
                               3, 10, 11, 10, 6, 0,  11, 0,  12, 2, 4,  3,  8, 3,
                               3, 0,  14, 3,  2, 9,  2,  13, 11, 5, 6,  5};
static const Cases RISKS = {RISK, DIED, N}, TOTALS = {TOTAL, DIED, N};

static Error error;

#define assert_estimate(estimate, expected_value, expected_low, expected_high)                     \
    do {                                                                                           \
        assert_near((estimate).value, expected_value, 1e-8);                                       \
        assert_near((estimate).low, expected_low, 1e-5);                                           \
        assert_near((estimate).high, expected_high, 1e-5);                                         \
    } while (0)

static Discrimination measure(Cases cases)
{
    Discrimination result;
    require(discrimination_measure(cases, &result, &error));
    return result;
}

static void auroc_and_its_interval_match_proc(void **state)
{
    (void)state;
    assert_estimate(measure(RISKS).auroc, 0.817204301075, 0.686750607717, 0.947657994434);
    assert_estimate(measure(TOTALS).auroc, 0.655913978495, 0.454988543026, 0.856839413963);
}

static void paired_test_matches_proc(void **state)
{
    (void)state;
    AurocComparison test;
    require(discrimination_compare(RISKS, TOTAL, &test, &error));
    assert_estimate(test.difference, 0.16129032258, -0.054975038971, 0.377555684132);
    assert_near(test.p_value, 0.143813113281, 1e-10);
    require(discrimination_compare(RISKS, RISK, &test, &error));
    assert_near(test.p_value, 1, 0);
}

static void precision_youden_and_curve_match_scikit_learn(void **state)
{
    (void)state;
    Discrimination risks = measure(RISKS), totals = measure(TOTALS);
    assert_near(risks.average_precision, 0.4462350977959853, 1e-12);
    assert_near(totals.average_precision, 0.32725627926777356, 1e-12);
    assert_near(risks.youden, 0.26, 0);
    assert_near(totals.youden, 3, 0);
    assert_near(risks.roc[ROC_POINTS / 4], 0.70833333, 1e-8);
    assert_near(totals.roc[ROC_POINTS / 10], 0.06111111, 1e-8);
    assert_near(totals.roc[ROC_POINTS / 2], 0.82777778, 1e-8);
}

static void calibration_matches_statsmodels(void **state)
{
    (void)state;
    Reliability fit = reliability_measure(RISKS);
    assert_near(fit.brier, 0.15827, 1e-12);
    assert_near(fit.expected, 10.86, 1e-12);
    assert_estimate(fit.observed_expected, 0.828729281768, 0.466262179542, 1.472974332026);
    assert_estimate(fit.line.intercept, -0.181958070817, -1.325596325295, 0.961680183660);
    assert_estimate(fit.line.slope, 1.126975146618, 0.096024814891, 2.157925478345);
    assert_estimate(reliability_line_of_scores(TOTALS).slope, 0.237027479218, -0.265651246832,
                    0.739706205269);
}

static void alerts_match_scikit_learn_and_statsmodels(void **state)
{
    (void)state;
    Alert alert = alert_measure(RISKS, 0.3);
    assert_estimate(alert.sensitivity, 7.0 / 9, 0.452588969107, 0.936774892882);
    assert_estimate(alert.specificity, 22.0 / 31, 0.534076706693, 0.839041998437);
    assert_estimate(alert.positive_value, 0.4375, 0.230986524055, 0.668214436012);
    assert_estimate(alert.negative_value, 22.0 / 24, 0.741511978068, 0.976841184703);
    assert_near(alert.f1, 0.56, 1e-12);
    assert_near(alert_net_benefit(&alert, 0.3), 7.0 / 40 - 9.0 / 40 * 3 / 7, 1e-12);
    assert_true(isnan(alert_measure(RISKS, 0.9).positive_value.value));
}

static void survival_matches_r(void **state)
{
    (void)state;
    static const double times[] = {0, 0, 3, 4, 5, 12, 13, 14};
    static const double shares[] = {
        1, 0.9375, 0.865384615385, 0.778846153846, 0.692307692308, 0.461538461538, 0.230769230769,
        0};
    SurvivalCase patients[N];
    for (size_t i = 0; i < N; i++)
        patients[i] = (SurvivalCase){DAYS[i], DIED[i], RISK[i] >= 0.3};
    Arena arena = {0};
    Survival survival;
    require(survival_compare(&arena, patients, N, &survival, &error));
    assert_near(survival.chi_squared, 4.772333542842, 1e-10);
    assert_near(survival.p_value, 0.028920600248, 1e-10);
    assert_int_equal(survival.curves[1].step_count, COUNT_OF(times));
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_near(survival.curves[1].times[i], times[i], 0);
        assert_near(survival.curves[1].shares[i], shares[i], 1e-10);
    }
    assert_near(survival.curves[1].at_risk[2], 13, 0);
    assert_int_equal(survival.curves[0].step_count, 4);
    assert_near(survival.curves[0].times[3], 14, 0);
    assert_near(survival.curves[0].shares[3], 0.910416666667, 1e-10);
    arena_free(&arena);
}

static void quantiles_match_numpy(void **state)
{
    (void)state;
    double sorted[N];
    memcpy(sorted, RISK, sizeof sorted);
    sample_sort(sorted, N);
    assert_near(sample_quantile(sorted, N, 0), 0.08, 0);
    assert_near(sample_quantile(sorted, N, 0.1), 0.118, 1e-12);
    assert_near(sample_quantile(sorted, N, 0.9), 0.482, 1e-12);
    assert_near(sample_quantile(sorted, N, 1), 0.7, 0);
    assert_near(sample_variance(RISK, N), 0.025187435897435898, 1e-15);
}

static double auroc_by_pairs(Cases cases)
{
    double right = 0, pairs = 0;
    for (size_t i = 0; i < cases.count; i++)
        for (size_t j = 0; j < cases.count; j++)
            if (cases.outcomes[i] && !cases.outcomes[j]) {
                pairs++;
                right += (cases.scores[i] > cases.scores[j]) +
                         0.5 * (cases.scores[i] == cases.scores[j]);
            }
    return right / pairs;
}

static double youden_index(Cases cases, double threshold)
{
    Alert alert = alert_measure(cases, threshold);
    return alert.sensitivity.value + alert.specificity.value - 1;
}

static void ranking_agrees_with_trying_every_pair_and_threshold(void **state)
{
    (void)state;
    Rng rng = {7};
    for (int round = 0; round < 200; round++) {
        double scores[N];
        bool outcomes[N];
        Cases cases = {scores, outcomes, 2 + rng_below(&rng, N - 1)};
        for (size_t i = 0; i < cases.count; i++) {
            outcomes[i] = i < 2 ? i == 0 : rng_uniform(&rng) < 0.3;
            scores[i] = (double)rng_below(&rng, 1 + (size_t)round % 12 + outcomes[i]);
        }
        Discrimination result = measure(cases);
        assert_near(result.auroc.value, auroc_by_pairs(cases), 1e-12);
        for (size_t i = 0; i < cases.count; i++)
            assert_true(youden_index(cases, result.youden) >=
                        youden_index(cases, scores[i]) - 1e-12);
        for (size_t i = 1; i < ROC_POINTS; i++)
            assert_true(result.roc[i] >= result.roc[i - 1] && result.roc[i] <= 1);
    }
}

static void undefined_figures_are_nan(void **state)
{
    (void)state;
    const double scores[] = {0.1, 0.2, 0.3, 0.4}, flat[] = {0.2, 0.2, 0.2, 0.2};
    const bool none[] = {0, 0, 0, 0}, parted[] = {0, 0, 1, 1};
    assert_true(isnan(measure((Cases){scores, none, 4}).auroc.value));
    assert_true(isnan(measure((Cases){scores, none, 0}).auroc.value));
    assert_true(isnan(reliability_line((Cases){scores, none, 4}).slope.value));
    assert_true(isnan(reliability_line((Cases){scores, parted, 4}).slope.value));
    assert_true(isnan(reliability_line((Cases){flat, parted, 4}).slope.value));
    assert_near(measure((Cases){flat, parted, 4}).auroc.value, 0.5, 0);
    assert_near(reliability_observed_expected(0, 50, 2).high, 3.688879454 / 2, 1e-8);
}

/* The true log-odds are intercept + slope * the model's. */
static Misfit misfit_of(double intercept, double slope, size_t count)
{
    static double risks[4000];
    static bool outcomes[4000];
    Rng rng = {3};
    for (size_t i = 0; i < count; i++) {
        double log_odds = rng_normal(&rng);
        risks[i] = sigmoid(log_odds);
        outcomes[i] = rng_uniform(&rng) < sigmoid(intercept + slope * log_odds);
    }
    Cases cases = {risks, outcomes, count};
    Reliability fit = reliability_measure(cases);
    return figures_misfit(&fit, cases_events(cases));
}

static void miscalibration_needs_a_sure_and_material_fault(void **state)
{
    (void)state;
    assert_int_equal(misfit_of(0, 1, 4000), MISFIT_NONE);
    assert_int_equal(misfit_of(0.2, 1, 4000), MISFIT_NONE);
    assert_int_equal(misfit_of(-1, 1, 4000), MISFIT_OVERSTATES);
    assert_int_equal(misfit_of(1, 1, 4000), MISFIT_UNDERSTATES);
    assert_int_equal(misfit_of(0, 0.4, 4000), MISFIT_TOO_EXTREME);
    assert_int_equal(misfit_of(0, 2.5, 4000), MISFIT_TOO_TIMID);
    assert_int_equal(misfit_of(-2, 1, 300), MISFIT_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auroc_and_its_interval_match_proc),
        cmocka_unit_test(paired_test_matches_proc),
        cmocka_unit_test(precision_youden_and_curve_match_scikit_learn),
        cmocka_unit_test(calibration_matches_statsmodels),
        cmocka_unit_test(alerts_match_scikit_learn_and_statsmodels),
        cmocka_unit_test(survival_matches_r),
        cmocka_unit_test(quantiles_match_numpy),
        cmocka_unit_test(ranking_agrees_with_trying_every_pair_and_threshold),
        cmocka_unit_test(undefined_figures_are_nan),
        cmocka_unit_test(miscalibration_needs_a_sure_and_material_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
