/* The two methods that work from nearest neighbours. Each searches an even spread of at most
 * NEIGHBOUR_POOL rows, so that their time grows only in line with the cohort. */
#ifndef BEDSIDE_FIT_NEIGHBOURS_H
#define BEDSIDE_FIT_NEIGHBOURS_H

#include "fit/training.h"

enum { NEIGHBOUR_POOL = 5000, IMPUTE_FROM = 50, SMOTE_FROM = 5 };

/* Refills each gap with the median of the IMPUTE_FROM nearest rows that have that input. Distance
 * is between z-scores, over the inputs that the row with the gap has. */
bool neighbours_impute(Training *training, Error *error);

/* SMOTE (Chawla et al., JAIR 2002;16:321): adds rows of the rarer class until the classes are
 * equal, each on the line from a row to one of its SMOTE_FROM nearest. A discrete input takes the
 * nearer end's value. The design must have room for twice its rows. */
bool neighbours_smote(Design *design, const Form *form, uint64_t seed, Error *error);

#endif
