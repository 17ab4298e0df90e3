/* Turns stays into a cohort's rows, whichever kind of file they are read from. Without a series, a
 * stay gives one prediction, at admission. With one, it gives a prediction for each full window. */
#ifndef BEDSIDE_FIT_COHORT_BUILDER_H
#define BEDSIDE_FIT_COHORT_BUILDER_H

#include "fit/cohort.h"
#include "form/timeline.h"

enum { LONGEST_STAY_HOURS = 24 * 366 };

/* What was charted of each of the recipe's outcomes at one time: 1, 0 or NAN. */
typedef struct {
    Instant at;
    double values[OUTCOME_MAX];
} States;

typedef struct {
    Cohort *cohort;
    bool has_outcome[OUTCOME_MAX]; /* whether the file tells of it at all */
    size_t row_capacity, value_capacity, stay_count;

    /* The stay that is being read. */
    CohortRow stay;
    States *states;
    size_t state_count, state_capacity;
    Error *error;
} Builder;

/* Empties the cohort. Call builder_free whether or not it succeeds. */
bool builder_start(Builder *builder, Cohort *cohort, const Recipe *recipe, Error *error);
void builder_free(Builder *builder);

/* `record` names the patient, if anything does. `admitted_at` may be NO_TIME. The caller then adds
 * the stay's value to each of the cohort's subgroups. */
bool builder_begin_stay(Builder *builder, const char *id, const Record *record,
                        Instant admitted_at);
bool builder_add_states(Builder *builder, const States *states);

/* Adds the stay's prediction at one time, when `facts` were what was known. */
bool builder_add_prediction(Builder *builder, const Timeline *timeline, const Facts *facts,
                            Instant when);
/* Adds one at the end of each window, up to the last observation and before `until`. */
bool builder_add_windows(Builder *builder, const Timeline *timeline, Instant until);

/* Numbers the patients and settles the subgroups. */
bool builder_finish(Builder *builder);

/* Reads the timed CSV that the history exports. */
bool builder_read_timed(Builder *builder, const char *path, const Units *units);

#endif
