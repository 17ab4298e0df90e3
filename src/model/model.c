#include "form/expression.h"
#include "model/engine.h"
#include "model/published.h"

#include <math.h>
#include <stdlib.h>

Model *model_new(const Form *form, Error *error)
{
    Model *model = calloc(1, sizeof *model);
    if (model)
        model->form = form;
    else
        error_write(error, "out of memory");
    return model;
}

static void free_engine(Model *model)
{
    if (model->engine)
        arena_free(&model->engine->arena);
    free(model->engine);
    model->engine = NULL;
}

void model_free(Model *model)
{
    if (!model)
        return;
    free_engine(model);
    arena_free(&model->arena);
    free(model);
}

bool model_is_fitted(const Model *model)
{
    return model->kind != MODEL_POINTS && model->kind != MODEL_FORMULA;
}

double model_input_prepare(const ModelInput *input, double canonical)
{
    double x = canonical < input->min   ? input->min
               : canonical > input->max ? input->max
                                        : canonical;
    return ((input->log ? log(x + input->log_offset) : x) - input->centre) / input->scale;
}

static void fill_text(const char **text)
{
    if (!*text)
        *text = "";
}

static void fill_texts(Model *model)
{
    const char **texts[] = {&model->path,   &model->id,       &model->version,   &model->name,
                            &model->title,  &model->question, &model->outcome,   &model->horizon,
                            &model->cohort, &model->caveat,   &model->paper.name};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        fill_text(texts[i]);
    for (size_t i = 0; i < model->input_count; i++)
        fill_text(&model->inputs[i].note);
    for (size_t i = 0; i < model->band_count; i++)
        fill_text(&model->bands[i].note);
}

static bool compile_conditions(Model *model, Condition *conditions, size_t count, Error *error)
{
    for (Condition *condition = conditions; count--; condition++) {
        fill_text(&condition->unanswered);
        if (!condition->test)
            condition->test =
                expression_compile(model->form, &model->arena, condition->when, error);
        if (!condition->test)
            return false;
    }
    return true;
}

static bool check_inputs(const Model *model, Error *error)
{
    if (model->input_count > MODEL_INPUT_MAX || (model_is_fitted(model) && !model->input_count))
        return error_set(error, "a model takes 1 to %d inputs", MODEL_INPUT_MAX);
    bool seen[FIELD_MAX] = {0};
    size_t field_count = 0;
    for (size_t i = 0; i < model->input_count; i++) {
        const ModelInput *input = &model->inputs[i];
        const char *id = model->form->fields[input->field].id;
        if (!(input->min <= input->max))
            return error_set(error, "%s: min is above max", id);
        if (!(input->scale > 0) || !isfinite(model_input_prepare(input, input->min)) ||
            !isfinite(model_input_prepare(input, input->max)))
            return error_set(error, "%s: the scale or the logarithm fails within its range", id);
        if (input->lag_minutes && model->reads != READS_WINDOW)
            return error_set(error, "%s has a lag, but the model reads no window", id);
        field_count += !seen[input->field];
        seen[input->field] = true;
    }
    return field_count <= MODEL_FIELD_MAX ||
           error_set(error, "the inputs name more than %d fields", MODEL_FIELD_MAX);
}

static bool prepare_reference(const Model *model, Error *error)
{
    Engine *engine = model->engine;
    if (model->reference_count < 1 || model->reference_count > REFERENCE_MAX)
        return error_set(error, "the reference set must have 1 to %d rows", REFERENCE_MAX);
    engine->columns =
        arena_array(&engine->arena, model->input_count * REFERENCE_MAX, sizeof(double));
    engine->means = arena_array(&engine->arena, model->input_count, sizeof(double));
    if (!engine->columns || !engine->means)
        return error_no_memory(error);
    for (size_t i = 0; i < model->input_count; i++) {
        double *column = engine->columns + i * REFERENCE_MAX, sum = 0;
        for (size_t row = 0; row < model->reference_count; row++) {
            double value = model->reference[row * model->input_count + i];
            sum += column[row] = model_input_prepare(&model->inputs[i], value);
        }
        engine->means[i] = sum / (double)model->reference_count;
        if (!isfinite(sum))
            return error_set(error, "the reference set must be complete");
    }
    return true;
}

static bool prepare_fitted(Model *model, const char **key, Error *error)
{
    static const Kind *const kinds[] = {[MODEL_LINEAR] = &linear_kind,
                                        [MODEL_NETWORK] = &network_kind,
                                        [MODEL_TREES] = &trees_kind};
    Engine *engine = model->engine;
    engine->kind = kinds[model->kind];
    *key = "reference";
    if (!prepare_reference(model, error))
        return false;
    *key = engine->kind->key;
    if (!engine->kind->prepare(model, error))
        return false;
    double nothing[MODEL_INPUT_MAX];
    for (size_t i = 0; i < model->input_count; i++)
        nothing[i] = NAN;
    engine->baseline = fitted_raw(model, nothing);
    if (!isfinite(engine->baseline))
        return error_set(error, "the parameters are too large to give a number");
    *key = "calibration";
    return calibration_is_valid(&model->calibration) ||
           error_set(error, "the calibration needs 2 to %d knots that rise strictly", KNOT_MAX);
}

bool engine_build(Model *model, const char **key, Error *error)
{
    free_engine(model);
    fill_texts(model);
    *key = "inputs";
    model->engine = calloc(1, sizeof *model->engine);
    if (!model->engine)
        return error_no_memory(error);
    if (!check_inputs(model, error) ||
        !compile_conditions(model, model->exclusions, model->exclusion_count, error) ||
        !compile_conditions(model, model->cautions, model->caution_count, error))
        return false;
    if (model_is_fitted(model))
        return prepare_fitted(model, key, error);
    *key = "items";
    return published_prepare(model, error);
}

bool model_prepare(Model *model, Error *error)
{
    const char *key;
    return engine_build(model, &key, error);
}
