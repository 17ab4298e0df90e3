/* What a model's file says of how well it does, and when local outcomes contradict it. */
#ifndef BEDSIDE_STATS_FIGURES_H
#define BEDSIDE_STATS_FIGURES_H

#include "model/model.h"
#include "stats/reliability.h"

enum {
    EVENTS_TO_MEASURE = 20,    /* with fewer, no figure is given */
    EVENTS_TO_CALIBRATE = 100, /* with fewer, calibration is neither judged nor changed */
};

/* `patients` is not copied. False only when out of memory. */
bool figures_measure(Cases risks, const char *patients, ModelFigures *figures, Error *error);

typedef enum {
    MISFIT_NONE,
    MISFIT_OVERSTATES,
    MISFIT_UNDERSTATES,
    MISFIT_TOO_EXTREME, /* right on average, but the low risks are too low and the high too high */
    MISFIT_TOO_TIMID,   /* the reverse */
} Misfit;

/* A model is miscalibrated when there are enough events and a ratio is both surely and materially
 * off: its interval excludes 1, and it is outside 0.8-1.25 (observed/expected) or 0.67-1.5 (slope).
 */
Misfit figures_misfit(const Reliability *reliability, size_t events);

/* Sets the version of a finished, fitted model to `origin`, '-', and eight hexadecimal digits that
 * depend on everything else in its file. */
bool figures_set_version(Model *model, const char *origin, Error *error);

#endif
