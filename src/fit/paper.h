/* What the paper's own tool would print, and how often the outcome went with it. */
#ifndef BEDSIDE_FIT_PAPER_H
#define BEDSIDE_FIT_PAPER_H

#include "fit/trial.h"
#include "stats/sample.h"

/* Gives the model the recipe's paper output and bands: the Gaussians of a posterior, Youden's
 * threshold, and each band's share of outcomes among `raws`, which were made out of fold. */
bool paper_fit(const Trial *trial, Cases raws, Model *model, Error *error);

#endif
