#include "fit/fit.h"

#include "fit/calibrate.h"
#include "fit/paper.h"
#include "fit/predict.h"
#include "fit/reference.h"
#include "fit/selection.h"
#include "model/fitted.h"

#include <math.h>

bool fit_has_enough(const Cohort *cohort, Rows rows, Error *error)
{
    const Recipe *recipe = cohort->recipe;
    size_t with, without;
    if (!cohort_count_patients(cohort, rows, &with, &without, error))
        return false;
    if (with >= recipe->events_needed && without >= recipe->events_needed)
        return true;
    return error_set(error,
                     "too few events to fit %s: it needs %zu patients with the outcome (%s) and as "
                     "many without, and this cohort has %zu and %zu",
                     recipe->description->id, recipe->events_needed, recipe->outcomes[0].column,
                     with, without);
}

/* The raw outputs, out of fold, of the rows that the bedside would score. For a triage model each
 * comes a second time, in the second half, as it is with the triage inputs alone. Averaging over
 * missing inputs draws the output towards the middle, so a calibration fitted on complete entries
 * alone understates the risk at triage by a fifth. */
static bool inner_cases(const Trial *trial, Cases *cases, Arena *arena, Error *error)
{
    const Training *training = trial->training;
    bool for_triage = training->cohort->recipe->for_triage;
    size_t rows = training->rows.count, total = for_triage ? 2 * rows : rows;
    double *raws = arena_array(arena, total, sizeof *raws);
    bool *outcomes = arena_array(arena, total, sizeof *outcomes);
    if (!raws || !outcomes)
        return error_no_memory(error);
    if (!trial_out_of_fold(trial, raws, for_triage ? raws + rows : NULL, error))
        return false;
    *cases = (Cases){raws, outcomes, 0};
    size_t events = 0;
    for (size_t i = 0; i < total; i++) {
        if (isnan(raws[i]))
            continue;
        events += i < rows && training->outcomes[i];
        raws[cases->count] = raws[i];
        outcomes[cases->count++] = training->outcomes[i < rows ? i : i - rows];
    }
    return events >= FEWEST_PATIENTS ||
           error_set(error, "only %zu patients with the outcome have every required input", events);
}

static bool train_final(Fit *fit, const Trial *trial, Error *error)
{
    const Training *training = &fit->training;
    fit->outputs = arena_array(&fit->arena, 2 * training->rows.count, sizeof(double));
    if (!fit->outputs)
        return error_no_memory(error);
    fit->model = trial_train(trial, NO_FOLD, (Growth){.outputs = fit->outputs}, error);
    if (!fit->model)
        return false;
    for (size_t row = 0; fit->model->kind != MODEL_TREES && row < training->rows.count; row++)
        fit->outputs[row] = fitted_raw(fit->model, training->complete + row * training->width);
    return true;
}

bool fit_run(Fit *fit, const Cohort *cohort, Rows rows, Error *error)
{
    const Recipe *recipe = cohort->recipe;
    *fit = (Fit){0};
    Arena *arena = &fit->arena;
    Candidates chosen;
    if (!selection_choose(cohort, rows, &chosen, arena, error) ||
        !training_make(&fit->training, cohort, rows, 0, chosen, recipe->imputer, arena, error))
        return false;
    double *reference = arena_array(arena, REFERENCE_ROWS * chosen.count, sizeof *reference);
    if (!reference)
        return error_no_memory(error);

    Trial trial = {&fit->training, recipe->learner, recipe->settings, recipe->balance, reference};
    Cases raws = {0};
    bool ok = reference_draw(&fit->training, recipe->settings.seed, reference, error) &&
              trial_search(&trial, error) && inner_cases(&trial, &raws, arena, error) &&
              train_final(fit, &trial, error) && calibrate(raws, &fit->model->calibration, error);
    fit->settings = trial.settings;
    if (recipe->for_triage)
        raws.count /= 2;
    return ok && paper_fit(&trial, raws, fit->model, error) && model_prepare(fit->model, error);
}

void fit_free(Fit *fit)
{
    model_free(fit->model);
    arena_free(&fit->arena);
    *fit = (Fit){0};
}

bool fit_and_predict(const Cohort *cohort, Rows fitting, const Cohort *tested, Rows held_out,
                     double *risks, double *triage_risks, Error *error)
{
    Fit fit;
    bool ok = fit_run(&fit, cohort, fitting, error);
    if (ok) {
        Predictor predictor;
        predictor_start(&predictor, fit.model, tested);
        predictor_risks(&predictor, held_out, risks);
        predictor_keep_to_triage(&predictor);
        if (triage_risks)
            predictor_risks(&predictor, held_out, triage_risks);
    }
    fit_free(&fit);
    return ok;
}

bool fit_out_of_fold(const Cohort *cohort, Rows rows, double *risks, double *triage_risks,
                     Error *error)
{
    const Recipe *recipe = cohort->recipe;
    Arena arena = {0};
    const int *folds = cohort_folds(cohort, rows, recipe->folds, recipe->settings.seed, &arena);
    Rows fitting = {arena_array(&arena, rows.count, sizeof(size_t)), 0};
    Rows held_out = {arena_array(&arena, rows.count, sizeof(size_t)), 0};
    bool ok = (folds && fitting.items && held_out.items) || error_no_memory(error);
    for (int fold = 0; ok && fold < recipe->folds; fold++) {
        fitting.count = held_out.count = 0;
        for (size_t i = 0; i < rows.count; i++) {
            Rows *side = folds[i] == fold ? &held_out : &fitting;
            side->items[side->count++] = rows.items[i];
        }
        ok = fit_and_predict(cohort, fitting, cohort, held_out, risks, triage_risks, error);
    }
    arena_free(&arena);
    return ok;
}
