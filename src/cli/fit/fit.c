/* bedside-fit RECIPE COHORT.csv -o MODEL.yaml */
#include "cli/fit/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "exchange/sheet.h"
#include "fit/predict.h"
#include "fit/publish.h"
#include "stats/discrimination.h"
#include "stats/figures.h"

#include <libgen.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *recipe_path, *cohort_path;
    const char *output, *outcome, *label, *learner, *risks_path;
    Site site;
    Recipe recipe;
    Cohort cohort;
    Origin origin;
    Fit fit;
    OutOfFold scored;
    const Model *in_use; /* or NULL */
    Arena arena;
    Error error;
} Job;

/* Before the fit, so that minutes of work are not lost to a wrong path. */
static bool can_write(Job *job, const char *path)
{
    if (files_same(path, job->recipe_path) || files_same(path, job->cohort_path))
        return error_set(&job->error, "%s is one of the inputs: write to another file", path);
    char folder[PATH_MAX];
    text_copy(folder, sizeof folder, path);
    if (files_same(dirname(folder), job->site.local_models))
        return error_set(&job->error,
                         "%s would be in use at once: write it to another folder, then run "
                         "'bedside models install'",
                         path);
    NewFile probe;
    if (!new_file_open(&probe, path, FILE_PRIVATE, &job->error))
        return false;
    new_file_abandon(&probe);
    return true;
}

static bool load(Job *job, const SiteOptions *options)
{
    Error *error = &job->error;
    if (!site_open(&job->site, options, error) ||
        !recipe_load(&job->recipe, job->site.form, job->recipe_path, error) ||
        (job->learner && !recipe_use_learner(&job->recipe, job->learner, error)) ||
        !can_write(job, job->output) || (job->risks_path && !can_write(job, job->risks_path)))
        return false;
    if (job->outcome)
        job->recipe.outcomes[0].column = job->outcome;
    if (!cohort_load(&job->cohort, &job->recipe, job->cohort_path, &job->site.units, error) ||
        !origin_load(&job->origin, &job->cohort, job->cohort_path, error))
        return false;
    if (job->label)
        job->origin.label = job->label;
    if (job->cohort.ignored)
        cli_say("columns ignored: %s", job->cohort.ignored);
    return fit_has_enough(&job->cohort, job->cohort.all, error);
}

static void find_model_in_use(Job *job)
{
    const char *id = job->recipe.description->id;
    Error why;
    if (!site_load_models(&job->site, (const char *[]){id, NULL}, &why)) {
        cli_say("nothing to compare with: %s", why.message);
        return;
    }
    const Model *model = job->site.library->models[library_find(job->site.library, id)];
    if (model_is_fitted(model))
        job->in_use = model;
}

static double *new_risks(Job *job)
{
    return arena_array(&job->arena, job->cohort.all.count, sizeof(double));
}

static bool fit(Job *job)
{
    const Cohort *cohort = &job->cohort;
    Error *error = &job->error;
    OutOfFold *scored = &job->scored;
    *scored = (OutOfFold){new_risks(job), new_risks(job)};
    if (!scored->risks || !scored->triage_risks)
        return error_no_memory(error);
    return fit_run(&job->fit, cohort, cohort->all, error) &&
           fit_out_of_fold(cohort, cohort->all, scored->risks, scored->triage_risks, error) &&
           publish_finish(&job->fit, &job->origin, *scored, error) &&
           publish_save(&job->fit, job->output, error);
}

static bool write_risks(Job *job)
{
    NewFile file;
    if (!new_file_open(&file, job->risks_path, FILE_PRIVATE, &job->error))
        return false;
    Sheet sheet = {.stream = file.stream};
    sheet_text(&sheet, "id");
    sheet_text(&sheet, job->fit.model->id);
    sheet_end_row(&sheet);
    for (size_t row = 0; row < job->cohort.all.count; row++) {
        sheet_text(&sheet, job->cohort.rows[row].id);
        sheet_number(&sheet, job->scored.risks[row], 6);
        sheet_end_row(&sheet);
    }
    return new_file_commit(&file, &job->error);
}

static void print_figures(const ModelFigures *rows, size_t count)
{
    printf("%-32s %6s %6s  %-19s %5s %5s\n", "", "n", "Events", "AUROC (95% CI)", "O/E", "Slope");
    for (const ModelFigures *row = rows; row < rows + count; row++) {
        printf("%-32s %6.0f %6.0f", row->patients, row->n, row->events);
        if (isnan(row->auroc))
            printf("  too few events\n");
        else
            printf("  %.3f (%.3f-%.3f) %5.2f %5.2f\n", row->auroc, row->auroc_low, row->auroc_high,
                   row->observed_expected, row->slope);
    }
}

/* On the rows that both models score. */
static bool compare(Job *job)
{
    const Cohort *cohort = &job->cohort;
    Error *error = &job->error;
    double *old_risks = new_risks(job);
    Rows both = {arena_array(&job->arena, cohort->all.count, sizeof(size_t)), 0};
    if (!old_risks || !both.items)
        return error_no_memory(error);
    Predictor predictor;
    predictor_start(&predictor, job->in_use, cohort);
    predictor_risks(&predictor, cohort->all, old_risks);
    for (size_t row = 0; row < cohort->all.count; row++)
        if (!isnan(old_risks[row]) && !isnan(job->scored.risks[row]))
            both.items[both.count++] = row;

    Cases new, old;
    if (!predict_cases(cohort, both, 0, job->scored.risks, &new, &job->arena, error) ||
        !predict_cases(cohort, both, 0, old_risks, &old, &job->arena, error))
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
    print_figures(rows, COUNT_OF(rows));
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
    print_figures(model->figures, model->figure_count);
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
        {"outcome", "COLUMN", "the outcome's column, if not the recipe's", .text = &job.outcome},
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
    bool ok = load(&job, &cli->site);
    if (ok)
        find_model_in_use(&job);
    ok = ok && fit(&job) && (!job.risks_path || write_risks(&job)) && report(&job);
    fit_free(&job.fit);
    cohort_free(&job.cohort);
    recipe_free(&job.recipe);
    site_close(&job.site);
    arena_free(&job.arena);
    return ok ? EXIT_OK : cli_fail(&job.error);
}

const CliCommand fit_commands[] = {
    {"", "RECIPE COHORT.csv -o MODEL.yaml", "Fit a recipe, and compare it with the model in use.",
     run},
    {0},
};
