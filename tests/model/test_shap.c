/* The engines against a naive twin: plain evaluation, and Shapley's formula over every coalition.
 */
#include "tests/support/support.h"

#include "model/result.h"
#include "tests/support/random_model.h"

#include <math.h>
#include <string.h>

enum { INPUT_MAX = 9 };

/* Walks one subtree in preorder, returning the node after it. */
static const TreeNode *naive_tree(const TreeNode *node, const double *x, bool reached, double *sum)
{
    if (node->input == LEAF) {
        *sum += reached ? node->value : 0;
        return node + 1;
    }
    bool left = (float)x[node->input] < node->value;
    return naive_tree(naive_tree(node + 1, x, reached && left, sum), x, reached && !left, sum);
}

static double naive_network(const Network *network, const double *x)
{
    double in[NETWORK_WIDTH_MAX] = {0}, out[NETWORK_WIDTH_MAX] = {0};
    memcpy(in, x, network->layers[0].inputs * sizeof *x);
    for (const Layer *layer = network->layers; layer < network->layers + network->layer_count;
         layer++) {
        for (size_t unit = 0; unit < layer->outputs; unit++) {
            out[unit] = layer->biases[unit];
            for (size_t i = 0; i < layer->inputs; i++)
                out[unit] += layer->weights[unit * layer->inputs + i] * in[i];
        }
        for (size_t unit = 0; unit < layer->outputs; unit++)
            in[unit] = fmax(0, out[unit]);
    }
    return out[0];
}

/* With the patient's values for the coalition's inputs, and the row's for the rest. */
static double naive_raw(const Model *model, const double *patient, unsigned coalition, size_t row)
{
    double x[INPUT_MAX] = {0};
    for (size_t i = 0; i < model->input_count; i++)
        x[i] = coalition >> i & 1 && !isnan(patient[i])
                   ? patient[i]
                   : model->reference[row * model->input_count + i];
    if (model->kind == MODEL_NETWORK)
        return naive_network(&model->network, x);
    double sum = model->linear.intercept + model->trees.base;
    for (size_t i = 0; model->kind == MODEL_LINEAR && i < model->input_count; i++)
        sum += model->linear.weights[i] * x[i];
    for (size_t at = 0; at < model->trees.node_count;)
        at = (size_t)(naive_tree(model->trees.nodes + at, x, true, &sum) - model->trees.nodes);
    return sum;
}

static void check_patient(const Model *model, const double *patient, double tolerance)
{
    size_t count = model->input_count;
    unsigned everyone = (1U << count) - 1;
    double worth[1 << INPUT_MAX] = {0}, raws[REFERENCE_MAX], shap[INPUT_MAX];
    for (unsigned coalition = 0; coalition <= everyone; coalition++)
        for (size_t row = 0; row < model->reference_count; row++)
            worth[coalition] +=
                naive_raw(model, patient, coalition, row) / (double)model->reference_count;
    assert_near(fitted_baseline(model), worth[0], 1e-9);
    assert_near(fitted_raw(model, patient), worth[everyone], 1e-9);
    fitted_raw_by_row(model, patient, raws);
    for (size_t row = 0; row < model->reference_count; row++)
        assert_near(raws[row], naive_raw(model, patient, everyone, row), 1e-9);

    assert_true(fitted_shap(model, patient, shap, NULL));
    for (size_t i = 0; i < count; i++) {
        double expected = 0;
        for (unsigned coalition = 0; coalition <= everyone; coalition++) {
            double size = __builtin_popcount(coalition);
            if (!(coalition >> i & 1))
                expected += tgamma(size + 1) * tgamma((double)count - size) /
                            tgamma((double)count + 1) *
                            (worth[coalition | 1U << i] - worth[coalition]);
        }
        assert_near(shap[i], expected, isnan(patient[i]) ? 0 : tolerance);
    }
}

static void check_kind(ModelKind kind, double tolerance)
{
    static const size_t shapes[][2] = {{1, 1},  {2, 128}, {3, 100}, {5, 65},
                                       {6, 33}, {8, 4},   {9, 3}};
    Rng rng = {5};
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Model *model = random_model(&rng, kind, shapes[shape][0], shapes[shape][1]);
        for (int trial = 0; trial < 6; trial++) {
            double patient[INPUT_MAX];
            for (size_t i = 0; i < INPUT_MAX; i++)
                patient[i] = trial % 2 && rng_below(&rng, 3) == 0 ? NAN : random_input(&rng);
            check_patient(model, patient, tolerance);
        }
        model_free(model);
    }
}

static void linear_models_match_enumeration(void **state)
{
    (void)state;
    check_kind(MODEL_LINEAR, 1e-11);
}

static void networks_match_enumeration(void **state)
{
    (void)state;
    check_kind(MODEL_NETWORK, 1e-10);
}

static void trees_match_enumeration(void **state)
{
    (void)state;
    check_kind(MODEL_TREES, 1e-6);
}

static bool always(void *context)
{
    (void)context;
    return true;
}

static void a_long_explanation_gives_way_to_a_key(void **state)
{
    (void)state;
    Rng rng = {6};
    Model *model = random_model(&rng, MODEL_NETWORK, NETWORK_INPUT_MAX, 100);
    double patient[NETWORK_INPUT_MAX], shap[NETWORK_INPUT_MAX];
    for (size_t i = 0; i < NETWORK_INPUT_MAX; i++)
        patient[i] = rng_uniform(&rng);
    assert_false(fitted_shap(model, patient, shap, &(Interrupt){always, NULL}));
    model_free(model);
}

static const Result *explain_two_terms(double first, double second)
{
    static Result result;
    static Model *model;
    Rng rng = {7};
    Error error;
    model_free(model);
    model = random_model(&rng, MODEL_LINEAR, 2, 1);
    model->reference[0] = model->reference[1] = 0;
    model->linear.intercept = -1.5;
    model->linear.weights[0] = first;
    model->linear.weights[1] = second;
    require(model_prepare(model, &error));
    Facts facts;
    facts_resolve(test_form(), test_record("age=1 esi=1"), &facts);
    result_compute(model, &facts, NULL, &result);
    assert_true(result_explain(&result, NULL));
    assert_int_equal(result.bar_count, 2);
    return &result;
}

static void bars_are_percentage_points_and_not_log_odds(void **state)
{
    (void)state;
    char percent[PERCENT_TEXT_SIZE];
    const Result *result = explain_two_terms(0.9, -0.2);
    assert_string_equal(risk_percent(percent, result->baseline), "18%");
    assert_string_equal(risk_percent(percent, result->risk), "31%");
    assert_near(result->bars[0].points + result->bars[1].points, 12.76, 0.005);
    assert_near(result->bars[0].points / result->bars[1].points, -4.5, 1e-9);
}

static void bars_that_cancel_take_the_slope(void **state)
{
    (void)state;
    const Result *result = explain_two_terms(0.9, -0.9);
    assert_near(result->bars[0].points, 90 * sigmoid(-1.5) * sigmoid(1.5), 1e-6);
}

static void the_most_useful_result_is_the_one_that_moves_the_risk(void **state)
{
    (void)state;
    static Result result;
    Rng rng = {12};
    Error error;
    Facts facts;
    facts_resolve(test_form(), test_record(""), &facts);
    Model *model = random_model(&rng, MODEL_LINEAR, 4, 100);
    for (size_t strong = 0; strong < model->input_count; strong++) {
        for (size_t i = 0; i < model->input_count; i++)
            model->linear.weights[i] = i == strong ? -0.8 : 0.4;
        require(model_prepare(model, &error));
        result_compute(model, &facts, NULL, &result);
        assert_int_equal(result_most_useful(&result), model->inputs[strong].field);
    }
    model_free(model);
}

static void calibrations_rise_smoothly_through_their_knots(void **state)
{
    (void)state;
    Rng rng = {8};
    for (int trial = 0; trial < 50; trial++) {
        Calibration curve = {{-1}, {-4}, 2 + rng_below(&rng, 6)};
        for (size_t i = 1; i < curve.count; i++) {
            curve.raw[i] = curve.raw[i - 1] + 0.2 + rng_uniform(&rng);
            curve.log_odds[i] = curve.log_odds[i - 1] + 0.01 + pow(rng_uniform(&rng), 3);
        }
        assert_true(calibration_is_valid(&curve));
        for (int step = -200; step < 700; step++)
            assert_true(calibration_risk(&curve, step / 100.0) <
                        calibration_risk(&curve, (step + 1) / 100.0));
        for (size_t i = 0; i < curve.count; i++) {
            double before = logit(calibration_risk(&curve, curve.raw[i] - 1e-6));
            double after = logit(calibration_risk(&curve, curve.raw[i] + 1e-6));
            assert_near((before + after) / 2, curve.log_odds[i], 1e-9);
        }
    }
}

static void the_posterior_never_turns_back(void **state)
{
    (void)state;
    Model model = {.paper = {PAPER_POSTERIOR, "", 0, 1, 2, 0.8, 0.85, 0.1, 0.6, 0.25}};
    double survivors = 0.8 / 0.1 * exp(-0.5 * pow(0.15 / 0.1, 2));
    double deaths = 0.2 / 0.25 * exp(-0.5 * pow(0.1 / 0.25, 2));
    assert_near(fitted_paper_output(&model, 0.7), survivors / (survivors + deaths), 1e-12);
    for (int swap = 0; swap < 2; swap++) {
        for (int step = -200; step < 300; step++)
            assert_true(fitted_paper_output(&model, step / 100.0) <=
                        fitted_paper_output(&model, (step + 1) / 100.0));
        model.paper.survivor_sd = 0.4;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_models_match_enumeration),
        cmocka_unit_test(networks_match_enumeration),
        cmocka_unit_test(trees_match_enumeration),
        cmocka_unit_test(a_long_explanation_gives_way_to_a_key),
        cmocka_unit_test(bars_are_percentage_points_and_not_log_odds),
        cmocka_unit_test(bars_that_cancel_take_the_slope),
        cmocka_unit_test(the_most_useful_result_is_the_one_that_moves_the_risk),
        cmocka_unit_test(calibrations_rise_smoothly_through_their_knots),
        cmocka_unit_test(the_posterior_never_turns_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
