#include "cli/bedside/validate.h"

#include <string.h>

bool validate_check_source(Cli *cli, bool from_history, const CliList *models, const char *outcome)
{
    if (from_history == (cli->word_count == 1))
        cli->status = cli_usage_error(cli, "give either a CSV file or --history");
    else if (models->count == 0)
        cli->status =
            cli_usage_error(cli, "name a model with --model ID; 'bedside models' lists them");
    else if (!from_history && !outcome)
        cli->status = cli_usage_error(cli, "name the file's yes/no outcome with --outcome COLUMN");
    else
        return true;
    return false;
}

bool validate_load_models(Site *site, const Cli *cli, const CliList *ids, StudyPlan *plan,
                          Error *error)
{
    if (!site_open(site, &cli->site, error) || !site_load_models(site, ids->items, error))
        return false;
    for (size_t i = 0; i < ids->count; i++) {
        size_t first = 0;
        while (strcmp(ids->items[first], ids->items[i]) != 0)
            first++;
        if (first == i)
            plan->models[plan->model_count++] =
                site->library->models[library_find(site->library, ids->items[i])];
    }
    return true;
}

static void say_what_was_left_out(const Study *study)
{
    if (study->ignored)
        cli_say("columns ignored: %s", study->ignored);
    for (size_t i = 0; i < study->bad_rows && i < BAD_ROWS_QUOTED; i++)
        cli_say("%s", study->quoted[i].message);
    for (size_t i = 0; i < study->reason_count; i++)
        cli_say("left out %zu of %zu: %s", study->left_out[i].patients, study->rows,
                study->left_out[i].reason);
}

bool validate_read_study(Study *study, const StudyPlan *plan, const Site *site, const Cli *cli,
                         Error *error)
{
    bool ok;
    if (cli->word_count) {
        ok = study_read_file(study, plan, cli->words[0], &site->units, error);
    } else {
        History *history = history_open(site->database, site->form, HISTORY_IF_PRESENT, error);
        ok = history && study_read_history(study, plan, history, clock_now(), error);
        history_close(history);
    }
    if (ok)
        say_what_was_left_out(study);
    return ok;
}
