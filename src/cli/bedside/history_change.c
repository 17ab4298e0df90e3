/* The subcommands that change a stay: `history outcome` and `history delete`. */
#include "cli/bedside/history.h"

#include "base/text.h"
#include "history/case_file.h"

#include <unistd.h>

/* Asks on standard error and reads standard input. Anything but yes is no. */
static bool confirm(const char *question, Error *error)
{
    char answer[32];
    bool yes = false;
    fprintf(stderr, "%s [y/N] ", question);
    bool answered = fgets(answer, sizeof answer, stdin);
    if (!answered || !isatty(STDIN_FILENO))
        fputc('\n', stderr);
    if (answered && value_parse_yes_no(text_trim(answer), &yes) && yes)
        return true;
    return error_set(error, "nothing was changed%s",
                     answered ? "" : "; --yes answers the question");
}

static bool read_time(const Stay *stay, const char *text, Instant *when, Error *error)
{
    Instant now = clock_now();
    bool has_time;
    if (!clock_parse_typed(text, now, when, &has_time, error))
        return false;
    if (!has_time)
        *when = stay_time_on_date(stay->admitted_at, *when, now);
    return true;
}

static bool confirm_outcome(HistoryRun *run, const Stay *stay, Outcome outcome, Instant when)
{
    Error doubt;
    if (!stay_doubts_outcome(stay, outcome, when, clock_now(), &doubt))
        return true;
    text_append(doubt.message, sizeof doubt.message, ". Record it all the same?");
    return confirm(doubt.message, &run->error);
}

static bool record_outcome(HistoryRun *run, Stay *stay, Outcome outcome, Instant when)
{
    if (!history_set_outcome(run->history, stay->id, outcome, when, &run->error))
        return false;
    char title[STAY_TITLE_SIZE], outcomes[STAY_TITLE_SIZE];
    stay->outcomes[outcome] = when;
    history_stay_outcomes(outcomes, stay);
    printf("%s: %s\n", history_stay_title(title, stay), *outcomes ? outcomes : "no outcome");
    return true;
}

int history_outcome_command(Cli *cli)
{
    bool by_number = false, withdraw = false, yes = false;
    const CliOption options[] = {
        BY_NUMBER_OPTION(&by_number),
        {"withdraw", NULL, "remove an outcome that was recorded in error", .flag = &withdraw},
        {"yes", NULL, "accept a doubtful time without asking", .flag = &yes, .letter = 'y'},
        {0},
    };
    if (!cli_parse(cli, options, 2, 4))
        return cli->status;
    Outcome outcome = 0;
    while (outcome < OUTCOME_COUNT && !text_same_name(cli->words[1], outcome_id(outcome)))
        outcome++;
    if (outcome == OUTCOME_COUNT)
        return cli_usage_error(cli, "'%s' is not discharge, death, icu or ventilation",
                               cli->words[1]);
    if (withdraw && cli->word_count > 2)
        return cli_usage_error(cli, "--withdraw takes no time");
    char time[VALUE_TEXT_SIZE] = "";
    for (int i = 2; i < cli->word_count; i++)
        text_append(time, sizeof time, "%s%s", *time ? " " : "", cli->words[i]);

    HistoryRun run;
    Stay stay;
    Instant when = NO_TIME;
    bool ok =
        history_run_begin(&run, cli) &&
        history_run_find(&run, cli->words[0], by_number, withdraw ? PICK_NONE : PICK_OPEN, &stay) &&
        (withdraw || read_time(&stay, *time ? time : "now", &when, &run.error)) &&
        (yes || confirm_outcome(&run, &stay, outcome, when)) &&
        record_outcome(&run, &stay, outcome, when);
    return history_run_end(&run, ok);
}

static bool delete_stay(HistoryRun *run, const Stay *stay, bool yes)
{
    char title[STAY_TITLE_SIZE], question[2 * STAY_TITLE_SIZE];
    snprintf(question, sizeof question, "Delete %s for good?", history_stay_title(title, stay));
    if (!(yes || confirm(question, &run->error)) ||
        !history_delete(run->history, stay->id, &run->error))
        return false;
    printf("Deleted stay %lld. Earlier backups and exports still hold it.\n", (long long)stay->id);
    return true;
}

int history_delete_command(Cli *cli)
{
    bool by_number = false, yes = false;
    const CliOption options[] = {
        BY_NUMBER_OPTION(&by_number),
        {"yes", NULL, "do not ask first", .flag = &yes, .letter = 'y'},
        {0},
    };
    if (!cli_parse(cli, options, 1, 1))
        return cli->status;
    HistoryRun run;
    Stay stay;
    bool ok = history_run_begin(&run, cli) &&
              history_run_find(&run, cli->words[0], by_number, PICK_NONE, &stay) &&
              delete_stay(&run, &stay, yes);
    return history_run_end(&run, ok);
}
