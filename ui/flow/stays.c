#include "ui/flow/stays.h"

#include "history/draft.h"
#include "ui/flow/saving.h"
#include "ui/flow/times.h"
#include "ui/wording.h"

bool open_stay(Ui *ui, StayId id)
{
    CaseFile file = {0};
    Error error;
    if (ui->patient->file.stay.id == id)
        return true;
    if (!start_new_patient(ui))
        return false;
    if (!history_load(ui->history, id, &file, &error))
        return ui_fail(ui, &error);
    patient_adopt(ui->patient, &file);
    return true;
}

SecondStay ask_about_second_stay(Ui *ui, StayId open, bool can_join)
{
    char who[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Stay stay;
    Error error;
    if (!history_stay(ui->history, open, &stay, &error)) {
        ui_fail(ui, &error);
        return SECOND_STAY_UNDECIDED;
    }
    Dialog dialog = {.title = "There is already an open stay", .chosen = NO_ANSWER};
    dialog_say(&dialog, "%s was admitted %s, and has not been discharged.",
               word_who(who, stay.reference, stay.name), clock_date_time(time, stay.admitted_at));
    dialog_offer(&dialog, 's', "Store these values as a second, separate stay");
    if (can_join)
        dialog_offer(&dialog, 'a', "Add these values to that stay");
    return (SecondStay)dialog_choose(ui, &dialog);
}

/* False if the user goes back. An outcome that is withdrawn has NO_TIME. */
static bool ask_about_outcome(Ui *ui, Stay *stay, Outcome outcome, Instant *when)
{
    char who[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Dialog dialog = {.title = outcome_label(outcome)};
    word_who(who, stay->reference, stay->name);
    *when = NO_TIME;
    if (stay->outcomes[outcome]) {
        dialog_say(&dialog, "This is recorded for %s at %s.", who,
                   clock_date_time(time, stay->outcomes[outcome]));
        dialog_offer(&dialog, 'c', "Correct its time");
        dialog_offer(&dialog, 'w', "Withdraw it: it did not happen");
        int answer = dialog_choose(ui, &dialog);
        if (answer != 0)
            return answer == 1;
        dialog = (Dialog){.title = dialog.title};
        stay->outcomes[outcome] = NO_TIME;
    }
    dialog_say(&dialog, "When, for %s? A date alone will do.", who);
    return ask_outcome_time(ui, &dialog, stay, outcome, when);
}

void record_outcome(Ui *ui, StayId id)
{
    static const char keys[OUTCOME_COUNT] = {[OUTCOME_DISCHARGE] = 'd',
                                             [OUTCOME_DEATH] = 'x',
                                             [OUTCOME_ICU] = 'i',
                                             [OUTCOME_VENTILATION] = 'v'};
    char who[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Stay stay;
    Error error;
    if (!history_stay(ui->history, id, &stay, &error)) {
        ui_fail(ui, &error);
        return;
    }
    Dialog dialog = {.title = "Outcome"};
    dialog_say(&dialog, "What has happened to %s?", word_who(who, stay.reference, stay.name));
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        dialog_offer(&dialog, keys[outcome], "%-12s%s", outcome_label(outcome),
                     stay.outcomes[outcome] ? clock_date_time(time, stay.outcomes[outcome]) : "");
    int answer = dialog_choose(ui, &dialog);
    Instant when;
    if (answer == NO_ANSWER || !ask_about_outcome(ui, &stay, (Outcome)answer, &when))
        return;
    if (history_set_outcome(ui->history, id, (Outcome)answer, when, &error))
        ui_say(ui, STYLE_FOCUS, "%s: %s %s.", who, outcome_label((Outcome)answer),
               when ? clock_date_time(time, when) : "withdrawn");
    else
        ui_fail(ui, &error);
}

void delete_stay(Ui *ui, const Stay *stay)
{
    char who[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Error error;
    Dialog dialog = {.title = "Delete this stay?"};
    dialog_say(&dialog, "Every value and assessment of %s, admitted %s, will be erased for good.",
               word_who(who, stay->reference, stay->name),
               clock_date_time(time, stay->admitted_at));
    dialog_offer(&dialog, 'n', "No: keep it");
    dialog_offer(&dialog, 'y', "Yes: delete it");
    if (dialog_choose(ui, &dialog) != 1)
        return;
    ui_say(ui, STYLE_FOCUS, "Deleting…");
    ui_paint(ui);
    if (!history_delete(ui->history, stay->id, &error)) {
        ui_fail(ui, &error);
        return;
    }
    if (ui->patient->file.stay.id == stay->id) {
        history_leave_draft(ui->history);
        patient_clear(ui->patient);
    }
    ui_say(ui, STYLE_FOCUS, "The stay has been deleted.");
}

static bool is_saved(Ui *ui)
{
    if (ui->patient->file.stay.id == NO_STAY)
        ui_say(ui, STYLE_FOCUS, "This patient has not been saved yet.");
    return ui->patient->file.stay.id != NO_STAY;
}

void outcome_action(Ui *ui)
{
    if (is_saved(ui))
        record_outcome(ui, ui->patient->file.stay.id);
}

void delete_action(Ui *ui)
{
    Stay stay = ui->patient->file.stay;
    if (is_saved(ui))
        delete_stay(ui, &stay);
}
