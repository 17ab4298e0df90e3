/* Networks run LANES cases side by side: reference rows when scoring, coalitions when explaining.
 *
 * For Shapley values, an input that is equal in the patient and a reference row drops out, so the
 * coalitions of the rest can all be enumerated. A coalition's first few members are the bits of its
 * lane, and the others follow a Gray code, so that each step changes the first layer by one input.
 */
#include "model/engine.h"

#include <math.h>
#include <string.h>

enum { LANE_BITS = 5, LANES = 1 << LANE_BITS, STEPS_BETWEEN_CHECKS = 256 };

typedef struct {
    _Alignas(64) double at[LANES];
} Lanes;

#define INLINE static inline __attribute__((always_inline))

static bool prepare(const Model *model, Error *error)
{
    const Network *network = &model->network;
    if (model->input_count > NETWORK_INPUT_MAX)
        return error_set(error, "a network of more than %d inputs cannot be explained exactly",
                         NETWORK_INPUT_MAX);
    if (network->layer_count < 2 || network->layer_count > NETWORK_LAYER_MAX)
        return error_set(error, "a network has 2 to %d layers", NETWORK_LAYER_MAX);
    size_t width = model->input_count;
    for (size_t i = 0; i < network->layer_count; i++) {
        const Layer *layer = &network->layers[i];
        if (layer->inputs != width || layer->outputs < 1 || layer->outputs > NETWORK_WIDTH_MAX)
            return error_set(error, "layer %zu must have %zu inputs and 1 to %d units", i + 1,
                             width, NETWORK_WIDTH_MAX);
        width = layer->outputs;
    }
    return width == 1 || error_set(error, "the last layer must have one unit");
}

/* Unrolled, a unit's sums stay in vector registers. */
INLINE void run_layer(const Layer *layer, const Lanes *in, double floor, Lanes *out)
{
    for (size_t unit = 0; unit < layer->outputs; unit++) {
        const double *weights = layer->weights + unit * layer->inputs;
        Lanes sum;
        for (int lane = 0; lane < LANES; lane++)
            sum.at[lane] = layer->biases[unit];
        for (size_t i = 0; i < layer->inputs; i++) {
            double weight = weights[i];
#pragma GCC unroll 16
            for (int lane = 0; lane < LANES; lane++)
                sum.at[lane] += weight * in[i].at[lane];
        }
        for (int lane = 0; lane < LANES; lane++)
            out[unit].at[lane] = sum.at[lane] > floor ? sum.at[lane] : floor;
    }
}

/* The output, given the first layer's sums as a part for each lane plus a part common to all. */
FOR_EACH_CPU static void run_network(const Network *network, const Lanes *by_lane,
                                     const double *common, Lanes *output)
{
    Lanes units[2][NETWORK_WIDTH_MAX];
    for (size_t unit = 0; unit < network->layers[0].outputs; unit++) {
        double shift = common[unit];
        for (int lane = 0; lane < LANES; lane++) {
            double sum = by_lane[unit].at[lane] + shift;
            units[0][unit].at[lane] = sum > 0 ? sum : 0;
        }
    }
    size_t last = network->layer_count - 1;
    for (size_t i = 1; i <= last; i++)
        run_layer(&network->layers[i], units[(i - 1) % 2], i < last ? 0 : -INFINITY, units[i % 2]);
    *output = units[last % 2][0];
}

FOR_EACH_CPU static void add_scaled(double *restrict sum, const double *restrict lanes,
                                    double scale)
{
    for (int lane = 0; lane < LANES; lane++)
        sum[lane] += scale * lanes[lane];
}

/* The first layer's sums over the inputs that are not missing. */
static void sum_known(const Layer *first, const double *x, double *sums)
{
    for (size_t unit = 0; unit < first->outputs; unit++) {
        double sum = first->biases[unit];
        for (size_t i = 0; i < first->inputs; i++)
            if (!isnan(x[i]))
                sum += first->weights[unit * first->inputs + i] * x[i];
        sums[unit] = sum;
    }
}

/* Fills `raws` for at least the first `count` reference rows. */
static void run_rows(const Model *model, const double *x, size_t count, double *raws)
{
    const Layer *first = model->network.layers;
    double known[NETWORK_WIDTH_MAX] = {0};
    sum_known(first, x, known);
    for (size_t row = 0; row < count; row += LANES) {
        Lanes filled[NETWORK_WIDTH_MAX], output;
        memset(filled, 0, first->outputs * sizeof *filled);
        for (size_t i = 0; i < first->inputs; i++)
            for (size_t unit = 0; isnan(x[i]) && unit < first->outputs; unit++)
                add_scaled(filled[unit].at, engine_column(model, i) + row,
                           first->weights[unit * first->inputs + i]);
        run_network(&model->network, filled, known, &output);
        memcpy(raws + row, output.at, sizeof output.at);
    }
}

static void raw_by_row(const Model *model, const double *x, double *raws)
{
    run_rows(model, x, model->reference_count, raws);
}

static double raw(const Model *model, const double *x)
{
    size_t count = 1;
    for (size_t i = 0; i < model->input_count; i++)
        if (isnan(x[i]))
            count = model->reference_count;
    double raws[REFERENCE_MAX] = {0}, sum = 0;
    run_rows(model, x, count, raws);
    for (size_t row = 0; row < count; row++)
        sum += raws[row];
    return sum / (double)count;
}

/* The game between the patient and one reference row. */
typedef struct {
    const Network *network;
    int players, lane_players;
    size_t inputs[NETWORK_INPUT_MAX];                    /* of each player */
    double change[NETWORK_INPUT_MAX][NETWORK_WIDTH_MAX]; /* to the first layer when it joins */
    double common[NETWORK_WIDTH_MAX];
    Lanes by_lane[NETWORK_WIDTH_MAX];
    /* A player's value is the sum of (w(s - 1) + w(s)) v over the coalitions that it is in, less
     * the sum of w(s) v over all. These are those weights, by the members outside the lane. */
    Lanes member_weight[NETWORK_INPUT_MAX], any_weight[NETWORK_INPUT_MAX];
    Lanes member_sum[NETWORK_INPUT_MAX], lane_sum, any_sum;
} Game;

static void choose_players(const Model *model, const double *x, size_t row, Game *game)
{
    const Layer *first = model->network.layers;
    double reference[NETWORK_INPUT_MAX] = {0};
    game->players = 0;
    for (size_t i = 0; i < first->inputs; i++) {
        reference[i] = engine_column(model, i)[row];
        if (isnan(x[i]) || x[i] == reference[i])
            continue;
        for (size_t unit = 0; unit < first->outputs; unit++)
            game->change[game->players][unit] =
                first->weights[unit * first->inputs + i] * (x[i] - reference[i]);
        game->inputs[game->players++] = i;
    }
    game->lane_players = game->players < LANE_BITS ? game->players : LANE_BITS;
    sum_known(first, reference, game->common);
}

FOR_EACH_CPU static void fill_lanes(Game *game)
{
    for (size_t unit = 0; unit < game->network->layers[0].outputs; unit++) {
        double *sums = game->by_lane[unit].at;
        sums[0] = 0;
        for (int bit = 0; bit < LANE_BITS; bit++) {
            double change = bit < game->lane_players ? game->change[bit][unit] : 0;
            for (int lane = 0; lane < 1 << bit; lane++)
                sums[(1 << bit) + lane] = sums[lane] + change;
        }
    }
    double weights[NETWORK_INPUT_MAX + 2] = {0}; /* w(s) is at s + 1 */
    for (int size = 0; size < game->players; size++)
        weights[size + 1] = shapley_weight(size, game->players);
    for (int others = 0; others <= game->players - game->lane_players; others++) {
        game->member_weight[others] = game->any_weight[others] = (Lanes){{0}};
        for (unsigned lane = 0; lane < 1U << game->lane_players; lane++) {
            int size = others + __builtin_popcount(lane);
            game->member_weight[others].at[lane] = weights[size] + weights[size + 1];
            game->any_weight[others].at[lane] = weights[size + 1];
        }
    }
    memset(game->member_sum, 0, (size_t)game->players * sizeof(Lanes));
    game->lane_sum = game->any_sum = (Lanes){{0}};
}

/* Adds in the coalitions whose members outside the lanes are the bits of `members`. */
FOR_EACH_CPU static void count_coalitions(Game *game, unsigned members)
{
    Lanes value, weighted;
    run_network(game->network, game->by_lane, game->common, &value);
    int others = __builtin_popcount(members);
    for (int lane = 0; lane < LANES; lane++) {
        weighted.at[lane] = game->member_weight[others].at[lane] * value.at[lane];
        game->lane_sum.at[lane] += weighted.at[lane];
        game->any_sum.at[lane] += game->any_weight[others].at[lane] * value.at[lane];
    }
    for (; members; members &= members - 1) {
        Lanes *sum = &game->member_sum[LANE_BITS + __builtin_ctz(members)];
        for (int lane = 0; lane < LANES; lane++)
            sum->at[lane] += weighted.at[lane];
    }
}

static bool play(Game *game, const Interrupt *interrupt, unsigned *work)
{
    unsigned members = 0;
    for (unsigned step = 1;; step++) {
        count_coalitions(game, members);
        if (++*work % STEPS_BETWEEN_CHECKS == 0 && interrupt &&
            interrupt->wanted(interrupt->context))
            return false;
        int bit = __builtin_ctz(step);
        if (LANE_BITS + bit >= game->players)
            return true;
        members ^= 1U << bit;
        double sign = members >> bit & 1 ? 1 : -1;
        for (size_t unit = 0; unit < game->network->layers[0].outputs; unit++)
            game->common[unit] += sign * game->change[LANE_BITS + bit][unit];
    }
}

/* Over the lanes whose numbers have all of these bits. */
INLINE double sum_lanes(const Lanes *lanes, int bits)
{
    double sum = 0;
    for (int lane = bits; lane < LANES; lane = (lane + 1) | bits)
        sum += lanes->at[lane];
    return sum;
}

static void add_values(const Game *game, double share, double *shap)
{
    double of_any = sum_lanes(&game->any_sum, 0);
    for (int player = 0; player < game->players; player++) {
        double as_member = player < LANE_BITS ? sum_lanes(&game->lane_sum, 1 << player)
                                              : sum_lanes(&game->member_sum[player], 0);
        shap[game->inputs[player]] += share * (as_member - of_any);
    }
}

static bool add_shap(const Model *model, const double *x, double *shap, const Interrupt *interrupt)
{
    Game game = {.network = &model->network};
    unsigned work = 0;
    for (size_t row = 0; row < model->reference_count; row++) {
        choose_players(model, x, row, &game);
        fill_lanes(&game);
        if (!play(&game, interrupt, &work))
            return false;
        add_values(&game, 1 / (double)model->reference_count, shap);
    }
    return true;
}

const Kind network_kind = {"network", prepare, raw, raw_by_row, add_shap};
