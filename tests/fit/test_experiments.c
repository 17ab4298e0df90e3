/* bedside-fit learners and periods, and the recipes for study, on invented cohorts. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "fit/experiment/periods.h"
#include "tests/support/cohorts.h"

#include <math.h>
#include <string.h>

enum { PER_PERIOD = 600 };

static const char LOGISTIC[] = "scale: standard\nlearner: {kind: logistic, cost: 1}";

/* Four periods, whose odds of death fall to a fifth after the first. */
static const char *changing_cohort(const char *const names[4])
{
    const char *path = test_path("periods.csv");
    FILE *file = fopen(path, "w");
    require(file);
    fputs("period,age,spo2,death\n", file);
    Rng rng = {3};
    for (int row = 0; row < 4 * PER_PERIOD; row++) {
        double age = 20 + (double)rng_below(&rng, 75), spo2 = 80 + (double)rng_below(&rng, 21);
        double log_odds = 0.06 * (age - 57) - 0.1 * (spo2 - 90) - (row % 4 ? log(5) : 0);
        fprintf(file, "%s,%g,%g,%d\n", names[row % 4], age, spo2,
                rng_uniform(&rng) < sigmoid(log_odds));
    }
    require(fclose(file) == 0);
    return path;
}

static const char *recipe_file(const char *method)
{
    return test_write("small.yaml", test_recipe_text(method));
}

/* The figures on the first line after `section` that begins with `name`. */
static const char *figures(const char *output, const char *section, const char *name)
{
    const char *at = strstr(output, section);
    require(at && (at = strstr(at, test_format("\n  %s ", name))));
    return at + 3 + strlen(name);
}

static double auroc(const char *output, const char *section, const char *name)
{
    return strtod(figures(output, section, name), NULL);
}

static double observed_expected(const char *output, const char *section, const char *name)
{
    const char *line = figures(output, section, name);
    return strtod(line + strcspn(line, "\n") - strlen("1.00"), NULL);
}

static void retraining_follows_a_fall_in_mortality(void **state)
{
    (void)state;
    /* Ordered by their letters alone, wave 10 would come before wave 9. */
    const char *cohort =
        changing_cohort((const char *[]){"wave 8", "wave 9", "wave 10", "wave 11"});
    Run run = test_run("bedside-fit periods %s %s --by period", recipe_file(LOGISTIC), cohort);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "up to period wave 8.");
    double fixed = observed_expected(run.out, "wave 11:", "fixed");
    double retrained = observed_expected(run.out, "wave 11:", "retrained");
    assert_true(fixed < 0.6 && retrained > fixed + 0.15 && retrained < 0.9);
    assert_near(observed_expected(run.out, "wave 11:", "recent"), 1, 0.2);
    assert_contains(run.out, "All of those: n 1800,");
}

static void no_period_is_scored_by_a_model_that_saw_it(void **state)
{
    (void)state;
    Loaded loaded;
    Error error;
    const char *cohort_path = changing_cohort((const char *[]){"1", "2", "3", "4"});
    require(test_run("sed -i 1s/period/hospital/ %s", cohort_path).status == 0);
    test_load(&loaded, test_recipe_text(LOGISTIC), cohort_path);
    Cohort *cohort = &loaded.cohort;
    Contest before, after;
    int first;
    require(periods_run(cohort, &before, &first, &cohort->arena, &error));
    for (size_t row = 2; row < 400; row += 4)
        cohort->rows[row].labels[0] = 1;
    require(periods_run(cohort, &after, &first, &cohort->arena, &error));
    for (size_t i = 0; i < before.count; i++) {
        const double *old = before.contenders[i].risks, *new = after.contenders[i].risks;
        assert_true(isnan(new[0]) && new[1] == old[1] && new[2] == old[2]);
        assert_int_equal(new[3] == old[3], strcmp(before.contenders[i].name, "fixed") == 0);
    }
    test_unload(&loaded);
}

static void periods_with_no_known_order_are_refused(void **state)
{
    (void)state;
    const char *recipe = recipe_file(LOGISTIC);
    const char *cohort = changing_cohort((const char *[]){"March", "April", "May", "June"});
    Run run = test_run("bedside-fit periods %s %s --by period", recipe, cohort);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "give the periods as numbers or dates");
    assert_contains(test_run("bedside-fit periods %s %s --by wave", recipe, cohort).err,
                    "no such column");
    assert_int_equal(test_run("bedside-fit periods %s %s", recipe, cohort).status, 2);

    cohort = changing_cohort((const char *[]){"2", "2", "2", "2"});
    assert_contains(test_run("bedside-fit periods %s %s --by period", recipe, cohort).err,
                    "is left to test on");
    cohort =
        changing_cohort((const char *[]){"2020-03-15", "2020-06-15", "2020-11-15", "15 Feb 2021"});
    assert_contains(test_run("bedside-fit periods %s %s --by period", recipe, cohort).out,
                    "2021 Q1: n 600");
}

static void learners_agree_with_fitting_each_alone(void **state)
{
    (void)state;
    const char *recipe = recipe_file(LOGISTIC), *cohort = test_cohort_file("site.csv", 400);
    Run run = test_run("bedside-fit learners %s %s --by hospital", recipe, cohort);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "hospital B: n 200");
    static const char *const names[] = {"logistic", "boosted", "forest", "svm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Run alone = test_run("bedside-fit %s %s --learner %s -o %s", recipe, cohort, names[i],
                             test_path("alone.yaml"));
        assert_contains(alone.out, test_format("  %.3f ", auroc(run.out, "Out of fold", names[i])));
    }
    run = test_run("bedside-fit learners %s %s --learner tarot", recipe, cohort);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "choose from forest");
}

static void the_wuhan_network_is_carried_to_those_with_three_inputs(void **state)
{
    (void)state;
    const char *home = test_cohort_file("home.csv", 500), *away = test_path("away.csv");
    /* Away, the outcomes are reversed, and the first 100 patients have no LDH. */
    test_run("sed -E '2,101s/,[0-9]+,(yes|no)$/,,\\1/; s/,yes$/,N/; s/,no$/,Y/' %s >%s", home,
             away);
    Run run =
        test_run("bedside-fit learners models/recipes/studies/wuhan.yaml %s --learner network "
                 "--test %s",
                 home, away);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "The other cohort: n 360,");
    assert_true(auroc(run.out, "The other", "network") < 0.25);
}

/* Death follows the platelets, which SOFA reads, and age and D-dimer, which it does not. */
static const char *intensive_care_cohort(void)
{
    const char *path = test_path("icu.csv");
    FILE *file = fopen(path, "w");
    require(file);
    fputs("age,pao2 (mmHg),oxygen,platelets,bilirubin (mg/dL),sbp,dbp,pressors,gcs,"
          "creatinine (mg/dL),d_dimer (ng/mL FEU),death\n",
          file);
    Rng rng = {5};
    for (int row = 0; row < 800; row++) {
        int age = 30 + (int)rng_below(&rng, 60), points = (int)rng_below(&rng, 4);
        int d_dimer = 200 + (int)rng_below(&rng, 1600);
        double log_odds = -2.5 + 0.7 * points + 0.05 * (age - 60) + 1.2 * (d_dimer > 1000);
        fprintf(file, "%d,95,air,%d,0.5,120,80,none,15,0.8,%d,%d\n", age, 180 - 50 * points,
                d_dimer, rng_uniform(&rng) < sigmoid(log_odds));
    }
    require(fclose(file) == 0);
    return path;
}

static void sofa_plus_adds_age_and_d_dimer_to_sofa(void **state)
{
    (void)state;
    const char *recipe = "models/recipes/studies/sofa-plus.yaml", *cohort = intensive_care_cohort();
    Run run = test_run("bedside-fit learners %s %s --learner lasso", recipe, cohort);
    assert_int_equal(run.status, 0);
    double sofa = auroc(run.out, "Out of fold", "SOFA");
    assert_true(auroc(run.out, "Out of fold", "lasso") > sofa + 0.05);
    run = test_run("bedside validate %s --outcome death --model sofa --json", cohort);
    const char *found = strstr(run.out, "\"auroc\":");
    require(found);
    assert_near(sofa, strtod(found + strlen("\"auroc\":"), NULL), 0.0005);

    const char *path = test_path("sofa-plus.yaml");
    assert_int_equal(test_run("bedside-fit %s %s -o %s", recipe, cohort, path).status, 0);
    Error error;
    Model *model = model_load(test_form(), path, &error);
    require(model && model->input_count == 3);
    for (size_t i = 0; i < model->input_count; i++)
        assert_true(model->linear.weights[i] > 0);
    model_free(model);
    assert_contains(test_read(path), test_format("On the same patients: SOFA %.2f;", sofa));
}

static void the_vitals_recipes_read_no_blood_result(void **state)
{
    (void)state;
    static const char *const ids[] = {"vitals-death", "vitals-severity"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Recipe recipe;
        Error error;
        require(recipe_load(&recipe, test_form(),
                            test_format("models/recipes/studies/%s.yaml", ids[i]), &error));
        for (size_t k = 0; k < recipe.candidate_count; k++)
            assert_int_not_equal(test_form()->fields[recipe.candidates[k].input.field].timing,
                                 TIMING_LAB);
        recipe_free(&recipe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retraining_follows_a_fall_in_mortality),
        cmocka_unit_test(no_period_is_scored_by_a_model_that_saw_it),
        cmocka_unit_test(periods_with_no_known_order_are_refused),
        cmocka_unit_test(learners_agree_with_fitting_each_alone),
        cmocka_unit_test(the_wuhan_network_is_carried_to_those_with_three_inputs),
        cmocka_unit_test(sofa_plus_adds_age_and_d_dimer_to_sofa),
        cmocka_unit_test(the_vitals_recipes_read_no_blood_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
