/* Kaplan-Meier curves of two groups, and the log-rank test between them. O(n log n). */
#ifndef BEDSIDE_STATS_SURVIVAL_H
#define BEDSIDE_STATS_SURVIVAL_H

#include "base/error.h"
#include "base/memory.h"

/* One patient's follow-up, which ends with the event or is censored. */
typedef struct {
    double time; /* at least 0 */
    bool event;
    bool group;
} SurvivalCase;

/* The share still free of the event from each time on. The first step is (0, 1), and the last is at
 * the end of the longest follow-up. */
typedef struct {
    size_t patients, events;
    double *times, *shares, *at_risk; /* at risk just before that time */
    size_t step_count;
} SurvivalCurve;

typedef struct {
    SurvivalCurve curves[2]; /* by group */
    double chi_squared, p_value;
} Survival;

/* Sorts `patients`. The curves are allocated from the arena. */
bool survival_compare(Arena *arena, SurvivalCase *patients, size_t count, Survival *out,
                      Error *error);

#endif
