#include "fit/publish.h"

#include "fit/narrative.h"
#include "model/fitted.h"
#include "stats/figures.h"

#include <math.h>
#include <stdlib.h>

/* libxgboost adds up its leaves in single precision. */
static const double tolerance = 1e-4;

static bool measure_importance(Fit *fit, Error *error)
{
    Model *model = fit->model;
    const Training *training = &fit->training;
    double shap[MODEL_INPUT_MAX];
    double *importance = arena_array(&model->arena, model->input_count, sizeof *importance);
    if (!importance)
        return error_no_memory(error);
    for (size_t row = 0; row < training->rows.count; row++) {
        if (!fitted_shap(model, training->observed + row * training->width, shap, NULL))
            return error_no_memory(error);
        for (size_t i = 0; i < model->input_count; i++)
            importance[i] += fabs(shap[i]);
    }
    /* The last digits depend on which vector instructions the processor has. */
    for (size_t i = 0; i < model->input_count; i++)
        importance[i] = round(1e5 * importance[i] / (double)training->rows.count) / 1e5;
    model->importance = importance;
    return true;
}

bool publish_finish(Fit *fit, const Origin *origin, OutOfFold scored, Evidence *evidence,
                    Error *error)
{
    Model *model = fit->model;
    model->cohort = origin->label;
    for (size_t i = 0; i < model->input_count; i++)
        model->inputs[i].note = origin->notes[model->inputs[i].field];
    return measure_importance(fit, error) &&
           evidence_gather(model, fit->training.cohort, origin, scored, evidence, error) &&
           narrative_write(fit, origin, evidence, error) &&
           figures_set_version(model, origin->id, error);
}

static bool agrees(const Fit *fit, const Model *loaded, Error *error)
{
    const Training *training = &fit->training;
    for (size_t row = 0; row < training->rows.count; row++) {
        double raw = fitted_raw(loaded, training->complete + row * training->width);
        if (!(fabs(raw - fit->outputs[row]) <= tolerance))
            return error_set(error, "the model file would give %g where the learner gave %g", raw,
                             fit->outputs[row]);
    }
    return true;
}

bool publish_save(const Fit *fit, const char *path, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return error_no_memory(error);
    bool ok = model_write(fit->model, stream, error);
    ok = (fclose(stream) == 0 || error_no_memory(error)) && ok;
    Model *loaded = ok ? model_load_text(fit->model->form, path, text, size, error) : NULL;
    ok = loaded && agrees(fit, loaded, error) && model_save(fit->model, path, error);
    model_free(loaded);
    free(text);
    return ok;
}
