/* Stays by their headings: who, when and with what outcome. For the values see case_file.h. */
#ifndef BEDSIDE_HISTORY_STAY_H
#define BEDSIDE_HISTORY_STAY_H

#include "form/value.h"
#include "history/history.h"

typedef enum {
    OUTCOME_DISCHARGE,
    OUTCOME_DEATH,
    OUTCOME_ICU,
    OUTCOME_VENTILATION,
    OUTCOME_COUNT,
} Outcome;

typedef struct {
    StayId id;
    int64_t revision;                /* counts its saves */
    char reference[VALUE_TEXT_SIZE]; /* the `patient` field, or "" */
    char name[VALUE_TEXT_SIZE];      /* the `name` field, or "" */
    Instant admitted_at, saved_at;
    Instant outcomes[OUTCOME_COUNT]; /* when each happened, or NO_TIME */
} Stay;

const char *outcome_id(Outcome outcome);     /* "discharge", "death", "icu", "ventilation" */
const char *outcome_label(Outcome outcome);  /* "Discharged", "Died", "ICU", "Ventilated" */
const char *outcome_column(Outcome outcome); /* in a timed CSV: "discharged_at", "died_at", ... */
unsigned outcome_event(Outcome outcome);     /* its Event bit; 0 for discharge */

/* The earlier of discharge and death; NO_TIME while the stay is open. */
Instant stay_ended_at(const Stay *stay);
/* The Event bits of what had happened by `when`, for assessment_of_stay. */
unsigned stay_events(const Stay *stay, Instant when);

/* True, with a sentence to ask about, if `when` is in the future or before `admitted_at` (which may
 * be NO_TIME). */
bool stay_doubts_time(Instant admitted_at, Instant when, Instant now, Error *doubt);
/* The same for an outcome, which is also doubtful if it changes a recorded time, follows death, or
 * (but for death) follows discharge. */
bool stay_doubts_outcome(const Stay *stay, Outcome outcome, Instant when, Instant now,
                         Error *doubt);
/* The time to record for an outcome known only by its date: noon, held between admission and now if
 * those fall on that date. */
Instant stay_time_on_date(Instant admitted_at, Instant midnight, Instant now);

bool history_stay(History *history, StayId id, Stay *stay, Error *error);

/* Fills at most `limit` stays. An empty prefix gives the latest admissions first. Any other gives
 * those whose reference, or a word of whose name, starts with it in any letter case. */
bool history_search(History *history, const char *prefix, Stay *stays, size_t limit, size_t *count,
                    Error *error);

/* The stays of exactly this reference (in any letter case), the latest first. */
bool history_stays_of(History *history, const char *reference, Stay *stays, size_t limit,
                      size_t *count, Error *error);

/* The reference's latest open stay other than `except`. Its id is NO_STAY if there is none. */
bool history_find_open(History *history, const char *reference, StayId except, Stay *stay,
                       Error *error);

#endif
