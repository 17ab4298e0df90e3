#include "ui/flow/training.h"

#include "ui/dialog.h"
#include "ui/view/entry.h"

#include <stdlib.h>

static void show_in_place(Ui *ui, Patient *pretend)
{
    Patient *outer = ui->patient;
    ui->patient = pretend;
    show_entry(ui);
    ui->patient = outer;
}

/* The values that the selected model reads become one set, so that every model responds to every
 * change. */
static bool copy_values(Patient *copy, Patient *original, Error *error)
{
    const Form *form = original->form;
    int model = patient_model(original);
    const Assessment *assessment = patient_assessment(original);
    bool reads_admission = original->library->models[model]->reads == READS_ADMISSION;
    Record record = reads_admission ? assessment->admission.record : assessment->latest.record;
    Timeline *timeline = &copy->file.timeline;
    timeline->admitted_at = copy->set_at = clock_now();
    copy->is_admission_typed = true;
    for (int field = 0; field < form->typed_count; field++) {
        record.values[field].observed_at = copy->set_at;
        if (record.values[field].state != VALUE_EMPTY &&
            !timeline_put(form, timeline, field, &record.values[field], error))
            return false;
    }
    copy->kind = PATIENT_WHAT_IF;
    copy->teaching = original->teaching;
    copy->file.stay = original->file.stay;
    copy->switched = original->switched;
    copy->focus = original->focus;
    copy->chosen_model = original->chosen_model;
    return true;
}

void try_what_if(Ui *ui)
{
    Patient copy;
    Error error;
    Assessment *before = calloc(1, sizeof *before);
    if (patient_init(&copy, ui->library, &ui->site->units, &error) &&
        copy_values(&copy, ui->patient, &error) && (before || error_no_memory(&error))) {
        *before = *patient_assessment(&copy);
        copy.before = before;
        show_in_place(ui, &copy);
    } else {
        ui_fail(ui, &error);
    }
    patient_free(&copy);
    free(before);
}

void tell_teaching_case(Ui *ui)
{
    const TeachingCase *teaching = ui->patient->teaching;
    Dialog dialog = {.title = "Teaching case: an invented patient"};
    dialog_say(&dialog, "%s", teaching->story);
    dialog_say(&dialog, "%s", teaching->lesson);
    dialog_offer(&dialog, 'c', "Carry on");
    dialog_choose(ui, &dialog);
}

static void show_case(Ui *ui, const TeachingCase *teaching)
{
    Patient patient;
    Error error;
    if (patient_init(&patient, ui->library, &ui->site->units, &error) &&
        timeline_copy(&patient.file.timeline, &teaching->timeline, &error)) {
        patient.kind = PATIENT_TEACHING;
        patient.teaching = teaching;
        show_in_place(ui, &patient);
    } else {
        ui_fail(ui, &error);
    }
    patient_free(&patient);
}

void choose_teaching_case(Ui *ui)
{
    Teaching teaching = {0};
    Dialog dialog = {.title = "Teaching cases"};
    Error error;
    if (teaching_load(&teaching, ui->form, ui->site->data, clock_now(), &error)) {
        dialog_say(&dialog, "These patients are invented, and never enter the history.");
        for (size_t i = 0; i < teaching.count; i++)
            dialog_offer(&dialog, 0, "%s", teaching.cases[i].title);
        int chosen = dialog_choose(ui, &dialog);
        if (chosen != NO_ANSWER)
            show_case(ui, &teaching.cases[chosen]);
    } else {
        ui_fail(ui, &error);
    }
    teaching_free(&teaching);
}
