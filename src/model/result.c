#include "model/result.h"

#include "form/expression.h"
#include "model/published.h"

#include <math.h>
#include <stdio.h>

/* The fields behind a result, as sets until they are listed. */
typedef struct {
    bool needs[FIELD_MAX], missing[FIELD_MAX], held[FIELD_MAX], read[FIELD_MAX];
} FieldSets;

static FieldList list_of(const bool set[FIELD_MAX])
{
    FieldList list = {0};
    for (int i = 0; i < FIELD_MAX; i++)
        if (set[i])
            list.fields[list.count++] = (uint8_t)i;
    return list;
}

const char *result_exclusion(const Model *model, const Facts *facts)
{
    for (size_t i = 0; i < model->exclusion_count; i++)
        if (expression_holds(model->exclusions[i].test, facts))
            return model->exclusions[i].text;
    return NULL;
}

double result_number(const Model *model, const Facts *facts)
{
    if (result_exclusion(model, facts))
        return NAN;
    if (!model_is_fitted(model)) {
        Interval total = published_total(model, facts, NULL);
        if (total.low != total.high)
            return NAN;
        return model->kind == MODEL_POINTS ? total.low : published_risk(model, total.low);
    }
    double inputs[MODEL_INPUT_MAX];
    for (size_t i = 0; i < model->input_count; i++) {
        inputs[i] =
            model->inputs[i].lag_minutes ? NAN : facts_number(facts, model->inputs[i].field);
        if (model->inputs[i].required && isnan(inputs[i]))
            return NAN;
    }
    return calibration_risk(&model->calibration, fitted_raw(model, inputs));
}

void result_exclude(const Model *model, const char *reason, Result *result)
{
    *result = (Result){model, RESULT_NOT_APPLICABLE, reason, "", .risk = NAN, .paper_output = NAN};
}

static void mark_if_held(const ModelInput *input, double value, FieldSets *sets)
{
    sets->held[input->field] |= value < input->min || value > input->max;
}

/* A window carries values forward for ever, but one that the facts call too old is not used now. */
static double read_input(const Model *model, const ModelInput *input, const Facts *facts,
                         const double *windowed)
{
    bool is_supplied =
        input->field >= model->form->typed_count && !model->form->fields[input->field].formula;
    if (windowed && (input->lag_minutes || is_supplied || facts_known(facts, input->field)))
        return *windowed;
    return input->lag_minutes ? NAN : facts_number(facts, input->field);
}

static void compute_fitted(const Facts *facts, const double *window, Result *result,
                           FieldSets *sets)
{
    const Model *model = result->model;
    for (size_t i = 0; i < model->input_count; i++) {
        const ModelInput *input = &model->inputs[i];
        result->inputs[i] = read_input(model, input, facts, window ? &window[i] : NULL);
        result->waits_for[i] = FIELD_MAX;
        if (!isnan(result->inputs[i])) {
            sets->read[input->field] = true;
            mark_if_held(input, result->inputs[i], sets);
            continue;
        }
        if (input->required)
            result->status = RESULT_INCOMPLETE;
        if (input->lag_minutes)
            continue;
        bool awaited[FIELD_MAX] = {0};
        field_needs(model->form, input->field, facts, awaited);
        for (int field = 0; field < model->form->typed_count; field++)
            if (awaited[field]) {
                (input->required ? sets->needs : sets->missing)[field] = true;
                result->waits_for[i] = (uint8_t)field;
            }
    }
    if (result->status != RESULT_OK)
        return;
    result->raw = fitted_raw(model, result->inputs);
    result->risk = calibration_risk(&model->calibration, result->raw);
    result->baseline = calibration_risk(&model->calibration, fitted_baseline(model));
    Interval range = result_range(model, result->inputs);
    /* A rare input with a large effect can pull the mean beyond a centile. */
    result->risk_low = fmin(range.low, result->risk);
    result->risk_high = fmax(range.high, result->risk);
    result->spans_categories =
        result_category(model, result->risk_low) != result_category(model, result->risk_high);
    result->paper_output = fitted_paper_output(model, result->raw);
    result->band = fitted_paper_band(model, result->paper_output);
}

static void compute_published(const Facts *facts, Result *result, FieldSets *sets)
{
    const Model *model = result->model;
    result->total = published_total(model, facts, result->items);
    for (size_t i = 0; i < model->item_count; i++) {
        const Expression *points = model->items[i].points;
        if (result->items[i].low != result->items[i].high)
            expression_needs(model->form, points, facts, sets->needs);
        for (const int *field = points->fields; *field != NO_FIELD; field++)
            sets->read[*field] = true;
    }
    for (size_t i = 0; i < model->input_count; i++)
        mark_if_held(&model->inputs[i], facts_number(facts, model->inputs[i].field), sets);
    if (result->total.low != result->total.high) {
        result->status = RESULT_INCOMPLETE;
        return;
    }
    result->risk = published_risk(model, result->total.low);
    result->band = published_band(model, facts, result->total.low, result->items);
}

/* Follows derived fields back to the typed ones, for their ages and whether they are estimates. */
static void trace_sources(const Form *form, const Facts *facts, bool *read, Result *result)
{
    for (int i = form->field_count; i-- > form->typed_count;)
        if (read[i] && form->fields[i].formula)
            for (const int *field = form->fields[i].formula->fields; *field != NO_FIELD; field++)
                read[*field] = true;
    for (int i = 0; i < form->typed_count; i++) {
        if (!read[i])
            continue;
        if (facts->source[i] == SOURCE_ESTIMATED)
            result->estimated.fields[result->estimated.count++] = (uint8_t)i;
        Instant when = facts->observed_at[i];
        Instant *oldest =
            form->fields[i].timing == TIMING_LAB ? &result->oldest_lab : &result->oldest_vital;
        if (when != NO_TIME && (*oldest == NO_TIME || when < *oldest))
            *oldest = when;
    }
}

static void add_cautions(const Model *model, const Facts *facts, Result *result)
{
    for (size_t i = 0; i < model->exclusion_count; i++)
        if (*model->exclusions[i].unanswered &&
            expression_range(model->exclusions[i].test, facts).high > 0)
            result->proviso = model->exclusions[i].unanswered;
    for (size_t i = 0; i < model->caution_count && result->caution_count < CAUTION_MAX; i++)
        if (expression_holds(model->cautions[i].test, facts))
            result->cautions[result->caution_count++] = model->cautions[i].text;
}

void result_compute(const Model *model, const Facts *facts, const double *window, Result *result)
{
    const char *reason = result_exclusion(model, facts);
    result_exclude(model, reason ? reason : "", result);
    if (reason)
        return;
    result->status = RESULT_OK;
    FieldSets sets = {0};
    if (model_is_fitted(model))
        compute_fitted(facts, window, result, &sets);
    else
        compute_published(facts, result, &sets);
    result->category = result_category(model, result->risk);
    result->needs = list_of(sets.needs);
    result->missing = list_of(sets.missing);
    result->held = list_of(sets.held);
    trace_sources(model->form, facts, sets.read, result);
    add_cautions(model, facts, result);
}

Category result_category(const Model *model, double risk)
{
    if (isnan(risk) || model->categories[0] <= 0)
        return CATEGORY_NONE;
    return (Category)(CATEGORY_LOW + (risk >= model->categories[0]) +
                      (risk >= model->categories[1]) + (risk >= model->categories[2]));
}

const char *category_id(Category category)
{
    static const char *const ids[] = {"",     "low",       "intermediate",
                                      "high", "very_high", "acutely_unwell"};
    return ids[category];
}

const char *category_label(Category category)
{
    static const char *const labels[] = {"",     "Low",       "Intermediate",
                                         "High", "Very high", "Acutely unwell"};
    return labels[category];
}

const char *risk_percent(char out[PERCENT_TEXT_SIZE], double risk)
{
    if (risk >= 0.01 && risk <= 0.99)
        snprintf(out, PERCENT_TEXT_SIZE, "%.0f%%", 100 * risk);
    else
        snprintf(out, PERCENT_TEXT_SIZE, "%s", risk < 0.01 ? "<1%" : risk > 0.99 ? ">99%" : "?");
    return out;
}
