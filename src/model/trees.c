/* Scoring trees. With inputs missing, the reference rows go down each tree together as a set of
 * bits, and part only at forks on those inputs. */
#include "model/forest.h"

#include <math.h>
#include <string.h>

enum { TREES_ABREAST = 16, NODE_MAX = 1 << 21 };
_Static_assert(MODEL_INPUT_MAX <= UINT16_MAX, "an input's number must fit in a fork");

static const Fork LEAF_FORK = {UINT32_MAX, 0, 0};

static Rank rank_of(float number)
{
    static const uint32_t sign = 0x80000000;
    uint32_t bits;
    number += 0.0F; /* makes -0 equal to 0 */
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? RANK_MISSING : bits ^ (bits & sign ? UINT32_MAX : sign);
}

typedef struct {
    const Model *model;
    Forest *forest;
    size_t read;     /* of the model's nodes */
    uint32_t placed; /* of the forest's */
    Error *error;
} Builder;

static RowSet rows_going_left(const Model *model, const TreeNode *node)
{
    const double *column = engine_column(model, (size_t)node->input);
    uint64_t halves[2] = {0};
    for (size_t half = 0; half * 64 < model->reference_count; half++) {
        uint64_t bits = 0;
        size_t count = model->reference_count - half * 64;
        for (size_t row = count < 64 ? count : 64; row--;)
            bits = bits << 1 | ((float)column[half * 64 + row] < node->value);
        halves[half] = bits;
    }
    return (RowSet)halves[1] << 64 | halves[0];
}

static bool place_subtree(Builder *builder, uint32_t at, int depth)
{
    const Model *model = builder->model;
    Forest *forest = builder->forest;
    size_t tree = forest->tree_count + 1;
    if (builder->read == model->trees.node_count)
        return error_set(builder->error, "tree %zu is cut short", tree);
    const TreeNode *node = &model->trees.nodes[builder->read++];
    if (!isfinite(node->value) || node->input < LEAF || node->input >= (int)model->input_count)
        return error_set(builder->error, "tree %zu has an unknown input or too large a value",
                         tree);
    if (node->input == LEAF) {
        forest->forks[at] = LEAF_FORK;
        forest->values[at] = node->value;
        forest->depth = depth > forest->depth ? depth : forest->depth;
        return true;
    }
    if (depth == TREE_DEPTH_MAX)
        return error_set(builder->error, "tree %zu is more than %d deep", tree, TREE_DEPTH_MAX);
    uint32_t left = builder->placed;
    builder->placed += 2;
    forest->forks[at] = (Fork){rank_of(node->value), (uint16_t)node->input, (uint16_t)(left - at)};
    forest->goes_left[at] = rows_going_left(model, node);
    return place_subtree(builder, left, depth + 1) && place_subtree(builder, left + 1, depth + 1);
}

static bool prepare(const Model *model, Error *error)
{
    Arena *arena = &model->engine->arena;
    if (model->trees.node_count < 1 || model->trees.node_count > NODE_MAX)
        return error_set(error, "the trees must have 1 to %d nodes in all", NODE_MAX);
    /* A tree that is cut short places children that it never reads. */
    size_t room = model->trees.node_count + TREE_NODE_MAX;
    Forest *forest = model->engine->forest = arena_array(arena, 1, sizeof *forest);
    if (!forest || !(forest->forks = arena_array(arena, room, sizeof(Fork))) ||
        !(forest->values = arena_array(arena, room, sizeof(float))) ||
        !(forest->goes_left = arena_array(arena, room, sizeof(RowSet))) ||
        !(forest->roots = arena_array(arena, room, sizeof(uint32_t))))
        return error_no_memory(error);
    Builder builder = {model, forest, .error = error};
    while (builder.read < model->trees.node_count) {
        if (!place_subtree(&builder, builder.placed++, 0))
            return false;
        forest->roots[++forest->tree_count] = builder.placed;
    }
    forest->forks[builder.placed] = LEAF_FORK;
    return true;
}

bool forest_inputs(const Model *model, const double *x, Rank *ranks)
{
    bool complete = true;
    for (size_t i = 0; i < model->input_count; i++) {
        ranks[i] = rank_of((float)x[i]);
        complete &= !isnan(x[i]);
    }
    return complete;
}

/* The leaves' values summed over `rows`. If `raws` is not NULL, each row's is also added to it. */
FOR_EACH_CPU static double sum_rows(const Forest *forest, const Rank *x, uint32_t at, RowSet rows,
                                    double *raws)
{
    double sum = 0;
    for (Fork fork; !fork_is_leaf(fork = forest->forks[at]);) {
        if (x[fork.input] != RANK_MISSING) {
            at += fork.to_left + (uint32_t)(x[fork.input] >= fork.threshold);
            continue;
        }
        RowSet left = rows & forest->goes_left[at];
        at += fork.to_left;
        if (left == rows)
            continue;
        if (left)
            sum += sum_rows(forest, x, at, left, raws);
        at++;
        rows ^= left;
    }
    for (int half = 0; raws && half < 2; half++)
        for (uint64_t bits = (uint64_t)(rows >> 64 * half); bits; bits &= bits - 1)
            raws[64 * half + __builtin_ctzll(bits)] += forest->values[at];
    return sum + row_count(rows) * (double)forest->values[at];
}

/* Several trees are walked in step and without a branch, so that each waits for memory while the
 * others do. Unless the inputs are `complete`, a walk halts at its first fork on a missing one. */
static inline __attribute__((always_inline)) double mean_leaves(const Model *model, const Rank *x,
                                                                bool complete)
{
    const Forest *forest = model->engine->forest;
    double sums[2] = {0}, over_rows = 0;
    for (size_t first = 0; first < forest->tree_count; first += TREES_ABREAST) {
        size_t count = forest->tree_count - first;
        size_t at[TREES_ABREAST];
#pragma GCC unroll 16
        for (size_t i = 0; i < TREES_ABREAST; i++)
            at[i] = forest->roots[i < count ? first + i : forest->tree_count];
        for (int depth = 0; depth < forest->depth; depth++) {
#pragma GCC unroll 16
            for (size_t i = 0; i < TREES_ABREAST; i++) {
                const Fork *fork = &forest->forks[at[i]];
                Rank value = x[fork->input];
                size_t moves = -(size_t)(complete || value != RANK_MISSING);
                at[i] += (fork->to_left & moves) + (value >= fork->threshold);
            }
        }
        unsigned halted = 0;
#pragma GCC unroll 16
        for (size_t i = 0; i < TREES_ABREAST; i++) {
            sums[i % 2] += forest->values[at[i]];
            halted |= (unsigned)(!complete && !fork_is_leaf(forest->forks[at[i]])) << i;
        }
        for (; halted; halted &= halted - 1)
            over_rows +=
                sum_rows(forest, x, (uint32_t)at[__builtin_ctz(halted)], all_rows(model), NULL);
    }
    return sums[0] + sums[1] + over_rows / (double)model->reference_count;
}

static double raw(const Model *model, const double *x)
{
    Rank ranks[MODEL_INPUT_MAX];
    bool complete = forest_inputs(model, x, ranks);
    return model->trees.base +
           (complete ? mean_leaves(model, ranks, true) : mean_leaves(model, ranks, false));
}

static void raw_by_row(const Model *model, const double *x, double *raws)
{
    const Forest *forest = model->engine->forest;
    RowSet rows = all_rows(model);
    Rank ranks[MODEL_INPUT_MAX];
    forest_inputs(model, x, ranks);
    for (size_t row = 0; row < model->reference_count; row++)
        raws[row] = model->trees.base;
    for (size_t tree = 0; tree < forest->tree_count; tree++)
        sum_rows(forest, ranks, forest->roots[tree], rows, raws);
}

const Kind trees_kind = {"trees", prepare, raw, raw_by_row, tree_shap_add};
