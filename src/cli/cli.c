#include "cli/cli.h"

#include "base/text.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>

enum { OPTION_MAX = 32, FIRST_LONG_OPTION = 256, HELP_COLUMN = 24, COMMAND_WORD_MAX = 2 };

static const char *program_name = "";

/* What every subcommand takes. */
typedef struct {
    const char *units;
    bool help, version;
} Common;

void cli_say(const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_plain(message);
    fprintf(stderr, "%s: %s\n", program_name, message);
}

int cli_fail(const Error *error)
{
    cli_say("%s", error->message);
    return EXIT_FAILED;
}

static void print_command(FILE *stream, const char *name)
{
    fprintf(stream, "%s%s%s", program_name, *name ? " " : "", name);
}

int cli_usage_error(const Cli *cli, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_say("%s", message);
    fputs("Try '", stderr);
    print_command(stderr, cli->command->name);
    fputs(" --help'.\n", stderr);
    return EXIT_USAGE;
}

static void print_synopsis(const CliCommand *command)
{
    fputs("  ", stdout);
    print_command(stdout, command->name);
    printf("%s%s\n      %s\n", *command->usage ? " " : "", command->usage, command->summary);
}

/* Prints the commands whose names begin with `prefix`. */
static void print_commands(const Cli *cli, const char *prefix)
{
    puts("Usage:");
    for (size_t i = 0; i < cli->table_count; i++)
        for (const CliCommand *command = cli->tables[i]; command->name; command++)
            if (strncmp(command->name, prefix, strlen(prefix)) == 0)
                print_synopsis(command);
}

static void print_help(const Cli *cli, const CliOption *options)
{
    print_commands(cli, cli->command->name);
    puts("\nOptions:");
    for (const CliOption *option = options; option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s %s", option->name, option->argument ? option->argument : "");
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
    }
    printf("\nExit status: 0 success, 1 bad input or failure, 2 wrong usage. See 'man %s'.\n",
           program_name);
}

static bool stop(Cli *cli, int status)
{
    cli->status = status;
    return false;
}

static bool store_option(Cli *cli, const CliOption *option)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = optarg;
    else if (option->list->count < CLI_LIST_MAX)
        option->list->items[option->list->count++] = optarg;
    else
        return stop(cli, cli_usage_error(cli, "--%s is given too often", option->name));
    return true;
}

static bool read_options(Cli *cli, const CliOption *options)
{
    struct option longs[OPTION_MAX + 1] = {0};
    char shorts[2 * OPTION_MAX + 2] = ":";
    for (int i = 0; options[i].name; i++) {
        int code = options[i].letter ? options[i].letter : FIRST_LONG_OPTION + i;
        longs[i] = (struct option){options[i].name, !options[i].flag, NULL, code};
        if (options[i].letter)
            text_append(shorts, sizeof shorts, "%c%s", code, options[i].flag ? "" : ":");
    }
    opterr = 0;
    for (int code; (code = getopt_long(cli->argc, cli->argv, shorts, longs, NULL)) != -1;) {
        const char *word = cli->argv[optind - 1];
        if (code == ':')
            return stop(cli, cli_usage_error(cli, "%s needs a value", word));
        if (code == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION)
            return stop(cli, cli_usage_error(cli, "unknown option -%c", optopt));
        if (code == '?')
            return stop(cli, cli_usage_error(cli, "unknown option %s", word));
        for (int i = 0; options[i].name; i++)
            if (longs[i].val == code && !store_option(cli, &options[i]))
                return false;
    }
    cli->words = cli->argv + optind;
    cli->word_count = cli->argc - optind;
    return true;
}

static bool read_units(Cli *cli, const char *units)
{
    if (!units)
        return true;
    if (!text_same_name(units, "si") && !text_same_name(units, "us"))
        return stop(cli, cli_usage_error(cli, "--units takes si or us, not '%s'", units));
    cli->site.units = text_same_name(units, "si") ? SYSTEM_SI : SYSTEM_US;
    return true;
}

bool cli_parse(Cli *cli, const CliOption *options, int min_words, int max_words)
{
    Common given = {0};
    const CliOption common[] = {
        {"db", "FILE", "the history file", .text = &cli->site.database},
        {"models", "DIR", "use the models in this folder", .text = &cli->site.models},
        {"units", "si|us", "the units of values that name none", .text = &given.units},
        {"help", NULL, "show this help", .flag = &given.help, .letter = 'h'},
        {"version", NULL, "show the version", .flag = &given.version},
    };
    CliOption all[OPTION_MAX + 1] = {0};
    size_t count = 0;
    for (; options && options[count].name && count < OPTION_MAX - COUNT_OF(common); count++)
        all[count] = options[count];
    memcpy(all + count, common, sizeof common);

    if (!read_options(cli, all) || !read_units(cli, given.units))
        return false;
    if (given.help)
        print_help(cli, all);
    else if (given.version)
        printf("%s %s\n", program_name, BEDSIDE_VERSION);
    if (given.help || given.version)
        return stop(cli, EXIT_OK);
    if (cli->word_count < min_words)
        return stop(cli, cli_usage_error(cli, "expected %s", cli->command->usage));
    if (cli->word_count > max_words)
        return stop(cli, cli_usage_error(cli, "unexpected argument '%s'", cli->words[max_words]));
    return true;
}

/* The place of the next argument that is neither a common option nor its value. */
static int next_word(const Cli *cli, int at)
{
    for (; at < cli->argc && cli->argv[at][0] == '-'; at++)
        at += strcmp(cli->argv[at], "--db") == 0 || strcmp(cli->argv[at], "--models") == 0 ||
              strcmp(cli->argv[at], "--units") == 0;
    return at;
}

/* The command of that name or, with `as_group`, the first whose name goes on after it. */
static const CliCommand *find_command(const Cli *cli, const char *name, bool as_group)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < cli->table_count; i++)
        for (const CliCommand *command = cli->tables[i]; command->name; command++)
            if (strncmp(command->name, name, length) == 0 &&
                command->name[length] == (as_group ? ' ' : '\0'))
                return command;
    return NULL;
}

/* For a first word, such as "history", that is no command without a second. */
static int run_group(Cli *cli)
{
    if (!cli_parse(cli, NULL, 0, cli->argc))
        return cli->status;
    if (cli->word_count)
        return cli_usage_error(cli, "unknown subcommand '%s'", cli->words[0]);
    return cli_usage_error(cli, "'%s' needs a subcommand", cli->command->name);
}

/* Takes the command's words out of the arguments, and runs it. */
static int dispatch(Cli *cli)
{
    char name[64] = "";
    for (int words = 0, at = 1; words < COMMAND_WORD_MAX; words++) {
        at = next_word(cli, at);
        if (at >= cli->argc)
            break;
        char longer[sizeof name] = "";
        text_append(longer, sizeof longer, "%s%s%s", name, words ? " " : "", cli->argv[at]);
        if (!*longer || (!find_command(cli, longer, false) && !find_command(cli, longer, true)))
            break;
        text_copy(name, sizeof name, longer);
        memmove(cli->argv + at, cli->argv + at + 1, (size_t)(cli->argc-- - at) * sizeof(char *));
    }
    const CliCommand group = {name, "", "", run_group};
    const CliCommand *found = find_command(cli, name, false);
    cli->command = found ? found : &group;
    int status = cli->command->run(cli);
    cli->command = NULL;
    return status;
}

int cli_main(const char *program, const CliCommand *const *tables, size_t table_count, int argc,
             char **argv)
{
    /* A core dump would hold patients' data. The limit alone does not stop one sent to a pipe. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_DUMPABLE, 0);
    /* A write past a file-size limit then fails like any other, with a message. */
    signal(SIGXFSZ, SIG_IGN);

    program_name = program;
    Cli cli = {.tables = tables, .table_count = table_count, .argc = argc, .argv = argv};
    int status = dispatch(&cli);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_say("cannot write the output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return status;
}
