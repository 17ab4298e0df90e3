/* What lies behind a fitted model's risk: its bars, and what its missing inputs could do. */
#include "model/result.h"

#include "stats/sample.h"

#include <math.h>
#include <string.h>

enum { TRIAL_ROWS = 6 };

Interval result_range(const Model *model, const double *inputs)
{
    double raws[REFERENCE_MAX] = {0};
    size_t count = model->reference_count;
    fitted_raw_by_row(model, inputs, raws);
    /* By insertion, since qsort may allocate. */
    for (size_t i = 1; i < count; i++) {
        double raw = raws[i];
        size_t at = i;
        for (; at > 0 && raws[at - 1] > raw; at--)
            raws[at] = raws[at - 1];
        raws[at] = raw;
    }
    return (Interval){calibration_risk(&model->calibration, sample_quantile(raws, count, 0.1)),
                      calibration_risk(&model->calibration, sample_quantile(raws, count, 0.9))};
}

/* The spread that is left after the field takes some reference rows' values. The variance of the
 * raw output stands for the range, since it depends far less on which rows those are. */
static double spread_once_known(const Result *result, int field)
{
    const Model *model = result->model;
    double inputs[MODEL_INPUT_MAX], raws[REFERENCE_MAX], spread = 0;
    memcpy(inputs, result->inputs, model->input_count * sizeof *inputs);
    for (size_t trial = 0; trial < TRIAL_ROWS; trial++) {
        size_t row = (2 * trial + 1) * model->reference_count / TRIAL_ROWS / 2;
        for (size_t i = 0; i < model->input_count; i++)
            if (result->waits_for[i] == field)
                inputs[i] = model->reference[row * model->input_count + i];
        fitted_raw_by_row(model, inputs, raws);
        spread += sample_variance(raws, model->reference_count);
    }
    return spread;
}

int result_most_useful(const Result *result)
{
    int best = NO_FIELD;
    double narrowest = INFINITY;
    for (size_t i = 0; result->status == RESULT_OK && i < result->missing.count; i++) {
        double spread = spread_once_known(result, result->missing.fields[i]);
        if (spread < narrowest) {
            narrowest = spread;
            best = result->missing.fields[i];
        }
    }
    return best;
}

/* Percentage points for each unit of raw output, so that the bars add up to the change in risk. */
static double points_scale(const Result *result, double shap_sum)
{
    const double step = 1e-5;
    if (fabs(shap_sum) > step)
        return 100 * (result->risk - result->baseline) / shap_sum;
    const Calibration *calibration = &result->model->calibration;
    return 100 *
           (calibration_risk(calibration, result->raw + step) -
            calibration_risk(calibration, result->raw - step)) /
           (2 * step);
}

static void insert_bar(Result *result, Bar bar)
{
    size_t at = result->bar_count++;
    for (; at > 0 && fabs(result->bars[at - 1].shap) < fabs(bar.shap); at--)
        result->bars[at] = result->bars[at - 1];
    result->bars[at] = bar;
}

bool result_explain(Result *result, const Interrupt *interrupt)
{
    const Model *model = result->model;
    if (result->explained || result->status != RESULT_OK || !model_is_fitted(model))
        return true;
    double shap[MODEL_INPUT_MAX], sum = 0;
    if (!fitted_shap(model, result->inputs, shap, interrupt))
        return false;

    Bar bars[FIELD_MAX] = {0};
    int least_lag[FIELD_MAX] = {0};
    for (size_t i = 0; i < model->input_count; i++) {
        const ModelInput *input = &model->inputs[i];
        Bar *bar = &bars[input->field];
        if (isnan(result->inputs[i]))
            continue;
        if (!bar->note || input->lag_minutes < least_lag[input->field]) {
            *bar = (Bar){input->field, result->inputs[i], bar->shap, 0, input->note};
            least_lag[input->field] = input->lag_minutes;
        }
        bar->shap += shap[i];
        sum += shap[i];
    }
    double scale = points_scale(result, sum);
    for (int field = 0; field < FIELD_MAX; field++)
        if (bars[field].note) {
            bars[field].points = bars[field].shap * scale;
            insert_bar(result, bars[field]);
        }
    result->explained = true;
    return true;
}
