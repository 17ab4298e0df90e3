#include "stats/variable.h"

#include "base/text.h"
#include "stats/sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_DECIMALS = 6 };

static const char *band_label(const Variable *variable, int level, int level_count)
{
    char from[NUMBER_TEXT_SIZE], to[NUMBER_TEXT_SIZE];
    if (level > 0)
        text_number(from, variable->cuts[level - 1], LABEL_DECIMALS);
    if (level < level_count - 1)
        text_number(to, variable->cuts[level], LABEL_DECIMALS);
    if (level_count == 1)
        return "any";
    if (level == 0)
        return arena_format(variable->arena, "<%s", to);
    if (level == level_count - 1)
        return arena_format(variable->arena, ">=%s", from);
    return arena_format(variable->arena, "%s to <%s", from, to);
}

/* Applies the cuts. A level is named by its number in `distinct` or, if that is NULL, its bounds.
 */
static bool apply_cuts(Variable *variable, int level_count, const double *distinct, Error *error)
{
    char number[NUMBER_TEXT_SIZE];
    for (int level = 0; level < level_count; level++) {
        variable->levels[level] =
            distinct
                ? arena_text(variable->arena, text_number(number, distinct[level], LABEL_DECIMALS))
                : band_label(variable, level, level_count);
        if (!variable->levels[level])
            return error_no_memory(error);
    }
    for (size_t i = 0; i < variable->count; i++)
        if (!isnan(variable->values[i]))
            variable->values[i] = sample_band(variable->cuts, level_count - 1, variable->values[i]);
    variable->level_count = level_count;
    variable->is_banded = true;
    return true;
}

static double to_three_figures(double number)
{
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.3g", number);
    return strtod(text, NULL);
}

static bool cut_at_quantiles(Variable *variable, const double *sorted, size_t count, int bands,
                             Error *error)
{
    int cuts = 0;
    /* Each band takes its share of what is left, since ties can swell the one before. */
    for (size_t first = 0; cuts < bands - 1 && sorted[first] < sorted[count - 1]; cuts++) {
        double cut =
            to_three_figures(sample_quantile(sorted + first, count - first, 1.0 / (bands - cuts)));
        bool parts_them = cut > sorted[first] && cut <= sorted[count - 1];
        double end = parts_them ? cut : nextafter(sorted[first], INFINITY);
        while (sorted[first] < end)
            first++;
        variable->cuts[cuts] = parts_them ? cut : sorted[first];
    }
    return apply_cuts(variable, cuts + 1, NULL, error);
}

bool variable_band_evenly(Variable *variable, int most_distinct, int bands, Error *error)
{
    if (variable->level_count > 0 || variable->flaw)
        return true;
    double *sorted = calloc(variable->count + 1, sizeof *sorted);
    if (!sorted)
        return error_no_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < variable->count; i++)
        if (!isnan(variable->values[i]))
            sorted[count++] = variable->values[i];
    sample_sort(sorted, count);

    double distinct[LEVEL_MAX + 1];
    int found = 0;
    for (size_t i = 0; i < count && found <= most_distinct; i++)
        if (i == 0 || sorted[i] > sorted[i - 1])
            distinct[found++] = sorted[i];
    for (int i = 1; i < found && i < most_distinct; i++)
        variable->cuts[i - 1] = distinct[i];
    bool ok = found <= most_distinct ? apply_cuts(variable, found, distinct, error)
                                     : cut_at_quantiles(variable, sorted, count, bands, error);
    free(sorted);
    return ok;
}

bool variable_band_for_groups(Variable *variable, int most_distinct, Error *error)
{
    static const double AGES[] = {50, 60, 70, 80}, DAYS[] = {4, 8, 15, 29};
    if (variable->flaw)
        return error_set(error, "'%s' cannot make groups: %s", variable->name, variable->flaw);
    bool is_age = strcmp(variable->name, "age") == 0;
    if (variable->level_count > 0 || !(is_age || strcasestr(variable->name, "days")))
        return variable_band_evenly(variable, most_distinct, 4, error);
    memcpy(variable->cuts, is_age ? AGES : DAYS, sizeof AGES);
    return apply_cuts(variable, COUNT_OF(AGES) + 1, NULL, error);
}
