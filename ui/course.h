/* A stay scored at each moment that matters: every set of observations, and every time at which a
 * windowed model is due to predict. No curses here. */
#ifndef BEDSIDE_UI_COURSE_H
#define BEDSIDE_UI_COURSE_H

#include "ui/patient.h"

typedef struct {
    Instant at;
    size_t first_item; /* in the timeline */
    bool is_forecast;  /* nothing was observed then */
    bool is_scored;
    /* For each model: its risk in percent, or its lowest and highest total. NAN if it has none. */
    Interval figures[LIBRARY_MAX];
} Moment;

/* All zeros is empty. */
typedef struct {
    Moment *moments; /* in order of time */
    size_t count, capacity;
    Assessment *scratch;
} Course;

/* Finds the moments up to `now`, none of them scored yet. */
bool course_plan(Course *course, const Patient *patient, Instant now, Error *error);
/* Scores some more of them, the latest first. False when none was left. */
bool course_score(Course *course, const Patient *patient);
void course_free(Course *course);

/* The vitals and labs that were observed at the moment. */
void course_set(const Patient *patient, const Moment *moment, Record *set, Facts *facts);

/* One input's or one item's part in a change. */
typedef struct {
    const char *label;
    int field;         /* NO_FIELD for a score's item that is not one field */
    double from, to;   /* the field's canonical values; NAN where missing */
    double difference; /* in percentage points, or in the score's own */
} Mover;

typedef struct {
    bool is_known; /* the model has a result at both moments */
    Mover movers[MODEL_FIELD_MAX];
    size_t count;
} Change;

/* What moved the model's result between two times. The differences add up to the whole. */
void course_change(Course *course, const Patient *patient, int model, Instant from, Instant to,
                   Change *change);

#endif
