#include "stats/discrimination.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double score;
    size_t patient;
} Ranked;

/* Patients from the highest score down, with each one's DeLong placement: the share of the other
 * class against which it is rightly ordered. */
typedef struct {
    Cases cases;
    double events, others;
    Ranked *order;
    double *placements;
} Ranking;

/* One step of the ROC curve: the patients who share a score. All zeros is before the first. */
typedef struct {
    size_t first, end;
    double events, others;
    double events_above, others_above;
} Tie;

static int descending(const void *a, const void *b)
{
    double x = ((const Ranked *)a)->score, y = ((const Ranked *)b)->score;
    return (x < y) - (x > y);
}

static bool next_tie(const Ranking *ranking, Tie *tie)
{
    *tie = (Tie){.first = tie->end,
                 .end = tie->end,
                 .events_above = tie->events_above + tie->events,
                 .others_above = tie->others_above + tie->others};
    const Ranked *order = ranking->order;
    while (tie->end < ranking->cases.count &&
           (tie->end == tie->first || order[tie->end].score == order[tie->first].score)) {
        if (ranking->cases.outcomes[order[tie->end++].patient])
            tie->events++;
        else
            tie->others++;
    }
    return tie->end > tie->first;
}

/* Call ranking_free whether or not it succeeds. */
static bool rank(Cases cases, Ranking *ranking, Error *error)
{
    size_t events = cases_events(cases);
    *ranking =
        (Ranking){cases, (double)events, (double)(cases.count - events),
                  calloc(cases.count + 1, sizeof(Ranked)), calloc(cases.count + 1, sizeof(double))};
    if (!ranking->order || !ranking->placements)
        return error_no_memory(error);
    for (size_t i = 0; i < cases.count; i++)
        ranking->order[i] = (Ranked){cases.scores[i], i};
    qsort(ranking->order, cases.count, sizeof(Ranked), descending);

    for (Tie tie = {0}; next_tie(ranking, &tie);) {
        double of_event = 1 - (tie.others_above + tie.others / 2) / ranking->others;
        double of_other = (tie.events_above + tie.events / 2) / ranking->events;
        for (size_t i = tie.first; i < tie.end; i++) {
            size_t patient = ranking->order[i].patient;
            ranking->placements[patient] = cases.outcomes[patient] ? of_event : of_other;
        }
    }
    return true;
}

static void ranking_free(Ranking *ranking)
{
    free(ranking->order);
    free(ranking->placements);
}

/* Either class's placements average to the AUROC, and their spreads give its error. */
static double mean_placement(const Ranking *ranking, double *standard_error)
{
    const bool *outcomes = ranking->cases.outcomes;
    double sum = 0, squares[2] = {0, 0};
    for (size_t i = 0; i < ranking->cases.count; i++)
        sum += outcomes[i] ? ranking->placements[i] : 0;
    double mean = sum / ranking->events;
    for (size_t i = 0; i < ranking->cases.count; i++)
        squares[outcomes[i]] += (ranking->placements[i] - mean) * (ranking->placements[i] - mean);
    *standard_error = sqrt(squares[true] / (ranking->events - 1) / ranking->events +
                           squares[false] / (ranking->others - 1) / ranking->others);
    return mean;
}

static void walk_curve(const Ranking *ranking, Discrimination *out)
{
    double best = -INFINITY;
    size_t point = 0;
    out->average_precision = 0;
    for (Tie tie = {0}; next_tie(ranking, &tie);) {
        double hits = tie.events_above + tie.events, false_alarms = tie.others_above + tie.others;
        out->average_precision += tie.events / ranking->events * hits / (hits + false_alarms);
        /* Youden's index times both class sizes: whole numbers, so equal indices compare equal. */
        double index = hits * ranking->others - false_alarms * ranking->events;
        if (index > best) {
            best = index;
            out->youden = ranking->order[tie.first].score;
        }
        for (; point < ROC_POINTS - 1; point++) {
            double into_tie = (double)point * ranking->others / (ROC_POINTS - 1) - tie.others_above;
            if (into_tie >= tie.others)
                break;
            out->roc[point] =
                (tie.events_above + tie.events * into_tie / tie.others) / ranking->events;
        }
    }
    out->roc[ROC_POINTS - 1] = 1;
}

bool discrimination_measure(Cases cases, Discrimination *out, Error *error)
{
    *out = (Discrimination){.auroc = {NAN, NAN, NAN}, .average_precision = NAN, .youden = NAN};
    for (size_t i = 0; i < ROC_POINTS; i++)
        out->roc[i] = NAN;
    Ranking ranking;
    bool ok = rank(cases, &ranking, error);
    if (ok && ranking.events > 0 && ranking.others > 0) {
        double standard_error, auroc = mean_placement(&ranking, &standard_error);
        out->auroc = estimate_normal(auroc, standard_error);
        if (out->auroc.low < 0)
            out->auroc.low = 0;
        if (out->auroc.high > 1)
            out->auroc.high = 1;
        walk_curve(&ranking, out);
    }
    ranking_free(&ranking);
    return ok;
}

bool discrimination_compare(Cases first, const double *second, AurocComparison *out, Error *error)
{
    Ranking a, b = {0};
    bool ok =
        rank(first, &a, error) && rank((Cases){second, first.outcomes, first.count}, &b, error);
    if (ok) {
        for (size_t i = 0; i < first.count; i++)
            a.placements[i] -= b.placements[i];
        double standard_error, difference = mean_placement(&a, &standard_error);
        out->difference = estimate_normal(difference, standard_error);
        out->p_value = difference == 0 ? 1 : normal_p_value(difference / standard_error);
    }
    ranking_free(&a);
    ranking_free(&b);
    return ok;
}
