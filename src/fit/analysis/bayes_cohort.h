/* Between a Bayesian network's states and patients' values. */
#ifndef BEDSIDE_FIT_ANALYSIS_BAYES_COHORT_H
#define BEDSIDE_FIT_ANALYSIS_BAYES_COHORT_H

#include "fit/analysis/bayes.h"
#include "fit/analysis/survey.h"

/* Learns an empty network from the survey, which must outlive it. Numbers are cut into thirds.
 * Where a variable cannot be a node, its item of `refusals` (SURVEY_MAX, all NULL) says why. */
bool bayes_from_survey(BayesNetwork *network, Survey *survey, BayesMethod method,
                       const char **refusals, Error *error);

/* Reads NODE=VALUE into `evidence`. The value is a state's name or, for a field, what would be
 * typed in the form. */
bool bayes_read_evidence(const BayesNetwork *network, const Form *form, const Units *units,
                         const char *word, uint8_t *evidence, Error *error);

/* As bayes_find, also by a field's other names; false with the names that there are. */
bool bayes_need(const BayesNetwork *network, const Form *form, const char *name, int *node,
                Error *error);

#endif
