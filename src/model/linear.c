/* A linear model's mean over the reference set is its value at the reference means. */
#include "model/engine.h"

#include <math.h>

static bool prepare(const Model *model, Error *error)
{
    return model->linear.weights || error_set(error, "there are no weights");
}

static double raw(const Model *model, const double *x)
{
    double sum = model->linear.intercept;
    for (size_t i = 0; i < model->input_count; i++)
        sum += model->linear.weights[i] * (isnan(x[i]) ? model->engine->means[i] : x[i]);
    return sum;
}

static void raw_by_row(const Model *model, const double *x, double *raws)
{
    for (size_t row = 0; row < model->reference_count; row++) {
        raws[row] = model->linear.intercept;
        for (size_t i = 0; i < model->input_count; i++)
            raws[row] +=
                model->linear.weights[i] * (isnan(x[i]) ? engine_column(model, i)[row] : x[i]);
    }
}

static bool add_shap(const Model *model, const double *x, double *shap, const Interrupt *interrupt)
{
    (void)interrupt;
    for (size_t i = 0; i < model->input_count; i++)
        if (!isnan(x[i]))
            shap[i] += model->linear.weights[i] * (x[i] - model->engine->means[i]);
    return true;
}

const Kind linear_kind = {"linear", prepare, raw, raw_by_row, add_shap};
