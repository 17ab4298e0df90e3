/* The history as a cohort for validation and refitting. Only admissions at least 30 days old are in
 * it, and those still open count as having had no further outcome: taking finished stays alone
 * would favour the short ones. */
#ifndef BEDSIDE_HISTORY_COHORT_H
#define BEDSIDE_HISTORY_COHORT_H

#include "form/facts.h"
#include "history/stay.h"

enum { COHORT_FOLLOW_UP = 30 * DAY };

/* Score it with result_number(model, facts). */
typedef struct {
    const Stay *stay;
    const Record *record; /* the admission values */
    const Facts *facts;
} Admission;

typedef struct {
    size_t included, still_open; /* the second is among the first */
    size_t too_recent;
} CohortCounts;

/* Returning false, with the error set, stops the walk. No lock is held during the call. */
typedef bool (*AdmissionVisitor)(void *context, const Admission *admission, Error *error);

/* Visits the cohort, the earliest admission first. */
bool history_cohort(History *history, Instant now, AdmissionVisitor visit, void *context,
                    CohortCounts *counts, Error *error);

/* An outcome by the name of its column in the cohort's CSV. */
typedef struct {
    const char *name;
    unsigned events;
    int within_hours;
} CohortOutcome;

/* Ends with {0}. */
extern const CohortOutcome cohort_outcomes[];
/* NULL if there is none of that name. */
const CohortOutcome *cohort_outcome(const char *name);

typedef struct {
    bool happened;
    double days; /* from admission to the event, or else to the end of follow-up */
} FollowUp;

/* Whether any of the Event bits happened within so many hours of admission, or for 0 before
 * discharge. Pass a Model's `events` and `within_hours`. */
FollowUp cohort_follow_up(const Stay *stay, unsigned events, int within_hours, Instant now);

#endif
