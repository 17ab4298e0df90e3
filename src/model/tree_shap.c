/* Exact interventional Shapley values of trees, after Zern et al. (AAAI 2023) and Woodelf (AAAI
 * 2026).
 *
 * Each distinct input on the path to a leaf has a slot, and a row has a mask of the slots whose
 * conditions it fails. A mix of the patient and a reference row reaches the leaf only by taking
 * from the patient every slot that the reference fails, and none that the patient fails. So the
 * leaf's Shapley weights depend on the two masks alone, and one table holds them all. Each leaf
 * lists the reference set's distinct masks. */
#include "model/forest.h"

enum { MASKS = 1 << TREE_DEPTH_MAX, SLOTS = 8 };

typedef float Slots __attribute__((vector_size(SLOTS * sizeof(float))));

/* Nodes are counted from their tree's root. */
typedef struct {
    Rank threshold;
    uint16_t input;
    uint8_t node, left, slot;
    bool opens_slot; /* no fork above it has this input */
} Split;

typedef struct {
    uint8_t node, mask_count;
} Leaf;

typedef struct {
    uint8_t mask, rows;
} MaskCount;

/* Splits, leaves and counts are each in the order that they are read. */
typedef struct LeafMasks {
    Slots (*weights)[MASKS]; /* [patient's mask][reference's mask] */
    Split *splits;
    Leaf *leaves;
    MaskCount *counts;
} LeafMasks;

typedef struct {
    const Model *model;
    uint32_t root;
    uint32_t slot_inputs[SLOTS];
    Split *split;
    Leaf *leaf;
    MaskCount *count;
} Builder;

static void fill_weights(Slots (*weights)[MASKS])
{
    for (unsigned patient = 0; patient < MASKS; patient++)
        for (unsigned reference = 0; reference < MASKS; reference++) {
            if (patient & reference)
                continue;
            int needed = __builtin_popcount(reference);
            int players = needed + __builtin_popcount(patient);
            float gain = (float)shapley_weight(needed - 1, players);
            float loss = (float)shapley_weight(needed, players);
            for (int slot = 0; slot < TREE_DEPTH_MAX; slot++)
                weights[patient][reference][slot] = reference >> slot & 1 ? gain
                                                    : patient >> slot & 1 ? -loss
                                                                          : 0;
        }
}

/* Parts the rows by whether they fail each slot in turn, and lists the parts that are not empty. */
static void list_masks(Builder *builder, const RowSet *fails, int slots, RowSet rows, unsigned mask)
{
    if (!rows)
        return;
    if (slots == 0) {
        *builder->count++ = (MaskCount){(uint8_t)mask, (uint8_t)row_count(rows)};
        return;
    }
    slots--;
    list_masks(builder, fails, slots, rows & ~fails[slots], mask);
    list_masks(builder, fails, slots, rows & fails[slots], mask | 1U << slots);
}

/* `fails` holds, for each slot in use, the rows that have failed it on the way to this node. */
static void list_subtree(Builder *builder, uint32_t at, RowSet *fails, int slots)
{
    const Forest *forest = builder->model->engine->forest;
    Fork fork = forest->forks[at];
    uint8_t node = (uint8_t)(at - builder->root);
    if (fork_is_leaf(fork)) {
        const MaskCount *first = builder->count;
        list_masks(builder, fails, slots, all_rows(builder->model), 0);
        *builder->leaf++ = (Leaf){node, (uint8_t)(builder->count - first)};
        return;
    }
    int slot = 0;
    builder->slot_inputs[slots] = fork.input;
    while (builder->slot_inputs[slot] != fork.input)
        slot++;
    bool opens = slot == slots;
    uint8_t left = (uint8_t)(node + fork.to_left);
    *builder->split++ = (Split){fork.threshold, fork.input, node, left, (uint8_t)slot, opens};
    RowSet before = opens ? 0 : fails[slot];
    fails[slot] = before | ~forest->goes_left[at];
    list_subtree(builder, at + fork.to_left, fails, slots + opens);
    fails[slot] = before | forest->goes_left[at];
    list_subtree(builder, at + fork.to_left + 1, fails, slots + opens);
    fails[slot] = before;
}

static LeafMasks *build_leaf_masks(const Model *model)
{
    const Forest *forest = model->engine->forest;
    Arena *arena = &model->engine->arena;
    size_t leaves = (model->trees.node_count + forest->tree_count) / 2;
    size_t most_masks = (size_t)1 << forest->depth;
    LeafMasks *masks = arena_array(arena, 1, sizeof *masks);
    char *table = arena_array(arena, MASKS * MASKS + 1, sizeof(Slots));
    if (!masks || !table || !(masks->splits = arena_array(arena, leaves, sizeof(Split))) ||
        !(masks->leaves = arena_array(arena, leaves, sizeof(Leaf))) ||
        !(masks->counts = arena_array(arena, leaves * most_masks, sizeof(MaskCount))))
        return NULL;
    masks->weights = (void *)(table + -(uintptr_t)table % sizeof(Slots));
    fill_weights(masks->weights);

    Builder builder = {model, .split = masks->splits, .leaf = masks->leaves,
                       .count = masks->counts};
    for (size_t tree = 0; tree < forest->tree_count; tree++) {
        RowSet fails[SLOTS] = {0};
        builder.root = forest->roots[tree];
        list_subtree(&builder, builder.root, fails, 0);
    }
    return masks;
}

FOR_EACH_CPU static void add_trees(const Forest *forest, LeafMasks next, const Rank *x,
                                   double *shap)
{
    uint8_t failed[TREE_NODE_MAX] = {0}, missing[TREE_NODE_MAX] = {0};
    Slots sums[TREE_NODE_MAX] = {0};
    for (size_t tree = 0; tree < forest->tree_count; tree++) {
        const float *values = forest->values + forest->roots[tree];
        size_t split_count = (forest->roots[tree + 1] - forest->roots[tree]) / 2;

        for (const Split *split = next.splits; split < next.splits + split_count; split++) {
            Rank value = x[split->input];
            int before = failed[split->node], is_missing = value == RANK_MISSING;
            failed[split->left] = (uint8_t)(before | (value >= split->threshold) << split->slot);
            failed[split->left + 1] =
                (uint8_t)(before | (!is_missing & (value < split->threshold)) << split->slot);
            missing[split->left] = missing[split->left + 1] =
                (uint8_t)(missing[split->node] | is_missing << split->slot);
        }

        for (const Leaf *end = next.leaves + split_count + 1; next.leaves < end; next.leaves++) {
            unsigned node = next.leaves->node, own = failed[node], shared = missing[node];
            Slots sum = {0};
            /* A missing input takes the reference's value, so it fails where the reference does. */
            for (unsigned left = next.leaves->mask_count; left--; next.counts++) {
                unsigned mask = next.counts->mask;
                sum += next.weights[own | (mask & shared)][mask] * (float)next.counts->rows;
            }
            sums[node] = sum * values[node];
        }

        /* All the leaves below a fork share its slot, so an input is credited once for them all. */
        for (size_t i = split_count; i--;) {
            const Split *split = &next.splits[i];
            sums[split->node] = sums[split->left] + sums[split->left + 1];
            shap[split->input] += (float)split->opens_slot * sums[split->node][split->slot];
        }
        next.splits += split_count;
    }
}

bool tree_shap_add(const Model *model, const double *x, double *shap, const Interrupt *interrupt)
{
    (void)interrupt; /* it takes well under a millisecond */
    Engine *engine = model->engine;
    if (!engine->leaf_masks && !(engine->leaf_masks = build_leaf_masks(model)))
        return false;
    Rank ranks[MODEL_INPUT_MAX];
    forest_inputs(model, x, ranks);
    add_trees(engine->forest, *engine->leaf_masks, ranks, shap);
    for (size_t i = 0; i < model->input_count; i++)
        shap[i] /= (double)model->reference_count;
    return true;
}
