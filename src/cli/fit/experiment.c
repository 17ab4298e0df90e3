/* bedside-fit learners and bedside-fit periods */
#include "cli/fit/commands.h"

#include "base/text.h"
#include "cli/fit/materials.h"
#include "cli/fit/tables.h"
#include "fit/experiment/periods.h"
#include "fit/fit.h"

#include <math.h>

static void split_by(Recipe *recipe, const char *column)
{
    recipe->subgroups[0] = column;
    recipe->subgroup_count = column != NULL;
}

static bool print_levels(Materials *materials, const Contest *contest, int first)
{
    const Variable *groups = &contest->cohort->subgroups[0];
    for (int level = first; level < groups->level_count; level++) {
        char title[128];
        cohort_level_name(groups, level, title, sizeof title);
        Rows rows = cohort_subgroup(contest->cohort, 0, level, level, &materials->arena);
        if (!rows.items)
            return error_no_memory(&materials->error);
        if (!tables_print_contest(contest, title, rows, &materials->error))
            return false;
    }
    return true;
}

static bool load_split(Materials *materials, const char *path, Cohort *cohort)
{
    if (!materials_load_cohort(materials, path, cohort))
        return false;
    const Variable *groups = &cohort->subgroups[0];
    if (materials->recipe.subgroup_count == 0)
        return true;
    for (size_t stay = 0; !groups->flaw && stay < groups->count; stay++)
        if (!isnan(groups->values[stay]))
            return true;
    return error_set(&materials->error, "%s: '%s' makes no groups: %s", path, groups->name,
                     groups->flaw ? groups->flaw : "the file has no such column, or it is empty");
}

/* The recipe's own learner, then those that Alle compares. */
static void default_learners(const Recipe *recipe, CliList *names)
{
    const Learner *const compared[] = {&boosted_learner, &forest_learner, &svm_learner,
                                       &logistic_learner};
    names->items[names->count++] = recipe->learner->name;
    for (size_t i = 0; i < COUNT_OF(compared); i++)
        if (compared[i] != recipe->learner)
            names->items[names->count++] = compared[i]->name;
}

static bool enter_learners(Materials *materials, const CliList *names, Contest *contest)
{
    const Cohort *cohort = &materials->cohort, *tested = contest->cohort;
    Error *error = &materials->error;
    const Recipe own = materials->recipe;
    for (size_t i = 0; i < names->count; i++)
        if (!learner_find(names->items[i], error) ||
            !contest_enter(contest, names->items[i], &materials->arena, error))
            return false;
    for (const Contender *contender = contest->contenders;
         contender < contest->contenders + contest->count; contender++) {
        materials->recipe = own;
        if (!recipe_use_learner(&materials->recipe, contender->name, error) ||
            !(tested == cohort ? fit_out_of_fold(cohort, cohort->all, contender->risks, NULL, error)
                               : fit_and_predict(cohort, cohort->all, tested, tested->all,
                                                 contender->risks, NULL, error)))
            return error_prefix(error, "%s", contender->name);
    }
    contest_set_threshold(contest, cohort, cohort->all);
    return true;
}

static int run_learners(Cli *cli)
{
    Materials materials = {0};
    CliList names = {0};
    const char *by = NULL, *test_path = NULL;
    const CliOption options[] = {
        {"learner", "NAME", "one to compare; repeatable", .list = &names},
        {"test", "FILE", "measure on this cohort instead of out of fold", .text = &test_path},
        {"by", "COLUMN", "also split by this, such as days_to_outcome", .text = &by},
        OUTCOME_OPTION(materials),
        {0},
    };
    if (!cli_parse(cli, options, 2, 2))
        return cli->status;
    Cohort other = {0}, *tested = test_path ? &other : &materials.cohort;
    Contest contest = {.cohort = tested};
    bool ok = materials_load_recipe(&materials, cli);
    if (ok && names.count == 0)
        default_learners(&materials.recipe, &names);
    split_by(&materials.recipe, by);
    ok = ok &&
         (!test_path || materials_load_cohort(&materials, cli->words[1], &materials.cohort)) &&
         load_split(&materials, test_path ? test_path : cli->words[1], tested) &&
         fit_has_enough(&materials.cohort, materials.cohort.all, &materials.error) &&
         enter_learners(&materials, &names, &contest);
    if (ok)
        tables_print_contest_heading(&contest);
    ok = ok &&
         tables_print_contest(&contest, test_path ? "The other cohort" : "Out of fold", tested->all,
                              &materials.error) &&
         print_levels(&materials, &contest, 0);
    cohort_free(&other);
    materials_free(&materials);
    return ok ? EXIT_OK : cli_fail(&materials.error);
}

static int run_periods(Cli *cli)
{
    Materials materials = {0};
    const char *by = NULL;
    const CliOption options[] = {
        {"by", "COLUMN", "each patient's period: a number or a date", .text = &by},
        OUTCOME_OPTION(materials),
        {0},
    };
    if (!cli_parse(cli, options, 2, 2))
        return cli->status;
    if (!by)
        return cli_usage_error(cli, "name the column of periods, with --by");
    Cohort *cohort = &materials.cohort;
    Contest contest;
    int first_tested;
    bool ok = materials_load_recipe(&materials, cli);
    split_by(&materials.recipe, by);
    materials.recipe.most_levels = LEVEL_MAX;
    ok = ok && load_split(&materials, cli->words[1], cohort) &&
         periods_run(cohort, &contest, &first_tested, &materials.arena, &materials.error);
    if (ok) {
        char last[128];
        cohort_level_name(&cohort->subgroups[0], first_tested - 1, last, sizeof last);
        printf("The fixed model is fitted on the periods up to %s.\n", last);
        tables_print_contest_heading(&contest);
    }
    ok = ok && print_levels(&materials, &contest, first_tested) &&
         tables_print_contest(&contest, "All of those", cohort->all, &materials.error);
    materials_free(&materials);
    return ok ? EXIT_OK : cli_fail(&materials.error);
}

const CliCommand experiment_commands[] = {
    {"learners", "RECIPE COHORT.csv",
     "Compare learners on one recipe, out of fold or on another cohort.", run_learners},
    {"periods", "RECIPE COHORT.csv --by COLUMN",
     "Compare a fixed model with one that is refitted after each period.", run_periods},
    {0},
};
