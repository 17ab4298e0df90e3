#include "cli/bedside/validate.h"

#include "base/files.h"
#include "base/text.h"
#include "site/local_models.h"
#include "stats/recalibration.h"

typedef struct {
    CliList models;
    StudyPlan plan;
    const char *output, *cohort;
    bool from_history;
} Request;

static void print_row(const char *name, const ModelFigures *figures)
{
    printf("  %-14s %6.3f %8.4f   %.2f (%.2f to %.2f) %7.2f\n", name, figures->auroc,
           figures->brier, figures->observed_expected, figures->observed_expected_low,
           figures->observed_expected_high, figures->slope);
}

static void print_outcome(const Request *request, const Study *study, const Model *model,
                          const Recalibration *result)
{
    printf("%s: %zu patients, %zu events", model->outcome, study->count, study->events);
    if (study->still_open)
        printf("; %zu stays still open", study->still_open);
    printf("\nNew log-odds = %.3f + %.3f x the old. The order of patients does not change.\n\n",
           result->line.intercept.value, result->line.slope.value);
    printf("  %-14s %6s %8s   %-19s %7s\n", "Out of fold", "AUROC", "Brier", "Observed/expected",
           "Slope");
    print_row("in use", &result->before);
    print_row("recalibrated", &result->after);
    Estimate gain = result->brier_gain;
    printf("\nThe Brier score falls by %.4f (%.4f to %.4f): %s.\n", gain.value, gain.low, gain.high,
           gain.low > 0    ? "the new version is better"
           : gain.high < 0 ? "the one in use is better"
                           : "no clear difference");
    char path[PATH_MAX];
    text_copy(path, sizeof path, request->output);
    text_make_plain(path);
    printf("Wrote %s, version %s. It is not in use until you run:\n  bedside models install %s\n",
           model->id, model->version, path);
}

static bool check_output(const Request *request, const Site *site, const Cli *cli, Error *error)
{
    const char *output = request->output;
    if (cli->word_count && files_same(output, cli->words[0]))
        return error_set(error, "%s holds the patients: write the model to another file", output);
    return local_models_allow_output(site, output, request->plan.models[0], error);
}

/* A column with one of the history's names is taken to mean what it means there. Plain "death"
 * may be within any time. */
static bool check_model(const Model *model, const char *column, Error *error)
{
    if (!model_is_fitted(model))
        return error_set(error, "%s is a published score, and stays as it was published",
                         model->id);
    const CohortOutcome *named = column ? cohort_outcome(column) : NULL;
    if (named && (named->events != model->events ||
                  (named->within_hours && named->within_hours != model->within_hours)))
        return error_set(error, "%s predicts '%s', which is not the outcome '%s'", model->id,
                         model->outcome, named->name);
    return true;
}

static bool recalibrate(const Request *request, Site *site, const Study *study, Error *error)
{
    if (study->bad_rows)
        return error_set(error, "nothing was written: mend or remove the rows that were refused");
    Model *model = site->library->models[library_find(site->library, request->models.items[0])];
    Recalibration result;
    if (!recalibration_apply(model, study, request->cohort, &result, error) ||
        !model_save(model, request->output, error))
        return false;
    print_outcome(request, study, model, &result);
    return true;
}

int recalibrate_run(Cli *cli)
{
    Request request = {.cohort = "local patients", .plan.paper_bands = true};
    const CliOption options[] = {
        {"model", "ID", "the model to recalibrate", .list = &request.models},
        {"outcome", "COLUMN", "the yes/no column that holds the model's outcome",
         .text = &request.plan.outcome},
        {"history", NULL, "use the history's recorded outcomes, not a file",
         .flag = &request.from_history},
        {"cohort", "TEXT", "who the patients are: 'Leeds 2026'", .text = &request.cohort},
        {"output", "FILE", "where to write the new version", .text = &request.output,
         .letter = 'o'},
        {0},
    };
    if (!cli_parse(cli, options, 0, 1) ||
        !validate_check_source(cli, request.from_history, &request.models, request.plan.outcome))
        return cli->status;
    if (request.models.count > 1 || !request.output)
        return cli_usage_error(cli, "name one model, and the file to write with -o MODEL.yaml");
    if (request.from_history && request.plan.outcome)
        return cli_usage_error(cli, "the history has the model's own outcome: leave out --outcome");
    if (!*request.cohort || !text_is_plain(request.cohort))
        return cli_usage_error(cli, "--cohort takes a few words of plain text");

    Site site;
    Study study = {0};
    Error error;
    bool ok = validate_load_models(&site, cli, &request.models, &request.plan, &error) &&
              check_model(request.plan.models[0], request.plan.outcome, &error) &&
              check_output(&request, &site, cli, &error) &&
              validate_read_study(&study, &request.plan, &site, cli, &error) &&
              recalibrate(&request, &site, &study, &error);
    study_free(&study);
    site_close(&site);
    return ok ? EXIT_OK : cli_fail(&error);
}
