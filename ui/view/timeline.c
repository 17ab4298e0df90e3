#include "ui/view/timeline.h"

#include "base/text.h"
#include "ui/course.h"
#include "ui/flow/times.h"
#include "ui/view/bars.h"
#include "ui/widget/graph.h"
#include "ui/wording.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_COLUMNS = 27, CELL_COLUMNS = 8, HEADER_ROWS = 2, LEAST_PLOT_ROWS = 9 };

/* A field or a model. */
typedef struct {
    int field, model;
} Row;

typedef struct {
    Course course;
    Row rows[FIELD_MAX + LIBRARY_MAX];
    int row_count, row, first_row;
    int column, first_column, columns;
    int64_t revision;
    /* What moved, kept for as long as the cursor stays. */
    Change change;
    int change_row, change_column;
} TimelineView;

static void add_models(Ui *ui, TimelineView *view, bool leading)
{
    const Assessment *assessment = patient_assessment(ui->patient);
    for (int index = 0; index < ui->library->count; index++) {
        const Model *model = ui->library->models[index];
        bool leads =
            *model->question && model->reads != READS_ADMISSION &&
            (assessment->results[index].status == RESULT_OK || model->reads == READS_WINDOW);
        if (index != ui->library->news2 && leads == leading)
            view->rows[view->row_count++] = (Row){NO_FIELD, index};
    }
}

/* NEWS2 and the risks that follow the stay; then what was observed; then every other result. */
static bool plan(Ui *ui, TimelineView *view)
{
    const Timeline *timeline = &ui->patient->file.timeline;
    bool is_observed[FIELD_MAX] = {0};
    Error error;
    for (size_t i = 0; i < timeline->count; i++)
        is_observed[timeline->items[i].field] = true;
    view->row_count = 0;
    view->rows[view->row_count++] = (Row){NO_FIELD, ui->library->news2};
    add_models(ui, view, true);
    for (int field = 0; field < ui->form->typed_count; field++)
        if (is_observed[field] && ui->form->fields[field].timing != TIMING_FIXED)
            view->rows[view->row_count++] = (Row){field, NO_MODEL};
    add_models(ui, view, false);
    view->revision = ui->patient->file.stay.revision;
    view->change_row = -1;
    if (!course_plan(&view->course, ui->patient, clock_now(), &error))
        return ui_fail(ui, &error);
    course_score(&view->course, ui->patient);
    return true;
}

static const char *word_row(char out[PHRASE_SIZE], Ui *ui, Row row, int room)
{
    if (row.model != NO_MODEL) {
        const Model *model = ui->library->models[row.model];
        char name[PHRASE_SIZE];
        text_copy(out, PHRASE_SIZE, model->reads == READS_ADMISSION ? "* " : "");
        text_append(out, PHRASE_SIZE, "%s%s", word_model(name, ui->library, model, room - 3),
                    *patient_assessment(ui->patient)->results[row.model].proviso ? "†" : "");
        return out;
    }
    const Field *field = &ui->form->fields[row.field];
    Units units = patient_units(ui->patient);
    int unit = unit_for_numbers(ui->patient, row.field);
    snprintf(out, PHRASE_SIZE, "%s %s", form_label(ui->form, &units, row.field),
             unit == NO_UNIT ? "" : field->units[unit].name);
    return out;
}

static const char *word_moment(char out[PHRASE_SIZE], const Model *model, Interval figure)
{
    if (isnan(figure.low))
        return "·";
    return is_points_score(model) ? word_interval(out, figure, model->decimals, "–")
                                  : risk_percent(out, figure.low / 100);
}

static Style word_cell(char out[PHRASE_SIZE], Ui *ui, int index, const Value *value,
                       const Facts *facts)
{
    const Field *field = &ui->form->fields[index];
    char text[VALUE_TEXT_SIZE];
    double number = facts_number(facts, index);
    *out = '\0';
    if (value->state == VALUE_EMPTY)
        return STYLE_PLAIN;
    if (isnan(number)) {
        text_copy(out, PHRASE_SIZE, value->typed);
        return STYLE_FAINT;
    }
    text_append(out, PHRASE_SIZE, "%.1s%s", &value->bound,
                word_value(text, ui->patient, index, number, false));
    return value_flag(field, number) == FLAG_NONE ? STYLE_PLAIN : STYLE_WARNING;
}

static void draw_column(Ui *ui, const TimelineView *view, int column, Box box)
{
    const Moment *moment = &view->course.moments[column];
    bool is_chosen = column == view->column;
    char text[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Record set;
    Facts facts;
    course_set(ui->patient, moment, &set, &facts);
    Pen pen = pen_in(box);
    pen_cell(&pen, -box.width, STYLE_FAINT, "%.6s", clock_date(time, moment->at));
    pen_newline(&pen);
    pen_cell(&pen, -box.width, is_chosen ? STYLE_HEADING : STYLE_STRONG, "%s%s%s",
             is_chosen ? ">" : "", moment->is_forecast ? "f " : "", clock_time(time, moment->at));
    for (int i = view->first_row; i < min_int(view->row_count, view->first_row + box.height); i++) {
        Row row = view->rows[i];
        Style style = STYLE_STRONG;
        const char *cell = text;
        if (row.field != NO_FIELD)
            style = word_cell(text, ui, row.field, &set.values[row.field], &facts);
        else if (moment->is_scored)
            cell = word_moment(text, ui->library->models[row.model], moment->figures[row.model]);
        else
            cell = "";
        pen_newline(&pen);
        pen.column++;
        pen_cell(&pen, 1 - box.width, is_chosen && i == view->row ? STYLE_FOCUS : style, "%s",
                 cell);
    }
}

static void draw_table(Ui *ui, TimelineView *view, Box box)
{
    int count = (int)view->course.count, rows = box.height - HEADER_ROWS;
    int labels = LABEL_COLUMNS + min_int(box.width - 80, 12);
    char text[PHRASE_SIZE];
    view->columns = (box.width - labels) / CELL_COLUMNS;
    view->first_row = scroll_to_show(view->first_row, view->row, view->row_count, rows);
    view->first_column = scroll_to_show(view->first_column, view->column, count, view->columns);
    Pen pen = pen_in((Box){box.top, 0, box.height, labels});
    pen_line(&pen, STYLE_HEADING, " Timeline: %d of %d", view->column + 1, count);
    pen_line(&pen, STYLE_FAINT, " Row %d/%d · * at admission", view->row + 1, view->row_count);
    for (int i = view->first_row; i < view->row_count; i++) {
        pen_text(&pen, STYLE_KEY, "%s", i == view->row ? ">" : " ");
        pen_line(&pen, i == view->row ? STYLE_STRONG : STYLE_PLAIN, "%s",
                 word_row(text, ui, view->rows[i], labels - 1));
    }
    for (int i = 0; i < view->columns && view->first_column + i < count; i++)
        draw_column(ui, view, view->first_column + i,
                    (Box){box.top, labels + i * CELL_COLUMNS, box.height, CELL_COLUMNS});
}

/* NAN where there is nothing to plot. */
static double plotted(Ui *ui, Row row, const Moment *moment)
{
    if (row.model != NO_MODEL) {
        Interval figure = moment->figures[row.model];
        return moment->is_scored && figure.low == figure.high ? figure.low : NAN;
    }
    Record set;
    Facts facts;
    course_set(ui->patient, moment, &set, &facts);
    if (set.values[row.field].state != VALUE_OK)
        return NAN;
    return number_as_shown(ui->patient, row.field, facts_number(&facts, row.field));
}

static void draw_plot(Ui *ui, const TimelineView *view, Box box)
{
    const Course *course = &view->course;
    Row row = view->rows[view->row];
    Instant admitted_at = ui->patient->file.timeline.admitted_at;
    Instant length = course->moments[course->count - 1].at - admitted_at;
    bool in_days = length > 4 * (Instant)DAY;
    bool is_risk = row.model != NO_MODEL && !is_points_score(ui->library->models[row.model]);
    double *x = calloc(2 * course->count, sizeof *x), *y = x ? x + course->count : NULL;
    Graph graph = {x,
                   y,
                   .marks_points = true,
                   .shows_zero = row.model != NO_MODEL,
                   .picked_x = NAN,
                   .picked_y = NAN,
                   .x_axis.max = length < HOUR ? 1 : 0,
                   .x_axis.unit = in_days ? " d" : " h",
                   .y_axis.unit = is_risk ? "%" : NULL};
    for (size_t i = 0; x && i < course->count; i++) {
        x[graph.count] = (double)(course->moments[i].at - admitted_at) / (in_days ? DAY : HOUR);
        y[graph.count] = plotted(ui, row, &course->moments[i]);
        if ((int)i == view->column) {
            graph.picked_x = x[graph.count];
            graph.picked_y = y[graph.count];
        }
        if (!isnan(y[graph.count]))
            graph.count++;
    }
    Pen pen = pen_in(box);
    if (graph.count > 0)
        graph_draw(&graph, box);
    else
        pen_line(&pen, STYLE_FAINT, " There is no complete result to plot.");
    free(x);
}

/* The set before the chosen moment, or -1. */
static int previous_set(const TimelineView *view)
{
    int column = view->column - 1;
    while (column >= 0 && view->course.moments[column].is_forecast)
        column--;
    return column;
}

static void add_mover(BarTable *table, Patient *patient, const Mover *mover, bool in_points)
{
    char from[VALUE_TEXT_SIZE] = "?", to[VALUE_TEXT_SIZE] = "?";
    Units units = patient_units(patient);
    bool is_field = mover->field != NO_FIELD;
    BarRow *row =
        bars_add(table, is_field ? form_label(patient->form, &units, mover->field) : mover->label,
                 mover->difference);
    if (is_field && !isnan(mover->from))
        word_value(from, patient, mover->field, mover->from, false);
    if (is_field && !isnan(mover->to))
        word_value(to, patient, mover->field, mover->to, false);
    if (is_field && mover->from != mover->to)
        text_append(row->value, sizeof row->value, "%s→%s", from, to);
    bars_append_signed(row, mover->difference, in_points ? 0 : 1);
}

static void draw_change(Ui *ui, TimelineView *view, int index, Pen *pen)
{
    const Model *model = ui->library->models[index];
    int previous = previous_set(view);
    char from[PHRASE_SIZE], to[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    if (previous < 0) {
        pen_wrap(pen, STYLE_FAINT, "The first set: nothing to compare it with.");
        return;
    }
    const Moment *before = &view->course.moments[previous];
    const Moment *after = &view->course.moments[view->column];
    if (view->change_row != view->row || view->change_column != view->column)
        course_change(&view->course, ui->patient, index, before->at, after->at, &view->change);
    view->change_row = view->row;
    view->change_column = view->column;
    if (!view->change.is_known || !before->is_scored) {
        pen_wrap(pen, STYLE_FAINT, "To say what moved it needs a full result both here and at %s.",
                 word_time(time, before->at));
        return;
    }
    pen_line(pen, STYLE_STRONG, "%s → %s since %s",
             word_moment(from, model, before->figures[index]),
             word_moment(to, model, after->figures[index]), word_time(time, before->at));
    BarTable table = {.least_scale = 3};
    for (size_t i = 0; i < view->change.count; i++)
        add_mover(&table, ui->patient, &view->change.movers[i],
                  is_points_score(model) && model->decimals == 0);
    bars_sort(&table);
    bars_keep_largest(&table, pen->box.height - pen->row, is_points_score(model) ? 0 : 1);
    bars_draw(&table, pen);
}

static void draw_about(Ui *ui, TimelineView *view, Box box)
{
    Row row = view->rows[view->row];
    int index = row.model == NO_MODEL ? ui->library->news2 : row.model;
    const Model *model = ui->library->models[index];
    Pen pen = pen_in(box);
    pen_rule(&pen, STYLE_HEADING,
             index == ui->library->news2 ? "What moved NEWS2" : "What moved it");
    if (view->course.moments[view->column].is_forecast)
        pen_line(&pen, STYLE_FAINT, "f: a forecast, with no new values");
    if (model->reads == READS_ADMISSION)
        pen_line(&pen, STYLE_WARNING, "It stays on the admission values");
    else if (!is_points_score(model))
        pen_line(&pen, STYLE_FAINT, "Validated at admission only");
    if (!is_points_score(model))
        pen_line(&pen, STYLE_FAINT, "%s", model->cohort);
    const char *proviso = patient_assessment(ui->patient)->results[index].proviso;
    if (*proviso)
        pen_line(&pen, STYLE_PLAIN, "† %s", proviso);
    draw_change(ui, view, index, &pen);
}

static void draw(Ui *ui, void *state, Box body)
{
    TimelineView *view = state;
    char title[PHRASE_SIZE];
    if (view->course.count == 0)
        return;
    view->column = clamp_int(view->column, 0, (int)view->course.count - 1);
    view->row = clamp_int(view->row, 0, view->row_count - 1);
    int lower = max_int(LEAST_PLOT_ROWS, body.height * 2 / 5), top = body.top + body.height - lower;
    int right = clamp_int(body.width / 2 - 2, 0, 56), left = body.width - right - 1;
    draw_table(ui, view, (Box){body.top, 0, body.height - lower, body.width});
    Pen pen = pen_in((Box){top, 0, 1, left + 1});
    pen_rule(&pen, STYLE_HEADING, word_row(title, ui, view->rows[view->row], PHRASE_SIZE));
    draw_plot(ui, view, (Box){top + 1, 0, lower - 1, left});
    draw_about(ui, view, (Box){top, left + 1, lower, right});
}

static bool work(Ui *ui, void *state)
{
    TimelineView *view = state;
    if (view->revision != ui->patient->file.stay.revision)
        return plan(ui, view);
    return course_score(&view->course, ui->patient);
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    (void)key;
    TimelineView *view = state;
    if (view->course.count == 0)
        return false;
    if (verb == DO_UP || verb == DO_DOWN)
        verb_moves(verb, &view->row, 0);
    else
        verb_moves(verb == DO_LEFT    ? DO_UP
                   : verb == DO_RIGHT ? DO_DOWN
                                      : verb,
                   &view->column, view->columns);
    view->row = clamp_int(view->row, 0, view->row_count - 1);
    view->column = clamp_int(view->column, 0, (int)view->course.count - 1);
    const Moment *moment = &view->course.moments[view->column];
    if (moment->is_forecast || (verb != DO_ACCEPT && verb != DO_RETIME))
        return true;
    if (verb == DO_RETIME) {
        change_set_time(ui, moment->at);
        return plan(ui, view);
    }
    patient_show_set(ui->patient, moment->at);
    int field = view->rows[view->row].field;
    for (int i = view->row_count; field == NO_FIELD && i-- > 0;)
        if (view->rows[i].field != NO_FIELD &&
            patient_value(ui->patient, view->rows[i].field)->state != VALUE_EMPTY)
            ui->patient->focus = view->rows[i].field;
    if (field != NO_FIELD)
        ui->patient->focus = field;
    return false;
}

void show_timeline(Ui *ui)
{
    TimelineView state = {0};
    View view = {IN_TIMELINE, &state, draw, handle, .work = work, .opener = show_timeline};
    if (plan(ui, &state) && state.course.count == 0)
        ui_say(ui, STYLE_FOCUS, "There are no vital signs or labs yet.");
    state.column = (int)state.course.count;
    state.column = previous_set(&state);
    if (state.course.count > 0)
        ui_run(ui, &view);
    course_free(&state.course);
}
