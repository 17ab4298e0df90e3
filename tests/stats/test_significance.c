/* The expected figures were computed once by SciPy: f_oneway, kruskal, ks_2samp with kstwobign, and
 * chi2_contingency without its correction. */
#include "tests/support/support.h"

#include "fit/analysis/significance.h"

#include <math.h>

static double first[] = {1, 2, 2, 3, 5, 5, 5, 8, 9, 12.5};
static double second[] = {2, 3, 3, 5, 7, 8, 8, 10, 11, 14, 14, 20};
static double third[] = {1, 1, 2, 4, 4, 6};
static const Sorted GROUPS[] = {{first, 10}, {second, 12}, {NULL, 0}, {third, 6}};

#define assert_test(test, expected_statistic, expected_p)                                          \
    do {                                                                                           \
        assert_near((test).statistic, expected_statistic, 1e-10);                                  \
        assert_near((test).p_value, expected_p, 1e-10);                                            \
    } while (0)

static void anova_matches_scipy(void **state)
{
    (void)state;
    assert_test(significance_anova(GROUPS, 4), 4.059263240179791, 0.02974147726121859);
    assert_test(significance_anova(GROUPS, 2), 3.0589153335934456, 0.09562729286028308);
}

static void kruskal_wallis_matches_scipy(void **state)
{
    (void)state;
    assert_test(significance_kruskal_wallis(GROUPS, 4), 6.83701657458563, 0.03276126890797185);
    assert_test(significance_kruskal_wallis(GROUPS, 2), 2.6441218535469115, 0.10393357414644719);
}

static void kolmogorov_smirnov_matches_scipy(void **state)
{
    (void)state;
    assert_test(significance_kolmogorov_smirnov(GROUPS[1], GROUPS[3]), 2.0 / 3,
                0.05712966989683211);
    assert_test(significance_kolmogorov_smirnov(GROUPS[1], GROUPS[1]), 0, 1);
}

static Significance chi_squared_of(const int counts[2][3], bool *sparse)
{
    double values[2][40];
    Sorted groups[] = {{values[0], 0}, {values[1], 0}};
    for (int g = 0; g < 2; g++)
        for (int level = 0; level < 3; level++)
            for (int i = 0; i < counts[g][level]; i++)
                values[g][groups[g].count++] = level;
    return significance_chi_squared(groups, 2, sparse);
}

static void chi_squared_matches_scipy(void **state)
{
    (void)state;
    static const int ample[2][3] = {{12, 8, 10}, {5, 15, 20}}, scant[2][3] = {{3, 0, 1}, {2, 0, 6}};
    bool sparse;
    assert_test(chi_squared_of(ample, &sparse), 7.061665245808468, 0.02928052607804071);
    assert_false(sparse);
    assert_test(chi_squared_of(scant, &sparse), 2.7428571428571433, 0.09768995934615694);
    assert_true(sparse);
}

static void a_constant_or_a_lone_group_has_no_test(void **state)
{
    (void)state;
    double same[] = {0.1, 0.1, 0.1};
    const Sorted constant[] = {{same, 3}, {same, 2}};
    const Sorted *cases[] = {constant, GROUPS + 1};
    bool sparse;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(isnan(significance_anova(cases[i], 2).p_value));
        assert_true(isnan(significance_kruskal_wallis(cases[i], 2).p_value));
        assert_true(isnan(significance_chi_squared(cases[i], 2, &sparse).p_value));
    }
    assert_true(isnan(significance_kolmogorov_smirnov(GROUPS[1], GROUPS[2]).p_value));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anova_matches_scipy),
        cmocka_unit_test(kruskal_wallis_matches_scipy),
        cmocka_unit_test(kolmogorov_smirnov_matches_scipy),
        cmocka_unit_test(chi_squared_matches_scipy),
        cmocka_unit_test(a_constant_or_a_lone_group_has_no_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
