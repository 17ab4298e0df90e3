/* A discrete Bayesian network: learnt as in Alle et al. (2022), and queried exactly. Its edges are
 * associations in one cohort. They are not causes, nor effects of treatment. */
#ifndef BEDSIDE_FIT_ANALYSIS_BAYES_H
#define BEDSIDE_FIT_ANALYSIS_BAYES_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

enum {
    BAYES_NODE_MAX = 64,
    BAYES_STATE_MAX = 8,
    BAYES_PARENT_MAX = 4,
    BAYES_UNKNOWN = 255, /* in place of a state */
    BAYES_BOOTSTRAPS = 11,
    BAYES_VOTES_NEEDED = 6,
};

/* One bit for each node. */
typedef uint64_t NodeSet;
#define NODE_BIT(node) ((NodeSet)1 << (node))

typedef struct {
    const char *name, *unit; /* the unit may be "" */
    const char *states[BAYES_STATE_MAX];
    const double *cuts; /* where each state after the first begins; NULL for categories */
    int parents[BAYES_PARENT_MAX];
    int votes[BAYES_PARENT_MAX]; /* the bootstraps that found each parent */
    int state_count, parent_count;
    /* A row of state_count probabilities for each combination of the parents' states, the last
     * parent changing fastest. */
    double *table;
} BayesNode;

/* All zeros is an empty network. Free its arena when done. */
typedef struct {
    Arena arena;
    const char *cohort; /* who the patients were, with any credit that is due */
    int patients;
    BayesNode nodes[BAYES_NODE_MAX];
    int node_count;
} BayesNetwork;

/* Each patient's state of each node, or BAYES_UNKNOWN. */
typedef struct {
    uint8_t *states[BAYES_NODE_MAX];
    size_t patients;
} BayesData;

typedef struct {
    uint64_t seed;
    bool bic; /* in place of the paper's AIC, which lets in more edges by chance */
} BayesMethod;

/* Gives edges and tables to a network that has its nodes and states. It hill-climbs in each
 * bootstrap sample and keeps the edges that enough of them found in the same direction. */
bool bayes_learn(BayesNetwork *network, const BayesData *data, BayesMethod method, Error *error);

/* The target's distribution, given a state or BAYES_UNKNOWN for each node. False if the evidence is
 * impossible or the network too tangled to solve in memory. */
bool bayes_infer(const BayesNetwork *network, const uint8_t *evidence, int target,
                 double distribution[BAYES_STATE_MAX], Error *error);

/* The node of that name, in any letter case and spacing, or -1. */
int bayes_find(const BayesNetwork *network, const char *name);
size_t bayes_table_size(const BayesNetwork *network, const BayesNode *node);
bool bayes_has_parent(const BayesNode *node, int parent);
/* Whether the edge is new, makes no cycle and leaves the child within BAYES_PARENT_MAX. */
bool bayes_may_add_parent(const BayesNetwork *network, int child, int parent);
/* The nodes in `set` and all their ancestors. */
NodeSet bayes_ancestry(const BayesNetwork *network, NodeSet set);

#endif
