#include "model/published.h"

#include "form/expression.h"
#include "form/number.h"
#include "model/engine.h"

#include <math.h>

enum { SCAN_STEPS = 500 };

/* The declared input that is the item's only field, or NULL. */
static const ModelInput *sole_input(const Model *model, const ScoreItem *item)
{
    const int *fields = item->points->fields;
    for (size_t i = 0; i < model->input_count; i++)
        if (fields[0] == model->inputs[i].field && fields[1] == NO_FIELD)
            return &model->inputs[i];
    return NULL;
}

/* Intervals would give a spline far wider bounds than it has, so its range is scanned. */
static void find_bounds(const Model *model, ScoreItem *item)
{
    const ModelInput *input = sole_input(model, item);
    item->lowest = input ? INFINITY : -INFINITY;
    item->highest = -item->lowest;
    Facts facts;
    for (int step = 0; input && step <= SCAN_STEPS; step++) {
        double x = input->min + (input->max - input->min) * step / SCAN_STEPS;
        facts.range[input->field] = (Interval){x, x};
        Interval points = expression_range(item->points, &facts);
        item->lowest = fmin(item->lowest, points.low);
        item->highest = fmax(item->highest, points.high);
    }
}

bool published_prepare(Model *model, Error *error)
{
    Engine *engine = model->engine;
    engine->total_field = form_field(model->form, "total");
    engine->highest_item_field = form_field(model->form, "highest_item");
    if (engine->total_field == NO_FIELD || engine->highest_item_field == NO_FIELD)
        return error_set(error, "the form lacks the derived fields total and highest_item");
    if (model->item_count < 1 || model->item_count > MODEL_FIELD_MAX)
        return error_set(error, "a score has 1 to %d items", MODEL_FIELD_MAX);
    for (size_t i = 0; i < model->item_count; i++)
        find_bounds(model, &model->items[i]);
    return true;
}

static double within(double number, double low, double high)
{
    return number < low ? low : number > high ? high : number;
}

Interval published_total(const Model *model, const Facts *facts, Interval *items)
{
    Facts held;
    if (model->input_count) {
        held = *facts;
        facts = &held;
    }
    for (size_t i = 0; i < model->input_count; i++) {
        const ModelInput *input = &model->inputs[i];
        Interval *range = &held.range[input->field];
        range->low = within(range->low, input->min, input->max);
        range->high = within(range->high, input->min, input->max);
    }
    Interval total = {model->intercept, model->intercept};
    for (size_t i = 0; i < model->item_count; i++) {
        const ScoreItem *item = &model->items[i];
        Interval points = expression_range(item->points, facts);
        if (points.low < points.high)
            points = (Interval){fmax(points.low, item->lowest), fmin(points.high, item->highest)};
        if (items)
            items[i] = points;
        else if (points.low != points.high)
            return (Interval){-INFINITY, INFINITY};
        total.low += points.low;
        total.high += points.high;
    }
    return (Interval){number_round(total.low), number_round(total.high)};
}

double published_highest(const Model *model, const Interval *items)
{
    double highest = -INFINITY;
    for (size_t i = 0; i < model->item_count; i++)
        highest = fmax(highest, items[i].low);
    return highest;
}

double published_risk(const Model *model, double total)
{
    if (model->kind == MODEL_FORMULA)
        return sigmoid(total);
    return total >= 0 && total < (double)model->risk_count ? model->risk_at[(size_t)total] : NAN;
}

const Band *published_band(const Model *model, const Facts *facts, double total,
                           const Interval *items)
{
    Facts scored = *facts;
    double highest = published_highest(model, items);
    scored.range[model->engine->total_field] = (Interval){total, total};
    scored.range[model->engine->highest_item_field] = (Interval){highest, highest};
    for (size_t i = 0; i < model->band_count; i++)
        if (expression_holds(model->bands[i].when, &scored))
            return &model->bands[i];
    return NULL;
}
