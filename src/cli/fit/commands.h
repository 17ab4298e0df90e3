/* The subcommands of bedside-fit. Each table ends with {0}. */
#ifndef BEDSIDE_CLI_FIT_COMMANDS_H
#define BEDSIDE_CLI_FIT_COMMANDS_H

#include "cli/cli.h"

extern const CliCommand fit_commands[];
extern const CliCommand experiment_commands[];
extern const CliCommand compare_commands[];
extern const CliCommand bayes_commands[];

#endif
