#include "fit/rivals.h"

#include "fit/predict.h"
#include "stats/discrimination.h"

#include <math.h>

static bool measure(const Cohort *cohort, Rows rows, size_t rival, Cases model, double *scores,
                    RivalFigures *figures, Error *error)
{
    *figures = (RivalFigures){NAN, NAN, false};
    size_t partial = 0;
    for (size_t i = 0; i < rows.count; i++) {
        RivalAnswer answer = cohort->rows[rows.items[i]].rivals[rival];
        if (isnan(answer.score))
            return true;
        scores[i] = answer.score;
        partial += answer.partial;
    }
    Discrimination ranks;
    AurocComparison comparison;
    if (!discrimination_measure((Cases){scores, model.outcomes, rows.count}, &ranks, error) ||
        !discrimination_compare(model, scores, &comparison, error))
        return false;
    *figures = (RivalFigures){ranks.auroc.value, comparison.p_value, 2 * partial > rows.count};
    return true;
}

bool rivals_measure(const Cohort *cohort, Rows rows, size_t outcome, const double *risks,
                    Rivals *rivals, Error *error)
{
    Arena arena = {0};
    Cases model;
    Rows scored = predict_scored(cohort_labelled(cohort, rows, outcome, &arena), risks, &arena);
    double *scores = arena_array(&arena, rows.count, sizeof *scores);
    bool ok = ((scored.items && scores) || error_no_memory(error)) &&
              predict_cases(cohort, scored, outcome, risks, &model, &arena, error);
    rivals->count = cohort->recipe->rival_count;
    for (size_t i = 0; ok && i < rivals->count; i++)
        ok = measure(cohort, scored, i, model, scores, &rivals->items[i], error);
    arena_free(&arena);
    return ok;
}
