#include "ui/flow/saving.h"

#include "base/text.h"
#include "history/draft.h"
#include "ui/dialog.h"
#include "ui/flow/stays.h"
#include "ui/flow/typing.h"
#include "ui/view/documents.h"
#include "ui/wording.h"

enum { DRAFTS_OFFERED = 9 };

void draft_is_due(Patient *patient)
{
    if (patient->kind == PATIENT_REAL && patient->draft == DRAFT_KEPT)
        patient->draft = DRAFT_DUE;
}

/* A half-typed number is left out: "2" on the way to "28" must not come back as a result. */
void write_draft(Ui *ui)
{
    Patient *patient = ui->real_patient;
    const Typing *typing = &patient->typing;
    if (patient->draft == DRAFT_KEPT)
        return;
    Timeline typed = patient->file.timeline, confirmed = {0};
    Error error;
    bool ok = timeline_copy(&confirmed, &typed, &error) &&
              (!typing->is_active ||
               timeline_put(ui->form, &confirmed, patient->focus, &typing->before, &error));
    patient->file.timeline = confirmed;
    ok = ok && history_write_draft(ui->history, &patient->file, &error);
    timeline_free(&patient->file.timeline);
    patient->file.timeline = typed;
    patient->draft = ok ? DRAFT_KEPT : DRAFT_FAILED;
}

static void tell_of_clash(Ui *ui)
{
    char *clash = ui->patient->file.clash;
    if (*clash)
        ui_say(ui, STYLE_ALARM, "%s", clash);
    *clash = '\0';
}

static bool refresh_patient(Ui *ui)
{
    Patient *patient = ui->patient;
    bool changed = false;
    Error error;
    if (patient->file.stay.id == NO_STAY || patient->kind != PATIENT_REAL)
        return false;
    if (!history_refresh(ui->history, &patient->file, &changed, &error) &&
        history_failure(ui->history) == HISTORY_STAY_GONE) {
        case_file_detach(&patient->file);
        ui_say(ui, STYLE_ALARM, "This stay has been deleted. Saving would store it as a new one.");
        changed = true;
    }
    tell_of_clash(ui);
    if (changed)
        patient_changed(patient);
    return changed;
}

bool keep_in_step(Ui *ui)
{
    bool had_failed = ui->real_patient->draft == DRAFT_FAILED;
    write_draft(ui);
    bool is_in_use = ui->patient->typing.is_active || ui->view->is_overlay;
    return (!is_in_use && refresh_patient(ui)) ||
           had_failed != (ui->real_patient->draft == DRAFT_FAILED);
}

/* Goes to the first refused value, in whichever set it is. */
static bool check_values(Ui *ui)
{
    Patient *patient = ui->patient;
    const Timeline *timeline = &patient->file.timeline;
    Refusal refusal;
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (item->value.state == VALUE_REFUSED &&
            patient_value(patient, item->field)->state != VALUE_REFUSED) {
            patient_show_set(patient, item->value.observed_at);
            break;
        }
    }
    for (int field = 0; field < ui->form->typed_count; field++) {
        if (typing_refusal(patient, field, &refusal)) {
            patient->focus = field;
            ui_say(ui, STYLE_ALARM, "Not saved: correct the refused value, or empty it with Del.");
            return false;
        }
    }
    return true;
}

static bool ask_reference(Ui *ui)
{
    int field = form_field(ui->form, "patient");
    if (field == NO_FIELD || *patient_text(ui->patient, "patient") ||
        ui->patient->file.stay.id != NO_STAY)
        return true;
    Dialog dialog = {.title = "Whose values are these?"};
    Editor editor = {0};
    dialog_say(&dialog, "Type the hospital number or another reference, to find the stay by.");
    if (!dialog_type(ui, &dialog, "", &editor))
        return false;
    typing_answer(ui, field, editor.text);
    return true;
}

/* True if the save is worth trying again. */
static bool settle_second_stay(Ui *ui)
{
    CaseFile *file = &ui->patient->file;
    Stay open;
    Error error;
    if (!history_find_open(ui->history, patient_text(ui->patient, "patient"), file->stay.id, &open,
                           &error))
        return ui_fail(ui, &error);
    SecondStay answer = ask_about_second_stay(ui, open.id, file->stay.id == NO_STAY);
    file->allow_second_stay = answer == SECOND_STAY_SEPARATE;
    if (answer == SECOND_STAY_JOIN && !history_join(ui->history, file, open.id, &error))
        return ui_fail(ui, &error);
    return answer != SECOND_STAY_UNDECIDED;
}

bool save_patient(Ui *ui)
{
    Patient *patient = ui->patient;
    if (!check_values(ui) || !ask_reference(ui))
        return false;
    for (;;) {
        Error error;
        refresh_patient(ui);
        json_t *report = make_report(ui);
        if (!report)
            return false;
        bool is_saved = history_save(ui->history, &patient->file, report, &error);
        json_decref(report);
        if (is_saved)
            break;
        if (history_failure(ui->history) != HISTORY_SECOND_STAY) {
            ui_say(ui, STYLE_ALARM, "Not saved: %s. Your values are still here.", error.message);
            return false;
        }
        if (!settle_second_stay(ui))
            return false;
    }
    patient->draft = DRAFT_KEPT;
    patient_show_set(patient, NO_TIME);
    tell_of_clash(ui);
    return true;
}

void save_action(Ui *ui)
{
    const CaseFile *file = &ui->patient->file;
    if (file->stay.id == NO_STAY && file->timeline.count == 0)
        ui_say(ui, STYLE_FOCUS, "There is nothing to save yet.");
    else
        save_patient(ui);
}

void refuse_to_save(Ui *ui)
{
    ui_say(ui, STYLE_ALARM, "These are not a patient's values, so they cannot be saved.");
}

static bool keep_as_draft(Ui *ui)
{
    Error error;
    if (history_write_draft(ui->history, &ui->patient->file, &error))
        return true;
    ui_say(ui, STYLE_ALARM, "No draft could be kept: %s.", error.message);
    return false;
}

static bool put_away(Ui *ui)
{
    Patient *patient = ui->patient;
    char who[PHRASE_SIZE];
    Error error;
    if (!case_file_is_changed(ui->form, &patient->file)) {
        write_draft(ui);
        return true;
    }
    Dialog dialog = {.title = "Unsaved values"};
    dialog_say(&dialog, "There are values for %s that have not been saved.",
               word_patient(who, patient));
    dialog_offer(&dialog, 's', "Save them");
    dialog_offer(&dialog, 'k', "Keep them as a draft, to be recovered");
    dialog_offer(&dialog, 'd', "Discard them");
    switch (dialog_choose(ui, &dialog)) {
    case 0:
        return save_patient(ui);
    case 1:
        return keep_as_draft(ui);
    case 2:
        if (!history_discard_draft(ui->history, patient->file.draft, &error))
            ui_say(ui, STYLE_ALARM, "The draft could not be removed: %s.", error.message);
        return true;
    default:
        return false;
    }
}

bool start_new_patient(Ui *ui)
{
    if (!put_away(ui))
        return false;
    history_leave_draft(ui->history);
    patient_clear(ui->patient);
    return true;
}

void new_patient_action(Ui *ui)
{
    start_new_patient(ui);
}

void quit_action(Ui *ui)
{
    if (start_new_patient(ui))
        ui->is_quitting = true;
}

static void recover(Ui *ui, const Draft *draft)
{
    CaseFile file = {0};
    Error error;
    if (!start_new_patient(ui))
        return;
    if (history_recover_draft(ui->history, draft->id, &file, &error))
        patient_adopt(ui->patient, &file);
    else
        ui_fail(ui, &error);
}

/* False if there are none. */
static bool choose_draft(Ui *ui)
{
    Draft drafts[DRAFTS_OFFERED];
    char who[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    size_t count = 0;
    Error error;
    if (!history_drafts(ui->history, drafts, DRAFTS_OFFERED, &count, &error)) {
        ui_say(ui, STYLE_ALARM, "The history cannot be used: %s. The calculator still works.",
               error.message);
        return true;
    }
    if (count == 0)
        return false;
    Dialog dialog = {.title = "Recover a draft?"};
    dialog_say(&dialog, "These values were typed but never saved.");
    for (size_t i = 0; i < count; i++)
        dialog_offer(&dialog, 0, "Recover %s: %zu values, %s",
                     word_who(who, drafts[i].reference, drafts[i].name), drafts[i].value_count,
                     word_time(time, drafts[i].written_at));
    dialog_offer(&dialog, 'l', "Later: leave them for now");
    dialog_offer(&dialog, 'x', "Discard %s", count > 1 ? "all of these" : "it");
    int answer = dialog_choose(ui, &dialog);
    if (answer != NO_ANSWER && answer < (int)count)
        recover(ui, &drafts[answer]);
    for (size_t i = 0; answer > (int)count && i < count; i++)
        if (!history_discard_draft(ui->history, drafts[i].id, &error))
            ui_fail(ui, &error);
    return true;
}

void offer_drafts(Ui *ui)
{
    choose_draft(ui);
}

void recover_action(Ui *ui)
{
    if (!choose_draft(ui))
        ui_say(ui, STYLE_FOCUS, "There are no drafts.");
}
