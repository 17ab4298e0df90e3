/* Scoring a cohort's rows with a fitted model, as the bedside would score them. */
#ifndef BEDSIDE_FIT_PREDICT_H
#define BEDSIDE_FIT_PREDICT_H

#include "fit/cohort.h"
#include "stats/sample.h"

/* Where a cohort keeps each of a model's inputs. */
typedef struct {
    const Model *model;
    const Cohort *cohort;
    int columns[MODEL_INPUT_MAX]; /* UNKNOWN for an input to be treated as missing */
} Predictor;

void predictor_start(Predictor *predictor, const Model *model, const Cohort *cohort);
/* Hides every input but the triage ones. */
void predictor_keep_to_triage(Predictor *predictor);
void predictor_read(const Predictor *predictor, size_t row, double *inputs);

/* Sets risks[row] for each of the rows: NAN where the row is outside the recipe's population, has
 * no known outcome or lacks a required input that is not hidden. */
void predictor_risks(const Predictor *predictor, Rows rows, double *risks);

/* The raw output, or NAN if a required input is missing. */
double predict_raw(const Model *model, const double *inputs);
/* The same from the triage inputs alone: those that are required or made from vital signs. */
double predict_raw_at_triage(const Model *model, const double *inputs);

/* Those of the rows that have a risks[row]. `items` is NULL when memory runs out, now or before. */
Rows predict_scored(Rows rows, const double *risks, Arena *arena);

/* Those of the rows that have both a risks[row] and the outcome. False when memory runs out. */
bool predict_cases(const Cohort *cohort, Rows rows, size_t outcome, const double *risks,
                   Cases *cases, Arena *arena, Error *error);

#endif
