/* Variable elimination, always taking next the node that leaves the smallest table. */
#include "fit/analysis/bayes.h"

#include <math.h>
#include <stdlib.h>

enum { FACTOR_MAX_CELLS = 1 << 24 };

/* A function of the states of some nodes. */
typedef struct {
    NodeSet scope;
    size_t strides[BAYES_NODE_MAX]; /* 0 outside the scope */
    const double *values;
    double *owned;
} Factor;

typedef struct {
    const BayesNetwork *network;
    Factor factors[BAYES_NODE_MAX];
    int count;
} Product;

/* The node's table, cut down to what agrees with the evidence. */
static Factor factor_of_node(const BayesNetwork *network, int child, const uint8_t *evidence)
{
    const BayesNode *family = &network->nodes[child];
    Factor factor = {.values = family->table};
    size_t stride = 1;
    for (int i = family->parent_count; i >= 0; i--) {
        int node = i < family->parent_count ? family->parents[i] : child;
        if (evidence[node] == BAYES_UNKNOWN) {
            factor.scope |= NODE_BIT(node);
            factor.strides[node] = stride;
        } else {
            factor.values += evidence[node] * stride;
        }
        stride *= (size_t)network->nodes[node].state_count;
    }
    return factor;
}

static double cells_of(const BayesNetwork *network, NodeSet scope)
{
    double cells = 1;
    for (; scope; scope &= scope - 1)
        cells *= network->nodes[__builtin_ctzll(scope)].state_count;
    return cells;
}

/* The nodes that share a factor with this one. */
static NodeSet neighbours(const Product *product, int node)
{
    NodeSet scope = 0;
    for (int i = 0; i < product->count; i++)
        if (product->factors[i].scope & NODE_BIT(node))
            scope |= product->factors[i].scope;
    return scope & ~NODE_BIT(node);
}

/* For each state of `node`, the product of the factors at the others' states. */
static void multiply(const Factor *factors, int count, const uint8_t *states, int node,
                     int state_count, double products[BAYES_STATE_MAX])
{
    for (int state = 0; state < state_count; state++)
        products[state] = 1;
    for (const Factor *factor = factors; factor < factors + count; factor++) {
        const double *value = factor->values;
        for (NodeSet rest = factor->scope & ~NODE_BIT(node); rest; rest &= rest - 1)
            value += states[__builtin_ctzll(rest)] * factor->strides[__builtin_ctzll(rest)];
        for (int state = 0; state < state_count; state++)
            products[state] *= value[(size_t)state * factor->strides[node]];
    }
}

/* Moves the factors that hold the node to the end, and returns the place of the first. */
static int gather(Product *product, int node)
{
    int first = product->count;
    for (int i = first - 1; i >= 0; i--)
        if (product->factors[i].scope & NODE_BIT(node)) {
            Factor moved = product->factors[i];
            product->factors[i] = product->factors[--first];
            product->factors[first] = moved;
        }
    return first;
}

static void drop_factors(Product *product, int first)
{
    while (product->count > first)
        free(product->factors[--product->count].owned);
}

static bool eliminate(Product *product, int node, Error *error)
{
    const BayesNode *nodes = product->network->nodes;
    Factor sum = {.scope = neighbours(product, node)};
    if (cells_of(product->network, sum.scope) > FACTOR_MAX_CELLS)
        return error_set(error, "the network is too tangled to answer exactly: give more evidence, "
                                "or learn one on fewer columns");
    size_t cells = 1;
    for (NodeSet rest = sum.scope; rest; rest &= rest - 1) {
        sum.strides[__builtin_ctzll(rest)] = cells;
        cells *= (size_t)nodes[__builtin_ctzll(rest)].state_count;
    }
    sum.values = sum.owned = calloc(cells, sizeof(double));
    if (!sum.owned)
        return error_no_memory(error);

    int first = gather(product, node);
    uint8_t states[BAYES_NODE_MAX] = {0};
    for (size_t cell = 0; cell < cells; cell++) {
        double products[BAYES_STATE_MAX];
        multiply(product->factors + first, product->count - first, states, node,
                 nodes[node].state_count, products);
        for (int state = 0; state < nodes[node].state_count; state++)
            sum.owned[cell] += products[state];
        for (NodeSet rest = sum.scope; rest; rest &= rest - 1) {
            int digit = __builtin_ctzll(rest);
            if (++states[digit] < nodes[digit].state_count)
                break;
            states[digit] = 0;
        }
    }
    drop_factors(product, first);
    product->factors[product->count++] = sum;
    return true;
}

static int cheapest(const Product *product, NodeSet hidden)
{
    int best = 0;
    double least = INFINITY;
    for (; hidden; hidden &= hidden - 1) {
        double cells = cells_of(product->network, neighbours(product, __builtin_ctzll(hidden)));
        if (cells < least) {
            least = cells;
            best = __builtin_ctzll(hidden);
        }
    }
    return best;
}

/* Once the target is the only unknown left. */
static bool normalise(const Product *product, const uint8_t *evidence, int target,
                      double distribution[BAYES_STATE_MAX], Error *error)
{
    int state_count = product->network->nodes[target].state_count;
    multiply(product->factors, product->count, evidence, target, state_count, distribution);
    double total = 0;
    for (int state = 0; state < state_count; state++) {
        if (evidence[target] != BAYES_UNKNOWN && evidence[target] != state)
            distribution[state] = 0;
        total += distribution[state];
    }
    if (!(total > 0))
        return error_set(error, "the network holds that evidence to be impossible");
    for (int state = 0; state < state_count; state++)
        distribution[state] /= total;
    return true;
}

bool bayes_infer(const BayesNetwork *network, const uint8_t *evidence, int target,
                 double distribution[BAYES_STATE_MAX], Error *error)
{
    NodeSet given = NODE_BIT(target);
    for (int node = 0; node < network->node_count; node++)
        given |= evidence[node] == BAYES_UNKNOWN ? 0 : NODE_BIT(node);
    /* The other nodes' tables would only sum to one. */
    NodeSet relevant = bayes_ancestry(network, given);
    Product product = {.network = network};
    for (NodeSet rest = relevant; rest; rest &= rest - 1)
        product.factors[product.count++] = factor_of_node(network, __builtin_ctzll(rest), evidence);

    bool ok = true;
    for (NodeSet hidden = relevant & ~given; ok && hidden;) {
        int node = cheapest(&product, hidden);
        hidden &= ~NODE_BIT(node);
        ok = eliminate(&product, node, error);
    }
    ok = ok && normalise(&product, evidence, target, distribution, error);
    drop_factors(&product, 0);
    return ok;
}
