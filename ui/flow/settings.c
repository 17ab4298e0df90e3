#include "ui/flow/settings.h"

#include "base/text.h"
#include "ui/dialog.h"
#include "ui/wording.h"

#include <string.h>

/* Those on which laboratories differ within one system of units. */
static const char *const asked_fields[] = {"bun", "crp", "d_dimer"};

static bool ask_system(Ui *ui, Units *units)
{
    Dialog dialog = {.title = "Your laboratory's units"};
    if (!ui->site->has_units)
        dialog_say(&dialog, "%s", REPORT_DISCLAIMER);
    dialog_say(&dialog, "Which units do most of your results come in? A field always shows its "
                        "unit, and Ctrl-U switches it.");
    dialog_offer(&dialog, 0, "SI: creatinine in umol/L, glucose in mmol/L, °C");
    dialog_offer(&dialog, 0, "US: creatinine and glucose in mg/dL, °F");
    int answer = dialog_choose(ui, &dialog);
    *units = form_units(ui->form, answer == 0 ? SYSTEM_SI : SYSTEM_US);
    return answer != NO_ANSWER;
}

static bool ask_unit(Ui *ui, int index, Units *units)
{
    const Field *field = &ui->form->fields[index];
    Dialog dialog = {.title = "Your laboratory's units", .chosen = units->unit[index]};
    dialog_say(&dialog, "%s", field->help);
    dialog_say(&dialog, "How does your laboratory report it?");
    for (size_t i = 0; i < field->unit_count; i++)
        dialog_offer(&dialog, 0, "%s in %s", field->units[i].label, field->units[i].name);
    int answer = dialog_choose(ui, &dialog);
    units->unit[index] = answer;
    return answer != NO_ANSWER;
}

/* Someone who starts typing a patient answers the questions by accident, so this takes a letter. */
static int ask_to_confirm(Ui *ui, const Units *units)
{
    Dialog dialog = {.title = "Your laboratory's units", .chosen = NO_ANSWER};
    char list[sizeof dialog.text] = "";
    for (int i = 0; i < ui->form->typed_count; i++) {
        const Field *field = &ui->form->fields[i];
        if (field->confusable && units->unit[i] != NO_UNIT)
            text_append(list, sizeof list, "%s%s in %s", *list ? "; " : "",
                        form_label(ui->form, units, i), field->units[units->unit[i]].name);
    }
    dialog_say(&dialog, "%s.", list);
    dialog_say(&dialog, "Is that how your laboratory reports them?");
    dialog_offer(&dialog, 'y', "Yes, remember these");
    dialog_offer(&dialog, 'n', "No, choose again");
    return dialog_choose(ui, &dialog);
}

static bool ask_each(Ui *ui, Units *units)
{
    bool is_answered = ask_system(ui, units);
    for (size_t i = 0; is_answered && i < COUNT_OF(asked_fields); i++) {
        int field = form_field(ui->form, asked_fields[i]);
        is_answered = field == NO_FIELD || ask_unit(ui, field, units);
    }
    return is_answered;
}

void ask_units(Ui *ui)
{
    enum { REMEMBER, CHOOSE_AGAIN };
    Units units;
    Error error;
    int answer;
    do
        answer = ask_each(ui, &units) ? ask_to_confirm(ui, &units) : NO_ANSWER;
    while (answer == CHOOSE_AGAIN);
    if (answer != REMEMBER)
        return;
    ui->site->units = units;
    ui->site->has_units = true;
    if (!site_save_units(ui->site, &error))
        ui_say(ui, STYLE_ALARM, "These units hold until you quit, but were not stored: %s.",
               error.message);
}

void ask_initials(Ui *ui)
{
    Dialog dialog = {.title = "Initials"};
    Editor editor = {0};
    dialog_say(&dialog, "Entries are signed \"%s\". Who is typing now?",
               history_author(ui->history));
    if (!dialog_type(ui, &dialog, "", &editor) || !*text_trim(editor.text))
        return;
    history_set_author(ui->history, text_trim(editor.text));
    ui_say(ui, STYLE_FOCUS, "Entries are now signed \"%s\".", history_author(ui->history));
}
