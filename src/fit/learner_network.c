/* Trains a perceptron as Abdulaal et al. did: cross-entropy, an L2 penalty on all layers but the
 * last, dropout, Xavier's normal initialisation and Adam (Kingma and Ba, ICLR 2015).
 *
 * An input keeps its direction when every weight that leaves it has that sign and no later weight
 * is negative. Weights are put back within those bounds after each step. */
#include "fit/learner.h"

#include "base/rng.h"
#include "fit/perceptron.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 32 };
static const double mean_decay = 0.9, square_decay = 0.999, epsilon = 1e-7;

typedef struct {
    const Design *design;
    const Settings *settings;
    bool has_directions;
    Rng rng;
    Perceptron net;
    Weights gradient, mean, square; /* the last two are Adam's moving averages */
    size_t steps;
    size_t order[];
} Trainer;

/* The sign that the weights leaving a unit must have, or 0. */
static int sign_from(const Trainer *trainer, size_t layer, size_t from)
{
    if (from == BIAS)
        return 0;
    return layer == 0 ? trainer->design->inputs[from].direction : trainer->has_directions;
}

static void initialise(Trainer *trainer)
{
    const Design *design = trainer->design;
    Perceptron *net = &trainer->net;
    net->layer_count = trainer->settings->hidden_layers + 1;
    net->widths[0] = design->columns;
    memcpy(net->widths + 1, trainer->settings->widths, sizeof trainer->settings->widths);
    net->widths[net->layer_count] = 1;
    for (size_t i = 0; i < design->columns; i++)
        trainer->has_directions |= design->inputs[i].direction != 0;
    for (size_t row = 0; row < design->rows; row++)
        trainer->order[row] = row;

    for (size_t layer = 0; layer < net->layer_count; layer++) {
        double spread = sqrt(2 / (double)(net->widths[layer] + net->widths[layer + 1]));
        for (size_t from = 0; from < net->widths[layer]; from++) {
            int sign = sign_from(trainer, layer, from);
            for (size_t to = 0; to < net->widths[layer + 1]; to++) {
                double weight = spread * rng_normal(&trainer->rng);
                /* Weights of one sign do not cancel, so they start smaller. */
                net->weights.at[layer][from][to] = (float)(sign ? sign * fabs(weight) / 2 : weight);
            }
        }
    }
}

static float run_row(Trainer *trainer, size_t row, Levels *mask, Levels *units)
{
    const Design *design = trainer->design;
    const Perceptron *net = &trainer->net;
    for (size_t i = 0; i < design->columns; i++)
        units->at[0][i] = (float)design->x[row * design->columns + i];
    for (size_t level = 1; level < net->layer_count; level++) {
        double kept = 1 - trainer->settings->dropout[level - 1];
        for (size_t unit = 0; unit < net->widths[level]; unit++)
            mask->at[level][unit] = (float)(rng_uniform(&trainer->rng) < kept) / (float)kept;
    }
    return perceptron_forward(net, mask, units);
}

/* With no negative weight, the first outputs are far too high, and the quickest way down is to
 * switch every unit off for good. So the last bias starts where the mean output is right. */
static void centre_output(Trainer *trainer)
{
    const Design *design = trainer->design;
    Levels mask, units;
    double mean = 0, weights[2] = {0};
    for (size_t row = 0; row < design->rows; row++) {
        mean += run_row(trainer, row, &mask, &units) / (double)design->rows;
        weights[design->y[row]] += design->class_weight[design->y[row]];
    }
    trainer->net.weights.at[trainer->net.layer_count - 1][BIAS][0] =
        (float)(log(weights[1] / weights[0]) - mean);
}

static void learn_from_row(Trainer *trainer, size_t row)
{
    const Design *design = trainer->design;
    Levels mask, units;
    double miss = sigmoid(run_row(trainer, row, &mask, &units)) - design->y[row];
    float slope = (float)(miss * design->class_weight[design->y[row]] / BATCH);
    perceptron_backward(&trainer->net, &mask, &units, slope, &trainer->gradient);
}

static void step_from_unit(Trainer *trainer, size_t layer, size_t from, double rate)
{
    bool penalised = from != BIAS && layer + 1 < trainer->net.layer_count;
    double penalty = penalised ? trainer->settings->value[SETTING_PENALTY] : 0;
    int sign = sign_from(trainer, layer, from);
    float *weights = trainer->net.weights.at[layer][from];
    float *mean = trainer->mean.at[layer][from], *square = trainer->square.at[layer][from];
    for (size_t to = 0; to < trainer->net.widths[layer + 1]; to++) {
        double slope = trainer->gradient.at[layer][from][to] + 2 * penalty * weights[to];
        trainer->gradient.at[layer][from][to] = 0;
        /* The weights of a dead unit dwindle into denormal numbers, which are very slow. */
        if (fabs(slope) < 1e-15)
            continue;
        mean[to] = (float)(mean_decay * mean[to] + (1 - mean_decay) * slope);
        square[to] = (float)(square_decay * square[to] + (1 - square_decay) * slope * slope);
        double weight = weights[to] - rate * mean[to] / (sqrtf(square[to]) + epsilon);
        weights[to] = weight * sign < 0 ? 0 : (float)weight;
    }
}

static void step(Trainer *trainer, double rate)
{
    double steps = (double)++trainer->steps;
    rate *= sqrt(1 - pow(square_decay, steps)) / (1 - pow(mean_decay, steps));
    for (size_t layer = 0; layer < trainer->net.layer_count; layer++) {
        for (size_t from = 0; from < trainer->net.widths[layer]; from++)
            step_from_unit(trainer, layer, from, rate);
        step_from_unit(trainer, layer, BIAS, rate);
    }
}

/* The rate falls to nothing, so that the last few batches do not decide the level of risk. */
static void run_epochs(Trainer *trainer)
{
    size_t rows = trainer->design->rows;
    double epochs = trainer->settings->value[SETTING_EPOCHS];
    for (int epoch = 0; epoch < epochs; epoch++) {
        rng_shuffle(&trainer->rng, trainer->order, rows);
        for (size_t i = 0; i < rows; i++) {
            learn_from_row(trainer, trainer->order[i]);
            if ((i + 1) % BATCH == 0 || i + 1 == rows)
                step(trainer, trainer->settings->value[SETTING_RATE] * (1 - epoch / epochs));
        }
    }
}

static bool copy_layers(const Perceptron *net, Model *model, Error *error)
{
    model->network.layer_count = net->layer_count;
    for (size_t i = 0; i < net->layer_count; i++) {
        size_t inputs = net->widths[i], outputs = net->widths[i + 1];
        Layer layer = {inputs, outputs,
                       arena_array(&model->arena, inputs * outputs, sizeof(double)),
                       arena_array(&model->arena, outputs, sizeof(double))};
        if (!layer.weights || !layer.biases)
            return error_no_memory(error);
        for (size_t to = 0; to < outputs; to++) {
            layer.biases[to] = net->weights.at[i][BIAS][to];
            for (size_t from = 0; from < inputs; from++)
                layer.weights[to * inputs + from] = net->weights.at[i][from][to];
        }
        model->network.layers[i] = layer;
    }
    return true;
}

static bool train_network(const Design *design, const Settings *settings, Model *model,
                          Growth growth, Error *error)
{
    (void)growth;
    if (design->columns > NETWORK_INPUT_MAX)
        return error_set(error, "a network can have %d inputs, and this one would have %zu",
                         NETWORK_INPUT_MAX, design->columns);
    Trainer *trainer = calloc(1, sizeof *trainer + design->rows * sizeof trainer->order[0]);
    if (!trainer)
        return error_no_memory(error);
    trainer->design = design;
    trainer->settings = settings;
    trainer->rng = (Rng){settings->seed};
    initialise(trainer);
    centre_output(trainer);
    run_epochs(trainer);
    bool ok = copy_layers(&trainer->net, model, error);
    free(trainer);
    return ok;
}

const Learner network_learner = {
    "network",
    MODEL_NETWORK,
    train_network,
    {[SETTING_RATE] = {1, {0.003}},
     [SETTING_PENALTY] = {2, {0.002, 0.005}},
     [SETTING_EPOCHS] = {1, {60}}},
};
