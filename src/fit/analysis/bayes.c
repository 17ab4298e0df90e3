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

bool bayes_has_parent(const BayesNode *node, int parent)
{
    for (int i = 0; i < node->parent_count; i++)
        if (node->parents[i] == parent)
            return true;
    return false;
}

bool bayes_may_add_parent(const BayesNetwork *network, int child, int parent)
{
    return network->nodes[child].parent_count < BAYES_PARENT_MAX &&
           !bayes_has_parent(&network->nodes[child], parent) &&
           !(bayes_ancestry(network, NODE_BIT(parent)) & NODE_BIT(child));
}
