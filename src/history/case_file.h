/* One stay as a terminal holds it: its values, and what they were when last read or saved.
 *
 * Edit `timeline` with timeline_put and the history works out what changed. The reference is its
 * `patient` field and the admission time its `admitted_at`; both are corrected like any value.
 * When two terminals change one stay, each keeps the other's changes; if both changed one value,
 * the later save supersedes. Entries of a field that the form lacks are left as they are. */
#ifndef BEDSIDE_HISTORY_CASE_FILE_H
#define BEDSIDE_HISTORY_CASE_FILE_H

#include "form/timeline.h"
#include "history/stay.h"

#include <jansson.h>

/* All zeros is a new patient, who needs timeline.admitted_at before being saved. */
typedef struct {
    Timeline timeline;
    bool allow_second_stay; /* the user has agreed to a second open stay for this reference */
    /* The history sets the rest. */
    Stay stay; /* as stored; its id is NO_STAY until the first save */
    Timeline saved;
    int64_t draft;
    /* "", or which of another terminal's values this one's replace. Show it, then empty it. */
    char clash[256];
} CaseFile;

/* Leaves a new patient. */
void case_file_free(CaseFile *file);
/* Whether there is anything to save. An admission time alone, in a new patient, is nothing. */
bool case_file_is_changed(const Form *form, const CaseFile *file);
/* Keeps the values as a new, unsaved stay: for when another terminal has deleted this one. */
void case_file_detach(CaseFile *file);

/* When any of these fails, the case file is as it was. */

/* Replaces the whole case file. */
bool history_load(History *history, StayId id, CaseFile *file, Error *error);

/* Takes in what other terminals have saved, and keeps the unsaved edits. It never waits, and is
 * cheap enough to call every second. */
bool history_refresh(History *history, CaseFile *file, bool *changed, Error *error);

/* Stores the edits and the assessment (report_json's object, or NULL), drops the draft and
 * refreshes the case file. A refused value is stored as its text alone, and loads as refused. */
bool history_save(History *history, CaseFile *file, const json_t *assessment, Error *error);

/* Turns a new patient's values into unsaved edits of a stored stay, whose admission time stands:
 * one answer to HISTORY_SECOND_STAY. */
bool history_join(History *history, CaseFile *file, StayId id, Error *error);

/* Records an outcome at once, or withdraws it with NO_TIME. Ask about stay_doubts_outcome first. An
 * open case file of the stay sees it at its next refresh. */
bool history_set_outcome(History *history, StayId id, Outcome outcome, Instant when, Error *error);

#endif
