#include "history/cohort.h"

#include "base/text.h"
#include "history/batch.h"
#include "model/model.h"

#include <math.h>

const CohortOutcome cohort_outcomes[] = {
    {"death", EVENT_DEATH, 0},
    {"death_30d", EVENT_DEATH, 30 * 24},
    {"ventilation", EVENT_VENTILATION, 0},
    {"ventilation_72h", EVENT_VENTILATION, 72},
    {"icu", EVENT_ICU, 0},
    {"severe", EVENT_DEATH | EVENT_ICU | EVENT_VENTILATION, 0},
    {0},
};

const CohortOutcome *cohort_outcome(const char *name)
{
    for (const CohortOutcome *outcome = cohort_outcomes; outcome->name; outcome++)
        if (text_same_name(outcome->name, name))
            return outcome;
    return NULL;
}

typedef struct {
    const Form *form;
    AdmissionVisitor visit;
    void *context;
    CohortCounts *counts;
    Record record;
    Facts facts;
} Walk;

static bool visit_stay(void *context, const Stay *stay, const Timeline *timeline, Error *error)
{
    Walk *walk = context;
    timeline_admission(walk->form, timeline, &walk->record);
    facts_resolve(walk->form, &walk->record, &walk->facts);
    walk->counts->included++;
    walk->counts->still_open += stay_ended_at(stay) == NO_TIME;
    return walk->visit(walk->context, &(Admission){stay, &walk->record, &walk->facts}, error);
}

bool history_cohort(History *history, Instant now, AdmissionVisitor visit, void *context,
                    CohortCounts *counts, Error *error)
{
    Instant until = now - COHORT_FOLLOW_UP;
    store_begin(history, ACCESS_READ);
    int64_t recent =
        store_run(history, "SELECT count(*) FROM stay WHERE admitted_at > ?", WITH(INTEGER(until)));
    *counts = (CohortCounts){.too_recent = (size_t)recent};
    Walk walk = {history->form, visit, context, .counts = counts};
    return store_end(history, error) && batch_visit(history, until, visit_stay, &walk, error);
}

FollowUp cohort_follow_up(const Stay *stay, unsigned events, int within_hours, Instant now)
{
    Instant ended = stay_ended_at(stay) ? stay_ended_at(stay) : now;
    Instant horizon = within_hours ? stay->admitted_at + (Instant)within_hours * HOUR : ended;
    Instant first = horizon;
    bool happened = false;
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        if ((outcome_event(i) & events) && stay->outcomes[i] && stay->outcomes[i] <= first) {
            first = stay->outcomes[i];
            happened = true;
        }
    Instant until = happened || first < ended ? first : ended;
    return (FollowUp){happened, fmax(0, (double)(until - stay->admitted_at) / DAY)};
}
