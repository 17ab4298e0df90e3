/* A history that cannot be used gives a clear message, keeps the typed values and is not harmed. */
#include "tests/support/stays.h"

#include "history/draft.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static void make_history(const char *name)
{
    History *history = stays_open(name);
    stays_admit(history, ADMITTED, "patient=1 pulse=90");
    history_close(history);
}

static const char *checksum(const char *name)
{
    return test_run("cksum < %s", test_path(name)).out;
}

static void assert_save_refused(History *history, const char *message)
{
    CaseFile file = {.timeline.admitted_at = ADMITTED};
    stays_enter(&file.timeline, ADMITTED, "patient=2 spo2=91");
    must_fail(message, history_write_draft, history, &file);
    must_fail(message, history_save, history, &file, NULL);
    assert_string_equal(stays_describe(&file.timeline), "patient=2 spo2@0=91 ");
    assert_true(case_file_is_changed(test_form(), &file));
    case_file_free(&file);
}

static void assert_refused_untouched(const char *name, const char *message)
{
    const char *before = checksum(name);
    History *history = stays_open(name);
    assert_save_refused(history, message);
    history_close(history);
    const char *commands[] = {"list", "export", "export --json", "delete 1 --yes",
                              test_format("backup %s", test_path("unwanted.db"))};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Run run = test_run("bedside history %s --db %s", commands[i], test_path(name));
        assert_int_equal(run.status, 1);
        assert_contains(run.err, message);
    }
    assert_string_equal(test_run("ls %s | grep unwanted", test_path("")).out, "");
    assert_string_equal(checksum(name), before);
}

static void a_newer_history_is_refused_even_when_already_open(void **state)
{
    (void)state;
    History *history = stays_open("newer.db");
    stays_admit(history, ADMITTED, "patient=1");
    stays_sql("newer.db", "PRAGMA user_version = 2");
    assert_save_refused(history, "newer bedside");
    history_close(history);
    assert_refused_untouched("newer.db", "newer bedside");
}

static void other_files_are_not_taken_over(void **state)
{
    (void)state;
    stays_sql("other.db", "CREATE TABLE notes (text)");
    assert_refused_untouched("other.db", "not a bedside history");
    stays_sql("other.db", "PRAGMA user_version = 1");
    assert_refused_untouched("other.db", "not a bedside history");
    test_write("patients.csv", "patient,age\n1,72\n");
    assert_refused_untouched("patients.csv", "not a history");
    History *history = stays_open("");
    assert_save_refused(history, "not a file");
    history_close(history);
}

static void a_damaged_history_is_refused(void **state)
{
    (void)state;
    make_history("cut.db");
    require(truncate(test_path("cut.db"), 10000) == 0);
    assert_refused_untouched("cut.db", "damaged");
    make_history("zeroed.db");
    test_run("dd if=/dev/zero of=%s bs=4096 seek=2 count=12 conv=notrunc", test_path("zeroed.db"));
    assert_refused_untouched("zeroed.db", "damaged");
}

static void a_locked_history_works_again_once_it_is_free(void **state)
{
    (void)state;
    make_history("locked.db");
    sqlite3 *db;
    require(sqlite3_open(test_path("locked.db"), &db) == SQLITE_OK);
    require(sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    History *history = stays_open("locked.db");
    history_set_patience(history, 20);
    assert_save_refused(history, "locked by another program");
    sqlite3_close(db);
    assert_int_equal(stays_admit(history, ADMITTED, "patient=2"), 2);
    history_close(history);
}

static void try_read_only(int unused)
{
    (void)unused;
    /* Root can write to anything. */
    require(getuid() != 0 || setuid(NOBODY) == 0);
    History *history = stays_open("fixed/history.db");
    assert_save_refused(history, "read-only");
    assert_string_equal(stays_stored(history, 1), "patient=1 pulse@0=90 ");
}

static void a_read_only_file_or_folder_can_still_be_read(void **state)
{
    (void)state;
    make_history("fixed/history.db");
    const mode_t modes[][2] = {{0777, 0444}, {0555, 0666}};
    require(chmod(test_path(""), 0711) == 0);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        require(chmod(test_path("fixed"), modes[i][0]) == 0);
        require(chmod(test_path("fixed/history.db"), modes[i][1]) == 0);
        stays_join(stays_fork(try_read_only, 0));
    }
    require(chmod(test_path("fixed"), 0700) == 0);
}

static void a_replaced_file_is_not_written_in_vain(void **state)
{
    (void)state;
    History *history = stays_open("moved.db");
    stays_admit(history, ADMITTED, "patient=1");
    require(unlink(test_path("moved.db")) == 0);
    assert_save_refused(history, "moved or replaced");
    history_close(history);
}

static int writes_left;

/* Like a real disk, it still lets bytes that are there be overwritten. */
static ssize_t write_until_full(int descriptor, const void *bytes, size_t size, off_t at)
{
    struct stat status;
    if (fstat(descriptor, &status) == 0 && at + (off_t)size > status.st_size &&
        writes_left-- <= 0) {
        errno = ENOSPC;
        return -1;
    }
    return pwrite(descriptor, bytes, size, at);
}

static void fill_disk_after(int writes)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    writes_left = writes;
    require(system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_until_full) ==
            SQLITE_OK);
}

static void the_disk_may_fill_at_any_write_of_a_save(void **state)
{
    (void)state;
    History *history = stays_open("full.db");
    CaseFile file = {0};
    must(history_load, history, stays_admit(history, ADMITTED, "pulse=90"), &file);
    stays_enter(&file.timeline, ADMITTED, "pulse=104");
    json_t *report = json_pack("{ss}", "long", test_format("%20000s", ""));
    Error error;
    int room = 0;
    for (; fill_disk_after(room), !history_save(history, &file, report, &error); room++) {
        assert_contains(error.message, "the disk is full");
        assert_string_equal(stays_describe(&file.timeline), "pulse@0=104 ");
        assert_string_equal(stays_stored(history, 1), "pulse@0=90 ");
    }
    assert_true(room > 10);
    assert_string_equal(stays_stored(history, 1), "pulse@0=104 ");
    fill_disk_after(2);
    must_fail("the disk is full", history_backup, history, test_path("full-copy.db"));
    assert_string_equal(test_run("ls %s | grep full-copy", test_path("")).out, "");
    fill_disk_after(INT32_MAX);
    json_decref(report);
    case_file_free(&file);
    history_close(history);
}

static void a_deletion_that_cannot_rewrite_the_file_is_finished_later(void **state)
{
    (void)state;
    History *history = stays_open("owed.db");
    Error error;
    for (int room = 0;; room++) {
        fill_disk_after(INT32_MAX);
        StayId id = stays_admit(history, ADMITTED, "");
        fill_disk_after(room);
        require(!history_delete(history, id, &error));
        if (!history_stay(history, id, &(Stay){0}, &(Error){0}))
            break;
    }
    assert_contains(error.message, "traces remain");
    history_close(history);
    fill_disk_after(INT32_MAX);
    assert_string_equal(stays_sql("owed.db", "SELECT owed_vacuums FROM history"), "1");
    test_run("bedside history list --db %s", test_path("owed.db"));
    assert_string_equal(stays_sql("owed.db", "SELECT owed_vacuums FROM history"), "0");
}

static void save_under_a_size_limit(int unused)
{
    (void)unused;
    History *history = stays_open("limit.db");
    signal(SIGXFSZ, SIG_IGN);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096}) == 0);
    assert_save_refused(history, "the disk is full");
}

static void a_limit_on_file_size_reads_as_a_full_disk(void **state)
{
    (void)state;
    make_history("limit.db");
    stays_join(stays_fork(save_under_a_size_limit, 0));
    assert_string_equal(stays_sql("limit.db", "PRAGMA integrity_check"), "ok");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newer_history_is_refused_even_when_already_open),
        cmocka_unit_test(other_files_are_not_taken_over),
        cmocka_unit_test(a_damaged_history_is_refused),
        cmocka_unit_test(a_locked_history_works_again_once_it_is_free),
        cmocka_unit_test(a_read_only_file_or_folder_can_still_be_read),
        cmocka_unit_test(a_replaced_file_is_not_written_in_vain),
        cmocka_unit_test(the_disk_may_fill_at_any_write_of_a_save),
        cmocka_unit_test(a_deletion_that_cannot_rewrite_the_file_is_finished_later),
        cmocka_unit_test(a_limit_on_file_size_reads_as_a_full_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
