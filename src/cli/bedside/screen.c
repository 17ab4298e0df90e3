#include "cli/bedside/commands.h"

#include "ui/ui.h"

static int run_screen(Cli *cli)
{
    if (!cli_parse(cli, NULL, 0, 0))
        return cli->status;
    Site site;
    Error error;
    bool ok = site_open(&site, &cli->site, &error) && site_load_models(&site, NULL, &error) &&
              ui_main(&site, &error);
    site_close(&site);
    return ok ? EXIT_OK : cli_fail(&error);
}

const CliCommand screen_commands[] = {
    {"", "", "Open the calculator's screen.", run_screen},
    {0},
};
