#include "fit/paper.h"

#include "model/fitted.h"
#include "stats/alert.h"
#include "stats/discrimination.h"

#include <math.h>

/* Levy's two Gaussians, from leave-one-out predictions. */
static bool fit_gaussians(const Trial *trial, PaperOutput *paper, Arena *arena, Error *error)
{
    Design design;
    if (!trial_design(trial, NO_FOLD, &design, arena, error))
        return false;
    size_t rows = trial->training->rows.count, lived = 0, died = 0;
    double *raws = arena_array(arena, design.rows, sizeof *raws);
    double *survivors = arena_array(arena, rows, sizeof *survivors);
    double *deaths = arena_array(arena, rows, sizeof *deaths);
    if (!raws || !survivors || !deaths)
        return error_no_memory(error);
    if (!lasso_leave_one_out(&design, trial->settings.value[SETTING_PENALTY], raws, error))
        return false;
    for (size_t row = 0; row < rows; row++) {
        double x = paper->offset + paper->slope * raws[row];
        if (design.y[row])
            deaths[died++] = x;
        else
            survivors[lived++] = x;
    }
    paper->survivor_share = (double)lived / (double)rows;
    paper->survivor_mean = sample_mean(survivors, lived);
    paper->survivor_sd = sqrt(sample_variance(survivors, lived));
    paper->death_mean = sample_mean(deaths, died);
    paper->death_sd = sqrt(sample_variance(deaths, died));
    return true;
}

/* The threshold is found among the outputs as they are printed, so that it can be read off. */
static bool place_youden(Model *model, Cases raws, Arena *arena, Error *error)
{
    double steps = pow(10, model->paper.decimals);
    double *printed = arena_array(arena, raws.count, sizeof *printed);
    if (!printed)
        return error_no_memory(error);
    for (size_t i = 0; i < raws.count; i++)
        printed[i] = round(fitted_paper_output(model, raws.scores[i]) * steps);
    Cases cases = {printed, raws.outcomes, raws.count};
    Discrimination ranks;
    if (!discrimination_measure(cases, &ranks, error))
        return false;
    Alert alert = alert_measure(cases, ranks.youden);
    model->bands[0].up_to = (ranks.youden - 1) / steps;
    model->bands[1].note = arena_format(
        &model->arena,
        "From %.*f, Youden's threshold: sensitivity %.0f%%, specificity %.0f%%, positive "
        "predictive value %.0f%%.",
        model->paper.decimals, ranks.youden / steps, 100 * alert.sensitivity.value,
        100 * alert.specificity.value, 100 * alert.positive_value.value);
    return model->bands[1].note || error_no_memory(error);
}

static void observe_band(const Model *model, Cases raws, Band *band)
{
    size_t count = 0, events = 0;
    for (size_t i = 0; i < raws.count; i++) {
        if (fitted_paper_band(model, fitted_paper_output(model, raws.scores[i])) != band)
            continue;
        count++;
        events += raws.outcomes[i];
    }
    band->observed = count < FEWEST_PATIENTS ? NAN : (double)events / (double)count;
}

bool paper_fit(const Trial *trial, Cases raws, Model *model, Error *error)
{
    const Model *description = trial->training->cohort->recipe->description;
    model->paper = description->paper;
    model->band_count = description->band_count;
    model->bands = arena_copy(&model->arena, description->bands, model->band_count, sizeof(Band));
    if (!model->bands)
        return error_no_memory(error);
    Arena arena = {0};
    bool youden = model->band_count > 0 && isnan(model->bands[0].up_to);
    bool ok = (model->paper.link != PAPER_POSTERIOR ||
               fit_gaussians(trial, &model->paper, &arena, error)) &&
              (!youden || place_youden(model, raws, &arena, error));
    for (size_t i = 0; ok && i < model->band_count; i++)
        observe_band(model, raws, &model->bands[i]);
    arena_free(&arena);
    return ok;
}
