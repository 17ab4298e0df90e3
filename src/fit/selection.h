/* Choosing a model's inputs from a recipe's candidates, by the given rows alone. */
#ifndef BEDSIDE_FIT_SELECTION_H
#define BEDSIDE_FIT_SELECTION_H

#include "fit/training.h"

/* Whether the rows with a known outcome have FEWEST_PATIENTS values of the input, not all alike. */
bool selection_can_fit(const Cohort *cohort, Rows rows, const ModelInput *input);

/* The chosen inputs, in the recipe's order. Fails if a required one cannot be fitted. */
bool selection_choose(const Cohort *cohort, Rows rows, Candidates *chosen, Arena *arena,
                      Error *error);

#endif
