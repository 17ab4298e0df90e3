/* bedside-fit RECIPE COHORT.csv -o MODEL.yaml */
#include "cli/fit/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/fit/materials.h"
#include "cli/fit/tables.h"
#include "exchange/sheet.h"
#include "fit/predict.h"
#include "fit/publish.h"
#include "site/local_models.h"
#include "stats/discrimination.h"
#include "stats/figures.h"

#include <string.h>

typedef struct {
    const char *recipe_path, *cohort_path;
    const char *output, *label, *learner, *risks_path;
    Materials materials;
    Origin origin;
    Fit fit;
    OutOfFold scored;
    Evidence evidence;
    const Model *in_use; /* or NULL */
} Job;

/* Before the fit, so that minutes of work are not lost to a wrong path. */
static bool can_write(Job *job, const char *path)
{
    if (files_same(path, job->recipe_path) || files_same(path, job->cohort_path))
        return error_set(&job->materials.error, "%s is one of the inputs: write to another file",
                         path);
    NewFile probe;
    if (!local_models_allow_output(&job->materials.site, path, NULL, &job->materials.error) ||
        !new_file_open(&probe, path, FILE_PRIVATE, &job->materials.error))
        return false;
    new_file_abandon(&probe);
    return true;
}

static bool load(Job *job, const Cli *cli)
{
    Materials *materials = &job->materials;
    Error *error = &materials->error;
    if (!materials_load_recipe(materials, cli) ||
        (job->learner && !recipe_use_learner(&materials->recipe, job->learner, error)) ||
        !can_write(job, job->output) || (job->risks_path && !can_write(job, job->risks_path)) ||
        !materials_load_cohort(materials, job->cohort_path, &materials->cohort) ||
        !origin_load(&job->origin, &materials->cohort, job->cohort_path, error))
        return false;
    if (job->label)
        job->origin.label = job->label;
    return fit_has_enough(&materials->cohort, materials->cohort.all, error);
}

static void find_model_in_use(Job *job)
{
    const char *id = job->materials.recipe.description->id;
    Error why;
    if (!site_load_models(&job->materials.site, (const char *[]){id, NULL}, &why)) {
        cli_say("nothing to compare with: %s", why.message);
        return;
    }
    const Model *model =
        job->materials.site.library->models[library_find(job->materials.site.library, id)];
    if (model_is_fitted(model))
        job->in_use = model;
}

static double *new_risks(Job *job)
{
    return arena_array(&job->materials.arena, job->materials.cohort.all.count, sizeof(double));
}

static bool fit(Job *job)
{
    const Cohort *cohort = &job->materials.cohort;
    Error *error = &job->materials.error;
    OutOfFold *scored = &job->scored;
    *scored = (OutOfFold){new_risks(job), new_risks(job)};
    if (!scored->risks || !scored->triage_risks)
        return error_no_memory(error);
    return fit_run(&job->fit, cohort, cohort->all, error) &&
           fit_out_of_fold(cohort, cohort->all, scored->risks, scored->triage_risks, error) &&
           publish_finish(&job->fit, &job->origin, *scored, &job->evidence, error) &&
           publish_save(&job->fit, job->output, error);
}

static bool write_risks(Job *job)
{
    NewFile file;
    if (!new_file_open(&file, job->risks_path, FILE_PRIVATE, &job->materials.error))
        return false;
    Sheet sheet = {.stream = file.stream};
    sheet_text(&sheet, "id");
    sheet_text(&sheet, job->fit.model->id);
    sheet_end_row(&sheet);
    for (size_t row = 0; row < job->materials.cohort.all.count; row++) {
        sheet_text(&sheet, job->materials.cohort.rows[row].id);
        sheet_number(&sheet, job->scored.risks[row], 6);
        sheet_end_row(&sheet);
    }
    return new_file_commit(&file, &job->materials.error);
}

/* On the rows that both models score. */
static bool compare(Job *job)
{
    const Cohort *cohort = &job->materials.cohort;
    Error *error = &job->materials.error;
    double *old_risks = new_risks(job);
    if (!old_risks)
        return error_no_memory(error);
    Predictor predictor;
    predictor_start(&predictor, job->in_use, cohort);
    predictor_risks(&predictor, cohort->all, old_risks);
    Arena *arena = &job->materials.arena;
    Rows both =
        predict_scored(predict_scored(cohort->all, old_risks, arena), job->scored.risks, arena);
    if (!both.items)
        return error_no_memory(error);

    Cases new, old;
    if (!predict_cases(cohort, both, 0, job->scored.risks, &new, arena, error) ||
        !predict_cases(cohort, both, 0, old_risks, &old, arena, error))
        return false;
    if (cases_events(new) < EVENTS_TO_MEASURE) {
        printf("\nThe model in use scores too few of these patients for a comparison.\n");
        return true;
    }
    ModelFigures rows[2];
    AurocComparison gain;
    if (!figures_measure(new, "New, out of fold", &rows[0], error) ||
        !figures_measure(old, "In use", &rows[1], error) ||
        !discrimination_compare(new, old.scores, &gain, error))
        return false;
    printf("\nBeside the model in use (version %s), on the same patients:\n", job->in_use->version);
    tables_print_figures(cohort->recipe, rows, NULL, COUNT_OF(rows));
    printf("AUROC, new less in use: %+.3f (%+.3f to %+.3f), DeLong's p = %.2g\n",
           gain.difference.value, gain.difference.low, gain.difference.high, gain.p_value);
    printf("Brier score: %.4f new, %.4f in use\n", rows[0].brier, rows[1].brier);
    if (strcmp(job->in_use->cohort, job->origin.label) == 0)
        printf("The model in use has seen patients of this cohort, which flatters it.\n");
    return true;
}

static bool report(Job *job)
{
    const Model *model = job->fit.model;
    printf("%s, version %s\n", model->id, model->version);
    const Recipe *recipe = &job->materials.recipe;
    tables_print_figures(recipe, model->figures, job->evidence.rivals, model->figure_count);
    tables_print_marks(recipe);
    if (job->in_use && !compare(job))
        return false;
    printf("\nWrote %s. To put it in use:\n  bedside models install %s\n", job->output,
           job->output);
    return true;
}

static int run(Cli *cli)
{
    Job job = {0};
    const CliOption options[] = {
        {"output", "FILE", "the model file to write", .text = &job.output, .letter = 'o'},
        OUTCOME_OPTION(job.materials),
        {"cohort", "TEXT", "place and years, shown beside each risk", .text = &job.label},
        {"learner", "NAME", "another learner than the recipe's", .text = &job.learner},
        {"risks", "FILE", "also write each row's out-of-fold risk", .text = &job.risks_path},
        {0},
    };
    if (!cli_parse(cli, options, 2, 2))
        return cli->status;
    if (!job.output)
        return cli_usage_error(cli, "name the model file to write, with -o");
    if (!text_is_plain(job.output) || (job.label && !text_is_plain(job.label)))
        return cli_usage_error(cli, "-o and --cohort take text without control characters");
    job.recipe_path = cli->words[0];
    job.cohort_path = cli->words[1];
    bool ok = load(&job, cli);
    if (ok)
        find_model_in_use(&job);
    ok = ok && fit(&job) && (!job.risks_path || write_risks(&job)) && report(&job);
    fit_free(&job.fit);
    materials_free(&job.materials);
    return ok ? EXIT_OK : cli_fail(&job.materials.error);
}

const CliCommand fit_commands[] = {
    {"", "RECIPE COHORT.csv -o MODEL.yaml", "Fit a recipe, and compare it with the model in use.",
     run},
    {0},
};
