#include "tests/support/outcomes.h"

#include "base/clock.h"

#include <math.h>

#define NOCOS "--model nocos-6 --outcome died"

static const char *cohort(void)
{
    static const char *path;
    return path ? path : (path = test_outcomes("cohort.csv", 1000, 0, 1));
}

static double number_printed(Run run)
{
    assert_int_equal(run.status, 0);
    return strtod(run.out, NULL);
}

static void assert_text_at(json_t *json, const char *path, const char *text)
{
    require(json_is_string(test_member(json, path)));
    assert_string_equal(json_string_value(test_member(json, path)), text);
}

static void assert_refused(const char *arguments, int status, const char *message)
{
    Run run = test_run("bedside validate %s", arguments);
    assert_contains(run.err, message);
    assert_int_equal(run.status, status);
    assert_string_equal(run.out, "");
}

static void figures_follow_from_the_scored_risks(void **state)
{
    (void)state;
    double events = number_printed(test_run("grep -c ,yes, %s", cohort()));
    double expected = number_printed(
        test_run("bedside score %s --model nocos-6 | awk -F, 'NR > 1 { s += $1 } END { print s }'",
                 cohort()));
    json_t *json = test_json_of(test_run("bedside validate %s " NOCOS " --json", cohort()));
    assert_near(test_number_at(json, "n"), 1000, 0);
    assert_near(test_number_at(json, "events"), events, 0);
    assert_near(test_number_at(json, "observed_expected"), events / expected, 1e-3);
    assert_near(test_number_at(json, "calibration_slope"), 1, 0.2);
    assert_true(test_number_at(json, "auroc_interval/0") > 0.6);
    assert_text_at(json, "miscalibration", "none");
    assert_near(test_number_at(json, "models/0/thresholds/1/threshold"), 0.15, 0);
    double in_categories = 0;
    for (int i = 0; i < 4; i++)
        in_categories += test_number_at(json, test_format("models/0/categories/%d/events", i));
    assert_near(in_categories, events, 0);
    assert_null(test_member(json, "models/0/survival"));
}

static void a_model_that_overstates_is_named(void **state)
{
    (void)state;
    Run run = test_run("bedside validate %s " NOCOS, test_outcomes("milder.csv", 1200, -1.2, 1));
    assert_contains(run.out, "MISCALIBRATED: it overstates");
}

static void rox_alerts_at_or_below_a_total(void **state)
{
    (void)state;
    double alerted = number_printed(test_run(
        "awk -F, 'NR > 1 && $4 / 0.21 / $6 <= 15.01 && $8 == \"yes\"' %s | wc -l", cohort()));
    json_t *json = test_json_of(test_run(
        "bedside validate %s --model rox --outcome died --threshold 15.01 --json", cohort()));
    assert_near(test_number_at(json, "models/0/thresholds/0/true_positives"), alerted, 0);
    assert_true(test_number_at(json, "models/0/youden/threshold") > 0);
    assert_true(json_is_null(test_member(json, "observed_expected")));
}

static void models_are_compared_on_the_same_patients(void **state)
{
    (void)state;
    json_t *json =
        test_json_of(test_run("sed '2,11s/,21,[0-9]*,/,21,,/; 12s/,[a-z]*,\\([0-9]*\\)$/,NA,\\1/' "
                              "%s | bedside validate - " NOCOS " --model rox --json",
                              cohort()));
    assert_near(test_number_at(json, "n"), 989, 0);
    assert_near(test_number_at(json, "left_out/rox needs resp_rate"), 10, 0);
    assert_near(test_number_at(json, "left_out/the outcome is blank"), 1, 0);
    assert_near(test_number_at(json, "comparisons/0/auroc_difference"),
                test_number_at(json, "models/0/auroc") - test_number_at(json, "models/1/auroc"),
                1e-12);
    assert_true(test_number_at(json, "comparisons/0/p_value") < 0.001);
}

static void a_group_has_the_figures_of_its_rows_alone(void **state)
{
    (void)state;
    double of_men = test_number_at(
        test_json_of(test_run("grep -v female %s | bedside validate - " NOCOS " --json", cohort())),
        "auroc");
    json_t *json =
        test_json_of(test_run("bedside validate %s " NOCOS " --by Sex --json", cohort()));
    assert_text_at(json, "groups/0/group", "male");
    assert_near(test_number_at(json, "groups/0/auroc"), of_men, 0);

    json = test_json_of(test_run("bedside validate %s " NOCOS " --by ward --json", cohort()));
    assert_near(test_number_at(json, "groups/1/n"), 20, 0);
    assert_null(test_member(json, "groups/1/auroc"));
    json = test_json_of(test_run("bedside validate %s " NOCOS " --by age_band --json", cohort()));
    assert_text_at(json, "groups/4/group", ">=80");
}

static void plots_suit_the_locale(void **state)
{
    (void)state;
    const char *command =
        test_format("bedside validate %s " NOCOS " --time days --threshold 30%%", cohort());
    Run run = test_run("%s", command);
    assert_contains(run.out, "Alerted from 30.0%");
    assert_contains(run.out, "Kaplan-Meier");
    assert_contains(run.out, "100%┤");
    for (const char *at = test_run("LC_ALL=C %s", command).out; *at; at++)
        assert_in_range(*at, '\n', '~');
    assert_true(number_printed(test_run("LC_ALL=C %s | wc -L", command)) <= 80);
}

static void nineteen_events_give_no_figure(void **state)
{
    (void)state;
    for (int events = 19; events <= 20; events++) {
        Run run = test_run("awk '!/,yes,/ || ++n <= %d' %s | bedside validate - " NOCOS " --json",
                           events, cohort());
        assert_int_equal(run.status, events == 19);
        assert_int_equal(*run.out == '\0', events == 19);
        if (events == 19)
            assert_contains(run.err, "too few events: 19");
    }
}

static void refused_rows_are_named_and_fail_the_run(void **state)
{
    (void)state;
    Run run = test_run("sed '3s/,[a-z]*,\\([0-9]*\\)$/,maybe,\\1/' %s | bedside validate - " NOCOS,
                       cohort());
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "line 3");
    assert_contains(run.out, "999 patients");

    /* Those without the value would be scored, and are not like the rest. */
    run = test_run("awk '{ print $0 \",\" (NR == 1 ? \"crp\" : NR %% 2 ? 50 : \"\") }' %s | "
                   "bedside validate - " NOCOS,
                   cohort());
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "mg/L");
    assert_string_equal(run.out, "");
}

static void mistakes_are_explained(void **state)
{
    (void)state;
    assert_refused(NOCOS, 2, "--history");
    assert_refused(test_format("%s --model nocos-6", cohort()), 2, "--outcome");
    assert_refused(test_format("%s --outcome died", cohort()), 2, "--model");
    assert_refused(test_format("%s " NOCOS " --threshold 150%%", cohort()), 2, "--threshold");
    assert_refused(test_format("%s " NOCOS " --threshold 15", cohort()), 1, "15% or 0.15");
    assert_refused(test_format("%s --model nocos-6 --outcome dead", cohort()), 1, "dead");
    assert_refused(test_format("%s --model nosuch --outcome died", cohort()), 1, "nosuch");
    assert_refused(test_format("%s " NOCOS " --by nosuch", cohort()), 1, "nosuch");
    assert_refused(test_format("%s " NOCOS " --by diabetes", cohort()), 1, "no patient has");
    assert_refused("--history --model nocos-6", 1, "too few events: 0");
    assert_refused("--history --model nocos-6 --outcome died", 1, "death_30d");
}

/* 25 deaths, 25 discharges and 25 open stays, all 40 days old, then 25 recent deaths. */
static void the_history_counts_open_stays_and_not_recent_ones(void **state)
{
    (void)state;
    const char *text = "patient,admitted_at,age,bun (mg/dL),spo2,died_at,discharged_at\n";
    for (int i = 0; i < 100; i++) {
        char admitted[CLOCK_TEXT_SIZE], ended[CLOCK_TEXT_SIZE];
        Instant when = clock_now() - (Instant)(i < 75 ? 40 : 10) * DAY;
        clock_iso(ended, when + (Instant)3 * DAY);
        text = test_format("%sp%d,%s,%d,30,92,%s,%s\n", text, i, clock_iso(admitted, when),
                           90 - i / 2, i < 25 || i >= 75 ? ended : "", i / 25 == 1 ? ended : "");
    }
    assert_int_equal(
        test_run("bedside import %s --db %s", test_write("stays.csv", text), test_path("h.db"))
            .status,
        0);
    json_t *json = test_json_of(
        test_run("bedside validate --history --db %s --model nocos-6 --by days_to_outcome --json",
                 test_path("h.db")));
    assert_near(test_number_at(json, "n"), 75, 0);
    assert_near(test_number_at(json, "events"), 25, 0);
    assert_near(test_number_at(json, "still_open"), 25, 0);
    assert_near(test_number_at(json, "left_out/admitted less than 30 days ago"), 25, 0);
    assert_true(test_number_at(json, "auroc") > 0.99);
    assert_near(test_number_at(json, "groups/0/n"), 50, 0);
    assert_near(test_number_at(json, "models/0/survival/alerted/days/1"), 3, 0.001);
}

static void bands_of_one_name_make_one_row(void **state)
{
    (void)state;
    const char *path = test_path("wards.csv");
    test_run("{ echo rr,spo2,o2,pulse,sbp,temp,acvpu,died; for i in $(seq 15); do "
             "echo 16,98,air,70,120,37,a,y; echo 16,95,air,70,120,37,a,y; "
             "echo 30,98,air,70,120,37,a,n; done; } >%s",
             path);
    json_t *json =
        test_json_of(test_run("bedside validate %s --model news2 --outcome died --json", path));
    assert_int_equal(json_array_size(test_member(json, "models/0/categories")), 4);
    assert_near(test_number_at(json, "models/0/categories/3/events"), 30, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_of_one_name_make_one_row),
        cmocka_unit_test(figures_follow_from_the_scored_risks),
        cmocka_unit_test(a_model_that_overstates_is_named),
        cmocka_unit_test(rox_alerts_at_or_below_a_total),
        cmocka_unit_test(models_are_compared_on_the_same_patients),
        cmocka_unit_test(a_group_has_the_figures_of_its_rows_alone),
        cmocka_unit_test(plots_suit_the_locale),
        cmocka_unit_test(nineteen_events_give_no_figure),
        cmocka_unit_test(refused_rows_are_named_and_fail_the_run),
        cmocka_unit_test(mistakes_are_explained),
        cmocka_unit_test(the_history_counts_open_stays_and_not_recent_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
