/* Several ways of fitting one recipe, measured on the same patients. */
#ifndef BEDSIDE_FIT_EXPERIMENT_CONTEST_H
#define BEDSIDE_FIT_EXPERIMENT_CONTEST_H

#include "fit/rivals.h"

enum { CONTENDER_MAX = 8 };

typedef struct {
    const char *name;
    double *risks; /* for each row of the cohort; NAN where it gives none */
} Contender;

typedef struct {
    const Cohort *cohort; /* the one that is scored */
    Contender contenders[CONTENDER_MAX];
    size_t count;
    /* F1 and accuracy are for an alert from this risk: the outcome's share of the fitting rows,
     * which is where the papers' class-balanced classifiers say yes. */
    double threshold;
} Contest;

typedef struct {
    ModelFigures figures;
    double average_precision, f1, accuracy;
    double p_value; /* DeLong's, against the first contender; NAN for that one */
} Standing;

typedef struct {
    size_t patients, events;
    Standing standings[CONTENDER_MAX]; /* these two are set only with enough events to measure */
    Rivals rivals;
    bool measured;
} Standings;

/* Adds a contender that has scored nobody yet, and returns its risks. NULL on failure. */
double *contest_enter(Contest *contest, const char *name, Arena *arena, Error *error);

/* Sets the threshold from these rows of the cohort that is fitted on. */
void contest_set_threshold(Contest *contest, const Cohort *fitted_on, Rows rows);

/* On those of the rows that every contender scored. */
bool contest_measure(const Contest *contest, Rows rows, Standings *out, Error *error);

#endif
