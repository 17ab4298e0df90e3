#include "ui/flow/import.h"

#include "base/text.h"
#include "exchange/account.h"
#include "ui/dialog.h"
#include "ui/flow/saving.h"
#include "ui/flow/stays.h"
#include "ui/pager.h"

#include <stdlib.h>
#include <string.h>

typedef enum { STEP_DONE, STEP_READ_AGAIN } Step;

typedef struct {
    Editor path, stay;
    Extract extract;
} Import;

/* A patient on the screen takes only a file about that patient. */
static bool read_file(Ui *ui, Import *import, Error *error)
{
    const CaseFile *file = &ui->patient->file;
    ExtractChoice choice = {.stay = *import->stay.text ? import->stay.text : NULL,
                            .joining = file->timeline.count > 0 ? &file->timeline : NULL,
                            .joining_ended_at = stay_ended_at(&file->stay),
                            .units = &ui->site->units};
    char path[PATH_MAX];
    const char *typed = import->path.text, *home = getenv("HOME");
    if (strcmp(typed, "-") == 0)
        return error_set(error, "give the name of a file");
    bool is_in_home = home && strncmp(typed, "~/", 2) == 0;
    snprintf(path, sizeof path, "%s%s", is_in_home ? home : "", typed + is_in_home);
    extract_free(&import->extract);
    return extract_read(&import->extract, ui->form, path, &choice, error);
}

static Verb show_account(Ui *ui, const Extract *extract)
{
    Document document;
    Verb verb = DO_BACK;
    if (!document_open(ui, &document))
        return verb;
    account_write(document.stream, extract, false);
    if (document_close(ui, &document))
        verb = pager_show(ui, &(Pager){IN_IMPORT, "Check before importing", .text = document.text});
    free(document.text);
    return verb;
}

static Step store(Ui *ui, const Extract *extract)
{
    Patient *patient = ui->patient;
    if (case_file_is_changed(ui->form, &patient->file) && !save_patient(ui))
        return STEP_DONE;
    /* An extract has no time in the future, and none long before its admission. */
    ImportOptions options = {.into = patient->file.stay.id, .doubtful_times = true};
    StayImport request = account_import(extract);
    Error error;
    while (!history_import(ui->history, &request, 1, &options, NULL, &error)) {
        if (history_failure(ui->history) != HISTORY_SECOND_STAY) {
            ui_say(ui, STYLE_ALARM, "Nothing was imported: %s.", error.message);
            return STEP_DONE;
        }
        SecondStay answer = ask_about_second_stay(ui, request.stay, true);
        if (answer == SECOND_STAY_JOIN && open_stay(ui, request.stay))
            return STEP_READ_AGAIN;
        if (answer != SECOND_STAY_SEPARATE)
            return STEP_DONE;
        options.second_stay = true;
    }
    if (open_stay(ui, request.stay))
        ui_say(ui, STYLE_FOCUS,
               "Imported: %zu added, %zu corrected, %zu removed, %zu already there.", request.added,
               request.corrected, request.removed, request.unchanged);
    return STEP_DONE;
}

static Step review(Ui *ui, Import *import)
{
    Verb verb = show_account(ui, &import->extract);
    if (verb == DO_OTHER_STAY) {
        Dialog dialog = {.title = "Which stay?"};
        dialog_say(&dialog, "Type an encounter's id or number, or a date within the stay.");
        dialog_type(ui, &dialog, "", &import->stay);
        return STEP_READ_AGAIN;
    }
    if (verb == DO_ACCEPT && !*import->extract.reference && ui->patient->file.timeline.count == 0)
        ui_say(ui, STYLE_ALARM, "The file names no patient. Type the reference, then import it.");
    else if (verb == DO_ACCEPT)
        return store(ui, &import->extract);
    return STEP_DONE;
}

void import_file(Ui *ui)
{
    Import import = {0};
    Error problem = {""};
    Dialog dialog = {.title = "Import"};
    dialog_say(&dialog, "Type the name of a FHIR R4 or HL7 v2 file. You will see its values before "
                        "they are stored.");
    for (Step step = STEP_READ_AGAIN;
         step != STEP_DONE && dialog_type(ui, &dialog, problem.message, &import.path);) {
        while (step != STEP_DONE && read_file(ui, &import, &problem))
            step = review(ui, &import);
        editor_set(&import.stay, "");
    }
    extract_free(&import.extract);
}
