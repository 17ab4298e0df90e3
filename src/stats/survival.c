#include "stats/survival.h"

#include "stats/sample.h"

#include <math.h>
#include <stdlib.h>

static int earliest_first(const void *a, const void *b)
{
    double x = ((const SurvivalCase *)a)->time, y = ((const SurvivalCase *)b)->time;
    return (x > y) - (x < y);
}

static bool start_curve(Arena *arena, SurvivalCurve *curve)
{
    curve->times = arena_array(arena, curve->patients + 1, sizeof(double));
    curve->shares = arena_array(arena, curve->patients + 1, sizeof(double));
    curve->at_risk = arena_array(arena, curve->patients + 1, sizeof(double));
    if (!curve->times || !curve->shares || !curve->at_risk)
        return false;
    curve->at_risk[0] = (double)curve->patients;
    curve->shares[curve->step_count++] = 1;
    return true;
}

static void add_step(SurvivalCurve *curve, double time, double events, double at_risk)
{
    curve->at_risk[curve->step_count] = at_risk;
    curve->times[curve->step_count] = time;
    curve->shares[curve->step_count] =
        curve->shares[curve->step_count - 1] * (1 - events / at_risk);
    curve->step_count++;
}

bool survival_compare(Arena *arena, SurvivalCase *patients, size_t count, Survival *out,
                      Error *error)
{
    *out = (Survival){0};
    for (size_t i = 0; i < count; i++) {
        out->curves[patients[i].group].patients++;
        out->curves[patients[i].group].events += patients[i].event;
    }
    if (!start_curve(arena, &out->curves[0]) || !start_curve(arena, &out->curves[1]))
        return error_no_memory(error);
    qsort(patients, count, sizeof *patients, earliest_first);

    double at_risk[2] = {(double)out->curves[0].patients, (double)out->curves[1].patients};
    double excess = 0, variance = 0;
    for (size_t i = 0; i < count;) {
        double time = patients[i].time, events[2] = {0, 0}, leaving[2] = {0, 0};
        do {
            events[patients[i].group] += patients[i].event;
            leaving[patients[i].group]++;
        } while (++i < count && patients[i].time == time);

        double all = at_risk[0] + at_risk[1], all_events = events[0] + events[1];
        double share = at_risk[1] / all;
        excess += events[1] - all_events * share;
        if (all > 1)
            variance += all_events * share * (1 - share) * (all - all_events) / (all - 1);
        for (int group = 0; group < 2; group++) {
            if (events[group] > 0 || (leaving[group] > 0 && leaving[group] == at_risk[group]))
                add_step(&out->curves[group], time, events[group], at_risk[group]);
            at_risk[group] -= leaving[group];
        }
    }
    out->chi_squared = variance > 0 ? excess * excess / variance : NAN;
    out->p_value = normal_p_value(sqrt(out->chi_squared));
    return true;
}
