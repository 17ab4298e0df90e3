/* A model's reference set: synthetic rows that stand for the cohort and copy no patient.
 *
 * The rows are split into clusters of at least FEWEST_PATIENTS that are alike. Each reference row
 * draws each of its inputs from a different member of one cluster, which keeps the inputs'
 * relations. An input's draws are then replaced, rank for rank, by the means of its centiles in the
 * cohort, which keeps its mean and its spread. An input with a borrowed weight and no values takes
 * the centiles of a normal distribution about its published mean. */
#ifndef BEDSIDE_FIT_REFERENCE_H
#define BEDSIDE_FIT_REFERENCE_H

#include "fit/training.h"

enum { REFERENCE_ROWS = 100 };

/* Fills [REFERENCE_ROWS * training->width] canonical values. */
bool reference_draw(const Training *training, uint64_t seed, double *reference, Error *error);

#endif
