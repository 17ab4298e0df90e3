/* The paragraphs of a model's facts that only the fit can write. */
#ifndef BEDSIDE_FIT_NARRATIVE_H
#define BEDSIDE_FIT_NARRATIVE_H

#include "fit/evidence.h"
#include "fit/fit.h"

/* Sets the model's facts: the recipe's, the origin's, then how it was fitted, the inputs that the
 * cohort lacks, the signs that differ from the paper's, how the published scores did and the
 * subgroups where it is weak. */
bool narrative_write(Fit *fit, const Origin *origin, const Evidence *evidence, Error *error);

#endif
