/* Logistic regression and the linear support vector machine (squared hinge loss), both with an L2
 * penalty, by liblinear's primal solvers (Fan et al., JMLR 2008;9:1871). */
#include "fit/learner.h"

#include <linear.h>

/* liblinear penalises the intercept as the weight of a constant column. A large constant makes
 * that penalty slight. */
static const double constant = 10;

static void say_nothing(const char *text)
{
    (void)text;
}

static void fill_problem(const Design *design, const bool *left_out, struct feature_node *node,
                         struct problem *problem)
{
    for (size_t row = 0; row < design->rows; row++) {
        problem->y[row] = design->y[row] ? 1 : -1;
        problem->x[row] = node;
        for (size_t i = 0; i < design->columns; i++)
            if (!left_out[i])
                *node++ = (struct feature_node){(int)i + 1, design->x[row * design->columns + i]};
        *node++ = (struct feature_node){problem->n, constant};
        *node++ = (struct feature_node){-1, 0};
    }
}

static bool solve_once(const Design *design, const bool *left_out, int solver, double cost,
                       double *weights, Error *error)
{
    Arena arena = {0};
    struct feature_node *nodes =
        arena_array(&arena, design->rows * (design->columns + 2), sizeof *nodes);
    struct problem problem = {
        .l = (int)design->rows,
        .n = (int)design->columns + 1,
        .y = arena_array(&arena, design->rows, sizeof(double)),
        .x = arena_array(&arena, design->rows, sizeof(struct feature_node *)),
        .bias = constant,
    };
    bool ok = nodes && problem.y && problem.x;
    if (ok) {
        fill_problem(design, left_out, nodes, &problem);
        struct parameter parameter = {
            .solver_type = solver,
            .eps = 1e-6,
            .C = cost,
            .nr_weight = 2,
            .weight_label = (int[]){-1, 1},
            .weight = (double[]){design->class_weight[0], design->class_weight[1]},
        };
        set_print_string_function(say_nothing);
        /* With labels of -1 and 1, it always gives the weights that favour 1. */
        struct model *solution = train(&problem, &parameter);
        for (size_t i = 0; i < design->columns; i++)
            weights[i] = solution->w[i];
        weights[design->columns] = solution->w[design->columns] * constant;
        free_and_destroy_model(&solution);
    }
    arena_free(&arena);
    return ok || error_no_memory(error);
}

/* liblinear has no bounds on weights. So the input that goes furthest against its direction is
 * held at zero and the rest are fitted again, until none does. */
static bool solve(const Design *design, int solver, double cost, double *weights, Error *error)
{
    bool left_out[MODEL_INPUT_MAX] = {0};
    while (solve_once(design, left_out, solver, cost, weights, error)) {
        size_t worst = 0;
        for (size_t i = 1; i < design->columns; i++)
            if (weights[i] * design->inputs[i].direction <
                weights[worst] * design->inputs[worst].direction)
                worst = i;
        if (weights[worst] * design->inputs[worst].direction >= 0)
            return true;
        left_out[worst] = true;
    }
    return false;
}

bool logistic_solve(const Design *design, double cost, double *weights, Error *error)
{
    return solve(design, L2R_LR, cost, weights, error);
}

static bool train_linear(const Design *design, int solver, double cost, Model *model, Error *error)
{
    double *weights = arena_array(&model->arena, design->columns + 1, sizeof *weights);
    if (!weights)
        return error_no_memory(error);
    if (!solve(design, solver, cost, weights, error))
        return false;
    model->linear = (Linear){weights[design->columns], weights};
    return true;
}

static bool train_logistic(const Design *design, const Settings *settings, Model *model,
                           Growth growth, Error *error)
{
    (void)growth;
    return train_linear(design, L2R_LR, settings->value[SETTING_COST], model, error);
}

static bool train_svm(const Design *design, const Settings *settings, Model *model, Growth growth,
                      Error *error)
{
    (void)growth;
    return train_linear(design, L2R_L2LOSS_SVC, settings->value[SETTING_COST], model, error);
}

const Learner logistic_learner = {
    "logistic", MODEL_LINEAR, train_logistic, {[SETTING_COST] = {3, {0.1, 1, 10}}}};

const Learner svm_learner = {
    "svm", MODEL_LINEAR, train_svm, {[SETTING_COST] = {3, {0.01, 0.1, 1}}}};
