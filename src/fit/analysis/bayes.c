#include "fit/analysis/bayes.h"

#include "base/text.h"

int bayes_find(const BayesNetwork *network, const char *name)
{
    for (int i = 0; i < network->node_count; i++)
        if (text_same_name(network->nodes[i].name, name))
            return i;
    return -1;
}

size_t bayes_table_size(const BayesNetwork *network, const BayesNode *node)
{
    size_t size = (size_t)node->state_count;
    for (int i = 0; i < node->parent_count; i++)
        size *= (size_t)network->nodes[node->parents[i]].state_count;
    return size;
}

NodeSet bayes_ancestry(const BayesNetwork *network, NodeSet set)
{
    for (NodeSet waiting = set; waiting;) {
        const BayesNode *node = &network->nodes[__builtin_ctzll(waiting)];
        waiting &= waiting - 1;
        for (int i = 0; i < node->parent_count; i++) {
            waiting |= NODE_BIT(node->parents[i]) & ~set;
            set |= NODE_BIT(node->parents[i]);
        }
    }
    return set;
}
