/* Hill climbing, with bootstrap votes. Nothing is imputed: an edge is judged, with it and
 * without it, on the patients who have every value that the larger family needs. */
#include "fit/analysis/bayes.h"

#include "base/rng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TABLE_MAX = 32768, /* BAYES_STATE_MAX to the power of BAYES_PARENT_MAX + 1 */
    /* With gaps in the data no single score is climbed, so a climb could go round in circles. */
    MOVES_A_NODE = 20,
};

/* Two directions of an edge often score the same. Rounding must not choose between them. */
static const double TIE = 1e-6;

typedef struct {
    BayesNetwork *network;
    const BayesData *data;
    unsigned *draws; /* how often each patient is in the sample */
    double penalty;  /* in log-likelihood, for each free parameter */
    double counts[TABLE_MAX];
    double worth[BAYES_NODE_MAX][BAYES_NODE_MAX]; /* [child][parent]: what the edge adds */
    int votes[BAYES_NODE_MAX][BAYES_NODE_MAX];
} Search;

typedef struct {
    int parent, child;
    bool removes, reverses;
    double gain;
} Move;

static void remove_parent(BayesNode *node, int parent)
{
    int kept = 0;
    for (int i = 0; i < node->parent_count; i++)
        if (node->parents[i] != parent)
            node->parents[kept++] = node->parents[i];
    node->parent_count = kept;
}

/* Fills the counts in the layout of the family's table, and returns their number. */
static size_t count_family(Search *search, int child, const BayesNode *family)
{
    size_t size = bayes_table_size(search->network, family);
    memset(search->counts, 0, size * sizeof(double));
    for (size_t patient = 0; patient < search->data->patients; patient++) {
        size_t cell = 0;
        bool known = search->draws[patient] > 0;
        for (int i = 0; known && i <= family->parent_count; i++) {
            int node = i < family->parent_count ? family->parents[i] : child;
            uint8_t state = search->data->states[node][patient];
            known = state != BAYES_UNKNOWN;
            cell = cell * (size_t)search->network->nodes[node].state_count + state;
        }
        if (known)
            search->counts[cell] += search->draws[patient];
    }
    return size;
}

/* One row's log-likelihood less the penalty. */
static double row_score(const Search *search, const double *counts, size_t states)
{
    double total = 0, sum = 0;
    for (size_t i = 0; i < states; i++)
        total += counts[i];
    for (size_t i = 0; i < states; i++)
        sum += counts[i] > 0 ? counts[i] * log(counts[i] / total) : 0;
    return sum - search->penalty * (double)(states - 1);
}

static double edge_worth(Search *search, int child, int parent)
{
    BayesNode family = search->network->nodes[child];
    remove_parent(&family, parent);
    if (parent == child || family.parent_count == BAYES_PARENT_MAX)
        return -INFINITY;
    family.parents[family.parent_count++] = parent;
    size_t size = count_family(search, child, &family), states = (size_t)family.state_count;
    size_t block = states * (size_t)search->network->nodes[parent].state_count;
    double worth = 0;
    for (size_t start = 0; start < size; start += block) {
        double pooled[BAYES_STATE_MAX] = {0};
        for (size_t i = 0; i < block; i++)
            pooled[i % states] += search->counts[start + i];
        for (size_t row = start; row < start + block; row += states)
            worth += row_score(search, search->counts + row, states);
        worth -= row_score(search, pooled, states);
    }
    return worth;
}

static void weigh_edges_into(Search *search, int child)
{
    for (int parent = 0; parent < search->network->node_count; parent++)
        search->worth[child][parent] = edge_worth(search, child, parent);
}

static bool may_reverse(BayesNetwork *network, int parent, int child)
{
    BayesNode before = network->nodes[child];
    remove_parent(&network->nodes[child], parent);
    bool allowed = bayes_may_add_parent(network, parent, child);
    network->nodes[child] = before;
    return allowed;
}

/* Its gain is 0 at the top of the hill. */
static Move best_move(Search *search)
{
    BayesNetwork *network = search->network;
    Move best = {0};
    for (int parent = 0; parent < network->node_count; parent++)
        for (int child = 0; child < network->node_count; child++) {
            double worth = search->worth[child][parent];
            double turned = search->worth[parent][child] - worth;
            if (!bayes_has_parent(&network->nodes[child], parent)) {
                if (worth > best.gain + TIE && bayes_may_add_parent(network, child, parent))
                    best = (Move){parent, child, .gain = worth};
                continue;
            }
            if (-worth > best.gain + TIE)
                best = (Move){parent, child, .removes = true, .gain = -worth};
            if (turned > best.gain + TIE && may_reverse(network, parent, child))
                best = (Move){parent, child, .removes = true, .reverses = true, .gain = turned};
        }
    return best;
}

static void change_edge(Search *search, int parent, int child, bool removes)
{
    BayesNode *node = &search->network->nodes[child];
    if (removes)
        remove_parent(node, parent);
    else
        node->parents[node->parent_count++] = parent;
    weigh_edges_into(search, child);
}

/* Climbs from no edges, adds the summit's edges to the votes, and leaves no edges again. */
static void climb_and_vote(Search *search)
{
    BayesNetwork *network = search->network;
    for (int child = 0; child < network->node_count; child++)
        weigh_edges_into(search, child);
    for (int moves = 0; moves < MOVES_A_NODE * network->node_count; moves++) {
        Move move = best_move(search);
        if (move.gain == 0)
            break;
        change_edge(search, move.parent, move.child, move.removes);
        if (move.reverses)
            change_edge(search, move.child, move.parent, false);
    }
    for (int child = 0; child < network->node_count; child++)
        for (BayesNode *node = &network->nodes[child]; node->parent_count > 0;)
            search->votes[child][node->parents[--node->parent_count]]++;
}

/* Majorities can form a cycle, so the best-supported edges go in first. */
static void keep_consensus(const Search *search)
{
    BayesNetwork *network = search->network;
    for (int votes = BAYES_BOOTSTRAPS; votes >= BAYES_VOTES_NEEDED; votes--)
        for (int child = 0; child < network->node_count; child++)
            for (int parent = 0; parent < network->node_count; parent++)
                if (search->votes[child][parent] == votes &&
                    bayes_may_add_parent(network, child, parent)) {
                    BayesNode *node = &network->nodes[child];
                    node->votes[node->parent_count] = votes;
                    node->parents[node->parent_count++] = parent;
                }
}

/* Each row gains one imaginary patient, spread like the node's own states, so that a combination
 * that was never seen falls back on those and nothing is impossible. */
static bool fit_table(Search *search, int child)
{
    BayesNode *node = &search->network->nodes[child];
    size_t states = count_family(search, child, &(BayesNode){.state_count = node->state_count});
    double prior[BAYES_STATE_MAX], known = 0;
    for (size_t i = 0; i < states; i++)
        known += prior[i] = search->counts[i] + 1;

    size_t size = count_family(search, child, node);
    node->table = arena_array(&search->network->arena, size, sizeof(double));
    for (size_t row = 0; node->table && row < size; row += states) {
        double total = 1;
        for (size_t i = 0; i < states; i++)
            total += search->counts[row + i];
        for (size_t i = 0; i < states; i++)
            node->table[row + i] = (search->counts[row + i] + prior[i] / known) / total;
    }
    return node->table != NULL;
}

static bool learn(Search *search, Rng *rng)
{
    size_t patients = search->data->patients;
    for (int bootstrap = 0; bootstrap < BAYES_BOOTSTRAPS; bootstrap++) {
        memset(search->draws, 0, patients * sizeof *search->draws);
        for (size_t i = 0; i < patients; i++)
            search->draws[rng_below(rng, patients)]++;
        climb_and_vote(search);
    }
    keep_consensus(search);
    for (size_t i = 0; i < patients; i++)
        search->draws[i] = 1;
    for (int child = 0; child < search->network->node_count; child++)
        if (!fit_table(search, child))
            return false;
    return true;
}

bool bayes_learn(BayesNetwork *network, const BayesData *data, BayesMethod method, Error *error)
{
    Search *search = calloc(1, sizeof *search);
    unsigned *draws = calloc(data->patients + 1, sizeof *draws);
    bool ok = search && draws;
    if (ok) {
        search->network = network;
        search->data = data;
        search->draws = draws;
        search->penalty = method.bic ? log((double)data->patients) / 2 : 1;
        network->patients = (int)data->patients;
        ok = learn(search, &(Rng){method.seed});
    }
    free(search);
    free(draws);
    return ok || error_no_memory(error);
}
