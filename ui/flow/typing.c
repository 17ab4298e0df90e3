#include "ui/flow/typing.h"

#include "ui/dialog.h"
#include "ui/flow/saving.h"
#include "ui/wording.h"

static bool may_change_reference(Ui *ui)
{
    Patient *patient = ui->patient;
    const char *reference = patient_text(patient, "patient");
    bool has_observations = timeline_next_time(ui->form, &patient->file.timeline, NO_TIME);
    if (!*reference || (patient->file.stay.id == NO_STAY && !has_observations))
        return true;

    Dialog dialog = {.title = "Another patient?", .chosen = NO_ANSWER};
    dialog_say(&dialog, "The values on the screen belong to %s.", reference);
    dialog_offer(&dialog, 'n', "New patient: start from an empty form");
    dialog_offer(&dialog, 'c', "Correct the reference of this patient");
    int answer = dialog_choose(ui, &dialog);
    return answer == 1 || (answer == 0 && start_new_patient(ui));
}

static bool may_change_observation(Ui *ui, int field)
{
    Patient *patient = ui->patient;
    const Value *value = patient_value(patient, field);
    Units units = patient_units(patient);
    char text[VALUE_TEXT_SIZE], time[CLOCK_TEXT_SIZE];
    Dialog dialog = {.title = "New observation, or correction?", .chosen = NO_ANSWER};
    dialog_say(&dialog, "%s was %s at %s.", form_label(ui->form, &units, field),
               value_format(text, &ui->form->fields[field], value, true),
               word_time(time, value->observed_at));
    dialog_offer(&dialog, 'n', "New observation, now: the earlier one stays on record");
    dialog_offer(&dialog, 'c', "Correction: the earlier one was wrong");
    int answer = dialog_choose(ui, &dialog);
    if (answer == 0)
        patient_start_set(patient, clock_now());
    return answer != NO_ANSWER;
}

bool typing_may_empty(Ui *ui, int field)
{
    return ui->patient->kind != PATIENT_REAL || field != form_field(ui->form, "patient") ||
           may_change_reference(ui);
}

bool typing_may_change(Ui *ui, int field)
{
    return typing_may_empty(ui, field) &&
           (!patient_is_settled(ui->patient, field) || may_change_observation(ui, field));
}

static Value parse(Patient *patient, int field, int unit, const char *text, Refusal *refusal)
{
    Units units = *patient->site_units;
    Value value;
    units.unit[field] = unit;
    value_parse(patient->form, form_ref(field), text, &(Dialect){.units = &units}, &value, refusal);
    return value;
}

static void put(Ui *ui, int field, const Value *value)
{
    Error error;
    if (!patient_put(ui->patient, field, value, &error))
        ui_fail(ui, &error);
}

static void put_text(Ui *ui, int field, int unit, Instant when, const char *text)
{
    Refusal refusal;
    Value value = parse(ui->patient, field, unit, text, &refusal);
    value.observed_at = when;
    if (value.state == VALUE_REFUSED)
        value.unit = unit; /* so that it is shown, and refused again, in the same one */
    put(ui, field, &value);
}

void typing_answer(Ui *ui, int field, const char *text)
{
    Patient *patient = ui->patient;
    patient->typing.is_active = false;
    put_text(ui, field, patient_units(patient).unit[field], patient_time_for(patient, field), text);
    patient->switched.unit[field] = NO_UNIT;
    draft_is_due(patient);
}

void typing_begin(Ui *ui)
{
    Patient *patient = ui->patient;
    Typing typing = {.is_active = true,
                     .unit = patient_units(patient).unit[patient->focus],
                     .before = *patient_value(patient, patient->focus)};
    typing.before.observed_at = patient_time_for(patient, patient->focus);
    patient->typing = typing;
}

void typing_update(Ui *ui, const char *text)
{
    const Typing *typing = &ui->patient->typing;
    put_text(ui, ui->patient->focus, typing->unit, typing->before.observed_at, text);
}

void typing_undo(Ui *ui)
{
    Patient *patient = ui->patient;
    if (patient->typing.is_active)
        put(ui, patient->focus, &patient->typing.before);
    patient->typing.is_active = false;
}

bool typing_settle_unit(Ui *ui, int field)
{
    const Value *value = patient_value(ui->patient, field);
    Refusal question;
    if (value->state != VALUE_OK || !value_needs_asking(ui->form, field, value, &question))
        return true;
    Dialog dialog = {.title = "Which unit?", .chosen = NO_ANSWER};
    dialog_say(&dialog, "%s", question.error.message);
    for (size_t i = 0; i < question.offer_count; i++)
        dialog_offer(&dialog, (char)('a' + i), "%s", question.offers[i]);
    int answer = dialog_choose(ui, &dialog);
    if (answer != NO_ANSWER)
        typing_answer(ui, field, question.offers[answer]);
    return answer != NO_ANSWER;
}

bool typing_confirm(Ui *ui)
{
    Patient *patient = ui->patient;
    if (!patient->typing.is_active)
        return true;
    if (!typing_settle_unit(ui, patient->focus))
        return false;
    if (patient_value(patient, patient->focus)->state != VALUE_EMPTY)
        patient->switched.unit[patient->focus] = NO_UNIT;
    patient->typing.is_active = false;
    draft_is_due(patient);
    return true;
}

bool typing_refusal(Patient *patient, int field, Refusal *refusal)
{
    const Value *value = patient_value(patient, field);
    const char *conflict = patient_facts(patient)->conflict[field];
    Units units = patient_units(patient);
    *refusal = (Refusal){0};
    error_write(&refusal->error, "%s: %s", form_label(patient->form, &units, field),
                conflict ? conflict : "type it again");
    if (value->state == VALUE_REFUSED)
        parse(patient, field, units.unit[field], value->typed, refusal);
    return value->state == VALUE_REFUSED || conflict;
}
