/* How one variable differs between groups of patients. */
#ifndef BEDSIDE_FIT_ANALYSIS_CONTRAST_H
#define BEDSIDE_FIT_ANALYSIS_CONTRAST_H

#include "fit/analysis/significance.h"
#include "fit/analysis/survey.h"

typedef struct {
    const char *names[GROUP_MAX];
    size_t sizes[GROUP_MAX];
    size_t count;
    int *of_row; /* each row's group, or -1 */
} Groups;

/* The plan's files, or the levels of its `by`, or each level within each file. Levels with no
 * patient are dropped. It needs from 2 to GROUP_MAX groups, and uses the survey's arena. */
bool contrast_groups(Survey *survey, const SurveyPlan *plan, Groups *groups, Error *error);

/* Each group's known values, from the arena. */
bool contrast_split(Arena *arena, const Variable *variable, const Groups *groups,
                    Sorted values[GROUP_MAX], Error *error);

/* How many of the values are from `low` up to, but not including, `high`. */
size_t contrast_count(Sorted values, double low, double high);

#endif
