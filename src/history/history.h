/* The saved stays: one SQLite file that several terminals may share (see bedside-history(1)).
 *
 * Each call in this folder is whole or has no effect, and holds no lock once it returns. */
#ifndef BEDSIDE_HISTORY_HISTORY_H
#define BEDSIDE_HISTORY_HISTORY_H

#include "base/clock.h"
#include "form/form.h"

typedef struct History History;

/* Never used again, even after its stay is deleted. */
typedef int64_t StayId;
enum { NO_STAY = 0, AUTHOR_SIZE = 40 };

typedef enum {
    HISTORY_CREATE,     /* make the file, private to the user, if it is absent */
    HISTORY_IF_PRESENT, /* an absent file reads as empty */
} HistoryMode;

/* NULL only when out of memory. The file is opened by the first call that needs it, so a locked,
 * damaged or newer one fails that call and the next tries again. The form must outlive it. */
History *history_open(const char *path, const Form *form, HistoryMode mode, Error *error);
/* Takes NULL. A draft is left to be recovered. */
void history_close(History *history);

/* Who signs new entries: the login name, until initials are set. */
const char *history_author(const History *history);
void history_set_author(History *history, const char *author);

/* How long a call waits for another terminal's lock: 10 seconds unless set. */
void history_set_patience(History *history, int milliseconds);

/* Why the last call that failed did so, where the caller can do more than show the message. */
typedef enum {
    HISTORY_FAILED,
    HISTORY_BUSY,        /* try again */
    HISTORY_STAY_GONE,   /* there is no such stay, or no longer: see case_file_detach */
    HISTORY_SECOND_STAY, /* the reference already has an open stay: see history_find_open */
    HISTORY_DOUBTFUL,    /* an import has a time in the future or before admission */
} HistoryFailure;
HistoryFailure history_failure(const History *history);

/* A number that differs once any terminal has saved, imported or deleted. It takes microseconds
 * and never waits. */
bool history_stamp(History *history, int64_t *stamp, Error *error);

/* Erases the stay, its assessments and its drafts, and rewrites the file so that no trace is left.
 * That takes seconds in a history of 100,000 stays. */
bool history_delete(History *history, StayId stay, Error *error);

/* Writes a consistent, private copy to a new file. */
bool history_backup(History *history, const char *path, Error *error);

#endif
