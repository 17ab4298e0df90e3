#include "ui/view/documents.h"

#include "base/text.h"
#include "exchange/report.h"
#include "history/trail.h"
#include "ui/dialog.h"
#include "ui/pager.h"
#include "ui/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *make_report(Ui *ui)
{
    Units units = patient_units(ui->patient);
    patient_changed(ui->patient); /* so that the report bears the present time */
    Assessment *assessment = patient_assessment(ui->patient);
    json_t *report = assessment_explain(assessment) ? report_json(assessment, &units) : NULL;
    if (!report)
        ui_say(ui, STYLE_ALARM, "Out of memory.");
    return report;
}

/* Closes, shows and frees the document. */
static void show_document(Ui *ui, Document *document, Scope scope, const char *title)
{
    bool is_whole = document_close(ui, document);
    Pager pager = {scope, title, .text = document->text};
    while (is_whole && pager_show(ui, &pager) == DO_COPY)
        ui_say(ui, STYLE_FOCUS, "%s",
               terminal_copy(document->text)
                   ? "Sent to the terminal's clipboard, if the terminal allows that."
                   : "This terminal has no clipboard. Select the text with the mouse.");
    free(document->text);
}

static void show_report(Ui *ui, json_t *report, ReportDepth depth, const char *title)
{
    Document document;
    if (report && document_open(ui, &document)) {
        char who[PHRASE_SIZE];
        if (ui->patient->teaching)
            fputs("TEACHING CASE: an invented patient\n", document.stream);
        else
            fprintf(document.stream, "Patient: %s\n", word_patient(who, ui->patient));
        report_write(document.stream, report, depth);
        show_document(ui, &document, IN_NOTE, title);
    }
    json_decref(report);
}

void show_note(Ui *ui)
{
    show_report(ui, make_report(ui), REPORT_NOTE, "Note for pasting");
}

void show_facts(Ui *ui)
{
    Document document;
    if (document_open(ui, &document)) {
        report_write_facts(document.stream, ui->library->models[patient_model(ui->patient)]);
        show_document(ui, &document, IN_TEXT, "The model's facts");
    }
}

static void write_entries(Ui *ui, void *context, Pen *pen)
{
    const Trail *trail = context;
    char time[CLOCK_TEXT_SIZE];
    pen_line(pen, STYLE_HEADING, "%-18s%-16s%-17s%-18s%s", "Observed", "Field", "As typed",
             "Entered", "By");
    for (const Entry *entry = trail->entries; entry < trail->entries + trail->entry_count;
         entry++) {
        Style style = entry->is_superseded ? STYLE_FAINT : STYLE_PLAIN;
        int field = form_field(ui->form, entry->field);
        bool is_time = field == NO_FIELD && !isnan(entry->number);
        Instant when = is_time ? (Instant)entry->number : entry->observed_at;
        pen_cell(pen, 18, style, "%s", when ? clock_date_time(time, when) : "");
        pen_cell(pen, 16, style, "%s ",
                 field == NO_FIELD ? entry->field : ui->form->fields[field].label);
        const char *typed = *entry->text ? entry->text : entry->typed;
        bool needs_unit = typed[strspn(typed, "<>0123456789.,")] == '\0';
        pen_cell(pen, 17, style, "%s%s %s", entry->is_superseded ? "was " : "",
                 *typed || is_time ? typed : entry->state, needs_unit ? entry->unit : "");
        pen_cell(pen, 18, style, "%s", clock_date_time(time, entry->entered_at));
        pen_line(pen, style, "%s", entry->entered_by);
    }
}

static void show_assessment(Ui *ui, const SavedAssessment *saved)
{
    char title[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    Error error;
    json_t *report = history_assessment(ui->history, saved->id, &error);
    if (!report)
        ui_fail(ui, &error);
    snprintf(title, sizeof title, "As saved %s by %s", clock_date_time(time, saved->saved_at),
             saved->saved_by);
    show_report(ui, report, REPORT_FULL, title);
}

/* Newest first, a boxful at a time. */
static void choose_saved(Ui *ui, Trail *trail)
{
    enum { BOXFUL = 30 };
    char time[CLOCK_TEXT_SIZE];
    for (size_t left = trail->assessment_count;;) {
        Dialog dialog = {.title = "Saved assessments"};
        size_t count = left < BOXFUL ? left : BOXFUL;
        for (size_t i = 1; i <= count; i++)
            dialog_offer(&dialog, 0, "%s by %s",
                         clock_date_time(time, trail->assessments[left - i].saved_at),
                         trail->assessments[left - i].saved_by);
        dialog_offer(&dialog, 'x', "Every entry, with its corrections");
        if (count < left)
            dialog_offer(&dialog, 'z', "Earlier assessments");
        int chosen = dialog_choose(ui, &dialog);
        if (chosen > (int)count) {
            left -= count;
            continue;
        }
        if (chosen == (int)count)
            pager_show(ui, &(Pager){IN_TEXT, "Entries", write_entries, .context = trail});
        else if (chosen != NO_ANSWER)
            show_assessment(ui, &trail->assessments[left - 1 - (size_t)chosen]);
        return;
    }
}

void show_saved(Ui *ui)
{
    Trail trail = {0};
    Error error;
    if (ui->patient->file.stay.id == NO_STAY)
        ui_say(ui, STYLE_FOCUS, "This patient has not been saved yet.");
    else if (history_trail(ui->history, ui->patient->file.stay.id, &trail, &error))
        choose_saved(ui, &trail);
    else
        ui_fail(ui, &error);
    trail_free(&trail);
}
