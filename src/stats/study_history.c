#include "stats/study.h"

#include "base/text.h"

/* What the history can be split by besides the fields. */
enum { BY_ADMISSION_DATE, BY_DAYS_TO_OUTCOME };

typedef struct {
    Study *study;
    unsigned events;
    int within_hours;
    Instant now;
} Walk;

static bool visit(void *context, const Admission *admission, Error *error)
{
    const Walk *walk = context;
    Study *study = walk->study;
    FollowUp end = cohort_follow_up(admission->stay, walk->events, walk->within_hours, walk->now);
    bool enrolled = false;
    if (!study_enrol(study, (Subject){end.happened, end.days}, admission->facts, &enrolled, error))
        return false;
    study->still_open += enrolled && stay_ended_at(admission->stay) == NO_TIME;
    Variable *groups = &study->groups;
    if (!enrolled || !study->plan.by)
        return true;
    if (groups->field)
        return variable_add_number(groups, facts_number(admission->facts, groups->source), error);
    if (groups->source == BY_ADMISSION_DATE)
        return variable_add_time(groups, admission->stay->admitted_at, error);
    return variable_add_number(
        groups, cohort_follow_up(admission->stay, EVENT_DEATH, 0, walk->now).days, error);
}

static bool choose_history_groups(Study *study, Error *error)
{
    static const char *const NAMES[] = {"admitted_at", "days_to_outcome"};
    for (int i = 0; i < (int)COUNT_OF(NAMES); i++)
        if (text_same_name(study->plan.by, NAMES[i])) {
            study->groups = variable_of_column(&study->arena, NAMES[i], i);
            return true;
        }
    return variable_find(&study->arena, study->plan.models[0]->form, NULL, study->plan.by,
                         &study->groups, error) ||
           error_set(error, "the history can be split by a field, %s or %s, but not by '%s'",
                     NAMES[0], NAMES[1], study->plan.by);
}

static bool choose_history_outcome(Study *study, Walk *walk, Error *error)
{
    const Model *model = study->plan.models[0];
    const CohortOutcome *named = study->plan.outcome ? cohort_outcome(study->plan.outcome) : NULL;
    study->outcome = named ? named->name : model->outcome;
    walk->events = named ? named->events : model->events;
    walk->within_hours = named ? named->within_hours : model->within_hours;
    if (named || (!study->plan.outcome && model->events))
        return true;
    char names[sizeof error->message] = "";
    for (const CohortOutcome *outcome = cohort_outcomes; outcome->name; outcome++)
        text_append(names, sizeof names, "%s%s", *names ? ", " : "", outcome->name);
    return error_set(error, "name one of the history's outcomes: %s", names);
}

bool study_read_history(Study *study, const StudyPlan *plan, History *history, Instant now,
                        Error *error)
{
    *study = (Study){.plan = *plan};
    Walk walk = {.study = study, .now = now};
    CohortCounts counts;
    if (!choose_history_outcome(study, &walk, error) ||
        (plan->by && !choose_history_groups(study, error)) ||
        !history_cohort(history, now, visit, &walk, &counts, error))
        return false;
    study->rows = counts.included + counts.too_recent;
    return (!counts.too_recent ||
            study_leave_out(study, "admitted less than 30 days ago", counts.too_recent, error)) &&
           study_finish(study, error);
}
