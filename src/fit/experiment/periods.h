/* Levy's experiment: a model that is fitted once, against one that is fitted again as outcomes
 * arrive. The periods are the levels of the cohort's first subgroup. Each is scored only by models
 * that were fitted on earlier ones. */
#ifndef BEDSIDE_FIT_EXPERIMENT_PERIODS_H
#define BEDSIDE_FIT_EXPERIMENT_PERIODS_H

#include "fit/experiment/contest.h"

/* Makes a contest of three:
 *   fixed      fitted on the fewest first periods that have the events that the recipe needs
 *   retrained  fitted on all the periods so far
 *   recent     fitted on the fewest latest periods that have those events
 * `first_tested` becomes the level after the fixed model's. Fails unless the levels' names put
 * them in order of time. */
bool periods_run(const Cohort *cohort, Contest *contest, int *first_tested, Arena *arena,
                 Error *error);

#endif
