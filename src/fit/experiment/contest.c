#include "fit/experiment/contest.h"

#include "fit/predict.h"
#include "stats/alert.h"
#include "stats/discrimination.h"
#include "stats/figures.h"

#include <math.h>

double *contest_enter(Contest *contest, const char *name, Arena *arena, Error *error)
{
    if (contest->count == CONTENDER_MAX) {
        error_write(error, "at most %d can be compared", CONTENDER_MAX);
        return NULL;
    }
    double *risks = arena_array(arena, contest->cohort->all.count, sizeof *risks);
    if (!risks) {
        (void)error_no_memory(error);
        return NULL;
    }
    for (size_t row = 0; row < contest->cohort->all.count; row++)
        risks[row] = NAN;
    contest->contenders[contest->count++] = (Contender){name, risks};
    return risks;
}

void contest_set_threshold(Contest *contest, const Cohort *fitted_on, Rows rows)
{
    double known = 0, events = 0;
    for (size_t i = 0; i < rows.count; i++) {
        known += fitted_on->rows[rows.items[i]].labels[0] != UNKNOWN;
        events += fitted_on->rows[rows.items[i]].labels[0] == 1;
    }
    contest->threshold = events / known;
}

static bool measure(const Contest *contest, size_t index, Cases cases, Cases first,
                    Standing *standing, Error *error)
{
    Discrimination ranks;
    AurocComparison comparison = {.p_value = NAN};
    if (!figures_measure(cases, contest->contenders[index].name, &standing->figures, error) ||
        !discrimination_measure(cases, &ranks, error) ||
        (index > 0 && !discrimination_compare(first, cases.scores, &comparison, error)))
        return false;
    Alert alert = alert_measure(cases, contest->threshold);
    standing->average_precision = ranks.average_precision;
    standing->f1 = alert.f1;
    standing->accuracy =
        (double)(alert.true_positives + alert.true_negatives) / (double)cases.count;
    standing->p_value = comparison.p_value;
    return true;
}

bool contest_measure(const Contest *contest, Rows rows, Standings *out, Error *error)
{
    Arena arena = {0};
    for (size_t i = 0; i < contest->count; i++)
        rows = predict_scored(rows, contest->contenders[i].risks, &arena);
    const double *leader = contest->contenders[0].risks;
    Cases first = {0}, cases;
    bool ok = (rows.items || error_no_memory(error)) &&
              predict_cases(contest->cohort, rows, 0, leader, &first, &arena, error);
    *out = (Standings){.patients = first.count, .events = cases_events(first)};
    out->measured = out->events >= EVENTS_TO_MEASURE && out->events < out->patients;
    for (size_t i = 0; ok && out->measured && i < contest->count; i++)
        ok = predict_cases(contest->cohort, rows, 0, contest->contenders[i].risks, &cases, &arena,
                           error) &&
             measure(contest, i, cases, first, &out->standings[i], error);
    ok = ok &&
         (!out->measured || rivals_measure(contest->cohort, rows, 0, leader, &out->rivals, error));
    arena_free(&arena);
    return ok;
}
