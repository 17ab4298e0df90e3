/* A timed CSV file: a row for each set of observations, of any number of patients and stays. */
#ifndef BEDSIDE_EXCHANGE_TIMED_H
#define BEDSIDE_EXCHANGE_TIMED_H

#include "exchange/patients.h"
#include "history/import.h"

#include <jansson.h>

enum { TIMED_MAX_VALUES = 5000000 };

typedef struct {
    Timeline timeline;      /* admitted_at is NO_TIME if no row gives it */
    bool admission_is_date; /* with no time of day: admitted_at is its midnight */
    Instant outcomes[OUTCOME_COUNT];
} TimedStay;

typedef struct {
    Patients *patients;
    TimedStay *stays; /* of the rows read so far */
    size_t count;

    size_t capacity, value_count;
    json_t *index;
    const char *others[24];
    int reference, admitted, time, date, outcomes[OUTCOME_COUNT]; /* columns */
} Timed;

/* Call timed_close whether or not it succeeds. The stream stays the caller's. */
bool timed_open(Timed *timed, const Form *form, FILE *stream, const char *name, const Units *units,
                Error *error);
void timed_close(Timed *timed);

/* Adds the next row to its stay. After ROW_BAD the stays are good only for finding more faults. */
RowStatus timed_next(Timed *timed, Error *error);

#endif
