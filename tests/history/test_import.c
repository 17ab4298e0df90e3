#include "tests/support/stays.h"

#include "history/import.h"

static Timeline timelines[2];
static StayImport patients[2];

/* Patient `i` of the next import, with one set of values. */
static void give(size_t i, Instant admitted_at, Instant when, const char *words)
{
    timeline_free(&timelines[i]);
    timelines[i].admitted_at = admitted_at;
    stays_enter(&timelines[i], when, words);
    patients[i] = (StayImport){&timelines[i]};
}

static bool import(History *history, size_t count, ImportOptions options, Error *error)
{
    return history_import(history, patients, count, &options, NULL, error);
}

static const ImportOptions plain;

static void importing_twice_changes_no_byte(void **state)
{
    (void)state;
    History *history = stays_open("twice.db");
    give(0, ADMITTED, ADMITTED, "patient=1 pulse=90");
    Value second = timelines[0].items[1].value;
    second.number = 94;
    must(timeline_add, &timelines[0], test_field("pulse"), &second);
    give(1, NO_TIME, ADMITTED + HOUR, "patient=2 crp=12mg/dL");
    patients[1].outcomes[OUTCOME_DEATH] = ADMITTED + DAY;
    must(import, history, 2, plain);
    assert_int_equal(patients[1].added, 3);
    assert_string_equal(stays_stored(history, 1), "patient=1 pulse@0=90 pulse@0=94 ");
    const char *before = test_run("cksum %s", test_path("twice.db")).out;
    must(import, history, 2, plain);
    assert_int_equal(patients[1].unchanged, 3);
    assert_int_equal(patients[1].stay, 2);
    assert_string_equal(test_run("cksum %s", test_path("twice.db")).out, before);
    history_close(history);
}

static void an_old_file_does_not_undo_corrections(void **state)
{
    (void)state;
    History *history = stays_open("corrected.db");
    give(0, ADMITTED, ADMITTED, "patient=1 sodium=130");
    must(import, history, 1, plain);
    give(0, ADMITTED, ADMITTED, "patient=1 sodium=140");
    patients[0].outcomes[OUTCOME_ICU] = ADMITTED + DAY;
    must(import, history, 1, plain);
    assert_int_equal(patients[0].corrected, 1);

    CaseFile file = {0};
    must(history_load, history, 1, &file);
    file.timeline.admitted_at -= HOUR;
    must(history_save, history, &file, NULL);
    must(history_set_outcome, history, 1, OUTCOME_ICU, NO_TIME);
    give(0, ADMITTED, ADMITTED, "patient=1 sodium=130");
    patients[0].outcomes[OUTCOME_ICU] = ADMITTED + DAY;
    must(import, history, 1, plain);
    assert_int_equal(patients[0].outdated, 2);
    assert_string_equal(stays_stored(history, 1), "patient=1 sodium@0=140 ");
    case_file_free(&file);
    history_close(history);
}

static void a_withdrawn_result_goes_and_does_not_return(void **state)
{
    (void)state;
    History *history = stays_open("withdrawn.db");
    const char *original = "patient=1 sodium=130 pulse=90";
    give(0, ADMITTED, ADMITTED, original);
    must(import, history, 1, plain);
    give(0, ADMITTED, ADMITTED, "patient=1");
    give(1, ADMITTED, ADMITTED, "sodium=130 pulse=91");
    patients[0].withdrawn = &timelines[1];
    must(import, history, 1, plain);
    assert_int_equal(patients[0].removed, 1);
    give(0, ADMITTED, ADMITTED, original);
    must(import, history, 1, plain);
    assert_string_equal(stays_stored(history, 1), "patient=1 pulse@0=90 ");
    history_close(history);
}

static void one_doubtful_patient_stops_the_whole_import(void **state)
{
    (void)state;
    History *history = stays_open("whole.db");
    give(0, ADMITTED, ADMITTED, "patient=1 pulse=90");
    give(1, ADMITTED, ADMITTED - HOUR, "patient=2 pulse=90");
    must_fail("patient 2: Pulse", import, history, 2, plain);
    assert_int_equal(history_failure(history), HISTORY_DOUBTFUL);
    give(1, ADMITTED, clock_now() + HOUR, "patient=2 pulse=90");
    must_fail("in the future", import, history, 2, plain);
    must(import, history, 2, ((ImportOptions){.doubtful_times = true, .dry_run = true}));
    assert_string_equal(stays_sql("whole.db", "SELECT count(*) FROM stay"), "0");
    must(import, history, 2, (ImportOptions){.doubtful_times = true});
    assert_string_equal(stays_sql("whole.db", "SELECT count(*) FROM stay"), "2");
    history_close(history);
}

static void results_find_the_stay_in_which_they_fall(void **state)
{
    (void)state;
    History *history = stays_open("which.db");
    StayId past = stays_admit(history, ADMITTED, "patient=1");
    must(history_set_outcome, history, past, OUTCOME_DISCHARGE, ADMITTED + DAY);
    StayId present = stays_admit(history, ADMITTED + 9 * DAY, "patient=1");
    give(0, NO_TIME, ADMITTED + HOUR, "patient=1 sodium=130");
    give(1, NO_TIME, ADMITTED + 10 * DAY, "patient=1 sodium=140");
    must(import, history, 2, plain);
    assert_int_equal(patients[0].stay, past);
    assert_int_equal(patients[1].stay, present);

    give(0, ADMITTED + 3 * DAY, ADMITTED + 3 * DAY, "patient=1 sodium=135");
    must_fail("already has an open stay", import, history, 1, plain);
    assert_int_equal(patients[0].stay, present);
    patients[0].outcomes[OUTCOME_DISCHARGE] = ADMITTED + 9 * DAY;
    must(import, history, 1, plain);
    assert_true(patients[0].is_new);

    give(0, ADMITTED + MINUTE, ADMITTED + MINUTE, "patient=1 pulse=90");
    must_fail("already has a stay at that time", import, history, 1, plain);
    must(import, history, 1, (ImportOptions){.into = past});
    assert_string_equal(stays_stored(history, past), "patient=1 pulse@1=90 sodium@60=130 ");
    give(0, ADMITTED, ADMITTED, "patient=2 pulse=90");
    must_fail("another patient's", import, history, 1, (ImportOptions){.into = past});
    give(0, ADMITTED, ADMITTED, "pulse=90");
    must_fail("no reference", import, history, 1, plain);
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(importing_twice_changes_no_byte),
        cmocka_unit_test(an_old_file_does_not_undo_corrections),
        cmocka_unit_test(a_withdrawn_result_goes_and_does_not_return),
        cmocka_unit_test(one_doubtful_patient_stops_the_whole_import),
        cmocka_unit_test(results_find_the_stay_in_which_they_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
