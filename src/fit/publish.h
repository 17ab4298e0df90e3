/* From a fit to a model file that stands alone. */
#ifndef BEDSIDE_FIT_PUBLISH_H
#define BEDSIDE_FIT_PUBLISH_H

#include "fit/evidence.h"
#include "fit/fit.h"

/* Adds the provenance, importance, figures, facts and version to the fit's model. */
bool publish_finish(Fit *fit, const Origin *origin, OutOfFold scored, Evidence *evidence,
                    Error *error);

/* Saves the model, but only if its text loads again and gives the learner's own output for every
 * fitting row. */
bool publish_save(const Fit *fit, const char *path, Error *error);

#endif
