#include "stats/recalibration.h"

#include "base/rng.h"
#include "stats/figures.h"

#include <math.h>
#include <string.h>

enum { FOLDS = 10, SEED = 1 };

static const char FIGURES_NOTE[] = ", recalibrated, out of fold";
static const char COHORT_NOTE[] = ", recalibrated";

static double along(LogisticLine line, double log_odds)
{
    return line.intercept.value + line.slope.value * log_odds;
}

/* Deals the events, then the others, to the folds in a shuffled order. */
static size_t *deal_folds(Arena *arena, Cases cases)
{
    size_t *order = arena_array(arena, cases.count, sizeof *order);
    size_t *folds = arena_array(arena, cases.count, sizeof *folds);
    if (!order || !folds)
        return NULL;
    for (size_t i = 0; i < cases.count; i++)
        order[i] = i;
    rng_shuffle(&(Rng){SEED}, order, cases.count);
    size_t dealt[2] = {cases_events(cases), 0};
    for (size_t i = 0; i < cases.count; i++)
        folds[order[i]] = dealt[cases.outcomes[order[i]]]++ % FOLDS;
    return folds;
}

static bool predict_out_of_fold(Arena *arena, Cases risks, double *predictions, Error *error)
{
    const size_t *folds = deal_folds(arena, risks);
    double *scores = arena_array(arena, risks.count, sizeof *scores);
    bool *outcomes = arena_array(arena, risks.count, sizeof *outcomes);
    if (!folds || !scores || !outcomes)
        return error_no_memory(error);
    for (size_t fold = 0; fold < FOLDS; fold++) {
        size_t count = 0;
        for (size_t i = 0; i < risks.count; i++)
            if (folds[i] != fold) {
                scores[count] = risks.scores[i];
                outcomes[count++] = risks.outcomes[i];
            }
        LogisticLine line = reliability_line((Cases){scores, outcomes, count});
        if (isnan(line.slope.value))
            return error_set(
                error,
                "the model parts these outcomes so cleanly that no calibration can be fitted");
        for (size_t i = 0; i < risks.count; i++)
            if (folds[i] == fold)
                predictions[i] = sigmoid(along(line, logit(risks.scores[i])));
    }
    return true;
}

static bool compare(Arena *arena, Cases risks, Recalibration *result, Error *error)
{
    double *predictions = arena_array(arena, risks.count, sizeof *predictions);
    double *gains = arena_array(arena, risks.count, sizeof *gains);
    if (!predictions || !gains)
        return error_no_memory(error);
    if (!predict_out_of_fold(arena, risks, predictions, error))
        return false;
    result->line = reliability_line(risks);
    if (!(result->line.slope.low > 0))
        return error_set(error,
                         "the model's risk does not surely rise with these patients' outcomes, "
                         "which recalibration cannot mend: check the outcome, or refit the model");
    for (size_t i = 0; i < risks.count; i++)
        gains[i] = pow(risks.scores[i] - risks.outcomes[i], 2) -
                   pow(predictions[i] - risks.outcomes[i], 2);
    result->brier_gain =
        estimate_normal(sample_mean(gains, risks.count),
                        sqrt(sample_variance(gains, risks.count) / (double)risks.count));
    return figures_measure(risks, "", &result->before, error) &&
           figures_measure((Cases){predictions, risks.outcomes, risks.count}, "", &result->after,
                           error);
}

/* A band of very few patients gives no rate, which might also tell of one of them. */
static void measure_bands(Model *model, const Study *study)
{
    for (size_t band = 0; band < model->band_count; band++) {
        size_t patients = 0, events = 0;
        for (size_t i = 0; i < study->count; i++)
            if (study_answer(study, i, 0)->level == (int)band) {
                patients++;
                events += study->subjects[i].outcome;
            }
        model->bands[band].observed =
            patients < EVENTS_TO_MEASURE ? NAN : (double)events / (double)patients;
    }
}

/* The earlier rows keep their AUROC, which depends only on the order of patients. */
static bool rewrite_figures(Model *model, const char *cohort, ModelFigures local)
{
    ModelFigures *figures = arena_array(&model->arena, model->figure_count + 1, sizeof *figures);
    local.patients = arena_format(&model->arena, "%s%s", cohort, FIGURES_NOTE);
    if (!figures || !local.patients)
        return false;
    size_t count = 0;
    figures[count++] = local;
    for (size_t i = 0; i < model->figure_count; i++) {
        ModelFigures old = model->figures[i];
        old.observed_expected = old.observed_expected_low = old.observed_expected_high = NAN;
        old.slope = old.brier = NAN;
        if (!strstr(old.patients, FIGURES_NOTE))
            figures[count++] = old;
    }
    model->figures = figures;
    model->figure_count = count;
    return true;
}

/* By convention, all that a model's facts claim of its calibration is under such headings. */
static bool is_about_calibration(const ModelFact *fact)
{
    return strncmp(fact->heading, "Calibration", strlen("Calibration")) == 0;
}

static bool rewrite_facts(Model *model, const char *cohort, const Recalibration *result)
{
    ModelFact *facts = arena_array(&model->arena, model->fact_count + 1, sizeof *facts);
    const char *text = arena_format(
        &model->arena,
        "Recalibrated from version %s on %s: %.0f patients with %.0f events, for whom that "
        "version's observed/expected was %.2f. The new log-odds are %.3f + %.3f x the old, and the "
        "weights are unchanged. Risks, and the rates beside any bands, now describe these "
        "patients; remarks below that risks run high or low are about the original version. "
        "Calibration has not been measured in other patients or in subgroups.",
        model->version, cohort, result->before.n, result->before.events,
        result->before.observed_expected, result->line.intercept.value, result->line.slope.value);
    if (!facts || !text)
        return false;
    size_t count = 0;
    facts[count++] = (ModelFact){"Calibration", text};
    for (size_t i = 0; i < model->fact_count; i++)
        if (!is_about_calibration(&model->facts[i]))
            facts[count++] = model->facts[i];
    model->facts = facts;
    model->fact_count = count;
    if (!strstr(model->cohort, COHORT_NOTE))
        model->cohort = arena_format(&model->arena, "%s%s", model->cohort, COHORT_NOTE);
    return model->cohort != NULL;
}

bool recalibration_apply(Model *model, const Study *study, const char *cohort,
                         Recalibration *result, Error *error)
{
    Arena scratch = {0};
    Selection patients;
    bool ok =
        study_has_events(study, EVENTS_TO_CALIBRATE, error) &&
        (study->count - study->events >= EVENTS_TO_CALIBRATE ||
         error_set(error, "too few patients without the outcome: %zu, and at least %d are needed",
                   study->count - study->events, EVENTS_TO_CALIBRATE)) &&
        study_select(study, &scratch, 0, ALL_GROUPS, &patients, error) &&
        compare(&scratch, patients.risks, result, error);
    arena_free(&scratch);
    if (!ok)
        return false;
    for (size_t i = 0; i < model->calibration.count; i++)
        model->calibration.log_odds[i] = along(result->line, model->calibration.log_odds[i]);
    measure_bands(model, study);
    if (!rewrite_figures(model, cohort, result->after) || !rewrite_facts(model, cohort, result))
        return error_no_memory(error);
    return model_prepare(model, error) && figures_set_version(model, "recalibrated", error);
}
