#include "cli/bedside/history.h"

#include "base/text.h"
#include "cli/bedside/commands.h"

#include <stdlib.h>
#include <string.h>

const CliCommand history_commands[] = {
    {"history list", "[PREFIX]", "List the latest stays, or search by reference or name.",
     history_list_command},
    {"history show", "PATIENT", "Print a stay's summary, to paste into the notes.",
     history_show_command},
    {"history outcome", "PATIENT discharge|death|icu|ventilation [WHEN]", "Record an outcome.",
     history_outcome_command},
    {"history export", "[-o FILE]", "Write the history as CSV or JSON.", history_export_command},
    {"history backup", "FILE", "Copy the history, even while it is in use.",
     history_backup_command},
    {"history delete", "PATIENT", "Erase a stay for good.", history_delete_command},
    {0},
};

bool history_run_begin(HistoryRun *run, const Cli *cli)
{
    *run = (HistoryRun){.cli = cli};
    if (site_open(&run->site, &cli->site, &run->error))
        run->history =
            history_open(run->site.database, run->site.form, HISTORY_IF_PRESENT, &run->error);
    return run->history;
}

int history_run_end(HistoryRun *run, bool ok)
{
    history_close(run->history);
    site_close(&run->site);
    return ok ? EXIT_OK : cli_fail(&run->error);
}

static StayId stay_number(const char *word)
{
    return word[strspn(word, "0123456789")] ? NO_STAY : strtoll(word, NULL, 10);
}

static bool refuse_unknown(HistoryRun *run, const char *word)
{
    Stay stay;
    if (history_stay(run->history, stay_number(word), &stay, &run->error))
        return error_set(&run->error,
                         "no stay has the reference '%s'; for stay number %s, add --stay", word,
                         word);
    return error_set(&run->error, "no stay has the reference '%s' in %s", word, run->site.database);
}

bool history_run_find(HistoryRun *run, const char *word, bool by_number, Pick pick, Stay *stay)
{
    Error *error = &run->error;
    if (by_number)
        return stay_number(word) ? history_stay(run->history, stay_number(word), stay, error)
                                 : error_set(error, "'%s' is not a stay's number", word);
    Stay stays[2], other;
    size_t count;
    if (!history_stays_of(run->history, word, stays, COUNT_OF(stays), &count, error))
        return false;
    if (count == 0)
        return refuse_unknown(run, word);
    *stay = stays[0];
    if (count > 1 && pick == PICK_LATEST)
        cli_say("%s has several stays; this is the latest", word);
    if (count == 1 || pick == PICK_LATEST)
        return true;
    if (!history_find_open(run->history, word, NO_STAY, stay, error) ||
        !history_find_open(run->history, word, stay->id, &other, error))
        return false;
    return (pick == PICK_OPEN && stay->id && !other.id) ||
           error_set(error,
                     "%s has several stays; find the one with 'history list %s', and give its "
                     "number with --stay",
                     word, word);
}

const char *history_stay_title(char out[STAY_TITLE_SIZE], const Stay *stay)
{
    char admitted[CLOCK_TEXT_SIZE];
    snprintf(out, STAY_TITLE_SIZE, "%s%s%s, admitted %s (stay %lld)",
             *stay->reference ? stay->reference : "No reference", *stay->name ? " " : "",
             stay->name, clock_date_time(admitted, stay->admitted_at), (long long)stay->id);
    return out;
}

const char *history_stay_outcomes(char out[STAY_TITLE_SIZE], const Stay *stay)
{
    static const Outcome usual_order[] = {OUTCOME_ICU, OUTCOME_VENTILATION, OUTCOME_DISCHARGE,
                                          OUTCOME_DEATH};
    out[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(usual_order); i++) {
        char date[CLOCK_TEXT_SIZE];
        Instant when = stay->outcomes[usual_order[i]];
        if (when != NO_TIME)
            text_append(out, STAY_TITLE_SIZE, "%s%s %s", *out ? ", " : "",
                        outcome_label(usual_order[i]), clock_date_time(date, when));
    }
    return out;
}

bool history_print_json(json_t *json, Error *error)
{
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(json);
    if (!text)
        return error_no_memory(error);
    puts(text);
    free(text);
    return true;
}
