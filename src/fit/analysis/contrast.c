#include "fit/analysis/contrast.h"

#include "base/text.h"
#include "stats/sample.h"

#include <math.h>
#include <string.h>

/* A file goes by its name without folder or ending, unless the two would then be alike. */
static const char *file_label(Arena *arena, const SurveyPlan *plan, size_t file)
{
    const char *name = basename(plan->paths[file]);
    if (strcmp(name, basename(plan->paths[!file])) == 0)
        name = plan->paths[file];
    const char *ending = strrchr(name, '.');
    char *label = arena_format(arena, "%.*s",
                               ending && ending > name ? (int)(ending - name) : INT16_MAX, name);
    if (label)
        text_make_plain(label);
    return label;
}

static const char *group_label(Survey *survey, const SurveyPlan *plan, size_t file, int level)
{
    const Variable *by = &survey->variables[0];
    const char *label = plan->paths[1] ? file_label(&survey->arena, plan, file) : "";
    if (!label || !plan->by)
        return label;
    return arena_format(&survey->arena, "%s%s%s %s", label, *label ? ", " : "", by->name,
                        by->levels[level]);
}

static bool add_group(Survey *survey, const SurveyPlan *plan, size_t file, int level,
                      Groups *groups, Error *error)
{
    size_t size = 0, end = file ? survey->rows : survey->first_file_rows;
    for (size_t row = file ? survey->first_file_rows : 0; row < end; row++)
        if (!plan->by || survey->variables[0].values[row] == level) {
            groups->of_row[row] = (int)groups->count;
            size++;
        }
    if (size == 0)
        return true;
    if (groups->count == GROUP_MAX)
        return error_set(error, "'%s' makes more than %d groups", plan->by, GROUP_MAX);
    groups->sizes[groups->count] = size;
    groups->names[groups->count] = group_label(survey, plan, file, level);
    return groups->names[groups->count++] || error_no_memory(error);
}

bool contrast_groups(Survey *survey, const SurveyPlan *plan, Groups *groups, Error *error)
{
    *groups = (Groups){.of_row = arena_array(&survey->arena, survey->rows, sizeof(int))};
    if (!groups->of_row)
        return error_no_memory(error);
    for (size_t row = 0; row < survey->rows; row++)
        groups->of_row[row] = -1;
    if (plan->by && !variable_band_for_groups(&survey->variables[0], GROUP_MAX, error))
        return false;
    for (size_t file = 0; file < SURVEY_FILE_MAX; file++)
        for (int level = 0; level < (plan->by ? survey->variables[0].level_count : 1); level++)
            if (!add_group(survey, plan, file, level, groups, error))
                return false;
    return groups->count >= 2 ||
           error_set(error, "there are not two groups of patients to compare");
}

bool contrast_split(Arena *arena, const Variable *variable, const Groups *groups,
                    Sorted values[GROUP_MAX], Error *error)
{
    for (size_t g = 0; g < groups->count; g++) {
        values[g] = (Sorted){arena_array(arena, groups->sizes[g], sizeof(double)), 0};
        if (!values[g].values)
            return error_no_memory(error);
    }
    for (size_t row = 0; row < variable->count; row++)
        if (groups->of_row[row] >= 0 && !isnan(variable->values[row])) {
            Sorted *group = &values[groups->of_row[row]];
            group->values[group->count++] = variable->values[row];
        }
    for (size_t g = 0; g < groups->count; g++)
        sample_sort(values[g].values, values[g].count);
    return true;
}

size_t contrast_count(Sorted values, double low, double high)
{
    size_t count = 0;
    for (size_t i = 0; i < values.count; i++)
        count += values.values[i] >= low && values.values[i] < high;
    return count;
}
