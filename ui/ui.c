#include "ui/ui.h"

#include "base/budget.h"
#include "base/text.h"
#include "ui/flow/saving.h"
#include "ui/flow/settings.h"
#include "ui/view/banner.h"
#include "ui/view/entry.h"

#include <stdarg.h>

enum {
    /* A little under 80x24, which a multiplexer's status line or border eats into. */
    LEAST_COLUMNS = 78,
    LEAST_ROWS = 22,
    TICK_MS = 1000,
    PATIENCE_MS = 2000,
    /* Bars that come this quickly are painted with their risk, which halves the bytes sent. */
    PROMPT_BARS_MS = 3,
};

void ui_say(Ui *ui, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ui->message, sizeof ui->message, format, arguments);
    va_end(arguments);
    ui->message_style = style;
}

bool ui_fail(Ui *ui, const Error *error)
{
    ui_say(ui, STYLE_ALARM, "%s", error->message);
    return false;
}

void ui_redraw(Ui *ui)
{
    (void)ui;
    clearok(curscr, TRUE);
}

void ui_hide(Ui *ui)
{
    ui->is_hidden = true;
}

static void draw_view(Ui *ui, const View *view, Box *body)
{
    if (view->is_overlay && view->beneath) {
        draw_view(ui, view->beneath, body);
        screen_hide_cursor();
    } else {
        Pen pen = pen_in(*body);
        if (view->heading)
            view->heading(ui, view->state, &pen);
        else
            banner_draw(ui, &pen);
        body->top += pen.row;
        body->height -= pen.row;
    }
    view->draw(ui, view->state, *body);
}

static void draw_message(const Ui *ui, Box body)
{
    Pen measure = pen_measuring(body.width - 2);
    pen_wrap(&measure, STYLE_PLAIN, "%s", ui->message);
    Box box = {body.top + body.height - measure.row, 0, measure.row, body.width};
    box_fill(box, ui->message_style);
    Pen pen = pen_in((Box){box.top, 1, box.height, box.width - 2});
    pen_wrap(&pen, ui->message_style, "%s", ui->message);
}

static void draw_notice(const char *text)
{
    int indent = max_int(0, (COLS - text_columns(text)) / 2);
    Pen pen = pen_in((Box){(LINES - 1) / 3, indent, LINES, COLS - indent});
    pen_wrap(&pen, STYLE_STRONG, "%s", text);
}

static bool is_too_small(void)
{
    return COLS < LEAST_COLUMNS || LINES < LEAST_ROWS;
}

void ui_paint(Ui *ui)
{
    erase();
    screen_hide_cursor();
    if (ui->is_hidden) {
        draw_notice("bedside is hidden. Press any key to carry on.");
    } else if (is_too_small()) {
        draw_notice("Too small: needs 80x24");
    } else {
        Box body = {0, 0, LINES - 1, COLS};
        Pen bar = pen_in((Box){LINES - 1, 0, 1, COLS});
        actions_draw_bar(&bar, ui->view->scope);
        draw_view(ui, ui->view, &body);
        if (*ui->message)
            draw_message(ui, body);
    }
    screen_show();
}

static bool bars_must_wait(void *budget)
{
    return (budget && budget_is_spent(*(Budget *)budget)) || terminal_has_input();
}

/* Paints, then does one piece of what can wait. True if there may be more. */
static bool paint_and_work(Ui *ui)
{
    Budget budget = budget_of(PROMPT_BARS_MS);
    patient_explain(ui->patient, &(Interrupt){bars_must_wait, &budget});
    ui_paint(ui);
    if (patient_explain(ui->patient, &(Interrupt){bars_must_wait, NULL}) || terminal_has_input())
        return true;
    if (keep_in_step(ui) || (ui->view->work && ui->view->work(ui, ui->view->state)))
        return true;
    bool changed = false;
    while (verdicts_step(ui->verdicts, clock_now(), &changed) && !terminal_has_input()) {
    }
    return changed;
}

static Key next_key(Ui *ui)
{
    Key key = ui->passed_on;
    ui->passed_on.code = 0;
    while (key.code == 0) {
        bool is_busy = terminal_has_input() || paint_and_work(ui);
        key = terminal_read(is_busy ? 0 : TICK_MS);
        Instant now = clock_now();
        if (key.code == KEY_TIMEOUT || key.code == KEY_RESIZE) {
            int idle_seconds = ui->site->idle_seconds;
            ui->is_hidden |= idle_seconds > 0 && now - ui->last_key_at >= idle_seconds;
            key.code = 0;
        } else if (key.code != KEY_HANGUP) {
            if (ui->is_hidden)
                key.code = 0;
            ui->is_hidden = false;
            ui->last_key_at = now;
            *ui->message = '\0';
        }
    }
    return key;
}

/* The function keys work from every screen: those of a view beneath close the ones above it. Only
 * quitting gets past a question. */
static const Action *action_beneath(const View *view, Key key)
{
    const Action *action = action_of_key(key.code, IN_FORM);
    bool is_function_key = action && action->keys[0] > KEY_F0 && action->keys[0] <= KEY_F(12);
    if (!is_function_key || (view->is_overlay && action->run != quit_action))
        return NULL;
    return action;
}

bool ui_run(Ui *ui, View *view)
{
    bool is_open = true;
    view->beneath = ui->view;
    ui->view = view;
    if (view->start)
        view->start(ui);
    while (is_open && !ui->is_quitting) {
        Key key = next_key(ui);
        const Action *action = action_of_key(key.code, view->scope);
        const Action *outer = action ? NULL : action_beneath(view, key);
        if (key.code == KEY_HANGUP) {
            ui->is_quitting = true;
        } else if (view->intercept && view->intercept(ui, view->state, action, key)) {
            continue;
        } else if (outer) {
            if (outer->run != view->opener)
                ui->passed_on = key;
            break;
        } else if (action && action->run) {
            action->run(ui);
        } else if (action && action->verb == DO_BACK && view->scope != IN_FORM) {
            break;
        } else {
            is_open = view->handle(ui, view->state, action ? action->verb : DO_NOTHING, key);
        }
    }
    ui->view = view->beneath;
    return !is_open;
}

bool ui_main(Site *site, Error *error)
{
    Patient patient;
    Ui ui = {.site = site,
             .form = site->form,
             .library = site->library,
             .patient = &patient,
             .real_patient = &patient,
             .last_key_at = clock_now()};
    bool ok = patient_init(&patient, site->library, &site->units, error) &&
              (ui.history = history_open(site->database, site->form, HISTORY_CREATE, error)) &&
              (ui.verdicts = verdicts_new(ui.history, site->library, error)) &&
              terminal_start(error);
    if (ok) {
        history_set_patience(ui.history, PATIENCE_MS);
        if (!site->has_units)
            ask_units(&ui);
        offer_drafts(&ui);
        show_entry(&ui);
        write_draft(&ui);
        terminal_stop();
    }
    ward_free(&ui.ward);
    verdicts_free(ui.verdicts);
    history_close(ui.history);
    patient_free(&patient);
    return ok;
}
