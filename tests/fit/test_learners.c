/* The learners and the steps around them, each against a naive twin or its defining property. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "fit/calibrate.h"
#include "fit/neighbours.h"
#include "fit/perceptron.h"
#include "stats/reliability.h"

#include <math.h>

enum { ROWS = 300, COLUMNS = 4 };

typedef struct {
    ModelInput inputs[COLUMNS];
    double fixed[COLUMNS], x[2 * ROWS * COLUMNS];
    bool y[2 * ROWS];
    Design design;
} Data;

static Error error;

/* The outcome follows columns 0 and 1, and column 3 is yes or no. */
static void make_data(Data *data)
{
    *data = (Data){.fixed = {NAN, NAN, NAN, NAN}};
    Rng rng = {3};
    for (size_t i = 0; i < COLUMNS; i++)
        data->inputs[i].field = test_field(i == 3 ? "diabetes" : "crp");
    for (size_t row = 0; row < ROWS; row++) {
        double *x = data->x + row * COLUMNS;
        for (size_t i = 0; i < 3; i++)
            x[i] = rng_normal(&rng);
        x[3] = (double)rng_below(&rng, 2);
        data->y[row] = rng_uniform(&rng) < sigmoid(-1.5 + 2 * x[0] - x[1]);
    }
    data->design = (Design){data->inputs, data->fixed, ROWS, COLUMNS, data->x, data->y, {1, 1}};
}

static Model *train(const Learner *learner, const Design *design, Settings settings, Growth growth)
{
    Model *model = model_new(test_form(), &error);
    require(model && learner->train(design, &settings, model, growth, &error));
    return model;
}

static double linear_output(const Model *model, const double *x)
{
    double sum = model->linear.intercept;
    for (size_t i = 0; i < COLUMNS; i++)
        sum += model->linear.weights[i] * x[i];
    return sum;
}

static void gradient_matches_finite_differences(void **state)
{
    (void)state;
    static Perceptron net = {.layer_count = 3, .widths = {4, 5, 3, 1}};
    static Weights gradient;
    Levels mask = {0}, units = {.at = {{0.5F, -1, 0, 2}}};
    Rng rng = {5};
    for (size_t layer = 0; layer < net.layer_count; layer++) {
        for (size_t to = 0; to < net.widths[layer + 1]; to++) {
            mask.at[layer + 1][to] = to == 1 ? 0 : 1.25F;
            net.weights.at[layer][BIAS][to] = 1;
            for (size_t from = 0; from < net.widths[layer]; from++)
                net.weights.at[layer][from][to] = (float)(0.5 * rng_normal(&rng));
        }
    }
    perceptron_forward(&net, &mask, &units);
    perceptron_backward(&net, &mask, &units, 1, &gradient);
    int moving = 0;
    for (size_t layer = 0; layer < net.layer_count; layer++) {
        for (size_t from = 0; from <= BIAS; from++) {
            for (size_t to = 0; to < net.widths[layer + 1]; to++) {
                float *weight = &net.weights.at[layer][from][to], before = *weight;
                *weight = before + 0.002F;
                double rise = perceptron_forward(&net, &mask, &units);
                *weight = before - 0.002F;
                rise -= perceptron_forward(&net, &mask, &units);
                *weight = before;
                assert_near(gradient.at[layer][from][to], rise / 0.004, 1e-3);
                moving += rise != 0;
            }
        }
    }
    assert_true(moving > 15);
}

static void logistic_regression_finds_the_maximum_likelihood(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    double column[ROWS], weights[2];
    for (size_t row = 0; row < ROWS; row++)
        column[row] = data.x[row * COLUMNS];
    data.design.x = column;
    data.design.columns = 1;
    require(logistic_solve(&data.design, 1e6, weights, &error));
    LogisticLine line = reliability_line_of_scores((Cases){column, data.y, ROWS});
    assert_near(weights[0], line.slope.value, 1e-3);
    assert_near(weights[1], line.intercept.value, 1e-3);
}

static void svm_weights_favour_the_outcome_whichever_label_comes_first(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    for (int first = 0; first <= 1; first++) {
        data.y[0] = first;
        Model *model = train(&svm_learner, &data.design, learner_settings(svm_learner.defaults, 1),
                             (Growth){0});
        assert_true(model->linear.weights[0] > 0.1 && model->linear.weights[1] < -0.05);
        model_free(model);
    }
}

/* At the minimum, a weight's pull equals the penalty, or is under it where the weight is zero. */
static void lasso_meets_its_conditions_of_optimality(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    Settings settings = {.value[SETTING_PENALTY] = 0.04};
    Model *model = train(&lasso_learner, &data.design, settings, (Growth){0});
    for (size_t i = 0; i < COLUMNS; i++) {
        double pull = 0, weight = model->linear.weights[i];
        for (size_t row = 0; row < ROWS; row++)
            pull += data.x[row * COLUMNS + i] *
                    (data.y[row] - linear_output(model, data.x + row * COLUMNS)) / ROWS;
        assert_true((weight != 0) == (i < 2));
        assert_near(pull, weight == 0 ? 0 : copysign(0.04, weight), weight == 0 ? 0.04 : 1e-8);
    }
    model_free(model);
}

static void leave_one_out_equals_refitting(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    double outputs[ROWS];
    require(lasso_leave_one_out(&data.design, 0.01, outputs, &error));
    data.design.rows--;
    Settings settings = {.value[SETTING_PENALTY] = 0.01};
    Model *model = train(&lasso_learner, &data.design, settings, (Growth){0});
    assert_near(outputs[ROWS - 1], linear_output(model, data.x + (size_t)(ROWS - 1) * COLUMNS),
                1e-8);
    model_free(model);
}

/* With a depth of 1, each tree's first node names the input that it was offered. */
static size_t stumps_on(const Data *data, Settings settings, int input)
{
    Model *model = train(&forest_learner, &data->design, settings, (Growth){0});
    size_t trees = 0, found = 0;
    for (size_t at = 0; at < model->trees.node_count; trees++) {
        found += model->trees.nodes[at].input == input;
        at += model->trees.nodes[at].input == LEAF ? 1 : 3;
    }
    assert_int_equal(trees, 100);
    model_free(model);
    return found;
}

static void each_forest_setting_reaches_libxgboost(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    Settings settings = learner_settings(forest_learner.defaults, 1);
    settings.value[SETTING_DEPTH] = 1;
    settings.value[SETTING_FEATURES] = COLUMNS;
    assert_in_range(stumps_on(&data, settings, 0), 95, 100);
    settings.value[SETTING_FEATURES] = 1;
    assert_in_range(stumps_on(&data, settings, 0), 12, 38);
    data.inputs[0].required = true;
    settings.value[SETTING_EMPHASIS] = 9;
    assert_in_range(stumps_on(&data, settings, 0), 62, 88);
    settings.value[SETTING_LEAF] = ROWS;
    assert_int_equal(stumps_on(&data, settings, LEAF), 100);
}

static void class_weights_centre_a_forest_on_one_half(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    double events = (double)cases_events((Cases){NULL, data.y, ROWS}), outputs[ROWS];
    data.design.class_weight[1] = (ROWS - events) / events;
    Settings settings = learner_settings(forest_learner.defaults, 1);
    settings.value[SETTING_LEAF] = 1e5;
    model_free(train(&forest_learner, &data.design, settings, (Growth){.outputs = outputs}));
    assert_near(outputs[0], 0.5, 0.02);
}

static void gains_rank_the_inputs(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    double gains[COLUMNS];
    model_free(train(&boosted_learner, &data.design, learner_settings(boosted_learner.defaults, 1),
                     (Growth){.gains = gains}));
    assert_true(gains[0] > gains[1] && gains[1] > gains[2] && gains[1] > gains[3]);
}

static bool lies_between_two_events(const Data *data, const double *made)
{
    for (size_t a = 0; a < ROWS; a++) {
        for (size_t b = 0; data->y[a] && b < ROWS; b++) {
            const double *from = data->x + a * COLUMNS, *to = data->x + b * COLUMNS;
            double share = (made[0] - from[0]) / (to[0] - from[0]);
            if (data->y[b] && share >= 0 && share <= 1 &&
                fabs(from[1] + share * (to[1] - from[1]) - made[1]) < 1e-9)
                return true;
        }
    }
    return false;
}

static void smote_evens_the_classes_with_rows_between_events(void **state)
{
    (void)state;
    static Data data;
    make_data(&data);
    require(neighbours_smote(&data.design, test_form(), 1, &error));
    assert_int_equal(2 * cases_events((Cases){NULL, data.y, data.design.rows}), data.design.rows);
    for (size_t row = ROWS; row < data.design.rows; row++) {
        const double *made = data.x + row * COLUMNS;
        assert_true(data.y[row] && lies_between_two_events(&data, made));
        assert_true(made[3] == 0 || made[3] == 1);
    }
}

static void calibration_follows_a_curve_and_always_rises(void **state)
{
    (void)state;
    enum { COUNT = 20000 };
    static double raws[COUNT];
    static bool outcomes[COUNT];
    Calibration curve;
    for (int turns_back = 0; turns_back <= 1; turns_back++) {
        Rng rng = {9};
        for (size_t i = 0; i < COUNT; i++) {
            raws[i] = rng_uniform(&rng);
            double risk = turns_back ? 0.6 - fabs(raws[i] - 0.7) * 0.8 : 0.02 + 0.6 * raws[i];
            outcomes[i] = rng_uniform(&rng) < risk;
        }
        require(calibrate((Cases){raws, outcomes, COUNT}, &curve, &error));
        assert_true(calibration_is_valid(&curve));
        for (int tenth = 1; !turns_back && tenth < 10; tenth++)
            assert_near(calibration_risk(&curve, tenth / 10.0), 0.02 + 0.06 * tenth, 0.02);
    }
    for (size_t i = 0; i < COUNT; i++)
        raws[i] = -raws[i];
    assert_false(calibrate((Cases){raws, outcomes, COUNT}, &curve, &error));
    assert_contains(error.message, "no better than chance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gradient_matches_finite_differences),
        cmocka_unit_test(logistic_regression_finds_the_maximum_likelihood),
        cmocka_unit_test(svm_weights_favour_the_outcome_whichever_label_comes_first),
        cmocka_unit_test(lasso_meets_its_conditions_of_optimality),
        cmocka_unit_test(leave_one_out_equals_refitting),
        cmocka_unit_test(each_forest_setting_reaches_libxgboost),
        cmocka_unit_test(class_weights_centre_a_forest_on_one_half),
        cmocka_unit_test(gains_rank_the_inputs),
        cmocka_unit_test(smote_evens_the_classes_with_rows_between_events),
        cmocka_unit_test(calibration_follows_a_curve_and_always_rises),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
