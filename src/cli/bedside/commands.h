/* The subcommands of bedside. Each table ends with {0}. */
#ifndef BEDSIDE_CLI_BEDSIDE_COMMANDS_H
#define BEDSIDE_CLI_BEDSIDE_COMMANDS_H

#include "cli/cli.h"

extern const CliCommand screen_commands[];
extern const CliCommand score_commands[];
extern const CliCommand import_commands[];
extern const CliCommand history_commands[];
extern const CliCommand models_commands[];
extern const CliCommand install_commands[];
extern const CliCommand validate_commands[];

#endif
