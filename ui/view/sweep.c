#include "ui/view/sweep.h"

#include "base/text.h"
#include "ui/view/bars.h"
#include "ui/view/fields.h"
#include "ui/widget/graph.h"
#include "ui/wording.h"

#include <math.h>

enum { STEP_COUNT = 121, PROBE_COUNT = 5 };

typedef struct {
    int model, field;
    double inputs[STEP_COUNT];  /* canonical */
    double results[STEP_COUNT]; /* percent or points; NAN where there is none */
    size_t count;
} Sweep;

/* The selected model's declared range, or failing that another's, or the field's own limits. */
static Interval range_of(const Library *library, int selected, int field)
{
    const Field *definition = &library->form->fields[field];
    for (int step = 0; step < library->count; step++) {
        const Model *model = library->models[(selected + step) % library->count];
        for (size_t i = 0; i < model->input_count; i++)
            if (model->inputs[i].field == field)
                return (Interval){fmax(model->inputs[i].min, definition->min),
                                  fmin(model->inputs[i].max, definition->max)};
    }
    return (Interval){definition->min, definition->max};
}

static double result_with(Ui *ui, const Model *model, Record *record, int field, double input)
{
    Facts facts;
    record->values[field] = value_from_number(ui->form, field, input);
    facts_resolve(ui->form, record, &facts);
    if (facts.source[field] == SOURCE_REFUSED)
        return NAN;
    return result_number(model, &facts) * (is_points_score(model) ? 1 : 100);
}

/* True if the result depends on the field. */
static bool compute(Ui *ui, Sweep *sweep, int field, size_t steps)
{
    const Field *definition = &ui->form->fields[field];
    bool has_choices = fields_has_choices(definition), varies = false;
    size_t choices = definition->kind == FIELD_YES_NO ? 2 : definition->choice_count;
    sweep->model = patient_model(ui->patient);
    sweep->field = field;
    sweep->count = has_choices ? choices : definition->kind == FIELD_NUMBER ? steps : 0;
    const Model *model = ui->library->models[sweep->model];
    Record record = assessment_snapshot(patient_assessment(ui->patient), model)->record;
    Interval range = range_of(ui->library, sweep->model, field);
    double first = definition->kind == FIELD_NUMBER ? definition->min : 0, seen = NAN;
    for (size_t i = 0; i < sweep->count; i++) {
        double input = range.low + (range.high - range.low) * (double)i / (double)(steps - 1);
        sweep->inputs[i] = has_choices         ? first + (double)i
                           : definition->whole ? round(input)
                                               : input;
        sweep->results[i] = result_with(ui, model, &record, field, sweep->inputs[i]);
        varies |= fabs(sweep->results[i] - seen) > 0;
        seen = isnan(seen) ? sweep->results[i] : seen;
    }
    return varies;
}

/* Moves to the nearest field in that direction, from `start` on, that makes a difference. */
static void find_input(Ui *ui, Sweep *sweep, int start, int step)
{
    int count = ui->form->typed_count;
    for (int i = 0; i < count; i++) {
        int field = (start + i * step + 2 * count) % count;
        if (compute(ui, sweep, field, PROBE_COUNT)) {
            compute(ui, sweep, field, STEP_COUNT);
            ui->patient->focus = field;
            return;
        }
    }
    sweep->count = 0;
}

static void draw_choices(Ui *ui, const Sweep *sweep, Pen *pen)
{
    const Model *model = ui->library->models[sweep->model];
    BarTable table = {.least_scale = 1};
    char text[VALUE_TEXT_SIZE];
    for (size_t i = 0; i < sweep->count; i++) {
        double result = sweep->results[i];
        BarRow *row =
            bars_add(&table, word_value(text, ui->patient, sweep->field, sweep->inputs[i], true),
                     isnan(result) ? 0 : result);
        if (isnan(result))
            text_copy(row->figures, sizeof row->figures, "no result");
        else if (is_points_score(model))
            text_number(row->figures, result, model->decimals);
        else
            risk_percent(row->figures, result / 100);
    }
    bars_draw(&table, pen);
}

static void draw_curve(Ui *ui, const Sweep *sweep, double input, double result, Box box)
{
    bool is_risk = !is_points_score(ui->library->models[sweep->model]);
    double x[STEP_COUNT];
    for (size_t i = 0; i < sweep->count; i++)
        x[i] = number_as_shown(ui->patient, sweep->field, sweep->inputs[i]);
    Graph graph = {x,
                   sweep->results,
                   sweep->count,
                   .shows_zero = true,
                   .picked_x = number_as_shown(ui->patient, sweep->field, input),
                   .picked_y = is_risk ? 100 * result : result,
                   .y_axis.unit = is_risk ? "%" : NULL};
    graph_draw(&graph, box);
}

static void draw(Ui *ui, void *state, Box body)
{
    Sweep *sweep = state;
    Patient *patient = ui->patient;
    if (sweep->model != patient_model(patient))
        find_input(ui, sweep, patient->focus, 1);
    const Result *result = &patient_assessment(patient)->results[sweep->model];
    const Model *model = result->model;
    const Field *field = &ui->form->fields[sweep->field];
    char title[PHRASE_SIZE], text[PHRASE_SIZE];
    Pen pen = pen_in(body);
    pen_rule(&pen, STYLE_HEADING, word_model(title, ui->library, model, PHRASE_SIZE));
    pen = pen_in((Box){body.top + 1, 1, body.height - 1, body.width - 2});
    if (sweep->count == 0) {
        pen_wrap(&pen, STYLE_STRONG, "There is nothing to plot until this model has a result.");
        return;
    }
    Units units = patient_units(patient);
    int unit = unit_for_numbers(patient, sweep->field);
    double input = facts_number(patient_facts(patient), sweep->field);
    pen_text(&pen, STYLE_STRONG, "By %s", form_label(ui->form, &units, sweep->field));
    if (unit != NO_UNIT)
        pen_text(&pen, STYLE_STRONG, " (%s)", field->units[unit].name);
    if (!isnan(input) && result->status == RESULT_OK)
        pen_text(&pen, STYLE_WARNING, "   ● now %s: %s",
                 word_value(title, patient, sweep->field, input, true), word_figure(text, result));
    pen_newline(&pen);
    pen_line(&pen, STYLE_FAINT, "%s · all else held · the model's response, not a cause",
             model->cohort);
    if (fields_has_choices(field))
        draw_choices(ui, sweep, &pen);
    else
        draw_curve(ui, sweep, input, is_points_score(model) ? result->total.low : result->risk,
                   (Box){body.top + 3, 0, body.height - 3, body.width - 1});
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    (void)key;
    int step = 0;
    if (verb_moves(verb, &step, 1))
        find_input(ui, state, ui->patient->focus + step, step);
    return true;
}

void show_sweep(Ui *ui)
{
    Sweep sweep = {.model = NO_MODEL};
    View view = {IN_SWEEP, &sweep, draw, handle, .opener = show_sweep};
    ui_run(ui, &view);
}
