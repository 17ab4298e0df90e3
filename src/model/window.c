#include "model/window.h"

#include "form/facts.h"

#include <math.h>

void window_read(const Form *form, const Timeline *timeline, Instant when, const ModelInput *inputs,
                 size_t count, double *values)
{
    int clock_field = form_field(form, "hours_since_admission");
    Record record;
    Facts facts;
    Replay replay;
    Instant reached = 0;
    for (size_t i = 0; i < count; i++) {
        Instant at = when - (Instant)inputs[i].lag_minutes * MINUTE;
        bool restarts = i == 0 || at < reached;
        if (restarts)
            replay_start(&replay, form, timeline, true, &record);
        if (replay_to(&replay, at) || restarts)
            facts_resolve(form, &record, &facts);
        reached = at;
        values[i] = inputs[i].field == clock_field
                        ? fmax(0, (double)(at - timeline->admitted_at) / HOUR)
                        : facts_number(&facts, inputs[i].field);
    }
}
