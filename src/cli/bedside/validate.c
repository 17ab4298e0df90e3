#include "cli/bedside/validate.h"

#include "base/text.h"
#include "cli/bedside/commands.h"
#include "stats/validation.h"

#include <locale.h>
#include <string.h>

typedef struct {
    CliList models, times, threshold_texts;
    Threshold thresholds[CLI_LIST_MAX];
    StudyPlan plan;
    bool from_history, json, no_plots;
} Request;

/* 15% and 0.15 are risks; 1 or more is a total. */
static bool parse_threshold(const char *text, Threshold *threshold)
{
    char number[NUMBER_TEXT_SIZE];
    Error ignored;
    if (!text_copy(number, sizeof number, text))
        return false;
    char *percent = strchr(number, '%');
    if (percent && !percent[1])
        *percent = '\0';
    if (!value_parse_number(number, DECIMAL_UNKNOWN, &threshold->value, &ignored))
        return false;
    threshold->is_total = !percent && threshold->value >= 1;
    threshold->value /= percent ? 100 : 1;
    return threshold->value > 0 && (threshold->is_total || threshold->value < 1);
}

static bool check_thresholds(const Request *request, Error *error)
{
    for (size_t i = 0; i < request->threshold_texts.count; i++) {
        bool used = false;
        for (size_t m = 0; m < request->plan.model_count; m++)
            used |= threshold_applies(request->thresholds[i], request->plan.models[m]);
        if (!used)
            return error_set(error, "--threshold %s: %s", request->threshold_texts.items[i],
                             request->thresholds[i].is_total
                                 ? "no model has a total; write a risk as 15% or 0.15"
                                 : "no model gives a risk; write a total, such as 5");
    }
    return true;
}

static bool report(const Request *request, const Study *study, Error *error)
{
    /* A fault in a whole column, such as a missing unit, spares only the rows that lack a value. */
    if (study->bad_rows > study->rows / 10)
        return error_set(error, "more than a tenth of the rows were refused, and the rest may not "
                                "be like them: mend the file first");
    json_t *validation =
        validation_json(study, request->thresholds, request->threshold_texts.count, error);
    if (!validation)
        return false;
    if (request->json) {
        json_dumpf(validation, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
    } else {
        (void)setlocale(LC_CTYPE, "");
        validate_print(validation, !request->no_plots);
    }
    json_decref(validation);
    return !study->bad_rows || error_set(error, "the figures leave out the rows that were refused");
}

static bool parse_request(Cli *cli, Request *request)
{
    const CliOption options[] = {
        {"model", "ID", "a model or score; repeat it to compare several", .list = &request->models},
        {"outcome", "COLUMN", "the yes/no column to predict", .text = &request->plan.outcome},
        {"history", NULL, "use the history's recorded outcomes, not a file",
         .flag = &request->from_history},
        {"threshold", "VALUE", "alert from this risk (15%) or total; repeatable",
         .list = &request->threshold_texts},
        {"by", "COLUMN", "also split by sex, age, hospital or any column",
         .text = &request->plan.by},
        {"time", "COLUMN", "days of follow-up, for survival curves", .list = &request->times},
        {"json", NULL, "write JSON", .flag = &request->json},
        {"no-plots", NULL, "print the tables alone", .flag = &request->no_plots},
        {0},
    };
    if (!cli_parse(cli, options, 0, 1) ||
        !validate_check_source(cli, request->from_history, &request->models, request->plan.outcome))
        return false;
    request->plan.times = request->times.items;
    cli->status = EXIT_OK;
    if (request->from_history && request->times.count)
        cli->status = cli_usage_error(cli, "the history has its own times: leave out --time");
    else if (request->times.count > TIME_COLUMN_MAX)
        cli->status = cli_usage_error(cli, "--time is given too often");
    for (size_t i = 0; cli->status == EXIT_OK && i < request->threshold_texts.count; i++)
        if (!parse_threshold(request->threshold_texts.items[i], &request->thresholds[i]))
            cli->status =
                cli_usage_error(cli, "--threshold takes a risk (15%% or 0.15) or a total, not '%s'",
                                request->threshold_texts.items[i]);
    return cli->status == EXIT_OK;
}

static int validate_run(Cli *cli)
{
    Request request = {0};
    if (!parse_request(cli, &request))
        return cli->status;
    Site site;
    Study study = {0};
    Error error;
    bool ok = validate_load_models(&site, cli, &request.models, &request.plan, &error) &&
              check_thresholds(&request, &error) &&
              validate_read_study(&study, &request.plan, &site, cli, &error) &&
              report(&request, &study, &error);
    study_free(&study);
    site_close(&site);
    return ok ? EXIT_OK : cli_fail(&error);
}

const CliCommand validate_commands[] = {
    {"validate", "(FILE --outcome COLUMN | --history) --model ID...",
     "Measure models against your own patients' outcomes.", validate_run},
    {"recalibrate", "(FILE --outcome COLUMN | --history) --model ID -o MODEL.yaml",
     "Write a new version of a model, calibrated on your own patients.", recalibrate_run},
    {0},
};
