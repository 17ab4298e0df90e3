#include "cli/bedside/commands.h"
#include "site/local_models.h"

typedef bool Change(Site *site, const char *argument, ModelChange *change, Error *error);

static int run_change(Cli *cli, Change *apply)
{
    if (!cli_parse(cli, NULL, 1, 1))
        return cli->status;
    Site site;
    ModelChange change;
    Error error;
    bool ok = site_open(&site, &cli->site, &error) && apply(&site, cli->words[0], &change, &error);
    site_close(&site);
    if (!ok)
        return cli_fail(&error);
    if (change.damaged)
        cli_say("passed over %d earlier %s that could not be read", change.damaged,
                change.damaged == 1 ? "version" : "versions");
    if (*change.version)
        printf("%s is now version %s.\n", change.id, change.version);
    else
        printf("No version of %s is in use now.\n", change.id);
    if (*change.kept)
        printf("The file that it replaces is kept as %s\n", change.kept);
    if (apply == local_models_install)
        printf("To go back: bedside models revert %s\n", change.id);
    puts("A screen that is already open keeps its models until it is started again.");
    return EXIT_OK;
}

static int install_run(Cli *cli)
{
    return run_change(cli, local_models_install);
}

static int revert_run(Cli *cli)
{
    return run_change(cli, local_models_revert);
}

const CliCommand install_commands[] = {
    {"models install", "FILE", "Put a recalibrated or refitted model into use.", install_run},
    {"models revert", "ID", "Go back to the version that was in use before.", revert_run},
    {0},
};
