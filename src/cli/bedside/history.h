/* What the `history` subcommands share. */
#ifndef BEDSIDE_CLI_BEDSIDE_HISTORY_H
#define BEDSIDE_CLI_BEDSIDE_HISTORY_H

#include "cli/cli.h"
#include "history/stay.h"

#include <jansson.h>

typedef struct {
    const Cli *cli;
    Site site;
    History *history;
    Error error;
} HistoryRun;

/* Opens the history without creating it. Call history_run_end whether or not it succeeds. */
bool history_run_begin(HistoryRun *run, const Cli *cli);
/* Prints the error unless `ok`, and returns the exit status. */
int history_run_end(HistoryRun *run, bool ok);

/* Which of a reference's stays is meant when it has several. */
typedef enum { PICK_LATEST, PICK_OPEN, PICK_NONE } Pick;

/* Finds the stay that `word` names: a patient's reference, or with `by_number` a stay's number. */
bool history_run_find(HistoryRun *run, const char *word, bool by_number, Pick pick, Stay *stay);
#define BY_NUMBER_OPTION(target)                                                                   \
    {                                                                                              \
        "stay", NULL, "PATIENT is a stay's number, as the list gives it", .flag = (target)         \
    }

/* "0042817 Jo Bloggs, admitted 02-Jan-2027 09:40 (stay 12)". Returns `out`. */
enum { STAY_TITLE_SIZE = 3 * VALUE_TEXT_SIZE };
const char *history_stay_title(char out[STAY_TITLE_SIZE], const Stay *stay);
/* "ICU 03-Jan-2027 10:00, Died 05-Jan-2027 04:10", or "". Returns `out`. */
const char *history_stay_outcomes(char out[STAY_TITLE_SIZE], const Stay *stay);

/* Prints and releases `json`, which is NULL if memory ran out. */
bool history_print_json(json_t *json, Error *error);

int history_list_command(Cli *cli);
int history_show_command(Cli *cli);
int history_outcome_command(Cli *cli);
int history_delete_command(Cli *cli);
int history_export_command(Cli *cli);
int history_backup_command(Cli *cli);

#endif
