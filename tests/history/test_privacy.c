#include "tests/support/stays.h"

#include "base/rng.h"
#include "history/draft.h"

#include <grp.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WARD_GROUP = 61000, NURSE = 61001, DOCTOR = 61002, STRANGER = 61003 };

static mode_t mode_of(const char *name)
{
    struct stat status;
    require(stat(test_path(name), &status) == 0);
    return status.st_mode & 07777;
}

static void the_history_its_backups_and_its_exports_are_private(void **state)
{
    (void)state;
    mode_t mask = umask(0);
    History *history = stays_open("new/history.db");
    stays_admit(history, ADMITTED, "patient=1");
    history_close(history);
    Run run = test_run(
        "cd %s && bedside history backup copy.db --db history.db && bedside history "
        "export -o out.csv --db history.db && bedside history export --db history.db >shell.csv",
        test_path("new"));
    umask(mask);
    assert_int_equal(run.status, 0);
    assert_int_equal(mode_of("new"), 0700);
    assert_int_equal(mode_of("new/history.db"), 0600);
    assert_int_equal(mode_of("new/copy.db"), 0600);
    assert_int_equal(mode_of("new/out.csv"), 0600);
    assert_int_equal(mode_of("new/shell.csv"), 0600);
}

static void an_existing_file_keeps_its_mode(void **state)
{
    (void)state;
    require(chmod(test_write("group.db", ""), 0660) == 0);
    History *history = stays_open("group.db");
    must(history_delete, history, stays_admit(history, ADMITTED, "patient=1"));
    history_close(history);
    assert_int_equal(mode_of("group.db"), 0660);
}

static History *log_in(int user)
{
    gid_t ward = WARD_GROUP;
    require(setgroups(user != STRANGER, &ward) == 0 && setgid(user) == 0 && setuid(user) == 0);
    umask(077);
    return stays_open("ward/history.db");
}

/* Ends in the middle of a write, and leaves a journal that the next user must roll back. */
static void work_as_nurse(int unused)
{
    (void)unused;
    History *history = log_in(NURSE);
    CaseFile file = {0};
    must(history_load, history, stays_admit(history, ADMITTED, "patient=1 pulse=90"), &file);
    stays_enter(&file.timeline, ADMITTED, "name=Unsaved");
    must(history_write_draft, history, &file);
    sqlite3 *db;
    require(sqlite3_open(test_path("ward/history.db"), &db) == SQLITE_OK);
    require(sqlite3_exec(db, "BEGIN; DELETE FROM entry", NULL, NULL, NULL) == SQLITE_OK);
    require(sqlite3_db_cacheflush(db) == SQLITE_OK);
}

static void work_as_doctor(int unused)
{
    (void)unused;
    History *history = log_in(DOCTOR);
    size_t drafts;
    must(history_drafts, history, &(Draft){0}, 1, &drafts);
    assert_int_equal(drafts, 0);
    stays_add(history, 1, ADMITTED, "cough=yes");
    assert_string_equal(stays_stored(history, 1), "cough=yes patient=1 pulse@0=90 ");
    must(history_delete, history, 1);
}

static void work_as_stranger(int unused)
{
    (void)unused;
    must_fail("Permission denied", history_stamp, log_in(STRANGER), &(int64_t){0});
}

/* The steps are those of bedside-history(1). Only root can play several users. */
static void a_ward_shares_one_history_through_a_group(void **state)
{
    (void)state;
    const char *path = test_write("ward/history.db", "");
    if (getuid() != 0 || chown(path, 0, WARD_GROUP) != 0)
        skip();
    require(chown(test_path("ward"), 0, WARD_GROUP) == 0 && chmod(test_path("ward"), 02770) == 0);
    require(chmod(path, 0660) == 0 && chmod(test_path(""), 0711) == 0);
    stays_join(stays_fork(work_as_nurse, 0));
    assert_int_equal(mode_of("ward/history.db-journal"), 0660);
    assert_true(stays_file_holds("ward/history.db", "Unsaved"));
    stays_join(stays_fork(work_as_doctor, 0));
    assert_false(stays_file_holds("ward/history.db", "Unsaved"));
    stays_join(stays_fork(work_as_stranger, 0));
    assert_int_equal(mode_of("ward/history.db"), 0660);
}

enum { BEDS = 60, STEPS = 3000 };

/* Everything that is stored for the patient holds this, in the case that searches use. */
static const char *mark(int patient)
{
    return test_format("qz%05dzq", patient);
}

/* A save, and sometimes a draft that is left behind. */
static void visit_bed(History *history, Rng *rng, CaseFile *file, int patient, int step)
{
    json_t *report =
        json_pack("{ss}", "inputs", test_format("%*s", (int)rng_below(rng, 3000), mark(patient)));
    file->timeline.admitted_at = ADMITTED;
    stays_enter(&file->timeline, ADMITTED + step % 7,
                test_format("patient=%s name=%d %s pulse=%d", mark(patient), step, mark(patient),
                            60 + step % 90));
    if (rng_below(rng, 8) == 0) {
        must(history_write_draft, history, file);
        file->draft = 0;
    }
    must(history_save, history, file, report);
    json_decref(report);
}

static void a_deleted_stay_leaves_no_trace_among_thousands_of_saves(void **state)
{
    (void)state;
    History *history = stays_open("traces.db");
    static CaseFile beds[BEDS];
    int patients[BEDS], admitted = 0, deleted = 0;
    for (int bed = 0; bed < BEDS; bed++)
        patients[bed] = admitted++;
    Rng rng = {63};
    for (int step = 0; step < STEPS; step++) {
        size_t bed = rng_below(&rng, BEDS);
        visit_bed(history, &rng, &beds[bed], patients[bed], step);
        if (rng_below(&rng, 25) > 0)
            continue;
        assert_true(stays_file_holds("traces.db", mark(patients[bed])));
        must(history_delete, history, beds[bed].stay.id);
        assert_false(stays_file_holds("traces.db", mark(patients[bed])));
        case_file_free(&beds[bed]);
        patients[bed] = admitted++;
        deleted++;
    }
    assert_true(deleted > 100);
    assert_string_equal(test_run("ls %s | grep traces", test_path("")).out, "traces.db\n");
    for (int bed = 0; bed < BEDS; bed++)
        case_file_free(&beds[bed]);
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_history_its_backups_and_its_exports_are_private),
        cmocka_unit_test(an_existing_file_keeps_its_mode),
        cmocka_unit_test(a_ward_shares_one_history_through_a_group),
        cmocka_unit_test(a_deleted_stay_leaves_no_trace_among_thousands_of_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
