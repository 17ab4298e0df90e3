#include "cli/fit/commands.h"

int main(int argc, char **argv)
{
    const CliCommand *const tables[] = {fit_commands, experiment_commands, compare_commands,
                                        bayes_commands};
    return cli_main("bedside-fit", tables, COUNT_OF(tables), argc, argv);
}
