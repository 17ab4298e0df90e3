#include "ui/view/help.h"

#include "ui/dialog.h"
#include "ui/pager.h"
#include "ui/wording.h"

enum { KEY_COLUMNS = 22, LABEL_COLUMNS = 40 };

static const char *const guidance[] = {
    "Type a value and the results follow each key. A number may carry its unit (101.1F, 12 mg/dL) "
    "or a bound (<0.01). One key answers a yes/no field or a choice. Unanswered is not \"no\".",
    "Typing over a saved vital sign or lab asks whether it is a new observation or a correction. "
    "Each confirmed field is kept as a draft until you save.",
    "A bar to the right raises the risk and one to the left lowers it, in percentage points from "
    "the baseline.",
};

static void write_keys(Scope scope, Pen *pen)
{
    char keys[KEY_NAMES_SIZE];
    for (const Action *action = NULL; (action = action_next(action, scope));) {
        if (action->keys[0])
            pen_cell(pen, KEY_COLUMNS, STYLE_KEY, "%s",
                     action_keys(keys, action, COUNT_OF(action->keys)));
        else
            pen_cell(pen, KEY_COLUMNS, STYLE_KEY, "F9, then %c", action->letter);
        pen_wrap(pen, STYLE_PLAIN, "%s", action->help);
    }
}

static void write_help(Ui *ui, void *context, Pen *pen)
{
    (void)ui;
    write_keys(*(Scope *)context, pen);
    for (size_t i = 0; i < COUNT_OF(guidance); i++) {
        pen_newline(pen);
        pen_wrap(pen, STYLE_PLAIN, "%s", guidance[i]);
    }
    pen_newline(pen);
    pen_rule(pen, STYLE_HEADING, "What this is");
    pen_wrap(pen, STYLE_PLAIN, "%s", REPORT_DISCLAIMER);
    pen_newline(pen);
    pen_wrap(pen, STYLE_FAINT, "bedside " BEDSIDE_VERSION ". See also: man bedside-screen");
}

void show_help(Ui *ui)
{
    Scope scope = ui->view->scope;
    Pager pager = {IN_HELP, "Help", write_help, &scope, .opener = show_help};
    pager_show(ui, &pager);
}

void show_menu(Ui *ui)
{
    const Action *offered[DIALOG_OPTION_MAX];
    char keys[KEY_NAMES_SIZE];
    Dialog menu = {.title = "More"};
    /* What the key bar already names comes last, where a short screen cuts the menu. */
    for (int in_bar = 0; in_bar < 2; in_bar++) {
        for (const Action *action = NULL; (action = action_next(action, ui->view->scope));) {
            if (action->letter && (action->label != NULL) == in_bar) {
                offered[menu.count] = action;
                dialog_offer(&menu, action->letter, "%-*s%s", LABEL_COLUMNS, action->help,
                             action_keys(keys, action, 2));
            }
        }
    }
    int chosen = dialog_choose(ui, &menu);
    if (chosen != NO_ANSWER)
        offered[chosen]->run(ui);
}
