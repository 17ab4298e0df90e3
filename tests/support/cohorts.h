/* Invented cohorts and small recipes, for testing the fitting. */
#ifndef BEDSIDE_TESTS_COHORTS_H
#define BEDSIDE_TESTS_COHORTS_H

#include "fit/fit.h"

/* Writes a scratch CSV and returns its path. The risk of `death` rises with age, CRP and LDH, and
 * falls with SpO2; against all sense, it also falls with the respiratory rate. Pulse, sex and
 * hospital are noise, every tenth CRP is missing, and each patient has two admissions. */
const char *test_cohort_file(const char *name, int rows);

/* The text of a recipe for that cohort, with `method` (a learner at least) added. */
const char *test_recipe_text(const char *method);

typedef struct {
    Recipe recipe;
    Cohort cohort;
} Loaded;

void test_load(Loaded *loaded, const char *recipe_text, const char *cohort_path);
void test_unload(Loaded *loaded);

/* The place of a field among a model's inputs, or UNKNOWN. */
int test_input(const Model *model, const char *field);

#endif
