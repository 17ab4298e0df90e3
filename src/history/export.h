/* The history as text for other programs (see bedside-history(1)). The caller checks the stream. */
#ifndef BEDSIDE_HISTORY_EXPORT_H
#define BEDSIDE_HISTORY_EXPORT_H

#include "history/cohort.h"

#include <jansson.h>
#include <stdio.h>

/* `anonymous` leaves out references, names, dates, authors and all typed text, and gives times as
 * hours since admission. */

/* A row for each set of observations. Unless anonymous, `bedside import` reads it back. */
bool history_export_csv(History *history, FILE *stream, bool anonymous, Error *error);
/* A row for each stay of the cohort: its admission values and its outcomes. */
bool history_export_cohort(History *history, FILE *stream, bool anonymous, Instant now,
                           CohortCounts *counts, Error *error);
/* Every stay with every entry and assessment. */
bool history_export_json(History *history, FILE *stream, bool anonymous, Error *error);

/* A stay's heading as the JSON export gives it. The caller releases it; NULL when out of memory. */
json_t *export_stay_json(const Stay *stay);

#endif
