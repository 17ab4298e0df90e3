/* A series from the history's timed CSV. The history has the time at which an outcome began but not
 * when it ended, so a stay's predictions stop there. */
#include "fit/cohort_builder.h"

#include "exchange/timed.h"
#include "history/cohort.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static Instant first_event(const TimedStay *stay, unsigned events)
{
    Instant first = INT64_MAX;
    for (int i = 0; i < OUTCOME_COUNT; i++)
        if (outcome_event((Outcome)i) & events && stay->outcomes[i] != NO_TIME &&
            stay->outcomes[i] < first)
            first = stay->outcomes[i];
    return first;
}

static bool add_stay(Builder *builder, const TimedStay *stay)
{
    Cohort *cohort = builder->cohort;
    const Model *model = cohort->recipe->description;
    const Timeline *timeline = &stay->timeline;
    if (timeline->admitted_at == NO_TIME)
        return error_set(builder->error, "a series needs an 'hour' or an 'admitted_at' column");
    if (timeline->admitted_at > clock_now() - COHORT_FOLLOW_UP)
        return true;
    Record record;
    Facts facts;
    timeline_admission(model->form, timeline, &record);
    facts_resolve(model->form, &record, &facts);
    if (!builder_begin_stay(builder, "", &record, timeline->admitted_at))
        return false;
    for (size_t i = 0; i < cohort->recipe->subgroup_count; i++) {
        Variable *subgroup = &cohort->subgroups[i];
        double value = subgroup->field ? facts_number(&facts, subgroup->source) : NAN;
        if (!variable_add_number(subgroup, value, builder->error))
            return false;
    }
    States onset = {first_event(stay, model->events), {1}};
    return builder_add_states(builder, &onset) && builder_add_windows(builder, timeline, onset.at);
}

bool builder_read_timed(Builder *builder, const char *path, const Units *units)
{
    Error *error = builder->error;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return error_set(error, "%s: %s", path, strerror(errno));
    Timed timed;
    bool ok =
        timed_open(&timed, builder->cohort->recipe->description->form, stream, path, units, error);
    if (ok) {
        RowStatus status = ROW_OK;
        while (status == ROW_OK)
            status = timed_next(&timed, error);
        ok = status == ROW_END;
        builder->has_outcome[0] = true;
        for (size_t i = 0; ok && i < timed.count; i++)
            ok = add_stay(builder, &timed.stays[i]);
        ok = ok || error_prefix(error, "%s", path);
    }
    timed_close(&timed);
    fclose(stream);
    return ok;
}
