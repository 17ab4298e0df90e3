/* A cohort's columns in memory, for the analyses that look at all of them. */
#ifndef BEDSIDE_FIT_ANALYSIS_SURVEY_H
#define BEDSIDE_FIT_ANALYSIS_SURVEY_H

#include "stats/variable.h"

enum { SURVEY_MAX = 256, SURVEY_FILE_MAX = 2 };

typedef struct {
    const Form *form;
    const Units *units;
    const char *paths[SURVEY_FILE_MAX]; /* the second may be NULL */
    /* NULL-ended fields or columns. If there are none: all that the first file has, but for its
     * identifiers and dates. */
    const char *const *names;
    const char *by; /* one more, which must be in every file; or NULL */
} SurveyPlan;

/* Fields are in canonical units, and the second file's rows follow the first's. */
typedef struct {
    Arena arena;
    Variable *variables; /* with the plan's `by` first */
    size_t variable_count;
    size_t rows, first_file_rows;
} Survey;

/* A row with a refused value fails it. Call survey_free whether or not it succeeds. */
bool survey_read(Survey *survey, const SurveyPlan *plan, Error *error);
void survey_free(Survey *survey);

#endif
