#include "tests/support/outcomes.h"

#include "model/result.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#define NOCOS "--model nocos-6 --outcome died"

static const char *milder(void)
{
    static const char *path;
    return path ? path : (path = test_outcomes("milder.csv", 3000, -1.2, 0.7));
}

static Run succeed(Run run)
{
    if (run.status != 0)
        fail_msg("%s", run.err);
    return run;
}

static void assert_fails(Run run, const char *message)
{
    assert_contains(run.err, message);
    assert_int_equal(run.status, 1);
}

static const char *recalibrate(const char *cohort, const char *name)
{
    succeed(test_run("bedside recalibrate %s " NOCOS " --cohort 'Ward 9' -o %s", cohort,
                     test_path(name)));
    return test_path(name);
}

static double risk_in_use(void)
{
    return test_number_at(
        test_json_of(test_run("bedside score age=70 bun=30mg/dL spo2=90 --model nocos-6 --json")),
        "results/nocos-6/risk");
}

static const char *local_file(const char *name)
{
    return test_format("%s/.local/share/bedside/models/%s", test_path("home"), name);
}

static int start_afresh(void **state)
{
    (void)state;
    return test_run("rm -rf %s", test_path("home")).status;
}

static void it_finds_the_true_risk_and_installs_nothing(void **state)
{
    (void)state;
    double before = risk_in_use();
    Run run =
        succeed(test_run("bedside recalibrate %s " NOCOS " -o %s", milder(), test_path("a.yaml")));
    assert_contains(run.out, "the new version is better");
    assert_near(risk_in_use(), before, 0);

    succeed(test_run("bedside models install %s", test_path("a.yaml")));
    assert_near(risk_in_use(), sigmoid(-1.2 + 0.7 * logit(before)), 0.02);
    json_t *json = test_json_of(test_run("bedside validate %s " NOCOS " --json", milder()));
    assert_near(test_number_at(json, "observed_expected"), 1, 1e-4);
    assert_near(test_number_at(json, "calibration_slope"), 1, 1e-4);
}

static void a_sound_model_is_not_claimed_to_be_improved(void **state)
{
    (void)state;
    Run run = succeed(test_run("bedside recalibrate %s " NOCOS " -o %s",
                               test_outcomes("same.csv", 1000, 0, 1), test_path("a.yaml")));
    assert_lacks(run.out, "the new version is better");
}

static void the_file_claims_only_what_still_holds(void **state)
{
    (void)state;
    Error error;
    const Model *old = test_model("nocos-6");
    Model *model = model_load(test_form(), recalibrate(milder(), "a.yaml"), &error);
    require(model);
    assert_string_equal(test_read(recalibrate(milder(), "b.yaml")), test_read(test_path("a.yaml")));
    assert_string_not_equal(model->version, old->version);
    assert_contains(model->cohort, "recalibrated");
    assert_contains(model->figures[0].patients, "Ward 9");
    assert_int_equal(model->figure_count, old->figure_count + 1);
    for (size_t i = 1; i < model->figure_count; i++) {
        assert_near(model->figures[i].auroc, old->figures[i - 1].auroc, 0);
        assert_true(isnan(model->figures[i].observed_expected) && isnan(model->figures[i].brier));
    }
    assert_contains(model->facts[0].text, old->version);
    for (size_t i = 1; i < model->fact_count; i++)
        assert_null(strcasestr(model->facts[i].text, "observed/expected"));
    model_free(model);
}

static void a_papers_bands_get_the_local_rates(void **state)
{
    (void)state;
    const char *path = test_path("a.yaml");
    succeed(test_run("bedside recalibrate %s --model admission-death --outcome died -o %s",
                     milder(), path));
    Error error;
    Model *model = model_load(test_form(), path, &error);
    require(model);
    /* The lowest band is all the risks under the one at which the rounded score leaves it. */
    const Model *old = test_model("admission-death");
    double edge = old->bands[0].up_to + 0.5 * pow(10, -old->paper.decimals);
    double risk =
        calibration_risk(&old->calibration, (edge - old->paper.offset) / old->paper.slope);
    json_t *json = test_json_of(test_run(
        "bedside validate %s --model admission-death --outcome died --threshold %.9f --json",
        milder(), risk));
    assert_near(model->bands[0].observed, 1 - test_number_at(json, "models/0/thresholds/0/npv"),
                1e-9);
    model_free(model);
}

static void what_cannot_be_recalibrated_writes_nothing(void **state)
{
    (void)state;
    const char *to = test_format("--outcome died -o %s", test_path("none.yaml"));
    assert_fails(
        test_run("awk '!/,yes,/ || ++n <= 99' %s | bedside recalibrate - --model nocos-6 %s",
                 milder(), to),
        "too few events: 99");
    assert_fails(
        test_run("sed 's/,yes,/,0,/; s/,no,/,1,/' %s | bedside recalibrate - --model nocos-6 %s",
                 milder(), to),
        "does not surely rise");
    assert_fails(test_run("sed '5s/^[0-9]*/abc/' %s | bedside recalibrate - --model nocos-6 %s",
                          milder(), to),
                 "line 5");
    assert_fails(test_run("bedside recalibrate %s --model rox %s", milder(), to),
                 "published score");
    assert_fails(
        test_run("sed 1s/died/icu/ %s | bedside recalibrate - --model nocos-6 %s --outcome icu",
                 milder(), to),
        "not the outcome");
    assert_fails(test_run("bedside recalibrate %s " NOCOS " -o %s", milder(), milder()),
                 "holds the patients");
    assert_int_not_equal(access(test_path("none.yaml"), F_OK), 0);
    assert_fails(test_run("mkdir -p %s; bedside recalibrate %s " NOCOS " -o %s", local_file(""),
                          milder(), local_file("nocos-6.yaml")),
                 "in use at once");
}

/* Leaves two versions installed, and gives the shipped model's risk and the first version's. */
static void install_two(double risks[2])
{
    const char *cohorts[] = {milder(), test_outcomes("worse.csv", 800, 0.5, 1)};
    for (int i = 0; i < 2; i++) {
        risks[i] = risk_in_use();
        succeed(test_run("bedside models install %s", recalibrate(cohorts[i], "a.yaml")));
        assert_true(fabs(risk_in_use() - risks[i]) > 0.01);
    }
}

static void reverting_goes_back_one_version_at_a_time(void **state)
{
    (void)state;
    double risks[2];
    install_two(risks);
    assert_fails(test_run("bedside models install %s", test_path("a.yaml")), "already in use");
    for (int i = 1; i >= 0; i--) {
        succeed(test_run("bedside models revert nocos-6"));
        assert_near(risk_in_use(), risks[i], 0);
    }
    assert_fails(test_run("bedside models revert nocos-6"), "none to undo");
    assert_fails(test_run("bedside models revert ../nocos-6"), "not a model's id");
    succeed(test_run("bedside models install %s", local_file("withdrawn/nocos-6.2.yaml")));
    assert_near(risk_in_use(), risks[1], 0);
}

static void reverting_works_when_files_are_damaged(void **state)
{
    (void)state;
    double risks[2];
    install_two(risks);
    succeed(test_run("truncate -s 300 %s %s", local_file("nocos-6.yaml"),
                     local_file("earlier/nocos-6.1.yaml")));
    assert_contains(succeed(test_run("bedside models revert nocos-6")).err, "passed over 1");
    assert_near(risk_in_use(), risks[0], 0);
}

static void an_unfit_file_is_not_installed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"head -c 900", "bad.yaml:"},
        {"sed 's/^id:.*/id: questions/'", "not installed"},
        {"sed 's/^id:.*/id: admission-ventilation/'", "an id of its own"},
    };
    double before = risk_in_use();
    const char *sound = recalibrate(milder(), "a.yaml"), *bad = test_path("bad.yaml");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(
            test_run("%s <%s >%s; bedside models install %s", cases[i][0], sound, bad, bad),
            cases[i][1]);
        assert_near(risk_in_use(), before, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_finds_the_true_risk_and_installs_nothing, start_afresh),
        cmocka_unit_test_setup(a_sound_model_is_not_claimed_to_be_improved, start_afresh),
        cmocka_unit_test_setup(the_file_claims_only_what_still_holds, start_afresh),
        cmocka_unit_test_setup(a_papers_bands_get_the_local_rates, start_afresh),
        cmocka_unit_test_setup(what_cannot_be_recalibrated_writes_nothing, start_afresh),
        cmocka_unit_test_setup(reverting_goes_back_one_version_at_a_time, start_afresh),
        cmocka_unit_test_setup(reverting_works_when_files_are_damaged, start_afresh),
        cmocka_unit_test_setup(an_unfit_file_is_not_installed, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
