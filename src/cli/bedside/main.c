#include "cli/bedside/commands.h"

#pragma weak screen_commands
#pragma weak score_commands
#pragma weak import_commands
#pragma weak history_commands
#pragma weak models_commands
#pragma weak install_commands
#pragma weak validate_commands

int main(int argc, char **argv)
{
    const CliCommand *const tables[] = {screen_commands,  score_commands,  import_commands,
                                        history_commands, models_commands, install_commands,
                                        validate_commands};
    return cli_main("bedside", tables, COUNT_OF(tables), argc, argv);
}
