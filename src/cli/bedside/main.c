#include "cli/bedside/commands.h"

int main(int argc, char **argv)
{
    const CliCommand *const tables[] = {screen_commands,  score_commands,  import_commands,
                                        history_commands, models_commands, install_commands,
                                        validate_commands};
    return cli_main("bedside", tables, COUNT_OF(tables), argc, argv);
}
