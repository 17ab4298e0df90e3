/* The whole method, on an invented cohort whose truth is known. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "fit/predict.h"
#include "fit/publish.h"
#include "model/fitted.h"
#include "stats/figures.h"
#include "tests/support/cohorts.h"

#include <math.h>
#include <string.h>

enum { ROWS = 600 };

static const char LOGISTIC[] = "scale: standard\nlearner: {kind: logistic, cost: 1}";
static Error error;

static void load(Loaded *loaded, const char *method)
{
    test_load(loaded, test_recipe_text(method), test_cohort_file("cohort.csv", ROWS));
}

static void run(Fit *fit, const Loaded *loaded)
{
    if (!fit_run(fit, &loaded->cohort, loaded->cohort.all, &error))
        fail_msg("%s", error.message);
}

static void assert_directions(const Model *model)
{
    Rng rng = {2};
    for (int round = 0; round < 300; round++) {
        double x[MODEL_FIELD_MAX];
        for (size_t i = 0; i < model->input_count; i++) {
            const ModelInput *input = &model->inputs[i];
            x[i] = input->min + rng_uniform(&rng) * (input->max - input->min);
        }
        size_t i = rng_below(&rng, model->input_count);
        double before = fitted_raw(model, x);
        x[i] += rng_uniform(&rng) * (model->inputs[i].max - x[i]);
        assert_true((fitted_raw(model, x) - before) * model->inputs[i].direction >= -1e-9);
    }
}

static void every_learner_learns_and_keeps_the_directions(void **state)
{
    (void)state;
    static const char *const methods[] = {
        LOGISTIC,
        "scale: range\nbalance: smote\nlearner: {kind: svm, cost: 0.1 1}",
        "scale: standard\nimpute: mean\nlearner: {kind: lasso}",
        "scale: standard\nlearner: {kind: network, layers: 8 4, dropout: 0.1 0.1, penalty: 0.002}",
        "impute: neighbours\nbalance: weights\nlearner: {kind: forest, trees: 30, search_trees: 8}",
        "learner: {kind: boosted, trees: 40, depth: 2}",
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        Loaded loaded;
        Fit fit;
        load(&loaded, methods[i]);
        run(&fit, &loaded);
        assert_directions(fit.model);
        assert_int_equal(test_input(fit.model, "ferritin"), UNKNOWN);

        double risks[ROWS];
        Cases cases;
        ModelFigures figures;
        const Cohort *cohort = &loaded.cohort;
        require(fit_out_of_fold(cohort, cohort->all, risks, NULL, &error) &&
                predict_cases(cohort, cohort->all, 0, risks, &cases, &fit.arena, &error) &&
                figures_measure(cases, "", &figures, &error));
        assert_int_equal(cases.count, ROWS);
        /* The truth is linear, so small trees trail the linear learners. */
        assert_true(figures.auroc > (fit.model->kind == MODEL_TREES ? 0.78 : 0.8));
        assert_near(figures.observed_expected, 1, 0.1);
        fit_free(&fit);
        test_unload(&loaded);
    }
}

static void folds_keep_a_patient_together_and_share_out_the_events(void **state)
{
    (void)state;
    Loaded loaded;
    load(&loaded, LOGISTIC);
    Cohort *cohort = &loaded.cohort;
    assert_int_equal(cohort->patient_count, ROWS / 2);
    const int *folds = cohort_folds(cohort, cohort->all, 5, 1, &cohort->arena);
    require(folds);
    int events[5] = {0};
    for (size_t row = 0; row < ROWS; row += 2) {
        assert_int_equal(folds[row], folds[row + 1]);
        events[folds[row]] += cohort->rows[row].labels[0] || cohort->rows[row + 1].labels[0];
    }
    for (size_t fold = 1; fold < 5; fold++)
        assert_in_range(events[0] - events[fold], 0, 1);
    test_unload(&loaded);
}

/* Spoiling one row must move the other folds, which learn from it, and not the rest of its own. */
static void nothing_leaks_from_a_held_out_fold(void **state)
{
    (void)state;
    Loaded loaded;
    load(&loaded, "scale: range\nbalance: smote\nimpute: neighbours\n"
                  "select: {rank_by: boosted, count: 4}\nlearner: {kind: logistic}");
    Cohort *cohort = &loaded.cohort;
    double before[ROWS], after[ROWS];
    require(fit_out_of_fold(cohort, cohort->all, before, NULL, &error));
    cohort->values[test_field("age")] = 110;
    cohort->values[test_field("ldh")] = 9000;
    require(fit_out_of_fold(cohort, cohort->all, after, NULL, &error));
    const int *folds = cohort_folds(cohort, cohort->all, 3, 1, &cohort->arena);
    require(folds);
    for (size_t row = 1; row < ROWS; row++)
        assert_true((before[row] == after[row]) == (folds[row] == folds[0]));
    test_unload(&loaded);
}

static void selection_finds_the_signal(void **state)
{
    (void)state;
    static const char *const selections[] = {"{rank_by: forest, repeats: 2, count: 4}",
                                             "{rank_by: boosted, forward: auroc}"};
    for (size_t i = 0; i < COUNT_OF(selections); i++) {
        Loaded loaded;
        Fit fit;
        load(&loaded, test_format("%s\nselect: %s", LOGISTIC, selections[i]));
        run(&fit, &loaded);
        assert_int_equal(test_input(fit.model, "age"), 0);
        assert_int_not_equal(test_input(fit.model, "ldh"), UNKNOWN);
        assert_int_not_equal(test_input(fit.model, "spo2"), UNKNOWN);
        assert_in_range(fit.model->input_count, 4 - i, 4 + i);
        fit_free(&fit);
        test_unload(&loaded);
    }
}

static void neighbours_fill_a_gap_from_like_patients(void **state)
{
    (void)state;
    Loaded loaded;
    Fit fit;
    load(&loaded, test_format("%s\nimpute: neighbours", LOGISTIC));
    Cohort *cohort = &loaded.cohort;
    for (size_t row = 0; row < ROWS; row++) {
        double *values = cohort->values + row * cohort->column_count;
        double age = values[test_field("age")];
        values[test_field("pulse")] = values[test_field("resp_rate")] = age;
        values[test_field("crp")] = row % 10 ? 3 * age : NAN;
    }
    run(&fit, &loaded);
    const Training *training = &fit.training;
    for (size_t row = 0; row < ROWS; row += 10) {
        const double *filled = training->complete + row * training->width;
        assert_near(filled[test_input(fit.model, "crp")], 3 * filled[0], 45);
    }
    fit_free(&fit);
    test_unload(&loaded);
}

static void the_reference_set_keeps_means_and_relations_but_no_patient(void **state)
{
    (void)state;
    Loaded loaded;
    Fit fit;
    load(&loaded, LOGISTIC);
    Cohort *cohort = &loaded.cohort;
    for (size_t row = 0; row < ROWS; row++) {
        double *values = cohort->values + row * cohort->column_count;
        values[test_field("pulse")] = 40 + values[test_field("age")];
    }
    run(&fit, &loaded);
    const Model *model = fit.model;
    size_t width = model->input_count;
    double values[ROWS], apart = 0;
    for (size_t i = 0; i < width; i++) {
        double mean = sample_mean(values, training_sorted(&fit.training, i, values)), sum = 0;
        for (size_t row = 0; row < model->reference_count; row++)
            sum += model->reference[row * width + i];
        assert_near(sum / (double)model->reference_count, mean, 0.006 + 0.002 * mean);
    }
    for (size_t row = 0; row < model->reference_count; row++) {
        const double *drawn = model->reference + row * width;
        apart += fabs(drawn[test_input(model, "pulse")] - 40 - drawn[0]);
        for (size_t patient = 0; patient < ROWS; patient++)
            assert_memory_not_equal(drawn, fit.training.observed + patient * width,
                                    width * sizeof *drawn);
    }
    /* Drawn with no regard to each other, they would be 25 apart. */
    assert_true(apart / (double)model->reference_count < 14);
    fit_free(&fit);
    test_unload(&loaded);
}

static void a_model_that_disagrees_with_libxgboost_is_not_saved(void **state)
{
    (void)state;
    Loaded loaded;
    Fit fit;
    load(&loaded, "learner: {kind: forest, trees: 10, depth: 3}");
    run(&fit, &loaded);
    fit.model->version = fit.model->cohort = "test";
    assert_true(publish_save(&fit, test_path("sound.yaml"), &error));
    fit.model->trees.nodes[fit.model->trees.node_count - 1].value += 0.001F;
    assert_false(publish_save(&fit, test_path("spoilt.yaml"), &error));
    assert_contains(error.message, "where the learner gave");
    assert_null(fopen(test_path("spoilt.yaml"), "r"));
    fit_free(&fit);
    test_unload(&loaded);
}

static void bad_recipes_are_refused_with_the_line(void **state)
{
    (void)state;
    static const struct {
        const char *method, *message;
    } cases[] = {
        {"", "'learner' is missing"},
        {"learner: {kind: forrest}", "recipe:24: there is no learner \"forrest\": choose from"},
        {"learner: {kind: forest, depth: 3 9}", "recipe:24: depth must be from 1 to 7"},
        {"learner: {kind: forest, cost: 1}", "recipe:24: unknown key 'cost'"},
        {"learner: {kind: network}", "recipe:24: a network needs 'layers'"},
        {"learner: {kind: published}", "recipe:16: the published learner needs"},
        {"  - {id: nonsense}\nlearner: {kind: svm}", "recipe:24: 'nonsense' is not a field"},
        {"  - {id: age}\nlearner: {kind: svm}", "'age' is listed twice"},
        {"  - {id: sf_ratio}\nlearner: {kind: svm}", "recipe:24: 'sf_ratio' needs a direction"},
        {"  - {id: bun, log_offset: -1}\nlearner: {kind: svm}", "recipe:24: log_offset must"},
        {"learner: {kind: svm}\nselect: {rank_by: svm, count: 2}", "recipe:25: rank_by must be"},
        {"learner: {kind: svm}\npaper: {link: posterior, name: x}", "needs the lasso"},
        {"learner: {kind: svm}\nseries: {hours: 2, step_minutes: 30, ahead_hours: 1}",
         "recipe:25: a series needs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Recipe recipe;
        const char *text = test_recipe_text(cases[i].method);
        assert_false(recipe_load_text(&recipe, test_form(), "recipe", text, strlen(text), &error));
        assert_contains(error.message, cases[i].message);
        recipe_free(&recipe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_learner_learns_and_keeps_the_directions),
        cmocka_unit_test(folds_keep_a_patient_together_and_share_out_the_events),
        cmocka_unit_test(nothing_leaks_from_a_held_out_fold),
        cmocka_unit_test(selection_finds_the_signal),
        cmocka_unit_test(neighbours_fill_a_gap_from_like_patients),
        cmocka_unit_test(the_reference_set_keeps_means_and_relations_but_no_patient),
        cmocka_unit_test(a_model_that_disagrees_with_libxgboost_is_not_saved),
        cmocka_unit_test(bad_recipes_are_refused_with_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
