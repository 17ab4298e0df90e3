/* Private to this folder: one terminal's unsaved edits laid over the stay as it is stored now. */
#ifndef BEDSIDE_HISTORY_MERGE_H
#define BEDSIDE_HISTORY_MERGE_H

#include "history/case_file.h"
#include "history/store.h"

/* Within a transaction, fills the empty `next` with what `file` becomes once it has read the stay
 * `id` (none, for NO_STAY). */
void merge_with_stay(History *history, const CaseFile *file, StayId id, CaseFile *next);

/* Ends the transaction. Puts `next` in the place of `file` if that succeeds, and else frees it. */
bool merge_end(History *history, CaseFile *file, CaseFile *next, Error *error);

#endif
