/* Invented patients whose outcomes follow a known distortion of a model's risk. */
#ifndef BEDSIDE_TESTS_OUTCOMES_H
#define BEDSIDE_TESTS_OUTCOMES_H

#include "tests/support/support.h"

#include <jansson.h>

/* Writes a scratch CSV file of age, sex, bun, vitals, ward, died and days, and returns its path.
 * The true log-odds of death are `intercept` + `slope` * those of nocos-6. */
const char *test_outcomes(const char *name, int patients, double intercept, double slope);

/* The JSON that a successful run printed. It lasts until the next call. */
json_t *test_json_of(Run run);
/* Follows keys and indices parted by '/': "models/0/auroc". NULL if there is no such member. */
json_t *test_member(json_t *json, const char *path);
double test_number_at(json_t *json, const char *path);

#endif
