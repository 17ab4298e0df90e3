/* The least-squares LASSO, by coordinate descent on sums of products (Friedman, Hastie and
 * Tibshirani, J Stat Softw 2010;33:1). It minimises
 *
 *     mean of (outcome - intercept - weights . x)^2 / 2  +  penalty * sum of |weights|
 *
 * with each weight kept to its direction. Required inputs carry no penalty, so they stay in. */
#include "fit/learner.h"

#include <math.h>

enum { SWEEP_MAX = 10000 };

/* The intercept is treated as a last column of ones. */
typedef struct {
    const Design *design;
    size_t size;
    double *products; /* [i * size + j]: the weighted sum of column i times column j */
    double *targets;  /* the weighted sum of each column times the outcome */
    double *weights;
} Lasso;

static double cell(const Design *design, size_t row, size_t column)
{
    return column < design->columns ? design->x[row * design->columns + column] : 1;
}

/* A `sign` of -1 takes the row out again. */
static void add_row(Lasso *lasso, size_t row, double sign)
{
    const Design *design = lasso->design;
    for (size_t i = 0; i < lasso->size; i++) {
        double weighted = sign * design->class_weight[design->y[row]] * cell(design, row, i);
        lasso->targets[i] += weighted * design->y[row];
        for (size_t j = 0; j < lasso->size; j++)
            lasso->products[i * lasso->size + j] += weighted * cell(design, row, j);
    }
}

static double best_weight(const Lasso *lasso, size_t i, double penalty)
{
    const Design *design = lasso->design;
    const double *products = lasso->products + i * lasso->size;
    double pull = lasso->targets[i];
    for (size_t j = 0; j < lasso->size; j++)
        if (j != i)
            pull -= products[j] * lasso->weights[j];
    if (i == design->columns)
        return pull / products[i];
    if (!isnan(design->fixed[i]))
        return design->fixed[i];
    double total_weight = lasso->products[lasso->size * lasso->size - 1];
    double excess = fabs(pull) - (design->inputs[i].required ? 0 : penalty * total_weight);
    if (excess <= 0 || products[i] <= 0 || pull * design->inputs[i].direction < 0)
        return 0;
    return copysign(excess, pull) / products[i];
}

static void descend(Lasso *lasso, double penalty)
{
    double change = 1;
    for (int sweep = 0; sweep < SWEEP_MAX && change > 1e-10; sweep++) {
        change = 0;
        for (size_t i = 0; i < lasso->size; i++) {
            double weight = best_weight(lasso, i, penalty);
            change = fmax(change, fabs(weight - lasso->weights[i]));
            lasso->weights[i] = weight;
        }
    }
}

static bool start(Lasso *lasso, const Design *design, Arena *arena, Error *error)
{
    size_t size = design->columns + 1;
    *lasso =
        (Lasso){design, size, arena_array(arena, size * size, sizeof(double)),
                arena_array(arena, size, sizeof(double)), arena_array(arena, size, sizeof(double))};
    if (!lasso->products || !lasso->targets || !lasso->weights)
        return error_no_memory(error);
    for (size_t row = 0; row < design->rows; row++)
        add_row(lasso, row, 1);
    return true;
}

static bool train_lasso(const Design *design, const Settings *settings, Model *model, Growth growth,
                        Error *error)
{
    (void)growth;
    Lasso lasso;
    if (!start(&lasso, design, &model->arena, error))
        return false;
    descend(&lasso, settings->value[SETTING_PENALTY]);
    model->linear = (Linear){lasso.weights[design->columns], lasso.weights};
    return true;
}

bool lasso_leave_one_out(const Design *design, double penalty, double *outputs, Error *error)
{
    Arena arena = {0};
    Lasso lasso;
    bool ok = start(&lasso, design, &arena, error);
    for (size_t row = 0; ok && row < design->rows; row++) {
        add_row(&lasso, row, -1);
        descend(&lasso, penalty);
        add_row(&lasso, row, 1);
        outputs[row] = 0;
        for (size_t i = 0; i < lasso.size; i++)
            outputs[row] += lasso.weights[i] * cell(design, row, i);
    }
    arena_free(&arena);
    return ok;
}

/* The authors' own linear model, in which every weight is given. */
static bool copy_published(const Design *design, const Settings *settings, Model *model,
                           Growth growth, Error *error)
{
    (void)growth;
    model->linear.intercept = settings->value[SETTING_INTERCEPT];
    model->linear.weights =
        arena_copy(&model->arena, design->fixed, design->columns, sizeof(double));
    return model->linear.weights || error_no_memory(error);
}

const Learner lasso_learner = {
    "lasso", MODEL_LINEAR, train_lasso, {[SETTING_PENALTY] = {4, {0.001, 0.003, 0.01, 0.03}}}};

const Learner published_learner = {
    "published", MODEL_LINEAR, copy_published, {[SETTING_INTERCEPT] = {1, {0}}}};
