/* Saving, finding, correcting, importing and losing nothing. */
#include "tests/support/terminal.h"

#include <signal.h>
#include <sqlite3.h>

static const char VITALS[] = "age=72 sex=male rr=18 spo2=97 oxygen=air pulse=80 bp=128/74 temp=37 "
                             "acvpu=alert";

static void admit(Term term, const char *reference)
{
    term_enter(term, test_format("patient=%s %s", reference, VITALS));
    term_wait(term, "Draft");
    term_press(term, "F2");
    term_wait(term, "Saved");
}

static const char *history(const char *database, const char *arguments)
{
    Run run = test_run("bedside history %s --db '%s'", arguments, test_path(database));
    assert_int_equal(run.status, 0);
    return run.out;
}

static void a_saved_patient_is_found_again_with_accents_intact(void **state)
{
    (void)state;
    Term term = term_bedside("find.db");
    admit(term, "OTHER");
    term_press(term, "C-n");
    term_type(term, "0042817\rMüller");
    term_press(term, "F2");
    term_wait(term, "0042817 Müller");
    term_wait(term, "Saved");
    term_press(term, "F10");
    assert_int_equal(term_wait_exit(term), 0);

    term = term_bedside("find.db");
    term_press(term, "F4");
    term_type(term, "mü");
    term_wait(term, "1 found");
    term_press(term, "Enter Down");
    term_wait(term, ">Name Müller");
    term_press(term, "BSpace BSpace BSpace BSpace BSpace");
    term_wait(term, ">Name M │");
    term_stop(term);
}

static void a_second_patient_inherits_nothing(void **state)
{
    (void)state;
    Term term = term_bedside("second.db");
    admit(term, "FIRST");
    term_press(term, "Left DC");
    term_wait(term, "Another patient?");
    term_press(term, "Escape");
    term_wait_gone(term, "Another patient?");
    term_type(term, "S");
    term_wait(term, "Another patient?");
    term_type(term, "nECOND\r");
    term_wait(term, "Reference SECOND");
    assert_lacks(term_wait(term, "Needs age"), "72 y");
    term_stop(term);
}

static void a_draft_survives_a_kill_without_its_half_typed_field(void **state)
{
    (void)state;
    static const int signals[] = {SIGKILL, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const char *database = test_path(test_format("draft%zu.db", i));
        Term term = term_start("bedside --units si --db '%s'", database);
        term_wait(term, "New patient");
        term_type(term, "D1\r\r\r7");
        term_wait(term, ">Age 7");
        assert_int_equal(test_run("timeout 60 sh -c 'until grep -q D1 \"$0\" && "
                                  "! test -s \"$0-journal\"; do sleep 0.02; done' '%s'",
                                  database)
                             .status,
                         0);
        term_kill(term, signals[i]);

        term = term_start("bedside --units si --db '%s'", database);
        term_wait(term, "Recover D1");
        term_press(term, "Enter");
        term_wait(term, "Reference D1");
        term_wait(term, "Age years");
        term_stop(term);
    }
}

static void a_correction_supersedes_and_the_old_assessment_stands(void **state)
{
    (void)state;
    Term term = term_bedside("correct.db");
    term_press(term, "F9 m");
    term_type(term, "JB\r");
    admit(term, "C1");
    term_enter(term, "rr=31");
    term_wait(term, "New observation, or correction?");
    term_press(term, "Enter c F2");
    term_wait(term, "Respiratory rate 31");
    assert_lacks(term_wait(term, "Saved"), "rising");
    term_resize(term, 80, 60);
    term_press(term, "F9 v 2");
    term_wait(term, "by JB");
    assert_lacks(term_wait(term, "18 /min"), "31 /min");
    term_press(term, "Escape F9 v x");
    term_wait(term, "was 18");
    term_stop(term);
}

static void a_second_open_stay_is_asked_about(void **state)
{
    (void)state;
    Term term = term_bedside("twice.db");
    admit(term, "T1");
    term_press(term, "C-n");
    term_enter(term, "patient=T1 crp=88");
    term_press(term, "F2");
    term_wait(term, "already an open stay");
    term_press(term, "Escape");
    term_wait(term, "CRP 88");
    term_press(term, "F2 a");
    term_wait(term, "T1 72 y");
    term_wait(term, "Saved");
    term_press(term, "F4");
    term_wait(term, "Current patients: 1");
    term_stop(term);
}

static void deleting_needs_a_yes(void **state)
{
    (void)state;
    Term term = term_bedside("delete.db");
    admit(term, "GONE1");
    term_press(term, "F9 z");
    term_wait(term, "Delete this stay?");
    term_press(term, "Enter");
    term_wait_gone(term, "Delete this stay?");
    assert_contains(history("delete.db", "list"), "GONE1");
    term_press(term, "F4 DC y");
    term_wait(term, "has been deleted");
    term_press(term, "Escape");
    term_wait(term, "New patient");
    assert_lacks(history("delete.db", "list"), "GONE1");
    term_stop(term);
}

static void the_ward_follows_another_terminal_and_sorts(void **state)
{
    (void)state;
    Term list = term_bedside("ward.db"), nurse = term_bedside("ward.db");
    term_press(list, "F4");
    term_wait(list, "No current patients");
    admit(nurse, "WELL");
    term_press(nurse, "C-n");
    admit(nurse, "SICK");
    term_press(nurse, "F7 Enter");
    term_enter(nurse, "rr=30 spo2=88 oxygen=air pulse=80 bp=128/74 temp=37 acvpu=alert");
    term_press(nurse, "F2");
    term_wait(list, "SICK 72 m UNWELL 6 ↑");
    term_press(list, "Right");
    term_wait(list, "Sorted by: NEWS2");
    term_wait(list, ">SICK");
    term_press(list, "Down C-d d Enter");
    term_wait(list, "Current patients: 1");
    term_press(list, "Tab");
    term_wait(list, "· Discharged");
    term_stop(list);
    term_stop(nurse);
}

static void a_locked_history_holds_up_nothing_and_loses_nothing(void **state)
{
    (void)state;
    Term term = term_bedside("locked.db");
    admit(term, "L1");
    sqlite3 *other;
    require(sqlite3_open(test_path("locked.db"), &other) == SQLITE_OK);
    sqlite3_busy_timeout(other, 60000);
    require(sqlite3_exec(other, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    term_enter(term, "crp=77");
    term_wait(term, "not saved");
    term_press(term, "F2");
    term_wait(term, "Not saved:");
    term_wait(term, "CRP 77");
    sqlite3_close(other);
    term_wait(term, "Draft");
    term_press(term, "F2");
    term_wait(term, "Saved");
    term_stop(term);
}

static void the_calculator_works_with_a_damaged_history(void **state)
{
    (void)state;
    test_write("damaged.db", test_format("%-200s", "This is no database."));
    Term term = term_bedside("damaged.db");
    term_wait(term, "The history cannot be used");
    term_enter(term, test_format("patient=X %s", VITALS));
    term_press(term, "F2");
    term_wait(term, "Not saved:");
    term_wait(term, "baseline");
    term_press(term, "F10 d");
    assert_int_equal(term_wait_exit(term), 0);
}

static void assert_save_fails_and_keeps_the_values(Term term, const char *cause)
{
    term_enter(term, test_format("patient=X %s", VITALS));
    term_press(term, "F2");
    term_wait(term, "Not saved:");
    term_wait(term, cause);
    term_wait(term, "Respiratory rate 18");
    term_stop(term);
}

static void a_full_disk_and_a_newer_history_are_named_and_lose_nothing(void **state)
{
    (void)state;
    Term term =
        term_start("prlimit --fsize=2000 bedside --units si --db '%s'", test_path("cramped.db"));
    term_wait(term, "New patient");
    assert_save_fails_and_keeps_the_values(term, "disk is full");

    assert_int_equal(
        test_run("sqlite3 '%s' 'PRAGMA user_version = 2'", test_path("newer.db")).status, 0);
    assert_save_fails_and_keeps_the_values(term_bedside("newer.db"), "newer bedside");
}

static const char *write_message(const char *reference)
{
    return test_write(test_format("%s.hl7", reference),
                      test_format("MSH|^~\\&|LAB|H|||202103011200||ORU^R01|1|P|2.5.1\r"
                                  "PID|1||%s^^^H^MR||Doe^Jan||19500101|F\r"
                                  "OBR|1|||1988-5^CRP^LN|||202103011100\r"
                                  "OBX|1|NM|1988-5^CRP^LN||123|mg/L|||||F|||202103011100\r",
                                  reference));
}

static void an_import_is_confirmed_first_and_refuses_another_patient(void **state)
{
    (void)state;
    Term term = term_bedside("import.db");
    term_press(term, "F9 i");
    term_type(term, test_format("%s\r", write_message("H77")));
    term_wait(term, "CRP 123 mg/L");
    assert_lacks(history("import.db", "list"), "H77");
    term_press(term, "Enter");
    term_wait(term, "Imported:");
    term_wait(term, "H77 Jan Doe");
    term_press(term, "F9 i");
    term_type(term, test_format("%s\r", write_message("H88")));
    term_wait(term, "H88,");
    term_stop(term);
    assert_lacks(history("import.db", "list"), "H88");
}

static void a_model_that_is_wrong_here_says_so_beside_its_risk(void **state)
{
    (void)state;
    const char *rows = "patient,admitted_at,time,died_at,age,sex,resp_rate,spo2,oxygen\n";
    for (int i = 0; i < 120; i++)
        rows = test_format("%sM%d,2021-03-01 10:00,2021-03-01 10:00,2021-03-05 10:00,%d,male,16,98,"
                           "air\n",
                           rows, i, 30 + i % 20);
    Run run = test_run("bedside import '%s' --db '%s'", test_write("wrong.csv", rows),
                       test_path("wrong.db"));
    assert_int_equal(run.status, 0);
    Term term = term_bedside("wrong.db");
    term_enter(term, VITALS);
    term_wait(term, "here: 120 events");
    term_wait(term, "%!");
    term_stop(term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_patient_is_found_again_with_accents_intact),
        cmocka_unit_test(a_second_patient_inherits_nothing),
        cmocka_unit_test(a_draft_survives_a_kill_without_its_half_typed_field),
        cmocka_unit_test(a_correction_supersedes_and_the_old_assessment_stands),
        cmocka_unit_test(a_second_open_stay_is_asked_about),
        cmocka_unit_test(deleting_needs_a_yes),
        cmocka_unit_test(the_ward_follows_another_terminal_and_sorts),
        cmocka_unit_test(a_locked_history_holds_up_nothing_and_loses_nothing),
        cmocka_unit_test(the_calculator_works_with_a_damaged_history),
        cmocka_unit_test(a_full_disk_and_a_newer_history_are_named_and_lose_nothing),
        cmocka_unit_test(an_import_is_confirmed_first_and_refuses_another_patient),
        cmocka_unit_test(a_model_that_is_wrong_here_says_so_beside_its_risk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
