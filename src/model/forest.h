/* A model's trees, laid out for speed. For trees.c and tree_shap.c only. */
#ifndef BEDSIDE_MODEL_FOREST_H
#define BEDSIDE_MODEL_FOREST_H

#include "model/engine.h"

enum { TREE_NODE_MAX = (2 << TREE_DEPTH_MAX) - 1 };

/* Trees compare in floats, as the library that grew them does. A Rank is a float as an integer in
 * the same order, which takes half as long to compare and to act on. */
typedef uint32_t Rank;
#define RANK_MISSING ((Rank)0)

/* The right child follows the left, and both come after their parent. A leaf is its own left child
 * and no input reaches its threshold, so a walk that arrives early stays there without a branch. */
typedef struct {
    Rank threshold;
    uint16_t input;
    uint16_t to_left; /* how far on the left child is */
} Fork;

/* Reference rows, as bits. */
__extension__ typedef unsigned __int128 RowSet;

typedef struct Forest {
    Fork *forks;
    float *values;     /* of each leaf; 0 at a fork */
    RowSet *goes_left; /* at each fork */
    uint32_t *roots;   /* of each tree, and then a lone leaf of 0 that follows the last */
    size_t tree_count;
    int depth;
} Forest;

static inline bool fork_is_leaf(Fork fork)
{
    return fork.to_left == 0;
}

static inline RowSet all_rows(const Model *model)
{
    return ~(RowSet)0 >> (REFERENCE_MAX - model->reference_count);
}

static inline int row_count(RowSet rows)
{
    return __builtin_popcountll((uint64_t)rows) + __builtin_popcountll((uint64_t)(rows >> 64));
}

/* True if none is missing. */
bool forest_inputs(const Model *model, const double *x, Rank *ranks);

bool tree_shap_add(const Model *model, const double *x, double *shap, const Interrupt *interrupt);

#endif
