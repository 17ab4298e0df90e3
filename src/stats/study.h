/* Patients with a known outcome and each model's answer for them, from a CSV file or the history.
 * A patient is in it only if every model has an answer, so that all are judged on the same ones. */
#ifndef BEDSIDE_STATS_STUDY_H
#define BEDSIDE_STATS_STUDY_H

#include "history/cohort.h"
#include "model/library.h"
#include "stats/sample.h"
#include "stats/variable.h"

enum { TIME_COLUMN_MAX = 4, BAD_ROWS_QUOTED = 5, NO_LEVEL = -1, ALL_GROUPS = -1 };

typedef struct {
    const Model *models[LIBRARY_MAX];
    size_t model_count;
    const char *outcome;      /* a yes/no column; for the history, NULL is the first model's own */
    const char *by;           /* a field or column that makes groups, or NULL */
    const char *const *times; /* NULL, or NULL-ended columns of days: the first filled one counts */
    bool paper_bands;         /* a fitted model's levels are its paper's bands, not categories */
} StudyPlan;

typedef struct {
    bool outcome;
    double days; /* to the outcome or the end of follow-up, or NAN */
} Subject;

typedef struct {
    double score; /* the risk or the total, negated if lower is worse */
    double risk;  /* or NAN */
    int level;    /* an index for study_level_name, or NO_LEVEL */
} Answer;

typedef struct {
    const char *reason;
    size_t patients;
} LeftOut;

typedef struct {
    Arena arena;
    StudyPlan plan;
    const char *outcome; /* in words */
    Subject *subjects;
    Answer *answers; /* [subject * model_count + model] */
    size_t count, events;
    size_t still_open; /* stays that count as having had no further outcome */
    Variable groups;   /* if plan.by */

    LeftOut *left_out; /* the commonest reason first */
    size_t reason_count;
    size_t rows, bad_rows;         /* all that were read, and those left out for a refused value */
    Error quoted[BAD_ROWS_QUOTED]; /* what is wrong with the first of them */
    const char *ignored;           /* names the columns that nothing read, or NULL */

    size_t subject_capacity, answer_capacity, reason_capacity;
} Study;

/* Call study_free whether or not these succeed. */
bool study_read_file(Study *study, const StudyPlan *plan, const char *path, const Units *units,
                     Error *error);
bool study_read_history(Study *study, const StudyPlan *plan, History *history, Instant now,
                        Error *error);
void study_free(Study *study);

/* What those readers build a study with. The first sets `enrolled`, unless some model has no answer
 * and it leaves the patient out. The caller then adds an enrolled patient's value to `groups`. */
bool study_enrol(Study *study, Subject subject, const Facts *facts, bool *enrolled, Error *error);
bool study_leave_out(Study *study, const char *reason, size_t patients, Error *error);
bool study_finish(Study *study, Error *error);

/* False, with a plain message, if there are fewer events or no patient is without one. */
bool study_has_events(const Study *study, size_t needed, Error *error);

const Answer *study_answer(const Study *study, size_t subject, size_t model);
/* The name of a model's nth category or band; NULL past the last. */
const char *study_level_name(const Study *study, size_t model, int level);

typedef struct {
    Cases scores;
    Cases risks; /* `scores` is NULL unless the model gave every patient a risk */
} Selection;

/* One model's answers in one level of `groups`, or ALL_GROUPS, copied into the arena. */
bool study_select(const Study *study, Arena *arena, size_t model, int group, Selection *selection,
                  Error *error);

#endif
