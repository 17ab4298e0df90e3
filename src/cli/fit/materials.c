#include "cli/fit/materials.h"

#include "base/files.h"

bool materials_load_recipe(Materials *materials, const Cli *cli)
{
    Error *error = &materials->error;
    char shipped[PATH_MAX];
    if (!site_open(&materials->site, &cli->site, error) ||
        !recipe_load(&materials->recipe, materials->site.form, cli->words[0], error) ||
        !files_join(shipped, materials->site.data, "models", error) ||
        !recipe_load_rivals(&materials->recipe, shipped, error))
        return false;
    if (materials->outcome)
        materials->recipe.outcomes[0].column = materials->outcome;
    return true;
}

bool materials_load_cohort(Materials *materials, const char *path, Cohort *cohort)
{
    if (!cohort_load(cohort, &materials->recipe, path, &materials->site.units, &materials->error))
        return false;
    if (cohort->ignored)
        cli_say("columns ignored: %s", cohort->ignored);
    return true;
}

void materials_free(Materials *materials)
{
    cohort_free(&materials->cohort);
    recipe_free(&materials->recipe);
    site_close(&materials->site);
    arena_free(&materials->arena);
}
