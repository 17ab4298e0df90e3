/* Patients from a file into the history: all of them or none, and nothing the second time. */
#ifndef BEDSIDE_HISTORY_IMPORT_H
#define BEDSIDE_HISTORY_IMPORT_H

#include "form/timeline.h"
#include "history/stay.h"

typedef struct {
    const Timeline *timeline;        /* with its `patient` field; admitted_at may be NO_TIME */
    const Timeline *withdrawn;       /* values to remove (an empty one matches any); or NULL */
    Instant outcomes[OUTCOME_COUNT]; /* NO_TIME where the file is silent */
    /* Set by history_import: */
    StayId stay;
    bool is_new;
    size_t added, corrected, removed, unchanged; /* values and outcomes */
    size_t outdated; /* left out: the history had this value once and has corrected it since */
} StayImport;

typedef struct {
    StayId into;         /* every patient must have this stay's reference; or NO_STAY to match */
    bool second_stay;    /* answers HISTORY_SECOND_STAY with another stay; `into` with that one */
    bool doubtful_times; /* answers HISTORY_DOUBTFUL: take them as they are */
    bool dry_run;        /* count, but store nothing */
} ImportOptions;

/* A patient goes to the stay of the same reference and admission time. With no admission time it
 * goes to the stay in which its observations fall, or to a new one that starts with the first.
 * A value that differs from the stored one of its field and time supersedes it.
 *
 * The message of a failure names the patient. After HISTORY_SECOND_STAY, that patient's `stay` is
 * the stay that is in the way, and `failed` (which may be NULL) is the patient's index. */
bool history_import(History *history, StayImport *patients, size_t count,
                    const ImportOptions *options, size_t *failed, Error *error);

#endif
