/* Random forests and boosted trees, both grown by libxgboost under monotone constraints. */
#include "fit/learner.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xgboost/c_api.h>

/* libxgboost passes over a misspelt name in silence, so the tests check what each one does. */
typedef struct {
    const char *name, *value;
} Parameter;

/* One round of parallel regression trees on 0/1 labels: each leaf holds its weighted share of
 * outcomes, and 0.632 is the share of rows that a bootstrap sample contains. */
static const Parameter forest_parameters[] = {
    {"objective", "reg:squarederror"},
    {"tree_method", "exact"},
    {"eta", "1"},
    {"lambda", "0"},
    {"subsample", "0.632"},
    {0},
};

static const Parameter boosted_parameters[] = {
    {"objective", "binary:logistic"},
    {"tree_method", "hist"},
    {"max_bin", "64"},
    {"subsample", "0.6"},
    {0},
};

typedef struct {
    const Design *design;
    DMatrixHandle matrix;
    BoosterHandle booster;
    Error *error;
} Grower;

static bool succeeded(const Grower *grower, int status)
{
    return status == 0 || error_set(grower->error, "libxgboost: %s", XGBGetLastError());
}

static bool set_text(const Grower *grower, const char *name, const char *value)
{
    return succeeded(grower, XGBoosterSetParam(grower->booster, name, value));
}

static bool set_number(const Grower *grower, const char *name, double value)
{
    char text[NUMBER_TEXT_SIZE];
    return set_text(grower, name, text_number(text, value, 8));
}

static bool load_matrix(Grower *grower)
{
    const Design *design = grower->design;
    size_t rows = design->rows, cells = rows * design->columns;
    float *x = calloc(cells + 2 * rows, sizeof *x);
    if (!x)
        return error_no_memory(grower->error);
    float *labels = x + cells, *weights = labels + rows;
    for (size_t i = 0; i < cells; i++)
        x[i] = (float)design->x[i];
    for (size_t row = 0; row < rows; row++) {
        labels[row] = design->y[row];
        weights[row] = (float)design->class_weight[design->y[row]];
    }
    bool ok = succeeded(grower, XGDMatrixCreateFromMat_omp(x, rows, design->columns, NAN,
                                                           &grower->matrix, 1)) &&
              succeeded(grower, XGDMatrixSetFloatInfo(grower->matrix, "label", labels, rows)) &&
              succeeded(grower, XGDMatrixSetFloatInfo(grower->matrix, "weight", weights, rows));
    free(x);
    return ok;
}

static bool emphasise_required(const Grower *grower, double emphasis)
{
    float chances[MODEL_INPUT_MAX];
    for (size_t i = 0; i < grower->design->columns; i++)
        chances[i] = grower->design->inputs[i].required ? (float)emphasis : 1;
    return succeeded(grower, XGDMatrixSetFloatInfo(grower->matrix, "feature_weights", chances,
                                                   grower->design->columns));
}

static bool start(Grower *grower, const Parameter *parameters, const Settings *settings)
{
    if (!succeeded(grower, XGBSetGlobalConfig("{\"verbosity\": 0}")) || !load_matrix(grower) ||
        !emphasise_required(grower, settings->value[SETTING_EMPHASIS]) ||
        !succeeded(grower, XGBoosterCreate(&grower->matrix, 1, &grower->booster)))
        return false;
    for (; parameters->name; parameters++)
        if (!set_text(grower, parameters->name, parameters->value))
            return false;

    const Design *design = grower->design;
    char directions[3 * MODEL_INPUT_MAX + 2] = "";
    for (size_t i = 0; i < design->columns; i++)
        text_append(directions, sizeof directions, "%c%d", i ? ',' : '(',
                    design->inputs[i].direction);
    text_append(directions, sizeof directions, ")");
    /* It rounds the number of features down. */
    double share = fmin(1, (settings->value[SETTING_FEATURES] + 0.5) / (double)design->columns);
    return set_text(grower, "nthread", "1") && set_text(grower, "base_score", "0.5") &&
           set_text(grower, "monotone_constraints", directions) &&
           set_number(grower, "seed", (double)(settings->seed % INT32_MAX)) &&
           set_number(grower, "colsample_bynode", share) &&
           set_number(grower, "max_depth", round(settings->value[SETTING_DEPTH])) &&
           set_number(grower, "min_child_weight", settings->value[SETTING_LEAF]);
}

/* A dump has a line for each node, in preorder: "3:[f2<1.5] yes=..." or "4:leaf=0.25". */
static bool copy_trees(const Grower *grower, Model *model)
{
    bst_ulong tree_count = 0;
    const char **dumps = NULL;
    if (!succeeded(grower, XGBoosterDumpModel(grower->booster, "", 0, &tree_count, &dumps)))
        return false;
    size_t count = 0;
    for (size_t tree = 0; tree < tree_count; tree++)
        for (const char *at = dumps[tree]; (at = strchr(at, ':')); at++)
            count++;
    TreeNode *node = arena_array(&model->arena, count, sizeof *node);
    if (!node)
        return error_no_memory(grower->error);
    model->trees.nodes = node;
    model->trees.node_count = count;
    for (size_t tree = 0; tree < tree_count; tree++) {
        for (const char *at = dumps[tree]; (at = strchr(at, ':')); at++, node++) {
            node->input = at[1] == '[' ? (int)strtol(at + strlen(":[f"), NULL, 10) : LEAF;
            node->value = strtof(strpbrk(at, "<=") + 1, NULL);
        }
    }
    return true;
}

static bool copy_outputs(const Grower *grower, double *outputs)
{
    enum { RAW_OUTPUT = 1 };
    bst_ulong count = 0;
    const float *own = NULL;
    if (!succeeded(grower, XGBoosterPredict(grower->booster, grower->matrix, RAW_OUTPUT, 0, 0,
                                            &count, &own)))
        return false;
    for (size_t row = 0; row < count; row++)
        outputs[row] = own[row];
    return true;
}

static bool copy_gains(const Grower *grower, double *gains)
{
    bst_ulong count = 0, dimensions = 0;
    const bst_ulong *shape = NULL;
    const char **names = NULL; /* "f2" */
    const float *scores = NULL;
    if (!succeeded(grower,
                   XGBoosterFeatureScore(grower->booster, "{\"importance_type\": \"total_gain\"}",
                                         &count, &names, &dimensions, &shape, &scores)))
        return false;
    memset(gains, 0, grower->design->columns * sizeof *gains);
    for (size_t i = 0; i < count; i++)
        gains[strtol(names[i] + 1, NULL, 10)] = scores[i];
    return true;
}

static bool grow(const Grower *grower, double rounds, Model *model, Growth growth)
{
    for (int round = 0; round < rounds; round++)
        if (!succeeded(grower, XGBoosterUpdateOneIter(grower->booster, round, grower->matrix)))
            return false;
    return copy_trees(grower, model) && (!growth.outputs || copy_outputs(grower, growth.outputs)) &&
           (!growth.gains || copy_gains(grower, growth.gains));
}

static void finish(const Grower *grower)
{
    if (grower->booster)
        XGBoosterFree(grower->booster);
    if (grower->matrix)
        XGDMatrixFree(grower->matrix);
}

static bool train_forest(const Design *design, const Settings *settings, Model *model,
                         Growth growth, Error *error)
{
    Grower grower = {.design = design, .error = error};
    model->trees.base = 0.5;
    bool ok = start(&grower, forest_parameters, settings) &&
              set_number(&grower, "num_parallel_tree", round(settings->value[SETTING_TREES])) &&
              grow(&grower, 1, model, growth);
    finish(&grower);
    return ok;
}

static bool train_boosted(const Design *design, const Settings *settings, Model *model,
                          Growth growth, Error *error)
{
    Grower grower = {.design = design, .error = error};
    model->trees.base = 0; /* the log-odds of the base score */
    bool ok = start(&grower, boosted_parameters, settings) &&
              set_number(&grower, "eta", settings->value[SETTING_RATE]) &&
              set_number(&grower, "lambda", settings->value[SETTING_PENALTY]) &&
              grow(&grower, settings->value[SETTING_TREES], model, growth);
    finish(&grower);
    return ok;
}

const Learner forest_learner = {
    "forest",
    MODEL_TREES,
    train_forest,
    {[SETTING_TREES] = {1, {100}},
     [SETTING_DEPTH] = {2, {5, 7}},
     [SETTING_FEATURES] = {1, {4}},
     [SETTING_EMPHASIS] = {1, {1}},
     [SETTING_LEAF] = {1, {20}}},
};

const Learner boosted_learner = {
    "boosted",
    MODEL_TREES,
    train_boosted,
    {[SETTING_TREES] = {1, {80}},
     [SETTING_DEPTH] = {2, {2, 3}},
     [SETTING_FEATURES] = {1, {6}},
     [SETTING_EMPHASIS] = {1, {1}},
     [SETTING_LEAF] = {1, {3}},
     [SETTING_RATE] = {1, {0.1}},
     [SETTING_PENALTY] = {1, {10}}},
};
