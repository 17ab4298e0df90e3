#include "tests/support/stays.h"

#include "base/files.h"
#include "base/text.h"

#include <sqlite3.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int stays_syncs;

/* Takes the place of the C library's. A killed process loses nothing that it has written, so
 * waiting for the disk would only slow the tests. */
int fdatasync(int fildes)
{
    (void)fildes;
    stays_syncs++;
    return 0;
}

History *stays_open(const char *name)
{
    Error error;
    History *history = history_open(test_path(name), test_form(), HISTORY_CREATE, &error);
    require(history);
    return history;
}

void stays_enter(Timeline *timeline, Instant when, const char *words)
{
    const Form *form = test_form();
    static Record record;
    Refusal refusal;
    record_clear(form, &record);
    if (!record_enter_words(form, &record, words, &(Dialect){0}, &refusal))
        fail_msg("%s", refusal.error.message);
    for (int field = 0; field < form->typed_count; field++) {
        record.values[field].observed_at = when;
        if (record.values[field].state != VALUE_EMPTY)
            must(timeline_put, form, timeline, field, &record.values[field]);
    }
}

void stays_remove(Timeline *timeline, Instant when, const char *field)
{
    must(timeline_put, test_form(), timeline, test_field(field), &(Value){.observed_at = when});
}

StayId stays_admit(History *history, Instant admitted_at, const char *words)
{
    CaseFile file = {.timeline.admitted_at = admitted_at};
    stays_enter(&file.timeline, admitted_at, words);
    must(history_save, history, &file, NULL);
    StayId id = file.stay.id;
    case_file_free(&file);
    return id;
}

void stays_add(History *history, StayId id, Instant when, const char *words)
{
    CaseFile file = {0};
    must(history_load, history, id, &file);
    stays_enter(&file.timeline, when, words);
    must(history_save, history, &file, NULL);
    case_file_free(&file);
}

enum { WORD_SIZE = 2 * VALUE_TEXT_SIZE };

static int compare_words(const void *a, const void *b)
{
    return strcmp(a, b);
}

const char *stays_describe(const Timeline *timeline)
{
    char(*words)[WORD_SIZE] = calloc(timeline->count + 1, WORD_SIZE);
    char *line = calloc(timeline->count + 1, WORD_SIZE), *end = line;
    require(words && line);
    for (size_t i = 0; i < timeline->count; i++) {
        const Field *field = &test_form()->fields[timeline->items[i].field];
        const Value *value = &timeline->items[i].value;
        char text[VALUE_TEXT_SIZE];
        text_append(words[i], WORD_SIZE, "%s", field->id);
        if (field->timing != TIMING_FIXED)
            text_append(words[i], WORD_SIZE, "@%lld",
                        (long long)(value->observed_at - ADMITTED) / MINUTE);
        text_append(words[i], WORD_SIZE, "=%s ",
                    value->state == VALUE_OK ? value_format(text, field, value, field->confusable)
                                             : "refused");
    }
    qsort(words, timeline->count, WORD_SIZE, compare_words);
    for (size_t i = 0; i < timeline->count; i++)
        end = stpcpy(end, words[i]);
    const char *kept = test_format("%s", line);
    free(words);
    free(line);
    return kept;
}

const char *stays_stored(History *history, StayId id)
{
    CaseFile file = {0};
    must(history_load, history, id, &file);
    const char *words = stays_describe(&file.timeline);
    case_file_free(&file);
    return words;
}

static int keep_first_column(void *kept, int count, char **columns, char **names)
{
    (void)count, (void)names;
    *(const char **)kept = test_format("%s", columns[0] ? columns[0] : "");
    return 0;
}

const char *stays_sql(const char *name, const char *sql)
{
    sqlite3 *db;
    const char *result = "";
    require(sqlite3_open(test_path(name), &db) == SQLITE_OK);
    sqlite3_busy_timeout(db, 10000);
    if (sqlite3_exec(db, sql, keep_first_column, &result, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(db));
    sqlite3_close(db);
    return result;
}

bool stays_file_holds(const char *name, const char *text)
{
    size_t size;
    char *bytes = files_read(test_path(name), 1 << 30, &size, &(Error){0});
    require(bytes);
    bool found = memmem(bytes, size, text, strlen(text));
    free(bytes);
    return found;
}

pid_t stays_fork(void (*work)(int), int argument)
{
    /* So that the child shares the scratch folder, and need not load the form. */
    test_path("");
    test_form();
    fflush(NULL);
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        signal(SIGABRT, SIG_DFL);
        signal(SIGSEGV, SIG_DFL);
        work(argument);
        _exit(0);
    }
    return child;
}

void stays_join(pid_t child)
{
    int status;
    require(waitpid(child, &status, 0) == child);
    assert_int_equal(status, 0);
}
