/* The subcommands that copy the whole history: `history export` and `history backup`. */
#include "cli/bedside/history.h"

#include "base/files.h"
#include "history/export.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    bool as_csv, as_json, cohort, anonymous;
    const char *path;
} ExportOptions;

static bool spares_history(HistoryRun *run, const char *path)
{
    return !files_same(run->site.database, path) ||
           error_set(&run->error, "%s is the history itself", path);
}

static bool write_export(HistoryRun *run, FILE *stream, const ExportOptions *options)
{
    if (options->as_json)
        return history_export_json(run->history, stream, options->anonymous, &run->error);
    if (!options->cohort)
        return history_export_csv(run->history, stream, options->anonymous, &run->error);
    CohortCounts counts;
    if (!history_export_cohort(run->history, stream, options->anonymous, clock_now(), &counts,
                               &run->error))
        return false;
    cli_say("%zu admissions, of which %zu still open; %zu left out as under 30 days old",
            counts.included, counts.still_open, counts.too_recent);
    return true;
}

/* The shell makes the file of `> FILE` readable by all. */
static void make_output_private(void)
{
    struct stat status;
    if (fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0)
        fchmod(STDOUT_FILENO, FILE_PRIVATE);
}

static bool export_history(HistoryRun *run, const ExportOptions *options)
{
    if (access(run->site.database, F_OK) != 0 && errno == ENOENT)
        cli_say("no stays in %s", run->site.database);
    if (!options->path || strcmp(options->path, "-") == 0) {
        make_output_private();
        return write_export(run, stdout, options);
    }
    NewFile file;
    if (!spares_history(run, options->path) ||
        !new_file_open(&file, options->path, FILE_PRIVATE, &run->error))
        return false;
    if (write_export(run, file.stream, options))
        return new_file_commit(&file, &run->error);
    new_file_abandon(&file);
    return false;
}

int history_export_command(Cli *cli)
{
    ExportOptions export = {0};
    const CliOption options[] = {
        {"output", "FILE", "write to this file, private to you", .text = &export.path,
         .letter = 'o'},
        {"csv", NULL, "a row for each set of observations (the default)", .flag = &export.as_csv},
        {"json", NULL, "every entry, correction and assessment", .flag = &export.as_json},
        {"cohort", NULL, "a row for each stay, to validate or refit on", .flag = &export.cohort},
        {"anonymous", NULL, "leave out references, names and dates", .flag = &export.anonymous},
        {0},
    };
    if (!cli_parse(cli, options, 0, 0))
        return cli->status;
    const char *suffix = export.path ? strrchr(export.path, '.') : NULL;
    if (export.as_json && (export.as_csv || export.cohort))
        return cli_usage_error(cli, "--json cannot go with --csv or --cohort");
    export.as_json |=
        suffix && strcasecmp(suffix, ".json") == 0 && !export.as_csv && !export.cohort;
    HistoryRun run;
    bool ok = history_run_begin(&run, cli) && export_history(&run, &export);
    return history_run_end(&run, ok);
}

static bool back_up(HistoryRun *run, const char *path, bool replace)
{
    if (access(run->site.database, F_OK) != 0)
        return error_set(&run->error, "%s: %s", run->site.database, strerror(errno));
    if (!spares_history(run, path))
        return false;
    if (!replace && access(path, F_OK) == 0)
        return error_set(&run->error, "%s exists already; --replace overwrites it", path);
    return history_backup(run->history, path, &run->error);
}

int history_backup_command(Cli *cli)
{
    bool replace = false;
    const CliOption options[] = {
        {"replace", NULL, "overwrite FILE if it exists", .flag = &replace},
        {0},
    };
    if (!cli_parse(cli, options, 1, 1))
        return cli->status;
    HistoryRun run;
    bool ok = history_run_begin(&run, cli) && back_up(&run, cli->words[0], replace);
    return history_run_end(&run, ok);
}
