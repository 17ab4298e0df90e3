#include "stats/validation.h"

#include "base/json_builder.h"
#include "stats/alert.h"
#include "stats/discrimination.h"
#include "stats/figures.h"
#include "stats/survival.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CALIBRATION_BINS = 10 };

/* The only failure is running out of memory, which is noted here and asked about once. */
typedef struct {
    const Study *study;
    const Threshold *thresholds;
    size_t threshold_count;
    Arena arena;
    JsonBuilder json;
    Error error;
} Builder;

/* One model on one group of patients. */
typedef struct {
    size_t index;
    const Model *model;
    Selection patients;
    Discrimination ranks;
} Trial;

static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static void put_figure(Builder *builder, json_t *object, const char *key, double value)
{
    json_put(&builder->json, object, key, number(value));
}

static void put_count(Builder *builder, json_t *object, const char *key, size_t count)
{
    json_put_number(&builder->json, object, key, (double)count);
}

static void put_numbers(Builder *builder, json_t *object, const char *key, const double *values,
                        size_t count)
{
    json_t *list = json_put(&builder->json, object, key, json_array());
    for (size_t i = 0; i < count; i++)
        json_append(&builder->json, list, number(values[i]));
}

static void put_estimate(Builder *builder, json_t *object, const char *key, Estimate estimate)
{
    char interval[64];
    snprintf(interval, sizeof interval, "%s_interval", key);
    put_figure(builder, object, key, estimate.value);
    put_numbers(builder, object, interval, (double[]){estimate.low, estimate.high}, 2);
}

static void put_counts(Builder *builder, json_t *object, size_t patients, size_t events)
{
    put_count(builder, object, "n", patients);
    put_count(builder, object, "events", events);
}

static void put_summary(Builder *builder, json_t *object, const Trial *trial)
{
    static const char *const MISFITS[] = {"none", "overstates", "understates", "too_extreme",
                                          "too_timid"};
    const Estimate unknown = {NAN, NAN, NAN};
    Cases risks = trial->patients.risks;
    Reliability fit = {NAN, NAN, unknown, {unknown, unknown}};
    if (risks.scores)
        fit = reliability_measure(risks);
    size_t events = cases_events(risks);
    bool judged = risks.scores && events >= EVENTS_TO_CALIBRATE;
    json_put(&builder->json, object, "model", json_string(trial->model->id));
    json_put(&builder->json, object, "version", json_string(trial->model->version));
    put_estimate(builder, object, "auroc", trial->ranks.auroc);
    put_figure(builder, object, "average_precision", trial->ranks.average_precision);
    put_figure(builder, object, "brier", fit.brier);
    put_figure(builder, object, "expected", fit.expected);
    put_estimate(builder, object, "observed_expected", fit.observed_expected);
    put_estimate(builder, object, "calibration_slope", fit.line.slope);
    put_estimate(builder, object, "calibration_intercept", fit.line.intercept);
    json_put(&builder->json, object, "miscalibration",
             judged ? json_string(MISFITS[figures_misfit(&fit, events)]) : json_null());
}

bool threshold_applies(Threshold threshold, const Model *model)
{
    bool has_total = model->kind == MODEL_POINTS;
    return threshold.is_total ? has_total : !has_total || model->risk_at;
}

/* From a total to a score, and back. */
static double oriented(const Model *model, double value)
{
    return model->lower_is_worse ? -value : value;
}

/* Patients are alerted from the `from` of these cases' scores. */
static Cases alert_cases(const Trial *trial, Threshold threshold, double *from)
{
    *from = threshold.is_total ? oriented(trial->model, threshold.value) : threshold.value;
    return threshold.is_total || !trial->patients.risks.scores ? trial->patients.scores
                                                               : trial->patients.risks;
}

static void put_threshold(Builder *builder, json_t *object, Threshold threshold)
{
    put_figure(builder, object, "threshold", threshold.value);
    json_put(&builder->json, object, "scale", json_string(threshold.is_total ? "total" : "risk"));
}

static void put_alert(Builder *builder, json_t *object, const Trial *trial, Threshold threshold)
{
    double from;
    Cases cases = alert_cases(trial, threshold, &from);
    Alert alert = alert_measure(cases, from);
    /* A total stands for the lowest risk that it alerts at. */
    double risk = threshold.is_total ? NAN : from;
    for (size_t i = 0; threshold.is_total && trial->patients.risks.scores && i < cases.count; i++)
        if (cases.scores[i] >= from)
            risk = fmin(risk, trial->patients.risks.scores[i]);
    Alert everyone = alert_measure(cases, -INFINITY);

    put_threshold(builder, object, threshold);
    put_count(builder, object, "true_positives", alert.true_positives);
    put_count(builder, object, "false_positives", alert.false_positives);
    put_count(builder, object, "false_negatives", alert.false_negatives);
    put_count(builder, object, "true_negatives", alert.true_negatives);
    put_estimate(builder, object, "sensitivity", alert.sensitivity);
    put_estimate(builder, object, "specificity", alert.specificity);
    put_estimate(builder, object, "ppv", alert.positive_value);
    put_estimate(builder, object, "npv", alert.negative_value);
    put_figure(builder, object, "f1", alert.f1);
    put_figure(builder, object, "net_benefit", alert_net_benefit(&alert, risk));
    put_figure(builder, object, "net_benefit_alerting_all", alert_net_benefit(&everyone, risk));
}

/* Returns the threshold that parts the survival curves: the first chosen, else Youden's. */
static Threshold put_alerts(Builder *builder, json_t *object, const Trial *trial)
{
    const Model *model = trial->model;
    Threshold youden = {oriented(model, trial->ranks.youden), model->kind == MODEL_POINTS};
    const Threshold *first = NULL;
    json_t *list = json_put(&builder->json, object, "thresholds", json_array());
    for (size_t i = 0; i < builder->threshold_count; i++)
        if (threshold_applies(builder->thresholds[i], model)) {
            first = first ? first : &builder->thresholds[i];
            put_alert(builder, json_append(&builder->json, list, json_object()), trial,
                      builder->thresholds[i]);
        }
    for (size_t i = 0; !first && trial->patients.risks.scores && i < COUNT_OF(model->categories);
         i++)
        if (model->categories[i] > 0)
            put_alert(builder, json_append(&builder->json, list, json_object()), trial,
                      (Threshold){model->categories[i], false});
    put_alert(builder, json_put(&builder->json, object, "youden", json_object()), trial, youden);
    return first ? *first : youden;
}

typedef struct {
    size_t patients, events;
    double expected;
} Tally;

static void put_tally(Builder *builder, json_t *object, Tally tally)
{
    put_counts(builder, object, tally.patients, tally.events);
    put_figure(builder, object, "mean_risk", tally.expected / (double)tally.patients);
    put_estimate(builder, object, "observed", estimate_share(tally.events, tally.patients));
}

static void tally_add(Tally *tally, bool outcome, double risk)
{
    tally->patients++;
    tally->events += outcome;
    tally->expected += risk;
}

static void put_categories(Builder *builder, json_t *object, const Trial *trial)
{
    const Study *study = builder->study;
    json_t *list = json_put(&builder->json, object, "categories", json_array());
    bool has_levels = study_answer(study, 0, trial->index)->level != NO_LEVEL;
    const char *name;
    for (int level = 0; has_levels && (name = study_level_name(study, trial->index, level));
         level++) {
        /* Bands that differ only in their advice, as NEWS2's two low ones do, make one row. */
        int first = level;
        for (const char *next;
             (next = study_level_name(study, trial->index, level + 1)) && strcmp(next, name) == 0;)
            level++;
        Tally tally = {0};
        for (size_t i = 0; i < study->count; i++) {
            const Answer *answer = study_answer(study, i, trial->index);
            if (answer->level >= first && answer->level <= level)
                tally_add(&tally, study->subjects[i].outcome, answer->risk);
        }
        json_t *row = json_append(&builder->json, list, json_object());
        json_put(&builder->json, row, "category", json_string(name));
        put_tally(builder, row, tally);
    }
}

/* By tenths of risk. Patients with equal risks stay together. */
static void put_calibration(Builder *builder, json_t *object, Cases risks)
{
    double *sorted = arena_copy(&builder->arena, risks.scores, risks.count, sizeof *sorted);
    if (!sorted) {
        builder->json.failed = true;
        return;
    }
    sample_sort(sorted, risks.count);
    double cuts[CALIBRATION_BINS - 1];
    for (int i = 1; i < CALIBRATION_BINS; i++)
        cuts[i - 1] = sample_quantile(sorted, risks.count, (double)i / CALIBRATION_BINS);
    Tally bins[CALIBRATION_BINS] = {0};
    for (size_t i = 0; i < risks.count; i++)
        tally_add(&bins[sample_band(cuts, CALIBRATION_BINS - 1, risks.scores[i])],
                  risks.outcomes[i], risks.scores[i]);
    json_t *list = json_put(&builder->json, object, "calibration", json_array());
    for (int i = 0; i < CALIBRATION_BINS; i++)
        if (bins[i].patients)
            put_tally(builder, json_append(&builder->json, list, json_object()), bins[i]);
}

static void put_survival(Builder *builder, json_t *object, const Trial *trial, Threshold threshold)
{
    const Study *study = builder->study;
    double from;
    Cases cases = alert_cases(trial, threshold, &from);
    SurvivalCase *timed = arena_array(&builder->arena, study->count, sizeof *timed);
    size_t count = 0;
    for (size_t i = 0; timed && i < study->count; i++)
        if (!isnan(study->subjects[i].days))
            timed[count++] =
                (SurvivalCase){study->subjects[i].days, cases.outcomes[i], cases.scores[i] >= from};
    Survival survival;
    if (!timed || !survival_compare(&builder->arena, timed, count, &survival, &builder->error)) {
        builder->json.failed = true;
        return;
    }
    object = json_put(&builder->json, object, "survival", json_object());
    put_threshold(builder, object, threshold);
    put_figure(builder, object, "log_rank_chi_squared", survival.chi_squared);
    put_figure(builder, object, "p_value", survival.p_value);
    for (int alerted = 1; alerted >= 0; alerted--) {
        const SurvivalCurve *curve = &survival.curves[alerted];
        json_t *group =
            json_put(&builder->json, object, alerted ? "alerted" : "others", json_object());
        size_t steps = curve->patients ? curve->step_count : 0;
        put_counts(builder, group, curve->patients, curve->events);
        put_numbers(builder, group, "days", curve->times, steps);
        put_numbers(builder, group, "event_free", curve->shares, steps);
        put_numbers(builder, group, "at_risk", curve->at_risk, steps);
    }
}

static size_t count_untimed(const Study *study)
{
    size_t untimed = 0;
    for (size_t i = 0; i < study->count; i++)
        untimed += isnan(study->subjects[i].days) != 0;
    return untimed;
}

static void put_details(Builder *builder, json_t *object, const Trial *trial)
{
    Threshold alert = put_alerts(builder, object, trial);
    put_categories(builder, object, trial);
    put_numbers(builder, object, "roc", trial->ranks.roc, ROC_POINTS);
    if (trial->patients.risks.scores)
        put_calibration(builder, object, trial->patients.risks);
    /* Times are often missing for a reason, such as being kept only for those who had the event. */
    if (count_untimed(builder->study) <= builder->study->count / 10)
        put_survival(builder, object, trial, alert);
}

static void put_comparisons(Builder *builder, json_t *object, const Selection *selections)
{
    const StudyPlan *plan = &builder->study->plan;
    json_t *list = json_put(&builder->json, object, "comparisons", json_array());
    for (size_t a = 0; a < plan->model_count; a++)
        for (size_t b = a + 1; b < plan->model_count; b++) {
            AurocComparison test = {0};
            builder->json.failed |= !discrimination_compare(
                selections[a].scores, selections[b].scores.scores, &test, &builder->error);
            json_t *pair = json_append(&builder->json, list, json_object());
            json_put(&builder->json, pair, "first", json_string(plan->models[a]->id));
            json_put(&builder->json, pair, "second", json_string(plan->models[b]->id));
            put_estimate(builder, pair, "auroc_difference", test.difference);
            put_figure(builder, pair, "p_value", test.p_value);
        }
}

/* The first model's summary also stands beside the counts. */
static void put_group(Builder *builder, json_t *object, int group)
{
    const StudyPlan *plan = &builder->study->plan;
    Selection selections[LIBRARY_MAX] = {0};
    for (size_t i = 0; i < plan->model_count; i++)
        builder->json.failed |= !study_select(builder->study, &builder->arena, i, group,
                                              &selections[i], &builder->error);
    size_t events = cases_events(selections[0].scores);
    put_counts(builder, object, selections[0].scores.count, events);
    if (builder->json.failed || events < EVENTS_TO_MEASURE)
        return;

    json_t *models = json_array();
    for (size_t i = 0; i < plan->model_count; i++) {
        Trial trial = {.index = i, .model = plan->models[i], .patients = selections[i]};
        builder->json.failed |=
            !discrimination_measure(trial.patients.scores, &trial.ranks, &builder->error);
        json_t *model = json_append(&builder->json, models, json_object());
        put_summary(builder, model, &trial);
        builder->json.failed |= i == 0 && json_object_update(object, model) != 0;
        if (group == ALL_GROUPS)
            put_details(builder, model, &trial);
    }
    json_put(&builder->json, object, "models", models);
    put_comparisons(builder, object, selections);
}

static void put_study(Builder *builder, json_t *object)
{
    const Study *study = builder->study;
    json_put(&builder->json, object, "outcome", json_string(study->outcome));
    put_count(builder, object, "rows", study->rows);
    json_t *reasons = json_put(&builder->json, object, "left_out", json_object());
    for (size_t i = 0; i < study->reason_count; i++)
        put_count(builder, reasons, study->left_out[i].reason, study->left_out[i].patients);
    put_count(builder, object, "still_open", study->still_open);
    put_count(builder, object, "without_time", count_untimed(study));
    put_group(builder, object, ALL_GROUPS);
    if (!study->plan.by)
        return;
    json_put(&builder->json, object, "by", json_string(study->groups.name));
    json_t *groups = json_put(&builder->json, object, "groups", json_array());
    for (int level = 0; level < study->groups.level_count; level++) {
        json_t *group = json_append(&builder->json, groups, json_object());
        json_put(&builder->json, group, "group", json_string(study->groups.levels[level]));
        put_group(builder, group, level);
    }
}

json_t *validation_json(const Study *study, const Threshold *thresholds, size_t threshold_count,
                        Error *error)
{
    if (!study_has_events(study, EVENTS_TO_MEASURE, error))
        return NULL;
    Builder builder = {
        .study = study, .thresholds = thresholds, .threshold_count = threshold_count};
    json_t *object = json_object();
    put_study(&builder, object);
    arena_free(&builder.arena);
    if (!builder.json.failed)
        return object;
    json_decref(object);
    (void)error_no_memory(error);
    return NULL;
}
