/* The values of one stay over time, with corrections already applied. All zeros is empty. */
#ifndef BEDSIDE_FORM_TIMELINE_H
#define BEDSIDE_FORM_TIMELINE_H

#include "form/record.h"

typedef struct {
    int field;
    Value value; /* with its observed_at */
} Observation;

typedef struct {
    Instant admitted_at;
    Observation *items; /* in order of time, then of arrival */
    size_t count, capacity;
} Timeline;

enum {
    ADMISSION_VITALS_WITHIN = 6 * HOUR,
    ADMISSION_LABS_WITHIN = 24 * HOUR,
    VITAL_CURRENT_FOR = 12 * HOUR,
    LAB_CURRENT_FOR = 72 * HOUR,
};

void timeline_free(Timeline *timeline);
/* `copy` is an empty or used timeline. */
bool timeline_copy(Timeline *copy, const Timeline *timeline, Error *error);

/* Adds an observation, even beside another of the same field and time. */
bool timeline_add(Timeline *timeline, int field, const Value *value, Error *error);
/* Corrects: replaces the field's value at that time (at any time, for a fixed field). An empty
 * value removes it. A refused one is kept, so that no older value stays in force behind it. */
bool timeline_put(const Form *form, Timeline *timeline, int field, const Value *value,
                  Error *error);

/* Each of these fills the whole record, fixed fields included, and allocates nothing. */

/* The set observed at exactly `when`. */
void timeline_set(const Form *form, const Timeline *timeline, Instant when, Record *record);
/* Each field's first value within the admission window, with SpO2 and oxygen from one set. */
void timeline_admission(const Form *form, const Timeline *timeline, Record *record);
/* Each field's last value up to `when`, however old. A change to a field drops earlier values of
 * those that it `clears` or `outdates`. */
void timeline_latest(const Form *form, const Timeline *timeline, Instant when, Record *record);

/* Walks a stay forwards, keeping a record at the latest values. */
typedef struct {
    const Form *form;
    const Timeline *timeline;
    Record *record;
    bool averages; /* simultaneous numbers, where otherwise the last stands */
    size_t next;
    int averaged[FIELD_MAX];
} Replay;

void replay_start(Replay *replay, const Form *form, const Timeline *timeline, bool averages,
                  Record *record);
/* `when` must not go back. False if there was nothing new. */
bool replay_to(Replay *replay, Instant when);

/* Whether a value is too old at `now` to be shown as current. */
bool timeline_is_stale(const Field *field, const Value *value, Instant now);

/* The first time after `when` with a vital or a lab, or NO_TIME. Start from NO_TIME. */
Instant timeline_next_time(const Form *form, const Timeline *timeline, Instant when);

#endif
