/* Arvind's windowing, for fitting and scoring alike: simultaneous values are averaged and carried
 * forward, and each input is read at its lag before the prediction. */
#ifndef BEDSIDE_MODEL_WINDOW_H
#define BEDSIDE_MODEL_WINDOW_H

#include "form/timeline.h"
#include "model/model.h"

/* Fills `values` with each input's canonical value at `when` less its lag: NAN if it was not yet
 * measured by then. Derived fields work, and `hours_since_admission` is supplied. It is quickest
 * when inputs of one lag are adjacent and the longest lag comes first. Allocates nothing. */
void window_read(const Form *form, const Timeline *timeline, Instant when, const ModelInput *inputs,
                 size_t count, double *values);

#endif
