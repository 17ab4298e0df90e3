/* What model_prepare builds, and what each kind of fitted model provides. For src/model only.
 * Here `x` is the prepared inputs (see model_input_prepare), NAN where missing. */
#ifndef BEDSIDE_MODEL_ENGINE_H
#define BEDSIDE_MODEL_ENGINE_H

#include "model/fitted.h"

/* Compiles a function once for each of these, and picks one when the program starts. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define FOR_EACH_CPU __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_CPU
#endif

typedef struct {
    const char *key; /* of its parameters in a model file */
    bool (*prepare)(const Model *model, Error *error);
    double (*raw)(const Model *model, const double *x);
    void (*raw_by_row)(const Model *model, const double *x, double *raws);
    /* `shap` starts at zero. */
    bool (*shap)(const Model *model, const double *x, double *shap, const Interrupt *interrupt);
} Kind;

extern const Kind linear_kind, network_kind, trees_kind;

typedef struct Engine {
    Arena arena;
    const Kind *kind; /* NULL for a published score */
    double *columns;  /* the prepared reference set: [input * REFERENCE_MAX + row] */
    double *means;    /* of each column */
    double baseline;
    struct Forest *forest;
    struct LeafMasks *leaf_masks; /* built when first needed */
    int total_field, highest_item_field;
} Engine;

static inline const double *engine_column(const Model *model, size_t input)
{
    return model->engine->columns + input * REFERENCE_MAX;
}

/* As model_prepare; on failure `*key` names the part of a model file that is at fault. */
bool engine_build(Model *model, const char **key, Error *error);

/* The Shapley weight of a coalition of `size` among `players`: size! (players - size - 1)! /
 * players!, or 0 if there is no such coalition without the player. */
double shapley_weight(int size, int players);

#endif
