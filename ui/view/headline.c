#include "ui/view/headline.h"

#include "base/text.h"
#include "ui/wording.h"

#include <math.h>
#include <string.h>

enum { NAMED_IN_BRIEF = 2, NAMED_IN_FULL = 8 };

static void draw_figure(const Result *result, const Result *before, Pen *pen)
{
    const Model *model = result->model;
    char figure[PHRASE_SIZE], old[PHRASE_SIZE], risk[PERCENT_TEXT_SIZE];
    Style style = category_style(result->category);
    pen_wrap(pen, STYLE_HEADING, "%s", is_points_score(model) ? model->title : model->outcome);
    if (!*word_figure(figure, result))
        return;
    if (is_points_score(model)) {
        pen_text(pen, STYLE_STRONG, "%s ", model->name);
        word_interval(figure, result->total, model->decimals, " to ");
    }
    if (before && *word_figure(old, before))
        pen_text(pen, STYLE_PLAIN, "%s → ", old);
    pen_text(pen, style == STYLE_PLAIN ? STYLE_STRONG : style, "%s  ", figure);
    const char *band = is_points_score(model) && result->band ? result->band->name : "";
    pen_text(pen, style, "%s", result->category ? category_label(result->category) : band);
    pen_wrap(pen, STYLE_STRONG, "%s%s", *result->proviso ? " " : "", result->proviso);
    if (is_points_score(model) && !isnan(result->risk))
        pen_wrap(pen, STYLE_PLAIN, "%s: %s", model->outcome, risk_percent(risk, result->risk));
}

static void draw_range(Patient *patient, const Result *result, Pen *pen)
{
    char low[PERCENT_TEXT_SIZE], high[PERCENT_TEXT_SIZE], fields[PHRASE_SIZE];
    risk_percent(low, result->risk_low);
    risk_percent(high, result->risk_high);
    size_t count = result->missing.count;
    if (count <= NAMED_IN_BRIEF)
        word_fields(fields, patient, &result->missing, count);
    else
        snprintf(fields, sizeof fields, "%zu more inputs", count);
    if (strcmp(low, high) == 0 && !result->spans_categories)
        pen_wrap(pen, STYLE_PLAIN, "Would change little with %s", fields);
    else
        pen_wrap(pen, STYLE_PLAIN, "Could be %.*s–%s once %s %s in%s", (int)strlen(low) - 1, low,
                 high, fields, count == 1 ? "is" : "are",
                 result->spans_categories ? " (spans categories)" : "");
}

static void draw_age_of_values(const Assessment *assessment, const Result *result, Pen *pen)
{
    char text[PHRASE_SIZE] = "", time[CLOCK_TEXT_SIZE];
    if (result->model->reads == READS_ADMISSION) {
        pen_line(pen, STYLE_PLAIN, "At admission, %s",
                 clock_date_time(time, assessment->admitted_at));
        return;
    }
    if (result->oldest_vital)
        text_append(text, sizeof text, "Vitals %s old. ",
                    clock_span(time, assessment->at - result->oldest_vital));
    if (result->oldest_lab)
        text_append(text, sizeof text, "Labs %s old. ",
                    clock_span(time, assessment->at - result->oldest_lab));
    if (!is_points_score(result->model))
        text_append(text, sizeof text, "Validated at admission only.");
    if (*text)
        pen_wrap(pen, STYLE_PLAIN, "%s", text);
}

static void draw_warnings(Ui *ui, const Result *result, int model, Pen *pen, size_t limit)
{
    char fields[PHRASE_SIZE];
    const char *verdict = verdicts_warning(ui->verdicts, model);
    if (verdict)
        pen_wrap(pen, STYLE_ALARM, "%s", verdict);
    if (*result->model->caveat)
        pen_wrap(pen, STYLE_WARNING, "%s", result->model->caveat);
    for (size_t i = 0; i < result->caution_count; i++)
        pen_wrap(pen, STYLE_WARNING, "%s", result->cautions[i]);
    if (result->held.count > 0)
        pen_wrap(pen, STYLE_WARNING, "Held at the model's limit: %s",
                 word_fields(fields, ui->patient, &result->held, limit));
    if (result->estimated.count > 0)
        pen_wrap(pen, STYLE_WARNING, "Estimated: %s",
                 word_fields(fields, ui->patient, &result->estimated, limit));
}

static void draw_needs(Patient *patient, const Result *result, Pen *pen)
{
    const Assessment *assessment = patient_assessment(patient);
    char fields[PHRASE_SIZE];
    bool has_other_values = false;
    for (size_t i = 0; i < result->needs.count; i++)
        has_other_values |= facts_known(&assessment->latest.facts, result->needs.fields[i]);
    const char *which = result->model->reads == READS_ADMISSION ? " from the time of admission"
                                                                : " again: the last is too old";
    pen_wrap(pen, STYLE_STRONG, "Needs %s%s",
             word_fields(fields, patient, &result->needs, NAMED_IN_FULL),
             has_other_values ? which : "");
}

void headline_draw(Ui *ui, Pen *pen, int model, bool in_full)
{
    Patient *patient = ui->patient;
    const Assessment *assessment = patient_assessment(patient);
    const Result *result = &assessment->results[model];
    char baseline[PERCENT_TEXT_SIZE], figure[PHRASE_SIZE];
    bool is_fitted = model_is_fitted(result->model);

    draw_figure(result, patient->before ? &patient->before->results[model] : NULL, pen);
    if (result->status == RESULT_NOT_APPLICABLE)
        pen_wrap(pen, STYLE_STRONG, "Not applicable: %s", result->reason);
    if (result->status == RESULT_INCOMPLETE)
        draw_needs(patient, result, pen);
    if (!*word_figure(figure, result))
        return;
    draw_warnings(ui, result, model, pen, in_full ? NAMED_IN_FULL : NAMED_IN_BRIEF);
    if (is_fitted && result->missing.count > 0)
        draw_range(patient, result, pen);
    if (assessment->admitted_at && patient->kind != PATIENT_WHAT_IF)
        draw_age_of_values(assessment, result, pen);
    if (is_fitted)
        pen_wrap(pen, STYLE_FAINT, "%s · baseline %s", result->model->cohort,
                 risk_percent(baseline, result->baseline));
    else if (!isnan(result->risk))
        pen_wrap(pen, STYLE_FAINT, "%s", result->model->cohort);
}
