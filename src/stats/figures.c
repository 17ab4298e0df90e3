#include "stats/figures.h"

#include "stats/discrimination.h"

#include <stdlib.h>

bool figures_measure(Cases risks, const char *patients, ModelFigures *figures, Error *error)
{
    Discrimination ranks;
    if (!discrimination_measure(risks, &ranks, error))
        return false;
    Reliability reliability = reliability_measure(risks);
    *figures = (ModelFigures){
        .patients = patients,
        .n = (double)risks.count,
        .events = (double)cases_events(risks),
        .auroc = ranks.auroc.value,
        .auroc_low = ranks.auroc.low,
        .auroc_high = ranks.auroc.high,
        .observed_expected = reliability.observed_expected.value,
        .observed_expected_low = reliability.observed_expected.low,
        .observed_expected_high = reliability.observed_expected.high,
        .slope = reliability.line.slope.value,
        .brier = reliability.brier,
    };
    return true;
}

static Misfit judge(Estimate ratio, double tolerated, Misfit if_low, Misfit if_high)
{
    if (ratio.high < 1 && ratio.value < 1 / tolerated)
        return if_low;
    return ratio.low > 1 && ratio.value > tolerated ? if_high : MISFIT_NONE;
}

Misfit figures_misfit(const Reliability *reliability, size_t events)
{
    if (events < EVENTS_TO_CALIBRATE)
        return MISFIT_NONE;
    Misfit level =
        judge(reliability->observed_expected, 1.25, MISFIT_OVERSTATES, MISFIT_UNDERSTATES);
    if (level != MISFIT_NONE)
        return level;
    return judge(reliability->line.slope, 1.5, MISFIT_TOO_EXTREME, MISFIT_TOO_TIMID);
}

bool figures_set_version(Model *model, const char *origin, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return error_no_memory(error);
    model->version = origin;
    bool written = model_write(model, stream, error);
    written = (fclose(stream) == 0 || error_no_memory(error)) && written;
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; written && i < size; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    free(text);
    const char *version = arena_format(&model->arena, "%s-%08x", origin, hash);
    model->version = version ? version : "";
    return written && (version || error_no_memory(error));
}
