#include "ui/view/results.h"

#include "base/text.h"
#include "ui/view/bars.h"
#include "ui/view/headline.h"
#include "ui/wording.h"

#include <string.h>

enum { WANTED_BAR_ROWS = 6, WIDE_PANE = 56, FIGURE_COLUMNS = 4, CATEGORY_COLUMNS = 15 };

/* The models that answer a question, and which of them there is room to list. */
typedef struct {
    Ui *ui;
    const Assessment *assessment;
    int selected, count;
    int label_columns, horizon_columns, name_columns;
    bool is_listed[LIBRARY_MAX];
    int listed_count;
} List;

static void select_model(Ui *ui, int step)
{
    int count = ui->library->count;
    ui->patient->chosen_model = (patient_model(ui->patient) + step + count) % count;
}

void select_next_model(Ui *ui)
{
    select_model(ui, 1);
}

void select_previous_model(Ui *ui)
{
    select_model(ui, -1);
}

static void list_add(List *list, int model, int limit)
{
    if (model < list->count && !list->is_listed[model] && list->listed_count < limit) {
        list->is_listed[model] = true;
        list->listed_count++;
    }
}

/* Each question's lead and the selected model; then those with a result on the latest values, a
 * question at a time; then the others with a result; then the rest. */
static void choose_rows(List *list, int limit)
{
    const Library *library = list->ui->library;
    for (int question = 0; question < library->question_count; question++)
        if (library->questions[question].count > 0)
            list_add(list, assessment_lead(list->assessment, question), LIBRARY_MAX);
    list_add(list, list->selected, LIBRARY_MAX);
    for (int place = 0; place < list->count; place++) {
        for (int question = 0; question < library->question_count; question++) {
            int model = library->questions[question].first + place;
            if (place < library->questions[question].count &&
                list->assessment->results[model].status == RESULT_OK &&
                library->models[model]->reads != READS_ADMISSION)
                list_add(list, model, limit);
        }
    }
    for (int model = 0; model < list->count; model++)
        if (list->assessment->results[model].status == RESULT_OK)
            list_add(list, model, limit);
    for (int model = 0; model < list->count; model++)
        list_add(list, model, limit);
}

/* Once there are later values, a result from the first ones must not pass for a current one. */
static bool is_from_admission(const List *list, int model)
{
    const Assessment *assessment = list->assessment;
    bool has_moved_on = assessment->previous_vitals_at ||
                        assessment->at - assessment->admitted_at > VITAL_CURRENT_FOR;
    return assessment->admitted_at && has_moved_on &&
           assessment->results[model].model->reads == READS_ADMISSION;
}

static bool is_doubted(const List *list, int model)
{
    return list->assessment->results[model].status == RESULT_OK &&
           verdicts_warning(list->ui->verdicts, model);
}

static void draw_needs(Patient *patient, const FieldList *needs, Pen *pen)
{
    char text[PHRASE_SIZE], more[NUMBER_TEXT_SIZE] = "";
    for (size_t limit = needs->count; limit > 0; limit--) {
        if (text_columns(word_fields(text, patient, needs, limit)) + 7 <= pen_room(pen)) {
            pen_line(pen, STYLE_FAINT, " needs %s", text);
            return;
        }
    }
    FieldList first = {{needs->fields[0]}, 1};
    if (needs->count > 1)
        snprintf(more, sizeof more, " +%zu", needs->count - 1);
    int width = text_columns(word_fields(text, patient, &first, 1)) + text_columns(more);
    if (width + 2 > pen_room(pen))
        pen_line(pen, STYLE_FAINT, " needs %zu input%s", needs->count, *more ? "s" : "");
    else
        pen_line(pen, STYLE_FAINT, width + 7 > pen_room(pen) ? " %s?%s" : " needs %s%s", text,
                 more);
}

static const char *word_category(Category category, int room)
{
    static const char *const short_labels[] = {[CATEGORY_INTERMEDIATE] = "Interm.",
                                               [CATEGORY_VERY_HIGH] = "V. high",
                                               [CATEGORY_ACUTELY_UNWELL] = "Unwell"};
    bool fits = text_columns(category_label(category)) <= room;
    return fits || !short_labels[category] ? category_label(category) : short_labels[category];
}

static void draw_risk(const List *list, int model, Pen *pen)
{
    const Patient *patient = list->ui->patient;
    const Result *result = &list->assessment->results[model];
    char text[PHRASE_SIZE];
    if (patient->before) {
        pen_cell(pen, -FIGURE_COLUMNS, STYLE_PLAIN, "%s",
                 word_figure(text, &patient->before->results[model]));
        pen_text(pen, STYLE_PLAIN, "→");
    }
    pen_cell(pen, -FIGURE_COLUMNS, STYLE_STRONG, "%s", word_figure(text, result));
    int gap = pen->column + (pen->box.width >= WIDE_PANE ? 3 : 1);
    pen_text(pen, STYLE_ALARM, "%s", is_doubted(list, model) ? "!" : "");
    pen_text(pen, STYLE_PLAIN, "%s%s", is_from_admission(list, model) ? "*" : "",
             *result->proviso ? "†" : "");
    pen->column = max_int(pen->column, gap);
    pen_cell(pen, CATEGORY_COLUMNS, category_style(result->category), "%s",
             word_category(result->category, pen_room(pen)));
    const char *cohort = result->model->cohort;
    pen_line(pen, STYLE_FAINT, "%s", text_columns(cohort) <= pen_room(pen) ? cohort : "");
}

static void draw_answer(const List *list, int model, Pen *pen)
{
    const Result *result = &list->assessment->results[model];
    if (result->status == RESULT_NOT_APPLICABLE)
        pen_line(pen, STYLE_FAINT, " n/a: %s", result->reason);
    else if (result->status == RESULT_INCOMPLETE)
        draw_needs(list->ui->patient, &result->needs, pen);
    else
        draw_risk(list, model, pen);
}

/* A narrow pane has one column for the question and the horizon, and the question comes first. */
static void draw_label(const List *list, const char *question, const Model *model, Pen *pen)
{
    char label[PHRASE_SIZE];
    snprintf(label, sizeof label, "%s%s %s", question, *question ? "," : "", model->horizon);
    if (pen->box.width >= WIDE_PANE) {
        pen_cell(pen, list->label_columns + 1, STYLE_STRONG, "%s", question);
        pen_cell(pen, list->horizon_columns, STYLE_PLAIN, "%s", model->horizon);
    } else {
        int width = max_int(list->label_columns, 1 + list->horizon_columns);
        pen_cell(pen, width, *question ? STYLE_STRONG : STYLE_PLAIN, "%s",
                 text_columns(label) <= width ? label : question);
    }
    pen->column++;
}

static void draw_question(const List *list, const Question *question, Pen *pen)
{
    const char *label = question->label;
    for (int index = question->first; index < question->first + question->count; index++) {
        if (!list->is_listed[index])
            continue;
        const Model *model = list->ui->library->models[index];
        pen_text(pen, STYLE_KEY, "%s", index == list->selected ? ">" : " ");
        draw_label(list, label, model, pen);
        pen_cell(pen, list->name_columns, index == list->selected ? STYLE_FOCUS : STYLE_FAINT, "%s",
                 model->name);
        draw_answer(list, index, pen);
        label = "";
    }
}

static void draw_scores(const List *list, Pen *pen)
{
    for (int model = list->count; model < list->ui->library->count; model++) {
        const Result *result = &list->assessment->results[model];
        char figure[PHRASE_SIZE];
        if (!*word_figure(figure, result))
            text_copy(figure, sizeof figure, result->status == RESULT_INCOMPLETE ? "?" : "n/a");
        else
            text_append(figure, sizeof figure, "%s%s", is_doubted(list, model) ? "!" : "",
                        is_from_admission(list, model) ? "*" : "");
        if (text_columns(result->model->name) + text_columns(figure) + 2 > pen_room(pen))
            pen_newline(pen);
        bool is_selected = model == list->selected;
        pen_text(pen, STYLE_KEY, "%s", is_selected ? ">" : " ");
        pen_text(pen, is_selected ? STYLE_FOCUS : STYLE_PLAIN, "%s", result->model->name);
        pen_text(pen, result->status == RESULT_OK ? STYLE_STRONG : STYLE_FAINT, " %s", figure);
        pen->column++;
    }
    if (pen->column > 0)
        pen_newline(pen);
    for (int model = 0; model < list->ui->library->count; model++) {
        if (is_doubted(list, model)) {
            pen_line(pen, STYLE_WARNING, " ! miscalibrated on this site's patients");
            break;
        }
    }
}

/* The rule above the list explains the marks in it. */
static void draw_legend(const List *list, Pen *pen)
{
    const char *proviso = "";
    bool has_admission = false;
    for (int model = 0; model < list->ui->library->count; model++) {
        const Result *result = &list->assessment->results[model];
        if (result->status != RESULT_OK || (model < list->count && !list->is_listed[model]))
            continue;
        has_admission |= is_from_admission(list, model);
        proviso = *result->proviso ? result->proviso : proviso;
    }
    char legend[PHRASE_SIZE] = "", more[PHRASE_SIZE] = "select with [ and ]";
    if (has_admission)
        text_append(legend, sizeof legend, "* %sadmission ",
                    *proviso && pen->box.width < WIDE_PANE ? "" : "at ");
    if (*proviso)
        text_append(legend, sizeof legend, "† %s ", proviso);
    if (list->listed_count < list->count)
        snprintf(more, sizeof more, *legend ? "] %d more" : "press ] for %d more",
                 list->count - list->listed_count);
    if (text_columns(legend) + text_columns(more) + 5 <= pen_room(pen))
        text_append(legend, sizeof legend, "%s%s", *legend ? "─ " : "", more);
    pen_rule(pen, STYLE_FAINT, text_trim(legend));
}

static List list_of(Ui *ui)
{
    const Library *library = ui->library;
    List list = {ui, patient_assessment(ui->patient), .selected = patient_model(ui->patient)};
    for (const Question *question = library->questions;
         question < library->questions + library->question_count; question++) {
        list.label_columns = max_int(list.label_columns, text_columns(question->label));
        for (int i = 0; i < question->count; i++) {
            const Model *model = library->models[list.count++];
            list.name_columns = max_int(list.name_columns, text_columns(model->name));
            list.horizon_columns = max_int(list.horizon_columns, text_columns(model->horizon));
        }
    }
    return list;
}

void results_draw(Ui *ui, Box box)
{
    List list = list_of(ui);
    Pen top = pen_in((Box){box.top, box.left + 1, box.height, box.width - 1});
    Pen measure = pen_measuring(top.box.width), scores = pen_measuring(box.width);
    headline_draw(ui, &measure, list.selected, false);
    draw_scores(&list, &scores);
    choose_rows(&list, box.height - max_int(measure.row, 4) - WANTED_BAR_ROWS - 1 - scores.row);
    int list_rows = 1 + list.listed_count + scores.row;

    BarTable bars;
    top.box.height = box.height - list_rows;
    headline_draw(ui, &top, list.selected, false);
    bars_of_result(&bars, ui->patient, list.selected, top.box.height - top.row, false);
    if (top.row + bars.count < top.box.height)
        pen_newline(&top);
    bars_draw(&bars, &top);

    Pen pen = pen_in((Box){box.top + top.box.height, box.left, list_rows, box.width});
    draw_legend(&list, &pen);
    for (int question = 0; question < ui->library->question_count; question++)
        draw_question(&list, &ui->library->questions[question], &pen);
    draw_scores(&list, &pen);
}
