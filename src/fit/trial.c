#include "fit/trial.h"

#include "fit/neighbours.h"
#include "fit/predict.h"
#include "fit/reference.h"
#include "stats/discrimination.h"

#include <math.h>
#include <stdlib.h>

static const Recipe *recipe_of(const Trial *trial)
{
    return trial->training->cohort->recipe;
}

bool trial_design(const Trial *trial, int fold, Design *design, Arena *arena, Error *error)
{
    const Training *training = trial->training;
    size_t room = training->rows.count * (trial->balance == BALANCE_SMOTE ? 2 : 1);
    *design = (Design){
        .inputs = training->inputs,
        .fixed = training->fixed,
        .columns = training->used,
        .x = arena_array(arena, room * training->used, sizeof(double)),
        .y = arena_array(arena, room, sizeof(bool)),
        .class_weight = {1, 1},
    };
    if (!design->x || !design->y)
        return error_no_memory(error);
    for (size_t row = 0; row < training->rows.count; row++) {
        if (training->folds[row] == fold)
            continue;
        for (size_t i = 0; i < design->columns; i++)
            design->x[design->rows * design->columns + i] = model_input_prepare(
                &training->inputs[i], training->complete[row * training->width + i]);
        design->y[design->rows++] = training->outcomes[row];
    }
    size_t events = cases_events((Cases){NULL, design->y, design->rows});
    if (events == 0 || events == design->rows)
        return error_set(error, "a fold is left with only one outcome to learn from");
    if (trial->balance == BALANCE_WEIGHTS) {
        design->class_weight[0] = (double)design->rows / 2 / (double)(design->rows - events);
        design->class_weight[1] = (double)design->rows / 2 / (double)events;
    }
    return trial->balance != BALANCE_SMOTE ||
           neighbours_smote(design, recipe_of(trial)->description->form, trial->settings.seed,
                            error);
}

/* All but the parameters. The paper's output waits for what the fit will add to it. */
static bool describe(const Trial *trial, Model *model, Error *error)
{
    const Training *training = trial->training;
    Arena own = model->arena;
    *model = *recipe_of(trial)->description;
    model->arena = own;
    Arena *arena = &model->arena;
    model->kind = trial->learner->kind;
    model->paper = (PaperOutput){0};
    model->band_count = 0;
    model->calibration = (Calibration){{0, 1}, {0, 1}, 2};
    model->input_count = training->used;
    model->inputs = arena_copy(arena, training->inputs, training->used, sizeof(ModelInput));
    model->reference_count = trial->reference ? REFERENCE_ROWS : 1;
    model->reference = arena_copy(arena, trial->reference ? trial->reference : training->complete,
                                  model->reference_count * training->used, sizeof(double));
    return (model->inputs && model->reference) || error_no_memory(error);
}

Model *trial_train(const Trial *trial, int fold, Growth growth, Error *error)
{
    Arena arena = {0};
    Design design;
    Settings settings = trial->settings;
    settings.seed += (uint64_t)(fold - NO_FOLD);
    Model *model = model_new(recipe_of(trial)->description->form, error);
    bool ok = model && describe(trial, model, error) &&
              trial_design(trial, fold, &design, &arena, error) &&
              trial->learner->train(&design, &settings, model, growth, error) &&
              model_prepare(model, error);
    arena_free(&arena);
    if (ok)
        return model;
    model_free(model);
    return NULL;
}

bool trial_out_of_fold(const Trial *trial, double *raws, double *triage_raws, Error *error)
{
    const Training *training = trial->training;
    const double *table = trial->reference ? training->observed : training->complete;
    for (int fold = 0; fold < recipe_of(trial)->inner_folds; fold++) {
        Model *model = trial_train(trial, fold, (Growth){0}, error);
        if (!model)
            return false;
        for (size_t row = 0; row < training->rows.count; row++) {
            if (training->folds[row] != fold)
                continue;
            raws[row] = predict_raw(model, table + row * training->width);
            if (triage_raws)
                triage_raws[row] = predict_raw_at_triage(model, table + row * training->width);
        }
        model_free(model);
    }
    return true;
}

bool trial_score(const Trial *trial, Metric metric, double *score, Error *error)
{
    const Training *training = trial->training;
    double *raws = calloc(training->rows.count, sizeof *raws);
    if (!raws)
        return error_no_memory(error);
    Discrimination ranks;
    bool ok = trial_out_of_fold(trial, raws, NULL, error) &&
              discrimination_measure((Cases){raws, training->outcomes, training->rows.count},
                                     &ranks, error);
    if (ok)
        *score = metric == METRIC_AUROC ? ranks.auroc.value : ranks.average_precision;
    free(raws);
    return ok;
}

/* The combination with that number, counting as an odometer does. False once they run out. */
static bool combination(const Choices choices[SETTING_COUNT], size_t number, Settings *settings)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (choices[i].count == 0)
            continue;
        settings->value[i] = choices[i].values[number % choices[i].count];
        number /= choices[i].count;
    }
    return number == 0;
}

bool trial_search(Trial *trial, Error *error)
{
    const Recipe *recipe = recipe_of(trial);
    Trial attempt = *trial;
    attempt.reference = NULL;
    if (!combination(recipe->choices, 1, &attempt.settings))
        return true;
    double best = -INFINITY;
    for (size_t number = 0; combination(recipe->choices, number, &attempt.settings); number++) {
        Settings full_size = attempt.settings;
        if (recipe->search_trees)
            attempt.settings.value[SETTING_TREES] = recipe->search_trees;
        double score;
        if (!trial_score(&attempt, METRIC_AUROC, &score, error))
            return false;
        if (score > best) {
            best = score;
            trial->settings = full_size;
        }
    }
    return true;
}
