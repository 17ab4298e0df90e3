#include "cli/bedside/commands.h"

#include "exchange/report.h"

static void print_list(const Library *library)
{
    printf("%-22s %-5s  %s\n", "MODEL", "AUROC", "OUTCOME");
    for (int i = 0; i < library->count; i++) {
        const Model *model = library->models[i];
        if (i == library->news2 && library->news2_is_extra)
            continue;
        if (model_is_fitted(model) && model->figure_count && model->figures[0].auroc > 0)
            printf("%-22s %.3f  %s\n", model->id, model->figures[0].auroc, model->outcome);
        else
            printf("%-22s %-5s  %s\n", model->id, "-", model->outcome);
    }
    puts("\n'bedside models ID' gives a model's facts, and the patients behind its AUROC.");
}

static int run_models(Cli *cli)
{
    if (!cli_parse(cli, NULL, 0, 1))
        return cli->status;
    const char *const only[] = {cli->word_count ? cli->words[0] : NULL, NULL};
    Site site;
    Error error;
    bool ok = site_open(&site, &cli->site, &error) &&
              site_load_models(&site, only[0] ? only : NULL, &error);
    if (ok && only[0])
        report_write_facts(stdout, site.library->models[library_find(site.library, only[0])]);
    else if (ok)
        print_list(site.library);
    site_close(&site);
    return ok ? EXIT_OK : cli_fail(&error);
}

const CliCommand models_commands[] = {
    {"models", "[ID]", "List the models, or show one model's facts.", run_models},
    {0},
};
