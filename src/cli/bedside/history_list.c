#include "cli/bedside/history.h"

#include "base/text.h"
#include "history/export.h"

#include <stdlib.h>
#include <wchar.h>

enum { USUAL_LIMIT = 200 };

static int columns_of(const char *text)
{
    int columns = 0;
    uint32_t character;
    for (size_t size; (size = text_decode(text, &character)); text += size)
        columns += abs(wcwidth((wchar_t)character));
    return columns;
}

static void print_cell(const char *text, int width)
{
    printf("%s%*s  ", text, width - columns_of(text), "");
}

static int widest(int width, const char *text)
{
    return columns_of(text) > width ? columns_of(text) : width;
}

static void print_table(const Stay *stays, size_t count)
{
    int reference_width = columns_of("Patient"), name_width = columns_of("Name");
    for (size_t i = 0; i < count; i++) {
        reference_width = widest(reference_width, stays[i].reference);
        name_width = widest(name_width, stays[i].name);
    }
    printf("%6s  %-*s  %-*s  %-17s  Status\n", "Stay", reference_width, "Patient", name_width,
           "Name", "Admitted");
    for (size_t i = 0; i < count; i++) {
        char admitted[CLOCK_TEXT_SIZE], outcomes[STAY_TITLE_SIZE];
        history_stay_outcomes(outcomes, &stays[i]);
        printf("%6lld  ", (long long)stays[i].id);
        print_cell(stays[i].reference, reference_width);
        print_cell(stays[i].name, name_width);
        printf("%s  %s%s\n", clock_date_time(admitted, stays[i].admitted_at),
               stay_ended_at(&stays[i]) ? ""
               : *outcomes              ? "Open, "
                                        : "Open",
               outcomes);
    }
}

static bool print_as_json(const Stay *stays, size_t count, Error *error)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (json_array_append_new(list, export_stay_json(&stays[i])) != 0) {
            json_decref(list);
            return error_no_memory(error);
        }
    return history_print_json(list, error);
}

/* Asks for more and more until there are no more, or `limit` have been passed. */
static bool find_stays(HistoryRun *run, const char *prefix, size_t limit, Stay **stays,
                       size_t *count)
{
    for (size_t room = 0; *count == room && *count <= limit;) {
        Stay *moved = array_reserve(*stays, &room, room + USUAL_LIMIT + 1, sizeof *moved);
        if (!moved)
            return error_no_memory(&run->error);
        *stays = moved;
        if (!history_search(run->history, prefix, moved, room, count, &run->error))
            return false;
    }
    return true;
}

static bool list_stays(HistoryRun *run, const char *prefix, size_t limit, bool as_json)
{
    Stay *stays = NULL;
    size_t count = 0;
    bool ok = find_stays(run, prefix, limit, &stays, &count);
    size_t shown = count < limit ? count : limit;
    if (ok && as_json)
        ok = print_as_json(stays, shown, &run->error);
    else if (ok && count)
        print_table(stays, shown);
    else if (ok)
        cli_say("no stays%s in %s", *prefix ? " match" : "", run->site.database);
    if (ok && shown < count)
        cli_say("there are more than these %zu stays; --all lists every one", shown);
    free(stays);
    return ok;
}

int history_list_command(Cli *cli)
{
    bool all = false, as_json = false;
    const CliOption options[] = {
        {"all", NULL, "do not stop at 200 stays", .flag = &all, .letter = 'a'},
        {"json", NULL, "write JSON", .flag = &as_json},
        {0},
    };
    if (!cli_parse(cli, options, 0, 1))
        return cli->status;
    HistoryRun run;
    const char *prefix = cli->word_count ? cli->words[0] : "";
    bool ok = history_run_begin(&run, cli) &&
              list_stays(&run, prefix, all ? SIZE_MAX : USUAL_LIMIT, as_json);
    return history_run_end(&run, ok);
}
