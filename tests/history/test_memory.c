/* Each allocation in turn is made to fail: the library's, SQLite's and jansson's. */
#include "tests/support/stays.h"

#include "history/draft.h"
#include "history/export.h"
#include "history/import.h"
#include "history/ward.h"

#include <limits.h>
#include <sqlite3.h>
#include <string.h>

/* The allocation that brings this to zero fails. */
static long countdown;
static sqlite3_mem_methods sqlite_memory;

static bool must_deny(void)
{
    return countdown > 0 && --countdown == 0;
}

/* The library allocates with these two, which take the place of the C library's. */
void *calloc(size_t nmemb, size_t size)
{
    void *bytes = must_deny() ? NULL : malloc(nmemb * size);
    if (bytes)
        explicit_bzero(bytes, nmemb * size);
    return bytes;
}

void *reallocarray(void *ptr, size_t nmemb, size_t size)
{
    return must_deny() ? NULL : realloc(ptr, nmemb * size);
}

static void *json_allocate(size_t size)
{
    return must_deny() ? NULL : malloc(size);
}

static void *sqlite_allocate(int size)
{
    return must_deny() ? NULL : sqlite_memory.xMalloc(size);
}

static void *sqlite_resize(void *bytes, int size)
{
    return must_deny() ? NULL : sqlite_memory.xRealloc(bytes, size);
}

static void replace_allocators(void)
{
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_memory);
    sqlite3_mem_methods failing = sqlite_memory;
    failing.xMalloc = sqlite_allocate;
    failing.xRealloc = sqlite_resize;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
    json_set_alloc_funcs(json_allocate, free);
}

static History *history;
static CaseFile file;
static json_t *report;
static const char *path;

/* A saved stay with an assessment, and a draft of changes to it. */
static void start(void)
{
    remove(path = test_path("memory.db"));
    history = stays_open("memory.db");
    report = json_pack("{s{s{sf}}}", "results", "model", "risk", 0.25);
    must(history_load, history, stays_admit(history, ADMITTED, "patient=1 pulse=90"), &file);
    must(history_save, history, &file, report);
    stays_enter(&file.timeline, ADMITTED, "name=Jo pulse=104");
    must(history_write_draft, history, &file);
}

static const char unchanged[] = "patient=1 pulse@0=90 ",
                  changed[] = "name=Jo patient=1 pulse@0=104 ";

/* SQLite does without some of its allocations, so `work` may succeed although one was denied. */
static void fail_each_allocation(bool (*work)(Error *), const char *stored_by_success)
{
    int failures = 0;
    for (long n = 1, was_denied = true; was_denied; n++) {
        Error error = {0};
        start();
        countdown = n;
        bool ok = work(&error);
        was_denied = countdown == 0;
        countdown = 0;
        if (!ok) {
            assert_true(was_denied);
            assert_contains(error.message, "out of memory");
            failures++;
        }
        assert_string_equal(stays_describe(&file.timeline), changed);
        assert_string_equal(stays_stored(history, 1), ok ? stored_by_success : unchanged);
        json_decref(report);
        case_file_free(&file);
        history_close(history);
    }
    assert_true(failures > 0);
}

static bool draft_and_recover(Error *error)
{
    bool ok = history_write_draft(history, &file, error);
    history_leave_draft(history);
    return ok && history_recover_draft(history, file.draft, &file, error);
}

static bool save(Error *error)
{
    return history_save(history, &file, report, error);
}

static bool import(Error *error)
{
    return history_import(history, &(StayImport){&file.timeline}, 1, &(ImportOptions){0}, NULL,
                          error);
}

static void a_write_is_whole_or_absent(void **state)
{
    (void)state;
    fail_each_allocation(draft_and_recover, unchanged);
    fail_each_allocation(save, changed);
    fail_each_allocation(import, changed);
}

static bool open_and_load(Error *error)
{
    CaseFile loaded = {0};
    History *other = history_open(path, test_form(), HISTORY_CREATE, error);
    bool ok = other && history_load(other, 1, &loaded, error);
    require(!ok || loaded.timeline.count == 2);
    case_file_free(&loaded);
    history_close(other);
    return ok;
}

static FILE *exported;

static bool export_json(Error *error)
{
    char text[2048] = "";
    rewind(exported);
    if (!history_export_json(history, exported, false, error))
        return false;
    rewind(exported);
    require(fread(text, 1, sizeof text - 1, exported) > 0);
    assert_contains(text, "{\"results\":{\"model\":{\"risk\":0.25}}}");
    return true;
}

static bool list_ward(Error *error)
{
    Ward ward = {0};
    bool ok = ward_refresh(&ward, history, test_library(), ADMITTED, &(bool){0}, error);
    require(!ok || (ward.count == 1 && ward.rows[0]->is_scored));
    ward_free(&ward);
    return ok;
}

static void a_read_gives_everything_or_an_error(void **state)
{
    (void)state;
    test_library();
    exported = tmpfile();
    require(exported);
    fail_each_allocation(open_and_load, unchanged);
    fail_each_allocation(list_ward, unchanged);
    fail_each_allocation(export_json, unchanged);
    fclose(exported);
}

#define REQUIRED "sex=m esi=2 spo2=91 fio2=40 dyspnoea=y confusion=n wbc=7 lymphocytes=12% "

/* Once each model has been explained. */
static void scoring_allocates_nothing(void **state)
{
    (void)state;
    static Assessment assessment;
    const Record *first =
        test_record(REQUIRED "age=72 rr=28 urea=9mmol/L d_dimer=900ng/mLFEU crp=120mg/L");
    const Record *second =
        test_record(REQUIRED "age=45 rr=18 urea=4mmol/L d_dimer=300ng/mLFEU diabetes=y");
    const Library *library = test_library();
    assessment_of_record(&assessment, library, first);
    countdown = LONG_MAX;
    require(assessment_explain(&assessment));
    assert_true(countdown < LONG_MAX);

    countdown = LONG_MAX;
    assessment_of_record(&assessment, library, second);
    require(assessment_explain(&assessment));
    assert_true(countdown == LONG_MAX);
    countdown = 0;
    for (int i = 0; i < library->count; i++)
        if (model_is_fitted(library->models[i]))
            assert_true(assessment.results[i].bar_count > 0);
}

int main(void)
{
    replace_allocators();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scoring_allocates_nothing),
        cmocka_unit_test(a_write_is_whole_or_absent),
        cmocka_unit_test(a_read_gives_everything_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
