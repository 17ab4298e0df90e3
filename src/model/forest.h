/* A model's trees, laid out for speed. For trees.c and tree_shap.c only. */
#ifndef BEDSIDE_MODEL_FOREST_H
#define BEDSIDE_MODEL_FOREST_H

#include "model/engine.h"

#include <math.h>

enum { INPUT_BITS = 10, TREE_NODE_MAX = (2 << TREE_DEPTH_MAX) - 1 };

/* The right child follows the left, and both come after their parent. A leaf is its own left child
 * and its threshold is NAN, so a walk that arrives early stays there without a branch. */
typedef struct {
    float threshold;
    uint32_t left_and_input;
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

static inline uint32_t fork_left(Fork fork)
{
    return fork.left_and_input >> INPUT_BITS;
}

static inline uint32_t fork_input(Fork fork)
{
    return fork.left_and_input & ((1U << INPUT_BITS) - 1);
}

static inline bool fork_is_leaf(Fork fork)
{
    return isnan(fork.threshold);
}

static inline RowSet all_rows(const Model *model)
{
    return ~(RowSet)0 >> (REFERENCE_MAX - model->reference_count);
}

static inline int row_count(RowSet rows)
{
    return __builtin_popcountll((uint64_t)rows) + __builtin_popcountll((uint64_t)(rows >> 64));
}

/* Trees compare in floats, as the library that grew them does. True if none is missing. */
bool forest_inputs(const Model *model, const double *x, float *rounded);

bool tree_shap_add(const Model *model, const double *x, double *shap, const Interrupt *interrupt);

#endif
