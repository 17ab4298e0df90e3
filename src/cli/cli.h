/* What the subcommands of both programs share: options, help, messages and exit statuses. */
#ifndef BEDSIDE_CLI_CLI_H
#define BEDSIDE_CLI_CLI_H

#include "site/site.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, CLI_LIST_MAX = 64 };

/* The values of a repeatable option, NULL-ended. */
typedef struct {
    const char *items[CLI_LIST_MAX + 1];
    size_t count;
} CliList;

/* Set one of `flag`, `text` and `list`. A table of these ends with {0}. */
typedef struct {
    const char *name;
    const char *argument; /* "FILE"; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    CliList *list;
    char letter; /* the short form, if any */
} CliOption;

/* One run of a subcommand. */
typedef struct {
    const struct CliCommand *const *tables;
    size_t table_count;
    const struct CliCommand *command;
    int argc;
    char **argv;
    /* After cli_parse: */
    SiteOptions site; /* --db, --models and --units, which every subcommand takes */
    char **words;     /* the arguments that are not options */
    int word_count;
    int status; /* to return when cli_parse gives false */
} Cli;

typedef struct CliCommand {
    const char *name;    /* one or two words; "" for the one that runs when no other is named */
    const char *usage;   /* its arguments */
    const char *summary; /* one line */
    int (*run)(Cli *cli);
} CliCommand;

/* Runs the subcommand that the arguments name. Each table of commands ends with {0}. It also turns
 * core dumps off, and fails if standard output could not be written. */
int cli_main(const char *program, const CliCommand *const *tables, size_t table_count, int argc,
             char **argv);

/* False after --help or wrong usage, such as too few or too many words. `options` may be NULL. */
bool cli_parse(Cli *cli, const CliOption *options, int min_words, int max_words);

/* These print to standard error, after the program's name, with control characters made harmless.
 * The last two return the exit status. */
void cli_say(const char *format, ...) PRINTF_LIKE(1, 2);
int cli_fail(const Error *error);
int cli_usage_error(const Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
