#include "ui/view/ward_table.h"

#include "base/text.h"
#include "ui/wording.h"

#include <math.h>
#include <string.h>

enum { AGE_COLUMNS = 6, UNWELL_COLUMNS = 7, NEWS2_COLUMNS = 8, RISK_COLUMNS = 8, OBS_COLUMNS = 8 };

static int who_columns(const Pen *pen)
{
    return clamp_int(pen->box.width - 66, 14, 36);
}

/* The model that the list is sorted by has a column of its own, unless it is NEWS2. */
static int extra_model(const Ui *ui)
{
    bool has_column = ui->ward.order == WARD_BY_MODEL && ui->ward.index != ui->library->news2;
    return has_column ? ui->ward.index : NO_MODEL;
}

static void draw_title(Pen *pen, int width, bool is_sorted, const char *title)
{
    int length = min_int((int)strcspn(title, " "), width - 2);
    pen_cell(pen, width, is_sorted ? STYLE_HEADING : STYLE_STRONG, "%.*s%s", length, title,
             is_sorted ? "↓" : "");
}

void ward_table_header(const Ui *ui, Pen *pen)
{
    const Ward *ward = &ui->ward;
    const Library *library = ui->library;
    pen->column++;
    draw_title(pen, who_columns(pen), ward->order == WARD_BY_REFERENCE, "Patient");
    draw_title(pen, AGE_COLUMNS, false, "Age");
    draw_title(pen, UNWELL_COLUMNS, ward->order == WARD_BY_URGENCY, "Acute");
    draw_title(pen, NEWS2_COLUMNS, ward->order == WARD_BY_MODEL && ward->index == library->news2,
               "NEWS2");
    for (int i = 0; i < library->question_count; i++)
        draw_title(pen, RISK_COLUMNS, ward->order == WARD_BY_QUESTION && ward->index == i,
                   library->questions[i].label);
    if (extra_model(ui) != NO_MODEL)
        draw_title(pen, RISK_COLUMNS, true, library->models[ward->index]->name);
    draw_title(pen, OBS_COLUMNS, ward->order == WARD_BY_OBSERVATIONS, "Vitals");
    pen_line(pen, STYLE_STRONG, "Pending");
}

static const char *word_result(char out[PHRASE_SIZE], const Model *model, const WardResult *result)
{
    if (!result_has_figure(model, result->status))
        return result->status == RESULT_INCOMPLETE ? "?" : "n/a";
    return is_points_score(model) ? word_interval(out, result->total, model->decimals, "–")
                                  : risk_percent(out, result->risk);
}

static const char *word_marks(char out[PHRASE_SIZE], const Ui *ui, int index,
                              const WardResult *result)
{
    *out = '\0';
    if (result->status == RESULT_OK)
        text_append(out, PHRASE_SIZE, "%s%s%s",
                    ui->library->models[index]->reads == READS_ADMISSION ? "*" : "",
                    *result->proviso ? "†" : "", verdicts_warning(ui->verdicts, index) ? "!" : "");
    return out;
}

static void draw_result(const Ui *ui, const WardRow *row, int index, Pen *pen)
{
    const WardResult *result = &row->results[index];
    char text[PHRASE_SIZE], marks[PHRASE_SIZE];
    Style style = result->status == RESULT_OK ? category_style(result->category) : STYLE_FAINT;
    pen_cell(pen, RISK_COLUMNS, style, "%s%s",
             word_result(text, ui->library->models[index], result),
             word_marks(marks, ui, index, result));
}

static void draw_scores(Ui *ui, const WardRow *row, Pen *pen)
{
    const Library *library = ui->library;
    char text[PHRASE_SIZE] = "";
    const char *trend = !row->has_trend ? "" : row->trend > 0 ? "↑" : row->trend < 0 ? "↓" : "→";
    if (!isnan(row->age))
        text_number(text, floor(row->age), 0);
    pen_cell(pen, AGE_COLUMNS, STYLE_PLAIN, "%s %.1s", text, row->sex);
    pen_cell(pen, UNWELL_COLUMNS - 1, row->unwell.is_unwell ? STYLE_ALARM : STYLE_PLAIN, "%s",
             row->unwell.is_unwell ? "UNWELL" : "");
    pen->column++;
    word_interval(text, row->results[library->news2].total, 0, "–");
    pen_cell(pen, NEWS2_COLUMNS, row->trend > 0 ? STYLE_DANGER : STYLE_STRONG, "%s %s",
             row->has_news2 ? text : "?", row->has_news2 ? trend : "");
    for (int i = 0; i < library->question_count; i++)
        draw_result(ui, row, row->leads[i], pen);
    if (extra_model(ui) != NO_MODEL)
        draw_result(ui, row, extra_model(ui), pen);

    Instant age = clock_now() - row->vitals_at;
    pen_cell(pen, OBS_COLUMNS, age > VITAL_CURRENT_FOR ? STYLE_WARNING : STYLE_PLAIN, "%s",
             row->vitals_at ? clock_span(text, age) : "none");
    pen_text(pen, STYLE_FAINT, "%s", word_fields(text, ui->real_patient, &row->pending, 6));
}

static void draw_dates(const Stay *stay, Style style, Pen *pen)
{
    char time[CLOCK_TEXT_SIZE];
    pen_text(pen, style, "Admitted %s", clock_date_time(time, stay->admitted_at));
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (stay->outcomes[outcome])
            pen_text(pen, style, " · %s %s", outcome_label(outcome),
                     clock_date(time, stay->outcomes[outcome]));
}

void ward_table_row(Ui *ui, const Stay *stay, const WardRow *row, bool is_selected, Pen *pen)
{
    char who[PHRASE_SIZE];
    pen_text(pen, STYLE_KEY, "%s", is_selected ? ">" : " ");
    pen_cell(pen, who_columns(pen) - 1, is_selected ? STYLE_FOCUS : STYLE_PLAIN, "%s",
             word_who(who, stay->reference, stay->name));
    pen->column++;
    if (row && row->is_scored)
        draw_scores(ui, row, pen);
    else
        draw_dates(stay, STYLE_FAINT, pen);
    pen_newline(pen);
}

int ward_table_detail_rows(const Ui *ui)
{
    return 4 + ui->library->question_count;
}

static void draw_lead(Ui *ui, const WardRow *row, int index, Pen *pen)
{
    const Model *model = ui->library->models[index];
    const WardResult *result = &row->results[index];
    char text[PHRASE_SIZE];
    pen_cell(pen, -5, STYLE_STRONG, "%s", word_result(text, model, result));
    pen_cell(pen, 3, STYLE_PLAIN, "%s", word_marks(text, ui, index, result));
    pen_text(pen, category_style(result->category), " %s%s", category_label(result->category),
             result->category ? "  " : " ");
    pen_text(pen, STYLE_PLAIN, "%s", model->outcome);
    pen_line(pen, STYLE_FAINT, " · %s", model->cohort);
}

static void draw_marks(const Ui *ui, const WardRow *row, Pen *pen)
{
    const char *proviso = "";
    for (int i = 0; i < ui->library->count; i++)
        if (row->results[i].status == RESULT_OK && *row->results[i].proviso)
            proviso = row->results[i].proviso;
    pen_line(pen, STYLE_FAINT, " * at admission%s%s", *proviso ? "   † " : "", proviso);
}

void ward_table_detail(Ui *ui, const Stay *stay, const WardRow *row, Pen *pen)
{
    char text[PHRASE_SIZE];
    pen_rule(pen, STYLE_HEADING, word_who(text, stay->reference, stay->name));
    pen->column++;
    draw_dates(stay, STYLE_PLAIN, pen);
    if (!row || !row->is_scored)
        return;
    if (row->pending.count > 0)
        pen_text(pen, STYLE_PLAIN, " · Pending: %s",
                 word_fields(text, ui->real_patient, &row->pending, 4));
    pen_newline(pen);
    if (row->unwell.is_unwell)
        pen_line(pen, STYLE_DANGER, " Acutely unwell%s: %s",
                 row->unwell.is_stale ? " when last seen" : "", row->unwell.reason);
    for (int i = 0; i < ui->library->question_count; i++)
        draw_lead(ui, row, row->leads[i], pen);
    draw_marks(ui, row, pen);
}
