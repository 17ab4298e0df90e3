/* Kills and many writers at once. */
#include "tests/support/stays.h"

#include "base/rng.h"
#include "history/draft.h"
#include "history/import.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLS = 200, IMPORTED = 20, WRITERS = 8, SAVES = 25 };

/* Shared with the process that is killed. */
static volatile struct {
    int started, saves, imports;
} * acknowledged;

static int count_of(const char *name, const char *sql)
{
    return (int)strtol(stays_sql(name, sql), NULL, 10);
}

static void import_numbered(History *history, int number)
{
    Timeline timelines[IMPORTED] = {0};
    StayImport patients[IMPORTED] = {0};
    for (int i = 0; i < IMPORTED; i++) {
        stays_enter(&timelines[i], ADMITTED,
                    test_format("patient=i%d-%d age=70 pulse=90", number, i));
        patients[i].timeline = &timelines[i];
    }
    must(history_import, history, patients, IMPORTED, &(ImportOptions){0}, NULL);
    for (int i = 0; i < IMPORTED; i++)
        timeline_free(&timelines[i]);
}

static void save_numbered(History *history, int number)
{
    CaseFile file = {.timeline.admitted_at = ADMITTED};
    json_t *report = json_object();
    stays_enter(&file.timeline, ADMITTED, test_format("patient=s%d age=70 pulse=90", number));
    must(history_write_draft, history, &file);
    must(history_save, history, &file, report);
    json_decref(report);
    case_file_free(&file);
}

static void write_for_ever(int imports_first)
{
    History *history = stays_open("kills.db");
    acknowledged->started = 1;
    for (int turn = imports_first;; turn++) {
        if (turn % 2) {
            import_numbered(history, acknowledged->imports);
            acknowledged->imports++;
        } else {
            save_numbered(history, acknowledged->saves);
            acknowledged->saves++;
        }
    }
}

/* The kill may fall between a commit and its acknowledgement, so one more is allowed. */
static void check_after_kill(void)
{
    History *history = stays_open("kills.db");
    must(history_stamp, history, &(int64_t){0});
    history_close(history);
    int saves = count_of("kills.db", "SELECT count(*) FROM stay WHERE reference LIKE 's%'");
    int imported = count_of("kills.db", "SELECT count(*) FROM stay WHERE reference LIKE 'i%'");
    assert_in_range(saves, acknowledged->saves, acknowledged->saves + 1);
    assert_in_range(imported / IMPORTED, acknowledged->imports, acknowledged->imports + 1);
    assert_int_equal(imported % IMPORTED, 0);
    assert_int_equal(count_of("kills.db", "SELECT count(*) FROM entry"), 4 * (saves + imported));
    assert_int_equal(count_of("kills.db", "SELECT count(*) FROM assessment"), saves);
    acknowledged->saves = saves;
    acknowledged->imports = imported / IMPORTED;
}

static void every_acknowledged_write_survives_two_hundred_kills(void **state)
{
    (void)state;
    acknowledged =
        mmap(NULL, sizeof *acknowledged, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(acknowledged != MAP_FAILED);
    Rng rng = {200};
    const char *journal = test_path("kills.db-journal");
    int within_a_write = 0;
    /* On a slow machine, go on until enough of the kills have hit something. */
    for (int round = 0; round < KILLS || within_a_write < KILLS / 4 || !acknowledged->imports;
         round++) {
        require(round < 10 * KILLS);
        acknowledged->started = 0;
        pid_t child = stays_fork(write_for_ever, round % 2);
        while (!acknowledged->started && waitpid(child, NULL, WNOHANG) == 0)
            usleep(100);
        usleep((useconds_t)rng_below(&rng, 20 * (size_t)(round + 200)));
        kill(child, SIGKILL);
        int status;
        require(waitpid(child, &status, 0) == child);
        assert_int_equal(WTERMSIG(status), SIGKILL);
        within_a_write += access(journal, F_OK) == 0;
        check_after_kill();
    }
    assert_true(acknowledged->saves > 0);
    assert_string_equal(stays_sql("kills.db", "PRAGMA integrity_check"), "ok");
}

/* Those of the journal, its header, its folder and the file; then of the folder again, without
 * which a power cut could bring the journal back and undo the save. */
static void a_save_is_synced_before_it_is_acknowledged(void **state)
{
    (void)state;
    History *history = stays_open("synced.db");
    stays_admit(history, ADMITTED, "");
    stays_syncs = 0;
    stays_admit(history, ADMITTED, "");
    assert_int_equal(stays_syncs, 5);
    history_close(history);
}

/* The first two share stay 1, each with a field of its own, and never reload it. */
static void write_as_terminal(int terminal)
{
    History *history = stays_open("ward.db");
    history_set_patience(history, 60000);
    CaseFile file = {.timeline.admitted_at = ADMITTED};
    if (terminal < 2)
        must(history_load, history, 1, &file);
    for (int i = 0; i < SAVES; i++) {
        stays_enter(&file.timeline, ADMITTED + i * MINUTE,
                    test_format("%s=%d", terminal ? "pulse" : "sbp", 100 + i));
        Error error;
        require(history_write_draft(history, &file, &error) ||
                history_failure(history) == HISTORY_BUSY);
        must(history_save, history, &file, NULL);
    }
}

static void eight_terminals_write_while_backups_are_taken(void **state)
{
    (void)state;
    History *history = stays_open("ward.db");
    stays_admit(history, ADMITTED, "");
    history_close(history);
    pid_t terminals[WRITERS];
    for (int i = 0; i < WRITERS; i++)
        terminals[i] = stays_fork(write_as_terminal, i);

    history = stays_open("ward.db");
    for (int i = 0; i < 10; i++) {
        must(history_backup, history, test_path("copy.db"));
        assert_string_equal(stays_sql("copy.db", "PRAGMA integrity_check"), "ok");
        assert_int_equal(
            count_of("copy.db", "SELECT count(*) FROM entry WHERE field != 'admitted_at'"),
            count_of("copy.db", "SELECT sum(revision) - 1 FROM stay"));
    }
    for (int i = 0; i < WRITERS; i++)
        stays_join(terminals[i]);
    must(history_backup, history, test_path("copy.db"));
    history_close(history);

    history = stays_open("copy.db");
    CaseFile file = {0};
    for (StayId id = 1; id < WRITERS; id++) {
        must(history_load, history, id, &file);
        assert_int_equal(file.timeline.count, id == 1 ? 2 * SAVES : SAVES);
    }
    assert_int_equal(count_of("copy.db", "SELECT count(*) FROM draft"), 0);
    case_file_free(&file);
    history_close(history);
}

static void admit_the_same_patient(int unused)
{
    (void)unused;
    History *history = stays_open("new.db");
    CaseFile file = {.timeline.admitted_at = ADMITTED};
    Error error;
    stays_enter(&file.timeline, ADMITTED, "patient=1");
    if (!history_save(history, &file, NULL, &error))
        assert_contains(error.message, "already has an open stay");
}

static void terminals_that_race_make_one_file_and_one_stay(void **state)
{
    (void)state;
    pid_t terminals[WRITERS];
    for (int i = 0; i < WRITERS; i++)
        terminals[i] = stays_fork(admit_the_same_patient, i);
    for (int i = 0; i < WRITERS; i++)
        stays_join(terminals[i]);
    assert_int_equal(count_of("new.db", "SELECT count(*) FROM stay"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_acknowledged_write_survives_two_hundred_kills),
        cmocka_unit_test(a_save_is_synced_before_it_is_acknowledged),
        cmocka_unit_test(eight_terminals_write_while_backups_are_taken),
        cmocka_unit_test(terminals_that_race_make_one_file_and_one_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
