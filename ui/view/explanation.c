#include "ui/view/explanation.h"

#include "base/text.h"
#include "ui/pager.h"
#include "ui/view/bars.h"
#include "ui/view/headline.h"
#include "ui/wording.h"

#include <math.h>

static void start_section(Pen *pen, const char *title)
{
    pen_newline(pen);
    pen_rule(pen, STYLE_HEADING, title);
}

static void draw_band(const Band *band, const char *outcome, Pen *pen)
{
    char rate[PERCENT_TEXT_SIZE];
    pen_text(pen, STYLE_PLAIN, "Band: ");
    pen_wrap(pen, STYLE_STRONG, "%s", band->name);
    if (!isnan(band->observed))
        pen_wrap(pen, STYLE_PLAIN, "%s: seen in %s of the patients in this band.", outcome,
                 risk_percent(rate, band->observed));
    if (band->note && *band->note)
        pen_wrap(pen, STYLE_PLAIN, "%s", band->note);
}

static void draw_contributions(Patient *patient, const Result *result, int model, Pen *pen)
{
    char baseline[PERCENT_TEXT_SIZE], risk[PERCENT_TEXT_SIZE];
    Units units = patient_units(patient);
    BarTable table;
    bars_of_result(&table, patient, model, MODEL_FIELD_MAX, true);
    pen_newline(pen);
    pen_cell(pen, pen_room(pen) - 17, STYLE_HEADING, "From the baseline of %s to the risk of %s",
             risk_percent(baseline, result->baseline), risk_percent(risk, result->risk));
    pen_line(pen, STYLE_HEADING, "%7s %9s", "points", "unscaled");
    bars_draw(&table, pen);
    for (size_t i = 0; result->explained && i < result->bar_count; i++)
        if (*result->bars[i].note)
            pen_wrap(pen, STYLE_PLAIN, "* %s: %s",
                     form_label(patient->form, &units, result->bars[i].field),
                     result->bars[i].note);
    pen_wrap(pen, STYLE_FAINT,
             "Points are percentage points. Unscaled values are exact Shapley values of the raw "
             "output, which is %.4f. ~ is an estimate; ! is held at the model's limit.",
             result->raw);
}

static void draw_most_useful(Patient *patient, Pen *pen)
{
    Units units = patient_units(patient);
    int field = patient_most_useful(patient);
    if (field != NO_FIELD)
        pen_wrap(pen, STYLE_STRONG, "Most useful next: %s would narrow the range most.",
                 form_label(patient->form, &units, field));
}

static void draw_missing(Patient *patient, const Result *result, Pen *pen)
{
    Units units = patient_units(patient);
    char labels[2048] = "";

    start_section(pen, "Still missing");
    for (size_t i = 0; i < result->missing.count; i++)
        text_append(labels, sizeof labels, "%s%s", i ? " · " : "",
                    form_label(patient->form, &units, result->missing.fields[i]));
    pen_wrap(pen, STYLE_PLAIN, "%s", labels);
    pen_wrap(pen, STYLE_FAINT,
             "The risk is averaged over typical values of these. The range is the 10th to 90th "
             "centile of what they could make it, not a confidence interval.");
}

static void draw_paper_output(const Result *result, Pen *pen)
{
    const Model *model = result->model;
    start_section(pen, "What the paper's own tool would say");
    pen_text(pen, STYLE_PLAIN, "%s: ", model->paper.name);
    pen_line(pen, STYLE_STRONG, "%.*f", model->paper.decimals ? model->paper.decimals : 2,
             result->paper_output);
    if (result->band)
        draw_band(result->band, model->outcome, pen);
    pen_wrap(pen, STYLE_FAINT, "This is not a calibrated risk.");
}

static void draw_importance(Patient *patient, const Model *model, Pen *pen)
{
    Units units = patient_units(patient);
    double of_field[FIELD_MAX] = {0}, total = 0;
    for (size_t i = 0; i < model->input_count; i++) {
        of_field[model->inputs[i].field] += model->importance[i];
        total += model->importance[i];
    }
    BarTable table = {0};
    for (int field = 0; field < patient->form->field_count; field++) {
        if (of_field[field] > 0) {
            BarRow *row =
                bars_add(&table, form_label(patient->form, &units, field), of_field[field]);
            snprintf(row->figures, sizeof row->figures, "%3.0f%% %9.4f", 100 * row->length / total,
                     row->length);
        }
    }
    bars_sort(&table);
    start_section(pen, "Overall importance: mean absolute SHAP in the fitting cohort");
    bars_draw(&table, pen);
}

static void draw_items(Patient *patient, const Result *result, int model, Pen *pen)
{
    BarTable table;
    bars_of_result(&table, patient, model, MODEL_FIELD_MAX, true);
    if (table.count == 0)
        return;
    start_section(pen, is_points_score(result->model) ? "Points" : "Terms, in log-odds");
    bars_draw(&table, pen);
    if (result->band) {
        pen_newline(pen);
        draw_band(result->band, result->model->outcome, pen);
    }
}

static void write_explanation(Ui *ui, void *context, Pen *pen)
{
    (void)context;
    Patient *patient = ui->patient;
    int index = patient_model(patient);
    const Result *result = &patient_assessment(patient)->results[index];
    const Model *model = result->model;
    pen_text(pen, STYLE_STRONG, "%s ", model->id);
    pen_wrap(pen, STYLE_FAINT, "%d of %d · version %s · %s", index + 1, ui->library->count,
             model->version, is_points_score(model) ? model->cohort : model->title);
    headline_draw(ui, pen, index, true);
    if (!model_is_fitted(model)) {
        draw_items(patient, result, index, pen);
    } else if (result->status == RESULT_OK) {
        draw_most_useful(patient, pen);
        draw_contributions(patient, result, index, pen);
        if (!isnan(result->paper_output))
            draw_paper_output(result, pen);
        if (result->missing.count > 0)
            draw_missing(patient, result, pen);
    }
    if (model->importance)
        draw_importance(patient, model, pen);
    pen_newline(pen);
    pen_wrap(pen, STYLE_FAINT, "%s", REPORT_DISCLAIMER);
}

void show_explanation(Ui *ui)
{
    Pager pager = {IN_EXPLANATION, "Explanation (Ctrl-F: the model's facts)", write_explanation,
                   .opener = show_explanation};
    pager_show(ui, &pager);
}
