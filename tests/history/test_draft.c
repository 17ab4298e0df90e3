#include "tests/support/stays.h"

#include "history/draft.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>

static Draft offered[4];

static size_t offers(History *history)
{
    size_t count;
    must(history_drafts, history, offered, COUNT_OF(offered), &count);
    return count;
}

static void type(History *history, CaseFile *file, const char *words)
{
    if (!file->timeline.admitted_at)
        file->timeline.admitted_at = ADMITTED;
    stays_enter(&file->timeline, ADMITTED, words);
    must(history_write_draft, history, file);
}

static void type_then_hang(int unused)
{
    (void)unused;
    History *history = stays_open("killed.db");
    CaseFile file = {0};
    type(history, &file, "patient=7 pulse=90");
    type(history, &file, "pulse=104 spo2=91");
    raise(SIGSTOP);
}

static void a_draft_is_offered_once_its_terminal_is_killed(void **state)
{
    (void)state;
    pid_t child = stays_fork(type_then_hang, 0);
    require(waitpid(child, NULL, WUNTRACED) == child);
    History *history = stays_open("killed.db"), *other = stays_open("killed.db");
    size_t while_alive = offers(history);
    kill(child, SIGKILL);
    require(waitpid(child, NULL, 0) == child);
    assert_int_equal(while_alive, 0);
    assert_int_equal(offers(history), 1);
    assert_string_equal(offered[0].reference, "7");
    assert_int_equal(offered[0].value_count, 3);

    CaseFile file = {0}, second = {0};
    int64_t id = offered[0].id;
    must(history_recover_draft, history, id, &file);
    assert_string_equal(stays_describe(&file.timeline), "patient=7 pulse@0=104 spo2@0=91 ");
    assert_int_equal(file.timeline.admitted_at, ADMITTED);
    assert_int_equal(offers(history) + offers(other), 0);
    must_fail("another terminal", history_recover_draft, other, id, &second);
    must_fail("another terminal", history_discard_draft, other, id);
    must(history_save, history, &file, NULL);
    history_close(history);
    assert_int_equal(offers(other), 0);
    case_file_free(&file);
    history_close(other);
}

static void a_recovered_draft_keeps_what_was_saved_meanwhile(void **state)
{
    (void)state;
    History *history = stays_open("meanwhile.db");
    StayId id = stays_admit(history, ADMITTED, "age=70 pulse=90 sbp=120");
    CaseFile file = {0};
    must(history_load, history, id, &file);
    stays_remove(&file.timeline, ADMITTED, "sbp");
    type(history, &file, "spo2=91");
    history_close(history);

    history = stays_open("meanwhile.db");
    stays_add(history, id, ADMITTED, "age=72");
    assert_int_equal(offers(history), 1);
    must(history_recover_draft, history, offered[0].id, &file);
    assert_int_equal(file.stay.id, id);
    assert_string_equal(stays_describe(&file.timeline), "age=72 pulse@0=90 spo2@0=91 ");
    assert_string_equal(stays_stored(history, id), "age=72 pulse@0=90 sbp@0=120 ");
    case_file_free(&file);
    history_close(history);
}

static void the_next_patient_neither_inherits_nor_overwrites_a_draft(void **state)
{
    (void)state;
    History *history = stays_open("next.db");
    CaseFile file = {0};
    type(history, &file, "patient=1 pulse=90");
    case_file_free(&file);
    type(history, &file, "patient=2 spo2=91");
    assert_int_equal(offers(history), 1);
    must(history_recover_draft, history, offered[0].id, &file);
    assert_string_equal(stays_describe(&file.timeline), "patient=1 pulse@0=90 ");
    assert_int_equal(offers(history), 1);
    assert_string_equal(offered[0].reference, "2");
    must(history_discard_draft, history, offered[0].id);
    history_leave_draft(history);
    assert_int_equal(offers(history), 1);
    assert_string_equal(offered[0].reference, "1");
    case_file_free(&file);
    history_close(history);
}

static void undoing_every_edit_removes_the_draft(void **state)
{
    (void)state;
    History *history = stays_open("undone.db");
    CaseFile file = {0};
    type(history, &file, "pulse=90");
    stays_remove(&file.timeline, ADMITTED, "pulse");
    must(history_write_draft, history, &file);
    assert_string_equal(stays_sql("undone.db", "SELECT count(*) FROM draft"), "0");
    case_file_free(&file);
    history_close(history);
}

/* With this much patience, a draft that waited would hang the test. */
static void a_draft_does_not_wait_for_a_reader_or_a_writer(void **state)
{
    (void)state;
    History *history = stays_open("busy.db");
    history_set_patience(history, INT32_MAX);
    CaseFile file = {0};
    type(history, &file, "pulse=90");
    sqlite3 *db;
    require(sqlite3_open(test_path("busy.db"), &db) == SQLITE_OK);
    const char *locks[] = {"BEGIN; SELECT * FROM stay", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};
    for (size_t i = 0; i < COUNT_OF(locks); i++) {
        require(sqlite3_exec(db, locks[i], NULL, NULL, NULL) == SQLITE_OK);
        must_fail("locked", history_write_draft, history, &file);
        assert_int_equal(history_failure(history), HISTORY_BUSY);
        require(sqlite3_exec(db, "COMMIT", NULL, NULL, NULL) == SQLITE_OK);
    }
    sqlite3_close(db);
    type(history, &file, "spo2=91");
    assert_string_equal(stays_sql("busy.db", "SELECT count(*) FROM draft_entry"), "2");
    case_file_free(&file);
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draft_is_offered_once_its_terminal_is_killed),
        cmocka_unit_test(a_recovered_draft_keeps_what_was_saved_meanwhile),
        cmocka_unit_test(the_next_patient_neither_inherits_nor_overwrites_a_draft),
        cmocka_unit_test(undoing_every_edit_removes_the_draft),
        cmocka_unit_test(a_draft_does_not_wait_for_a_reader_or_a_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
