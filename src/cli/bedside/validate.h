/* What the parts of `validate` and `recalibrate` share. */
#ifndef BEDSIDE_CLI_BEDSIDE_VALIDATE_H
#define BEDSIDE_CLI_BEDSIDE_VALIDATE_H

#include "cli/cli.h"
#include "stats/study.h"

#include <jansson.h>

/* False, after a usage error, unless the command names a model and either a file with its outcome
 * column or the history. */
bool validate_check_source(Cli *cli, bool from_history, const CliList *models, const char *outcome);

/* Opens the site and puts the models in the plan. */
bool validate_load_models(Site *site, const Cli *cli, const CliList *ids, StudyPlan *plan,
                          Error *error);

/* Reads the file that the command names, or else the history, and says what was left out. */
bool validate_read_study(Study *study, const StudyPlan *plan, const Site *site, const Cli *cli,
                         Error *error);

/* These print validation_json's object, and one item of its "models". */
void validate_print(json_t *validation, bool with_plots);
void validate_plot(json_t *model);

/* A member's number, or NAN. */
double validate_number(json_t *object, const char *key);

int recalibrate_run(Cli *cli);

#endif
