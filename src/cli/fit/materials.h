/* What the subcommands that fit a recipe all start from. */
#ifndef BEDSIDE_CLI_FIT_MATERIALS_H
#define BEDSIDE_CLI_FIT_MATERIALS_H

#include "cli/cli.h"
#include "fit/cohort.h"

/* All zeros to begin with. Call materials_free whether or not the rest succeed. */
typedef struct {
    const char *outcome; /* --outcome: a column in place of the recipe's, or NULL */
    Site site;
    Recipe recipe;
    Cohort cohort;
    Arena arena;
    Error error;
} Materials;

#define OUTCOME_OPTION(materials)                                                                  \
    {                                                                                              \
        "outcome", "COLUMN", "the outcome's column, if not the recipe's",                          \
            .text = &(materials).outcome                                                           \
    }

/* Opens the site, and the recipe that the command's first word names. */
bool materials_load_recipe(Materials *materials, const Cli *cli);
/* Reads a cohort by that recipe, and says which columns are ignored. */
bool materials_load_cohort(Materials *materials, const char *path, Cohort *cohort);
void materials_free(Materials *materials);

#endif
