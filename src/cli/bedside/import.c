/* bedside import: a FHIR, HL7 or timed CSV file into the history, whole or not at all. */
#include "cli/bedside/commands.h"
#include "exchange/account.h"
#include "exchange/findings.h"
#include "exchange/timed.h"
#include "history/case_file.h"

#include <stdlib.h>
#include <string.h>

enum { REPORTED_MAX = 20, STAYS_MAX = 64 };

typedef struct {
    Site site;
    History *history;
    SourceFile source;
    const char *patient, *stay;
    DateOrder date_order;
    bool list_all;
    ImportOptions options;
} Import;

static void print_outcome(const Import *import, const StayImport *patients, size_t count)
{
    StayImport sum = {0};
    size_t new_count = 0;
    for (const StayImport *at = patients; at < patients + count; at++) {
        new_count += at->is_new;
        sum.added += at->added;
        sum.corrected += at->corrected;
        sum.removed += at->removed;
        sum.unchanged += at->unchanged;
        sum.outdated += at->outdated;
    }
    if (import->options.dry_run)
        printf("Nothing was stored. ");
    if (count == 1 && !import->options.dry_run)
        printf("%s %lld", new_count ? "New stay" : "Stay", (long long)patients->stay);
    else
        printf("Stays: %zu, of which %zu new. Values", count, new_count);
    printf(": %zu added, %zu corrected, %zu already there", sum.added, sum.corrected,
           sum.unchanged);
    if (sum.removed)
        printf(", %zu withdrawn", sum.removed);
    if (sum.outdated)
        printf(", %zu left out because they have been corrected since", sum.outdated);
    printf(".\n");
}

/* What the screen would ask is answered here by an option. */
static bool store(const Import *import, StayImport *patients, size_t count, Error *error)
{
    size_t failed = 0;
    if (history_import(import->history, patients, count, &import->options, &failed, error)) {
        print_outcome(import, patients, count);
        return true;
    }
    HistoryFailure failure = history_failure(import->history);
    if (failure != HISTORY_SECOND_STAY && failure != HISTORY_DOUBTFUL)
        return false;
    cli_fail(error);
    if (failure == HISTORY_DOUBTFUL)
        return error_set(error, "correct the time, or give --any-time to take it as it is");
    return error_set(error, "give --second-stay to open another, or --into %lld to add to that one",
                     (long long)patients[failed].stay);
}

/* Reports the first bad rows, so that they can be mended together. */
static bool read_timed_rows(Timed *timed, Error *error)
{
    const char *name = timed->patients->table.name;
    size_t bad_count = 0;
    RowStatus status;
    if (timed->patients->ignored)
        cli_say("columns ignored: %s", timed->patients->ignored);
    while ((status = timed_next(timed, error)) < ROW_END)
        if (status == ROW_BAD && bad_count++ < REPORTED_MAX)
            cli_say("%s: %s", name, error->message);
    if (status == ROW_FAILED)
        return error_prefix(error, "%s", name);
    if (bad_count)
        return error_set(error, "%s: rows that cannot be read: %zu", name, bad_count);
    return timed->count || error_set(error, "%s: there are no rows below the header", name);
}

/* An admission known only by its date is the stored one of that day, or else begins with that
 * day's first observation: from midnight, the window for admission values would close too soon. */
static bool time_admission(const Import *import, Timeline *timeline, Error *error)
{
    const Form *form = import->site.form;
    Stay stays[STAYS_MAX];
    size_t count = 0;
    const Observation *reference = timeline->items;
    while (reference->field != form_field(form, "patient"))
        reference++;
    if (!history_stays_of(import->history, reference->value.typed, stays, STAYS_MAX, &count, error))
        return false;
    Instant midnight = timeline->admitted_at;
    Instant first = timeline_next_time(form, timeline, midnight - 1);
    for (size_t i = 0; i < count; i++)
        if (stays[i].admitted_at >= midnight && stays[i].admitted_at < midnight + DAY)
            first = stays[i].admitted_at;
    if (first && first < midnight + DAY)
        timeline->admitted_at = first;
    return true;
}

static bool store_timed(const Import *import, Timed *timed, Error *error)
{
    StayImport *patients = calloc(timed->count, sizeof *patients);
    if (!patients)
        return error_no_memory(error);
    bool ok = true;
    for (size_t i = 0; i < timed->count && ok; i++) {
        TimedStay *stay = &timed->stays[i];
        ok = !stay->admission_is_date || time_admission(import, &stay->timeline, error);
        patients[i].timeline = &stay->timeline;
        memcpy(patients[i].outcomes, stay->outcomes, sizeof patients[i].outcomes);
    }
    ok = ok && store(import, patients, timed->count, error);
    free(patients);
    return ok;
}

static bool import_timed(const Import *import, Error *error)
{
    const Site *site = &import->site;
    Timed timed;
    bool ok = timed_open(&timed, site->form, import->source.stream, import->source.name,
                         &site->units, error);
    if (ok && import->date_order)
        timed.patients->table.dialect.date_order = import->date_order;
    ok = ok && read_timed_rows(&timed, error) && store_timed(import, &timed, error);
    timed_close(&timed);
    return ok;
}

/* Two systems seldom give one admission the same minute; and most messages give it none. */
static bool continues(const Extract *extract, const Stay *stay)
{
    Instant start = extract->timeline.admitted_at;
    Instant last = extract->last_at ? extract->last_at : start ? start : clock_now();
    Instant ended_at = stay_ended_at(stay);
    if (ended_at && start > ended_at)
        return false;
    return extract->states_admission ? llabs(start - stay->admitted_at) <= DAY
                                     : last >= stay->admitted_at - ARRIVAL_LEAD;
}

static bool find_stay(const Import *import, const Extract *extract, StayId *id, Error *error)
{
    Stay stays[STAYS_MAX];
    size_t count = 0;
    *id = import->options.into;
    if (*id == NO_STAY &&
        !history_stays_of(import->history, extract->reference, stays, STAYS_MAX, &count, error))
        return false;
    for (size_t i = 0; i < count && *id == NO_STAY; i++)
        if (continues(extract, &stays[i]))
            *id = stays[i].id;
    return true;
}

/* Chooses again, within the stored stay that the results belong to, if there is one. */
static bool fit_to_history(const Import *import, const Findings *findings, ExtractChoice choice,
                           Extract *extract, Error *error)
{
    StayId id;
    CaseFile stored = {0};
    if (!find_stay(import, extract, &id, error))
        return false;
    if (id == NO_STAY)
        return true;
    extract_free(extract);
    bool ok = history_load(import->history, id, &stored, error);
    choice.joining = &stored.timeline;
    choice.joining_ended_at = stay_ended_at(&stored.stay);
    ok = ok && extract_choose(extract, findings, &choice, error);
    case_file_free(&stored);
    return ok;
}

static bool extract_patient(const Import *import, const Findings *findings, const char *patient,
                            Extract *extract, Error *error)
{
    ExtractChoice choice = {.patient = patient, .stay = import->stay, .units = &import->site.units};
    if (!extract_choose(extract, findings, &choice, error) ||
        !fit_to_history(import, findings, choice, extract, error))
        return false;
    account_write(stdout, extract, import->list_all);
    if (!*extract->reference)
        return error_set(error, "%s names no patient; give the reference with --patient",
                         findings->name);
    return true;
}

/* A patient with neither a stay nor a result has nothing to store, and holds up no other. */
static bool store_extracts(Import *import, const Extract *extracts, size_t count, Error *error)
{
    StayImport *patients = calloc(count + 1, sizeof *patients);
    size_t used = 0;
    if (!patients)
        return error_no_memory(error);
    for (const Extract *at = extracts; at < extracts + count; at++)
        if (at->states_admission || at->last_at)
            patients[used++] = account_import(at);
    /* The extracts have no future time, and none more than ARRIVAL_LEAD before admission. */
    import->options.doubtful_times = true;
    bool ok = used ? store(import, patients, used, error)
                   : error_set(error, "%s: no stay and no result to take", import->source.name);
    free(patients);
    return ok;
}

static bool import_findings(Import *import, const Findings *findings, Error *error)
{
    bool is_single = import->patient || import->options.into;
    Extract *extracts = calloc(findings->person_count, sizeof *extracts);
    size_t count = 0;
    bool ok = extracts || error_no_memory(error);
    if (ok && is_single)
        ok = extract_patient(import, findings, import->patient, &extracts[count++], error);
    for (const Person *at = findings->people; at && ok && !is_single; at = at->next)
        if (findings_is_about(findings, at))
            ok = extract_patient(import, findings, at->names.count ? at->names.items[0] : NULL,
                                 &extracts[count++], error);
    ok = ok && store_extracts(import, extracts, count, error);
    while (count > 0)
        extract_free(&extracts[--count]);
    free(extracts);
    return ok;
}

static bool import_source(Import *import, Error *error)
{
    if (import->source.format == FORMAT_CSV)
        return import->patient || import->stay
                   ? error_set(error, "--patient and --stay are for FHIR and HL7 files")
                   : import_timed(import, error);
    Findings findings;
    bool ok = findings_read(&findings, import->site.form, &import->source, error) &&
              import_findings(import, &findings, error);
    findings_free(&findings);
    return ok;
}

static int import_file(Import *import, const Cli *cli)
{
    Error error;
    bool ok = site_open(&import->site, &cli->site, &error) &&
              source_open(&import->source, cli->words[0], &error) &&
              (import->history = history_open(
                   import->site.database, import->site.form,
                   import->options.dry_run ? HISTORY_IF_PRESENT : HISTORY_CREATE, &error)) &&
              import_source(import, &error);
    history_close(import->history);
    source_close(&import->source);
    site_close(&import->site);
    if (ok)
        return EXIT_OK;
    fflush(stdout);
    cli_fail(&error);
    cli_say("nothing was imported");
    return EXIT_FAILED;
}

static int run_import(Cli *cli)
{
    Import import = {0};
    const char *into = NULL;
    const char *dates = NULL;
    const CliOption options[] = {
        {"dry-run", NULL, "show what would be taken, and store nothing",
         .flag = &import.options.dry_run},
        {"into", "STAY", "add to the stay of this number", .text = &into},
        {"second-stay", NULL, "allow a second open stay for a patient",
         .flag = &import.options.second_stay},
        {"any-time", NULL, "CSV: take times in the future or before admission",
         .flag = &import.options.doubtful_times},
        {"dates", "dmy|mdy", "CSV: the order of dates such as 03/04/2021", .text = &dates},
        {"patient", "REF", "FHIR, HL7: take this patient only", .text = &import.patient},
        {"stay", "ID|DATE", "FHIR, HL7: the stay to take, not the latest", .text = &import.stay},
        {"all", NULL, "FHIR, HL7: list every result, taken or not", .flag = &import.list_all},
        {0}};
    if (!cli_parse(cli, options, 1, 1))
        return cli->status;
    char *end = NULL;
    if (into && ((import.options.into = strtoll(into, &end, 10)) <= 0 || *end))
        return cli_usage_error(cli, "--into takes a stay's number, from `bedside history list`");
    if (dates && strcmp(dates, "dmy") != 0 && strcmp(dates, "mdy") != 0)
        return cli_usage_error(cli, "--dates takes dmy or mdy");
    if (dates)
        import.date_order = *dates == 'd' ? DAY_FIRST : MONTH_FIRST;
    return import_file(&import, cli);
}

const CliCommand import_commands[] = {
    {"import", "FILE", "Add a FHIR, HL7 or timed CSV file to the history.", run_import}, {0}};
