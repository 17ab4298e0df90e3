/* Whether each installed model is calibrated on this history's own patients. The check runs in
 * short steps between keys, and its verdicts are stored for the next start. */
#ifndef BEDSIDE_HISTORY_VERDICT_H
#define BEDSIDE_HISTORY_VERDICT_H

#include "history/history.h"
#include "model/library.h"

typedef struct Verdicts Verdicts;

/* Reads nothing yet. NULL when out of memory. */
Verdicts *verdicts_new(History *history, const Library *library, Error *error);
void verdicts_free(Verdicts *verdicts);

/* Works for about two milliseconds and never waits. Returns true while there is more to do: call it
 * again as soon as no key is waiting, and otherwise every second or so. Sets `changed` when a
 * warning comes or goes. If the history cannot be read it tries again later. */
bool verdicts_step(Verdicts *verdicts, Instant now, bool *changed);

/* NULL, unless 100 local events show this version of the library's model to be miscalibrated. Then
 * at most 40 columns to show beside its risk: "Overstates here: 120 events, 260 due". */
const char *verdicts_warning(const Verdicts *verdicts, int model);

#endif
