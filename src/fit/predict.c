#include "fit/predict.h"

#include "fit/fields.h"
#include "model/fitted.h"

#include <math.h>

void predictor_start(Predictor *predictor, const Model *model, const Cohort *cohort)
{
    predictor->model = model;
    predictor->cohort = cohort;
    for (size_t i = 0; i < model->input_count; i++)
        predictor->columns[i] = cohort_column(cohort, &model->inputs[i]);
}

static bool is_for_triage(const Model *model, size_t input)
{
    return model->inputs[input].required || field_is_vital(model->form, model->inputs[input].field);
}

void predictor_keep_to_triage(Predictor *predictor)
{
    const Model *model = predictor->model;
    for (size_t i = 0; i < model->input_count; i++)
        if (!is_for_triage(model, i))
            predictor->columns[i] = UNKNOWN;
}

void predictor_read(const Predictor *predictor, size_t row, double *inputs)
{
    for (size_t i = 0; i < predictor->model->input_count; i++)
        inputs[i] = cohort_value(predictor->cohort, row, predictor->columns[i]);
}

/* `columns` may be NULL, when nothing is hidden. */
static bool lacks_required(const Model *model, const double *inputs, const int *columns)
{
    for (size_t i = 0; i < model->input_count; i++)
        if (model->inputs[i].required && isnan(inputs[i]) && !(columns && columns[i] == UNKNOWN))
            return true;
    return false;
}

double predict_raw(const Model *model, const double *inputs)
{
    return lacks_required(model, inputs, NULL) ? NAN : fitted_raw(model, inputs);
}

double predict_raw_at_triage(const Model *model, const double *inputs)
{
    double known[MODEL_INPUT_MAX];
    for (size_t i = 0; i < model->input_count; i++)
        known[i] = is_for_triage(model, i) ? inputs[i] : NAN;
    return predict_raw(model, known);
}

void predictor_risks(const Predictor *predictor, Rows rows, double *risks)
{
    const Model *model = predictor->model;
    double inputs[MODEL_INPUT_MAX];
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = rows.items[i];
        predictor_read(predictor, row, inputs);
        bool scored = predictor->cohort->rows[row].labels[0] != UNKNOWN &&
                      !lacks_required(model, inputs, predictor->columns);
        risks[row] =
            scored ? calibration_risk(&model->calibration, fitted_raw(model, inputs)) : NAN;
    }
}

Rows predict_scored(Rows rows, const double *risks, Arena *arena)
{
    Rows scored = {rows.items ? arena_array(arena, rows.count, sizeof(size_t)) : NULL, 0};
    for (size_t i = 0; scored.items && i < rows.count; i++)
        if (!isnan(risks[rows.items[i]]))
            scored.items[scored.count++] = rows.items[i];
    return scored;
}

bool predict_cases(const Cohort *cohort, Rows rows, size_t outcome, const double *risks,
                   Cases *cases, Arena *arena, Error *error)
{
    double *scores = arena_array(arena, rows.count, sizeof *scores);
    bool *outcomes = arena_array(arena, rows.count, sizeof *outcomes);
    if (!scores || !outcomes)
        return error_no_memory(error);
    *cases = (Cases){scores, outcomes, 0};
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = rows.items[i];
        if (isnan(risks[row]) || cohort->rows[row].labels[outcome] == UNKNOWN)
            continue;
        scores[cases->count] = risks[row];
        outcomes[cases->count++] = cohort->rows[row].labels[outcome] == 1;
    }
    return true;
}
