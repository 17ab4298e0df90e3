#include "cli/fit/commands.h"

#pragma weak fit_commands
#pragma weak experiment_commands
#pragma weak compare_commands
#pragma weak bayes_commands

int main(int argc, char **argv)
{
    const CliCommand *const tables[] = {fit_commands, experiment_commands, compare_commands,
                                        bayes_commands};
    return cli_main("bedside-fit", tables, COUNT_OF(tables), argc, argv);
}
