#include "fit/experiment/periods.h"

#include "fit/fit.h"

#include <string.h>

enum { FIXED, RETRAINED, RECENT };

typedef struct {
    const Cohort *cohort;
    Contest *contest;
    Arena *arena;
    Error *error;
} Experiment;

/* Levels are sorted by their words and then their numbers, which would put April before March. */
static bool differ_only_in_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789.");
        b += strspn(b, "0123456789.");
        if (strncasecmp(a, b, 1) != 0 || !*a)
            return !*a && !*b;
    }
}

static bool check_order(const Variable *periods, Error *error)
{
    if (periods->flaw)
        return error_set(error, "'%s' cannot make periods: %s", periods->name, periods->flaw);
    for (int level = 1; !periods->is_banded && level < periods->level_count; level++)
        if (!differ_only_in_digits(periods->levels[0], periods->levels[level]))
            return error_set(error,
                             "nothing tells whether '%s' comes before '%s': give the periods as "
                             "numbers or dates",
                             periods->levels[0], periods->levels[level]);
    return true;
}

static bool find_rows(const Experiment *experiment, int first, int last, Rows *rows)
{
    *rows = cohort_subgroup(experiment->cohort, 0, first, last, experiment->arena);
    return rows->items || error_no_memory(experiment->error);
}

static bool fit_and_score(const Experiment *experiment, Rows fitting, Rows tested, int contender)
{
    return fit_and_predict(experiment->cohort, fitting, experiment->cohort, tested,
                           experiment->contest->contenders[contender].risks, NULL,
                           experiment->error);
}

static bool test_period(const Experiment *experiment, int period)
{
    Rows tested, earlier, recent;
    Error too_few;
    if (!find_rows(experiment, period, period, &tested) ||
        !find_rows(experiment, 0, period - 1, &earlier))
        return false;
    int first = period - 1;
    do {
        if (!find_rows(experiment, first, period - 1, &recent))
            return false;
    } while (first-- > 0 && !fit_has_enough(experiment->cohort, recent, &too_few));
    return fit_and_score(experiment, earlier, tested, RETRAINED) &&
           fit_and_score(experiment, recent, tested, RECENT);
}

bool periods_run(const Cohort *cohort, Contest *contest, int *first_tested, Arena *arena,
                 Error *error)
{
    const Variable *periods = &cohort->subgroups[0];
    const Experiment experiment = {cohort, contest, arena, error};
    *contest = (Contest){.cohort = cohort};
    if (!check_order(periods, error) || !contest_enter(contest, "fixed", arena, error) ||
        !contest_enter(contest, "retrained", arena, error) ||
        !contest_enter(contest, "recent", arena, error))
        return false;

    Rows early, later;
    *first_tested = 0;
    do {
        if (++*first_tested >= periods->level_count)
            return error_set(error,
                             "no period of '%s' is left to test on, once the first ones have "
                             "given the %zu events that the recipe needs",
                             periods->name, cohort->recipe->events_needed);
        if (!find_rows(&experiment, 0, *first_tested - 1, &early))
            return false;
    } while (!fit_has_enough(cohort, early, error));

    contest_set_threshold(contest, cohort, early);
    bool ok = find_rows(&experiment, *first_tested, periods->level_count, &later) &&
              fit_and_score(&experiment, early, later, FIXED);
    for (int period = *first_tested; ok && period < periods->level_count; period++)
        ok = test_period(&experiment, period);
    return ok;
}
