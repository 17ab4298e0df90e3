#include "fit/perceptron.h"

#include <string.h>

static void add_scaled(float *restrict sum, const float *restrict row, float scale)
{
    for (size_t i = 0; i < NETWORK_WIDTH_MAX; i++)
        sum[i] += scale * row[i];
}

float perceptron_forward(const Perceptron *net, const Levels *mask, Levels *units)
{
    for (size_t layer = 0; layer < net->layer_count; layer++) {
        const float *in = units->at[layer];
        float *out = units->at[layer + 1];
        memcpy(out, net->weights.at[layer][BIAS], sizeof units->at[0]);
        for (size_t from = 0; from < net->widths[layer]; from++)
            if (in[from] != 0)
                add_scaled(out, net->weights.at[layer][from], in[from]);
        if (layer + 1 < net->layer_count)
            for (size_t to = 0; to < net->widths[layer + 1]; to++)
                out[to] = out[to] > 0 ? out[to] * mask->at[layer + 1][to] : 0;
    }
    return units->at[net->layer_count][0];
}

void perceptron_backward(const Perceptron *net, const Levels *mask, const Levels *units,
                         float slope, Weights *gradient)
{
    float above[NETWORK_WIDTH_MAX] = {slope};
    for (size_t layer = net->layer_count; layer-- > 0;) {
        float below[NETWORK_WIDTH_MAX] = {0};
        add_scaled(gradient->at[layer][BIAS], above, 1);
        for (size_t from = 0; from < net->widths[layer]; from++) {
            float unit = units->at[layer][from];
            if (unit == 0)
                continue;
            add_scaled(gradient->at[layer][from], above, unit);
            for (size_t to = 0; layer > 0 && to < net->widths[layer + 1]; to++)
                below[from] += net->weights.at[layer][from][to] * above[to] * mask->at[layer][from];
        }
        memcpy(above, below, sizeof above);
    }
}
