#include "ui/flow/times.h"

#include "base/text.h"
#include "ui/flow/saving.h"
#include "ui/wording.h"

static bool is_insisted_on(Ui *ui, const char *doubt)
{
    Dialog dialog = {.title = "Is that time right?"};
    dialog_say(&dialog, "%s", doubt);
    dialog_offer(&dialog, 'n', "No: type it again");
    dialog_offer(&dialog, 'y', "Yes: use it as it is");
    return dialog_choose(ui, &dialog) == 1;
}

/* `outcome` is OUTCOME_COUNT for any other time, which needs the time of day. */
static bool ask(Ui *ui, Dialog *dialog, const Stay *stay, Outcome outcome, Instant *when)
{
    Editor editor = {0};
    Error problem = {""}, doubt;
    bool is_outcome = outcome != OUTCOME_COUNT;
    dialog_say(dialog,
               "Enter alone means now. Or type 09:40, yesterday 22:00, -2h or 02-Jan-2027 09:40.");
    while (dialog_type(ui, dialog, problem.message, &editor)) {
        Instant now = clock_now();
        bool has_time = true;
        *when = now;
        if (*editor.text && !clock_parse_typed(editor.text, now, when, &has_time, &problem))
            continue;
        error_write(&problem, "%s", has_time || is_outcome ? "" : "Add the time of day.");
        if (*problem.message)
            continue;
        if (!has_time)
            *when = stay_time_on_date(stay->admitted_at, *when, now);
        bool is_doubtful = is_outcome ? stay_doubts_outcome(stay, outcome, *when, now, &doubt)
                                      : stay_doubts_time(stay->admitted_at, *when, now, &doubt);
        if (!is_doubtful || is_insisted_on(ui, doubt.message))
            return true;
    }
    return false;
}

bool ask_outcome_time(Ui *ui, Dialog *dialog, const Stay *stay, Outcome outcome, Instant *when)
{
    return ask(ui, dialog, stay, outcome, when);
}

static bool ask_time(Ui *ui, Dialog *dialog, Instant admitted_at, Instant *when)
{
    return ask(ui, dialog, &(Stay){.admitted_at = admitted_at}, OUTCOME_COUNT, when);
}

void start_new_set(Ui *ui)
{
    Patient *patient = ui->patient;
    Timeline *timeline = &patient->file.timeline;
    Dialog dialog = {.title = "New set of observations"};
    Instant when;
    bool is_blank = timeline->count == 0 && !patient->is_admission_typed;
    dialog_say(&dialog, "When were these vital signs or labs taken?");
    if (!ask_time(ui, &dialog, is_blank ? NO_TIME : timeline->admitted_at, &when))
        return;
    if (is_blank) {
        timeline->admitted_at = when / MINUTE * MINUTE;
        patient->is_admission_typed = true;
    }
    patient_start_set(patient, when);
    patient_focus_on_observations(patient);
}

/* The first set was typed as the admission's, so until it is saved it follows the admission. */
void change_admission(Ui *ui)
{
    Patient *patient = ui->patient;
    Timeline *timeline = &patient->file.timeline;
    Dialog dialog = {.title = "Admission time"};
    Instant when, old = timeline->admitted_at;
    char time[CLOCK_TEXT_SIZE], doubt[PHRASE_SIZE];
    bool moves = patient->file.stay.id == NO_STAY && old && patient_has_set(patient, old);
    Instant first = timeline_next_time(ui->form, timeline, moves ? old : NO_TIME);
    dialog_say(&dialog, "When did the patient arrive?%s",
               moves ? " The first set of observations moves to that time too." : "");
    if (!ask_time(ui, &dialog, NO_TIME, &when))
        return;
    when = when / MINUTE * MINUTE;
    snprintf(doubt, sizeof doubt, "That is after the observations of %s.", word_time(time, first));
    if (first && first < when && !is_insisted_on(ui, doubt))
        return;

    Error error;
    timeline->admitted_at = when;
    patient->is_admission_typed = true;
    if (moves && !patient_move_set(patient, old, when, &error))
        ui_fail(ui, &error);
    patient_changed(patient);
    draft_is_due(patient);
}

void change_set_time(Ui *ui, Instant from)
{
    Patient *patient = ui->patient;
    Dialog dialog = {.title = "Correct the time"};
    char time[CLOCK_TEXT_SIZE];
    Instant when;
    Error error;
    dialog_say(&dialog, "When was the set of %s really taken?", clock_date_time(time, from));
    if (!ask_time(ui, &dialog, patient->file.timeline.admitted_at, &when))
        return;
    if (!patient_move_set(patient, from, when, &error))
        ui_fail(ui, &error);
    draft_is_due(patient);
}
