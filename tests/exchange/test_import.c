#include "tests/support/support.h"

#include <unistd.h>

#define MESSAGE(born)                                                                              \
    "MSH|^~\\&|||||202103011200||ORU^R01\rPID|1||4711||Ng^Ada||" born "|F\r"                       \
    "OBR|1||F1||||202103010930\r"
#define CRP(value, status) "OBX|1|NM|1988-5^^LN||" value "|mg/L|||||" status "\r"

static const char TIMED[] = "patient,admitted_at,time,age,birth_date,rr,bp,crp (mg/L),died_at\n"
                            "4711,2021-03-01 09:40,2021-03-01 09:50,71,1950-03-02,28,128/74,,\n"
                            "4712,2021-03-02 10:00,,50,,,,<5,2021-03-09\n"
                            "4711,,2021-03-01 22:00,,,32,,,\n";

static int start_afresh(void **state)
{
    (void)state;
    unlink(test_path("history.db"));
    return 0;
}

static Run import(const char *text, const char *options)
{
    return test_run("bedside import %s --db %s %s", test_write("file", text),
                    test_path("history.db"), options);
}

static const char *exported(void)
{
    Run run = test_run("bedside history export --db %s", test_path("history.db"));
    assert_int_equal(run.status, 0);
    return run.out;
}

static void a_second_import_changes_nothing(void **state)
{
    (void)state;
    const char *const files[] = {TIMED, MESSAGE("19500302") CRP("123", "F")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_lacks(import(files[i], "").out, ": 0 added");
        const char *once = exported();
        assert_contains(import(files[i], "").out, ": 0 added, 0 corrected");
        assert_string_equal(exported(), once);
    }
}

static void the_export_imports_to_the_same_history(void **state)
{
    assert_contains(import(TIMED, "").out, "Stays: 2, of which 2 new");
    const char *first = exported();
    assert_contains(first, "<5");
    assert_contains(first, "2021-03-09T12:00");
    start_afresh(state);
    Run run = import(first, "");
    assert_string_equal(run.err, "");
    assert_string_equal(exported(), first);
}

static void spreadsheet_times_give_the_clean_result(void **state)
{
    import("id,time,rr\n1,2021-04-03 09:00,28\n1,2021-04-04 21:00,30\n", "");
    const char *clean = exported();
    const char *saved = "ID;Date;Time;RR\n1;04/04/2021;9:00 pm;30\n1;03/04/2021;09:00;28\n";
    start_afresh(state);
    assert_contains(import(saved, "").err, "line 3, column 2 (Date)");
    assert_int_equal(import(saved, "--dates dmy").status, 0);
    assert_string_equal(exported(), clean);
}

static void an_admission_date_takes_the_time_of_its_first_observation(void **state)
{
    (void)state;
    import("id,admitted,time,rr\n1,2021-03-01,2021-03-01 14:00,28\n", "");
    assert_contains(import("id,admitted,time,rr\n1,2021-03-01,2021-03-01 20:00,30\n", "").out,
                    "Stay 1: 1 added");
    assert_lacks(exported(), "T00:00");
}

static void a_failed_import_leaves_the_history_as_it_was(void **state)
{
    (void)state;
#define GOOD "patient,admitted_at,time,age,rr\n1,2021-03-01,,60,20\n"
    import(TIMED, "");
    const char *before = exported();
    const char *const cases[][2] = {{GOOD "2,2021-03-01,,60,200\n", "line 3, column 5 (rr)"},
                                    {GOOD "1,2021-03-01,,60,22\n", "an earlier row gives 20"},
                                    {GOOD "1,,2021-03-02,61,22\n", "for the same stay"},
                                    {GOOD "NA,2021-03-01,,60,20\n", "reference"},
                                    {GOOD "2,,,60,20\n", "no time"},
                                    {GOOD "2,2021-03-01,2190-01-01,60,20\n", "--any-time"},
                                    {GOOD "4711,2021-06-01,,71,20\n", "--second-stay"},
                                    {"patient,rr\n1,20\n", "no column is named \"time\""},
                                    {MESSAGE("19600101") CRP("123", "F"), "another patient"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = import(cases[i][0], "");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(exported(), before);
    }
    assert_int_equal(import(GOOD, "--dry-run").status, 0);
    assert_string_equal(exported(), before);
}

static void results_join_the_open_stay_and_are_corrected_there(void **state)
{
    (void)state;
    import(TIMED, "");
    Run run = import(MESSAGE("19500302") CRP("123", "F"), "");
    assert_contains(run.out, "Age 70 years: the stay already has another value");
    assert_contains(run.out, "\nStay 1: ");
    import(MESSAGE("19500302") CRP("456", "C"), "");
    import(MESSAGE("19500302") CRP("123", "F"), "");
    assert_contains(exported(), ",456");
    assert_lacks(exported(), ",123");
    assert_int_equal(import(MESSAGE("19500302") CRP("456", "W"), "").status, 0);
    assert_lacks(exported(), ",456");
}

static void each_patient_of_a_batch_has_a_stay(void **state)
{
    (void)state;
    Run run = import(MESSAGE("19500302") CRP("123", "F") "PID|2||4712\r" CRP("456", "F"), "");
    assert_contains(run.out, "Stays: 2, of which 2 new");
    assert_contains(import(MESSAGE("19500302") CRP("7", "F"), "--into 2").err, "another patient");
}

static void a_whole_stay_comes_with_its_outcome(void **state)
{
    (void)state;
    const char *command = test_format("bedside import %s --db %s",
                                      test_shared("exchange/fhir/synthea_covid_ventilated.json"),
                                      test_path("history.db"));
    assert_contains(test_run("%s", command).out, "New stay 1: ");
    assert_contains(exported(), "2020-03-25T16:39:15");
    assert_lacks(exported(), "2019-");
    assert_contains(test_run("%s", command).out, "Stay 1: 0 added, 0 corrected");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_second_import_changes_nothing, start_afresh),
        cmocka_unit_test_setup(the_export_imports_to_the_same_history, start_afresh),
        cmocka_unit_test_setup(spreadsheet_times_give_the_clean_result, start_afresh),
        cmocka_unit_test_setup(an_admission_date_takes_the_time_of_its_first_observation,
                               start_afresh),
        cmocka_unit_test_setup(a_failed_import_leaves_the_history_as_it_was, start_afresh),
        cmocka_unit_test_setup(results_join_the_open_stay_and_are_corrected_there, start_afresh),
        cmocka_unit_test_setup(each_patient_of_a_batch_has_a_stay, start_afresh),
        cmocka_unit_test_setup(a_whole_stay_comes_with_its_outcome, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
