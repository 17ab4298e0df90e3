/* A case file's unsaved edits, kept in the history so that a killed terminal loses nothing.
 *
 * A History keeps one draft alive at a time. The kernel's lock on it ends with the process, and
 * only then is it offered, and only to the same user. */
#ifndef BEDSIDE_HISTORY_DRAFT_H
#define BEDSIDE_HISTORY_DRAFT_H

#include "history/case_file.h"

typedef struct {
    int64_t id;
    StayId stay; /* NO_STAY for a patient who was never saved */
    char reference[VALUE_TEXT_SIZE], name[VALUE_TEXT_SIZE], author[AUTHOR_SIZE];
    Instant written_at;
    size_t value_count;
} Draft;

/* Call after each confirmed field. It never waits: on false, say "not saved" and try again later.
 * A case file with no edits has its draft removed. The draft of an earlier case file is left to be
 * recovered, never overwritten. */
bool history_write_draft(History *history, CaseFile *file, Error *error);

/* Stops keeping the present draft alive, so that history_drafts offers it. */
void history_leave_draft(History *history);

/* At most `limit` of this user's drafts that no running terminal holds, the newest first. */
bool history_drafts(History *history, Draft *drafts, size_t limit, size_t *count, Error *error);

/* Replaces the whole case file with the draft's patient: the stay as it is now, with the draft's
 * edits unsaved. Fails if another terminal has taken the draft meanwhile. */
bool history_recover_draft(History *history, int64_t id, CaseFile *file, Error *error);

/* Removes an offered draft, or the case file's own (file->draft; 0 does nothing). */
bool history_discard_draft(History *history, int64_t id, Error *error);

#endif
