/* All that was ever saved for a stay: its entries, superseded ones included, and assessments. */
#ifndef BEDSIDE_HISTORY_TRAIL_H
#define BEDSIDE_HISTORY_TRAIL_H

#include "history/stay.h"

#include <jansson.h>

/* An entry as it is stored, so it needs no form. Texts are plain, and "" where there is none. */
typedef struct {
    const char *field; /* a field's id, "admitted_at" or an outcome_column */
    const char *state; /* "value", "percentage", "refused" or "removed" */
    const char *typed, *unit;
    const char *text; /* a choice's id, "yes", "no", a date as 1954-03-01, or a text field */
    double number;    /* canonical; an Instant if `is_time`; or NAN */
    char bound;
    Instant observed_at, entered_at;
    const char *entered_by;
    bool is_superseded;
    bool is_time; /* of the admission or an outcome */
} Entry;

typedef struct {
    int64_t id;
    Instant saved_at;
    const char *saved_by;
    bool is_current; /* it took in every value that the stay now has */
} SavedAssessment;

/* Both lists are oldest first. All zeros is empty. */
typedef struct {
    Arena arena;
    Entry *entries;
    size_t entry_count;
    SavedAssessment *assessments;
    size_t assessment_count;
} Trail;

/* Call trail_free whether or not it succeeds. */
bool history_trail(History *history, StayId stay, Trail *trail, Error *error);
void trail_free(Trail *trail);

/* The object that was saved, for report_write. The caller releases it; NULL on failure. */
json_t *history_assessment(History *history, int64_t id, Error *error);

#endif
