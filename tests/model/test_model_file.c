#include "tests/support/support.h"

#include "model/fitted.h"
#include "tests/support/random_model.h"

#include <string.h>

static const char *text_of(ModelKind kind)
{
    Rng rng = {9};
    Model *model = random_model(&rng, kind, 3, 4);
    Error error;
    assert_true(model_save(model, test_path("model.yaml"), &error));
    model_free(model);
    return test_read(test_path("model.yaml"));
}

static void a_written_model_loads_with_the_same_results(void **state)
{
    (void)state;
    Rng rng = {10};
    for (ModelKind kind = MODEL_LINEAR; kind <= MODEL_TREES; kind++) {
        Model *model = random_model(&rng, kind, 6, 20);
        Error error;
        model->title = "Quotes ' \" and: # signs, °C";
        assert_true(model_save(model, test_path("first.yaml"), &error));
        Model *loaded = model_load(test_form(), test_path("first.yaml"), &error);
        require(loaded);
        assert_string_equal(loaded->title, model->title);
        for (size_t row = 0; row < model->reference_count; row++)
            assert_near(fitted_raw(loaded, model->reference + 6 * row),
                        fitted_raw(model, model->reference + 6 * row), 0);
        assert_true(model_save(loaded, test_path("second.yaml"), &error));
        assert_string_equal(test_read(test_path("first.yaml")),
                            test_read(test_path("second.yaml")));
        model_free(model);
        model_free(loaded);
    }
}

static void a_model_cut_short_never_loads(void **state)
{
    (void)state;
    for (ModelKind kind = MODEL_LINEAR; kind <= MODEL_NETWORK; kind++) {
        const char *text = text_of(kind);
        for (size_t size = 0; size + 1 < strlen(text); size++) {
            Error error;
            assert_null(model_load_text(test_form(), "cut.yaml", text, size, &error));
            assert_contains(error.message, "cut.yaml:");
        }
    }
}

static void damage_is_refused_with_line_and_reason(void **state)
{
    (void)state;
    static const struct {
        ModelKind kind;
        const char *from, *to, *reason;
    } cases[] = {
        {MODEL_LINEAR, "format: 1", "format: 2", "needs a newer bedside"},
        {MODEL_LINEAR, "weights: '", "weights: '1 ", "has 4 numbers, not 3"},
        {MODEL_LINEAR, "weights: '", "weights: 'nan ", "not a number"},
        {MODEL_LINEAR, "unit: years", "unit: months", "in 'months' here"},
        {MODEL_LINEAR, "id: age", "id: agee", "no number or choice 'agee'"},
        {MODEL_LINEAR, "calibration:\n  raw: '0 1'", "calibration:\n  raw: '1 0'", "rise strictly"},
        {MODEL_LINEAR, "id: random", "id: ../x", "an id is"},
        {MODEL_LINEAR, "categories: []", "categories: [0.5, 0.1, 0.9]", "three rising"},
        {MODEL_NETWORK, "kind: network", "kind: net", "must be one of"},
        {MODEL_TREES, "trees:\n  base: 0.5\n  inputs: '", "trees:\n  base: 0.5\n  inputs: '9",
         "unknown input"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = text_of(cases[i].kind), *at = strstr(text, cases[i].from);
        require(at);
        int line = 1;
        for (const char *letter = text; letter < at; letter++)
            line += *letter == '\n';
        text = test_format("%.*s%s%s", (int)(at - text), text, cases[i].to,
                           at + strlen(cases[i].from));
        Error error;
        assert_null(model_load_text(test_form(), "m.yaml", text, strlen(text), &error));
        assert_contains(error.message, cases[i].reason);
        assert_contains(error.message, test_format("m.yaml:%d: ", line));
    }
}

static void models_too_large_to_explain_are_refused(void **state)
{
    (void)state;
    Rng rng = {11};
    Error error;
    Model *model = random_model(&rng, MODEL_TREES, 2, 1);
    TreeNode chain[2 * TREE_DEPTH_MAX + 3];
    for (size_t i = 0; i < COUNT_OF(chain); i++)
        chain[i] = (TreeNode){i <= TREE_DEPTH_MAX ? 0 : LEAF, 1};
    model->trees = (Trees){0, chain, COUNT_OF(chain)};
    assert_false(model_prepare(model, &error));
    assert_contains(error.message, "more than 7 deep");
    model->trees = (Trees){0, chain + 1, COUNT_OF(chain) - 3};
    assert_false(model_prepare(model, &error));
    assert_contains(error.message, "cut short");
    model_free(model);

    model = random_model(&rng, MODEL_LINEAR, NETWORK_INPUT_MAX + 1, 1);
    model->kind = MODEL_NETWORK;
    assert_false(model_prepare(model, &error));
    assert_contains(error.message, "more than 22 inputs");
    model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_model_loads_with_the_same_results),
        cmocka_unit_test(a_model_cut_short_never_loads),
        cmocka_unit_test(damage_is_refused_with_line_and_reason),
        cmocka_unit_test(models_too_large_to_explain_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
