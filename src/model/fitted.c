#include "model/engine.h"

#include <math.h>

static void prepare_inputs(const Model *model, const double *inputs, double *x)
{
    for (size_t i = 0; i < model->input_count; i++)
        x[i] = model_input_prepare(&model->inputs[i], inputs[i]);
}

double fitted_raw(const Model *model, const double *inputs)
{
    double x[MODEL_INPUT_MAX];
    prepare_inputs(model, inputs, x);
    return model->engine->kind->raw(model, x);
}

void fitted_raw_by_row(const Model *model, const double *inputs, double raws[REFERENCE_MAX])
{
    double x[MODEL_INPUT_MAX];
    prepare_inputs(model, inputs, x);
    model->engine->kind->raw_by_row(model, x, raws);
}

double fitted_baseline(const Model *model)
{
    return model->engine->baseline;
}

bool fitted_shap(const Model *model, const double *inputs, double *shap, const Interrupt *interrupt)
{
    double x[MODEL_INPUT_MAX];
    prepare_inputs(model, inputs, x);
    for (size_t i = 0; i < model->input_count; i++)
        shap[i] = 0;
    return model->engine->kind->shap(model, x, shap, interrupt);
}

double shapley_weight(int size, int players)
{
    if (size < 0 || size >= players)
        return 0;
    double weight = 1.0 / players;
    for (int i = 1; i <= size; i++)
        weight *= (double)i / (players - i);
    return weight;
}

/* Bayes' rule on two Gaussians. With unequal variances the log-odds are a parabola in x, which
 * would turn back on itself, so x is held at the turning point. */
static double survival_posterior(const PaperOutput *paper, double x)
{
    double survivor_precision = 1 / (paper->survivor_sd * paper->survivor_sd);
    double death_precision = 1 / (paper->death_sd * paper->death_sd);
    double bend = death_precision - survivor_precision;
    if (bend != 0) {
        double turn =
            (paper->death_mean * death_precision - paper->survivor_mean * survivor_precision) /
            bend;
        x = (bend > 0) == (paper->survivor_mean > paper->death_mean) ? fmax(x, turn)
                                                                     : fmin(x, turn);
    }
    double from_survivors = x - paper->survivor_mean, from_deaths = x - paper->death_mean;
    return sigmoid(logit(paper->survivor_share) + log(paper->death_sd / paper->survivor_sd) +
                   (from_deaths * from_deaths * death_precision -
                    from_survivors * from_survivors * survivor_precision) /
                       2);
}

double fitted_paper_output(const Model *model, double raw)
{
    double x = model->paper.offset + model->paper.slope * raw;
    switch (model->paper.link) {
    case PAPER_SCORE:
        return x;
    case PAPER_SIGMOID:
        return sigmoid(x);
    case PAPER_POSTERIOR:
        return survival_posterior(&model->paper, x);
    default:
        return NAN;
    }
}

const Band *fitted_paper_band(const Model *model, double output)
{
    double scale = pow(10, model->paper.decimals);
    double rounded = round(output * scale) / scale;
    for (size_t i = 0; i < model->band_count; i++)
        if (rounded <= model->bands[i].up_to)
            return &model->bands[i];
    return NULL;
}
