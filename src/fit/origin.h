/* Where a cohort comes from, as told by NAME.about.yaml beside NAME.csv (see bedside-recipe(5)).
 * It is apart from the recipe so that a model refitted elsewhere claims none of it. */
#ifndef BEDSIDE_FIT_ORIGIN_H
#define BEDSIDE_FIT_ORIGIN_H

#include "fit/cohort.h"

enum { ORIGIN_ITEM_MAX = 32 };

typedef struct {
    const char *id;    /* begins the model's version */
    const char *name;  /* in the figures: "DIVINE" */
    const char *label; /* beside each risk: "Catalonia 2020-21" */
    /* Those of its facts and external cohorts that are for the recipe's model. */
    ModelFact facts[ORIGIN_ITEM_MAX];
    const char *tested_on[ORIGIN_ITEM_MAX]; /* paths */
    size_t fact_count, tested_on_count;
    const char *notes[FIELD_MAX]; /* to show with a field's bar, or NULL */
} Origin;

/* Without such a file the cohort is called local, with the years of its admissions if it gives
 * them. The texts are in the cohort's arena. */
bool origin_load(Origin *origin, Cohort *cohort, const char *cohort_path, Error *error);

#endif
