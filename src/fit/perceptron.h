/* A small dense network while it is being trained: rectifiers, then one logit. */
#ifndef BEDSIDE_FIT_PERCEPTRON_H
#define BEDSIDE_FIT_PERCEPTRON_H

#include "model/model.h"

enum { BIAS = NETWORK_WIDTH_MAX };

/* [layer][from][to], where the unit BIAS is always 1. Rows have one fixed length, so that the
 * compiler can use vector instructions. */
typedef struct {
    float at[NETWORK_LAYER_MAX][BIAS + 1][NETWORK_WIDTH_MAX];
} Weights;

/* [level][unit]: level 0 is the inputs, and level n the output of layer n - 1. */
typedef struct {
    float at[NETWORK_LAYER_MAX + 1][NETWORK_WIDTH_MAX];
} Levels;

typedef struct {
    size_t layer_count;
    size_t widths[NETWORK_LAYER_MAX + 1]; /* of each level */
    Weights weights;
} Perceptron;

/* Returns the logit for the inputs in level 0 of `units`, and fills the other levels. Each hidden
 * unit is multiplied by its `mask`, which is 0 to drop it. */
float perceptron_forward(const Perceptron *net, const Levels *mask, Levels *units);

/* After perceptron_forward, adds `slope` times the gradient of the logit to `gradient`. */
void perceptron_backward(const Perceptron *net, const Levels *mask, const Levels *units,
                         float slope, Weights *gradient);

#endif
