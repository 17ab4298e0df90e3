#include "tests/support/random_model.h"

#include "tests/support/support.h"

enum { TREE_COUNT = 11 };

double random_input(Rng *rng)
{
    double size = (double)rng_below(rng, 2) + (rng_below(rng, 3) ? 0 : rng_uniform(rng));
    return rng_below(rng, 2) ? size : -size;
}

static double *random_numbers(Model *model, Rng *rng, size_t count, double (*draw)(Rng *))
{
    double *numbers = arena_array(&model->arena, count, sizeof *numbers);
    require(numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = draw(rng);
    return numbers;
}

static void grow_tree(Model *model, Rng *rng, int depth)
{
    TreeNode *node = &model->trees.nodes[model->trees.node_count++];
    if (depth == TREE_DEPTH_MAX || rng_below(rng, 7) == 0) {
        *node = (TreeNode){LEAF, (float)(rng_normal(rng) / 4)};
        return;
    }
    node->input = (int)rng_below(rng, model->input_count);
    node->value = (float)random_input(rng);
    grow_tree(model, rng, depth + 1);
    grow_tree(model, rng, depth + 1);
}

static void add_parameters(Model *model, Rng *rng)
{
    if (model->kind == MODEL_LINEAR) {
        model->linear = (Linear){0.3, random_numbers(model, rng, model->input_count, rng_normal)};
    } else if (model->kind == MODEL_NETWORK) {
        const size_t widths[] = {model->input_count, 9, 6, 4, 1};
        for (size_t i = 0; i + 1 < COUNT_OF(widths); i++) {
            Layer *layer = &model->network.layers[model->network.layer_count++];
            *layer = (Layer){widths[i], widths[i + 1]};
            layer->weights = random_numbers(model, rng, widths[i] * widths[i + 1], rng_normal);
            layer->biases = random_numbers(model, rng, widths[i + 1], rng_uniform);
        }
    } else {
        model->trees.base = 0.5;
        model->trees.nodes =
            arena_array(&model->arena, TREE_COUNT << (TREE_DEPTH_MAX + 1), sizeof(TreeNode));
        require(model->trees.nodes);
        for (int tree = 0; tree < TREE_COUNT; tree++)
            grow_tree(model, rng, 0);
    }
}

Model *random_model(Rng *rng, ModelKind kind, size_t input_count, size_t reference_count)
{
    Error error;
    Model *model = model_new(test_form(), &error);
    require(model);
    model->id = model->name = model->title = model->outcome = model->version = "random";
    model->kind = kind;
    model->inputs = arena_array(&model->arena, input_count, sizeof *model->inputs);
    require(model->inputs);
    for (int field = 0; model->input_count < input_count; field++)
        if (test_form()->fields[field].kind == FIELD_NUMBER)
            model->inputs[model->input_count++] =
                (ModelInput){field, .min = -4, .max = 4, .scale = 1};
    model->reference_count = reference_count;
    model->reference = random_numbers(model, rng, reference_count * input_count, random_input);
    model->calibration = (Calibration){{0, 1}, {0, 1}, 2};
    add_parameters(model, rng);
    if (!model_prepare(model, &error))
        fail_msg("%s", error.message);
    return model;
}
