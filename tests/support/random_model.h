/* Small models with seeded random parameters, for checking the arithmetic. */
#ifndef BEDSIDE_TESTS_RANDOM_MODEL_H
#define BEDSIDE_TESTS_RANDOM_MODEL_H

#include "base/rng.h"
#include "model/model.h"

/* Prepared; release it with model_free. Its inputs are the form's first fields that are numbers. */
Model *random_model(Rng *rng, ModelKind kind, size_t input_count, size_t reference_count);

/* Often -1, -0, 0 or 1, so that values tie with each other and with thresholds. */
double random_input(Rng *rng);

#endif
