/* Times the ward list, search and save in histories of 10,000 and 100,000 stays of 40 entries.
 * Run it from the top of the checkout. It needs 400 MB in $TMPDIR, which should be a real disk. */

#include "tests/bench/bench.h"

#include "base/rng.h"
#include "base/text.h"
#include "exchange/report.h"
#include "history/draft.h"
#include "history/import.h"
#include "history/verdict.h"
#include "history/ward.h"
#include "stats/sample.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { BATCH = 1000, REPEATS = 21, SHOWN = 50, SETS = 4 };

typedef struct {
    const Form *form;
    const Library *library;
    char path[PATH_MAX];
    History *history;
    CaseFile file;
    Rng rng;
    Instant now;
    int stays;
    Error error;
} Bench;

static void check(Bench *bench, bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "history benchmark: %s\n", bench->error.message);
    unlink(bench->path);
    exit(1);
}

static int between(Bench *bench, int low, int high)
{
    return low + (int)rng_below(&bench->rng, (size_t)(high - low) + 1);
}

static void enter(Bench *bench, Timeline *timeline, Instant when, const char *words)
{
    static Record record;
    Refusal refusal;
    record_clear(bench->form, &record);
    bool ok = record_enter_words(bench->form, &record, words, &(Dialect){0}, &refusal);
    if (!ok)
        bench->error = refusal.error;
    check(bench, ok);
    for (int i = 0; i < bench->form->typed_count; i++) {
        record.values[i].observed_at = when;
        if (record.values[i].state == VALUE_OK)
            check(bench, timeline_add(timeline, i, &record.values[i], &bench->error));
    }
}

/* Twelve values on admission, and four sets of seven. */
static void invent_stay(Bench *bench, Timeline *timeline, Instant admitted_at)
{
    char words[256];
    *timeline = (Timeline){admitted_at, timeline->items, 0, timeline->capacity};
    snprintf(words, sizeof words,
             "patient=%07d name=Name%d age=%d sex=male esi=3 dyspnoea=yes confusion=no wbc=8 "
             "lymphocytes=%d%% bun=%dmg/dL crp=%dmg/L d_dimer=900ng/mL FEU",
             (int)(bench->stays * 7919L % 9999991), between(bench, 0, 9999), between(bench, 20, 95),
             between(bench, 5, 30), between(bench, 8, 60), between(bench, 5, 250));
    enter(bench, timeline, admitted_at, words);
    for (Instant set = 0; set < SETS; set++) {
        snprintf(words, sizeof words,
                 "resp_rate=%d spo2=%d oxygen=air pulse=%d sbp=%d temperature=37.8 acvpu=alert",
                 between(bench, 14, 32), between(bench, 86, 99), between(bench, 60, 130),
                 between(bench, 95, 160));
        enter(bench, timeline, admitted_at + set * HOUR, words);
    }
    bench->stays++;
}

/* Open stays were admitted today, and the others long enough ago to be in the cohort. */
static void add_stays(Bench *bench, int count, bool open)
{
    static Timeline timelines[BATCH];
    static StayImport patients[BATCH];
    for (; count > 0; count -= BATCH) {
        size_t size = count < BATCH ? (size_t)count : BATCH;
        for (size_t i = 0; i < size; i++) {
            Instant admitted_at = bench->now - (open ? between(bench, 4 * HOUR, 10 * HOUR)
                                                     : between(bench, 40 * DAY, 2000 * DAY));
            invent_stay(bench, &timelines[i], admitted_at);
            patients[i] = (StayImport){.timeline = &timelines[i]};
            if (!open)
                patients[i].outcomes[i % 10 ? OUTCOME_DISCHARGE : OUTCOME_DEATH] =
                    admitted_at + DAY;
        }
        check(bench, history_import(bench->history, patients, size, &(ImportOptions){0}, NULL,
                                    &bench->error));
    }
}

static void list_ward(Bench *bench, bool to_the_end)
{
    Ward ward = {0};
    History *history = history_open(bench->path, bench->form, HISTORY_CREATE, &bench->error);
    check(bench, history);
    do
        check(bench,
              ward_refresh(&ward, history, bench->library, bench->now, &(bool){0}, &bench->error));
    while (to_the_end && ward.waiting);
    ward_free(&ward);
    history_close(history);
}

static void open_ward(Bench *bench)
{
    list_ward(bench, false);
}

static void score_ward(Bench *bench)
{
    list_ward(bench, true);
}

static void search_for(Bench *bench, const char *prefix)
{
    Stay stays[SHOWN];
    History *history = history_open(bench->path, bench->form, HISTORY_CREATE, &bench->error);
    check(bench,
          history && history_search(history, prefix, stays, SHOWN, &(size_t){0}, &bench->error));
    history_close(history);
}

static void list_latest(Bench *bench)
{
    search_for(bench, "");
}

/* Each of these prefixes fills the list at either size. */
static void search(Bench *bench)
{
    char prefix[16];
    snprintf(prefix, sizeof prefix, between(bench, 0, 1) ? "name%d" : "%d", between(bench, 10, 99));
    search_for(bench, prefix);
}

static void write_draft(Bench *bench)
{
    check(bench, history_write_draft(bench->history, &bench->file, &bench->error));
}

/* As the screen does it: every model's bars, the assessment and the entries of a new stay. */
static void save(Bench *bench)
{
    static Assessment assessment;
    CaseFile *file = &bench->file;
    case_file_free(file);
    invent_stay(bench, &file->timeline, bench->now - 4L * HOUR);
    assessment_of_stay(&assessment, bench->library, &file->timeline, 0, bench->now);
    json_t *report = assessment_explain(&assessment) ? report_json(&assessment, NULL) : NULL;
    check(bench, report && history_save(bench->history, file, report, &bench->error));
    json_decref(report);
}

/* Leaves the ward as it was before the saves. */
static void discharge_saved(Bench *bench)
{
    for (StayId id = bench->file.stay.id; id > bench->file.stay.id - REPEATS; id--)
        check(bench, history_set_outcome(bench->history, id, OUTCOME_DISCHARGE, bench->now,
                                         &bench->error));
}

static void check_calibration(Bench *bench)
{
    Verdicts *verdicts = verdicts_new(bench->history, bench->library, &bench->error);
    check(bench, verdicts);
    while (verdicts_step(verdicts, bench->now, &(bool){0}))
        continue;
    verdicts_free(verdicts);
}

static void back_up(Bench *bench)
{
    char path[PATH_MAX] = "";
    text_append(path, sizeof path, "%s.copy", bench->path);
    check(bench, history_backup(bench->history, path, &bench->error));
    unlink(path);
}

static void delete_stay(Bench *bench)
{
    check(bench, history_delete(bench->history, bench->stays / 2, &bench->error));
}

static void measure(Bench *bench, int size, const char *name, void (*work)(Bench *), size_t repeats)
{
    double elapsed[REPEATS], processor[REPEATS];
    for (size_t i = 0; i < repeats; i++) {
        elapsed[i] = -bench_milliseconds(CLOCK_MONOTONIC);
        processor[i] = -bench_milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        work(bench);
        processor[i] += bench_milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        elapsed[i] += bench_milliseconds(CLOCK_MONOTONIC);
    }
    sample_sort(elapsed, repeats);
    sample_sort(processor, repeats);
    printf("history, %6d stays: %-42s %8.2f ms (processor %.2f ms)\n", size, name,
           elapsed[repeats / 2], processor[repeats / 2]);
    fflush(stdout);
}

static void measure_size(Bench *bench, int size)
{
    add_stays(bench, size - bench->stays, false);
    measure(bench, size, "ward of 30, opened and all scored", score_ward, REPEATS);
    measure(bench, size, "list the latest", list_latest, REPEATS);
    measure(bench, size, "search by prefix", search, REPEATS);
    measure(bench, size, "assess and save a new stay", save, REPEATS);
    discharge_saved(bench);
    case_file_detach(&bench->file);
    measure(bench, size, "write a draft of 40 values", write_draft, REPEATS);
    measure(bench, size, "check calibration, between keys", check_calibration, 1);
    measure(bench, size, "back up", back_up, 1);
    measure(bench, size, "delete a stay", delete_stay, 1);
}

int main(void)
{
    Bench bench = {.rng = {1}, .now = clock_now()};
    const char *folder = getenv("TMPDIR");
    text_append(bench.path, PATH_MAX, "%s/bedside-bench.XXXXXX", folder ? folder : "/var/tmp");
    error_write(&bench.error, "cannot make %s", bench.path);
    check(&bench, close(mkstemp(bench.path)) == 0);
    const LibrarySource source = {"models", (const char *const[]){"models", NULL}, NULL};
    bench.form = form_load("forms", &bench.error);
    check(&bench, bench.form);
    bench.library = library_load(bench.form, &source, &bench.error);
    check(&bench, bench.library);
    bench.history = history_open(bench.path, bench.form, HISTORY_CREATE, &bench.error);
    check(&bench, bench.history);

    add_stays(&bench, 30, true);
    measure_size(&bench, 10000);
    measure_size(&bench, 100000);
    add_stays(&bench, 270, true);
    measure(&bench, 100000, "ward of 300, first shown", open_ward, REPEATS);
    measure(&bench, 100000, "ward of 300, all scored", score_ward, 3);
    add_stays(&bench, 4700, true);
    measure(&bench, 100000, "5,000 open, first shown", open_ward, REPEATS);
    measure(&bench, 100000, "5,000 open, the 1,000 listed all scored", score_ward, 3);
    history_close(bench.history);
    return unlink(bench.path);
}
