/* `bedside history`, as a user runs it. */
#include "tests/support/stays.h"

#include "exchange/report.h"

#include <string.h>
#include <unistd.h>

static const char *database;

static Run history(const char *arguments)
{
    return test_run("bedside history --db %s %s", database, arguments);
}

static const char *output(const char *arguments)
{
    Run run = history(arguments);
    if (run.status != 0)
        fail_msg("%s", run.err);
    return run.out;
}

static void assert_refused(const char *arguments, int status, const char *message)
{
    Run run = history(arguments);
    assert_contains(run.err, message);
    assert_int_equal(run.status, status);
}

static void save_assessment(History *store, StayId id, Instant when)
{
    static Assessment assessment;
    CaseFile file = {0};
    must(history_load, store, id, &file);
    assessment_of_stay(&assessment, test_library(), &file.timeline, 0, when);
    require(assessment_explain(&assessment));
    json_t *report = report_json(&assessment, NULL);
    must(history_save, store, &file, report);
    json_decref(report);
    case_file_free(&file);
}

/* Stay 1 is assessed and open; 2 and 3 are one patient's, and 2 is over. */
static History *fill(const char *name)
{
    database = test_path(name);
    History *store = stays_open(name);
    history_set_author(store, "QQ");
    stays_admit(
        store, ADMITTED,
        "patient=0042817 name=Jo Müller birth_date=14-Mar-1948 age=72 sex=male resp_rate=28 "
        "spo2=91 oxygen=mask fio2=40 pulse=104 sbp=128 temperature=101.1F acvpu=alert");
    stays_add(store, 1, ADMITTED + 45 * MINUTE,
              "urea=7mmol/L troponin=<0.01ng/mL neutrophils=6x10^9/L wbc=8 lymphocytes=12%");
    save_assessment(store, 1, ADMITTED + HOUR);
    stays_admit(store, ADMITTED + DAY, "patient=@SUM(A1) name=-2+3 age=50");
    must(history_set_outcome, store, 2, OUTCOME_DISCHARGE, ADMITTED + 3 * DAY);
    stays_admit(store, ADMITTED + 9 * DAY, "patient=@SUM(A1) age=50 pulse=80");
    return store;
}

static void reading_an_absent_history_does_not_create_it(void **state)
{
    (void)state;
    database = test_path("absent/history.db");
    assert_refused("list", 0, "no stays");
    assert_refused("export", 0, "no stays");
    assert_refused("show 1", 1, "no stay has the reference '1'");
    assert_refused(test_format("backup %s", test_path("none.db")), 1, "No such file");
    assert_int_not_equal(access(test_path("absent"), F_OK), 0);
}

static void list_shows_and_searches(void **state)
{
    (void)state;
    history_close(fill("list.db"));
    assert_string_equal(
        output("list"),
        "  Stay  Patient   Name       Admitted           Status\n"
        "     3  @SUM(A1)             10-Mar-2021 09:00  Open\n"
        "     2  @SUM(A1)  -2+3       02-Mar-2021 09:00  Discharged 04-Mar-2021 09:00\n"
        "     1  0042817   Jo Müller  01-Mar-2021 09:00  Open\n");
    assert_lacks(output("list mÜl"), "SUM");
    assert_contains(output("list mÜl --json"), "\"patient\": \"0042817\"");
    stays_sql("list.db",
              "UPDATE stay SET name = char(27) || '[2J'; UPDATE entry SET entered_by = char(27)");
    assert_lacks(output("list"), "\033");
    assert_lacks(output("show 0042817 --entries"), "\033");
}

static void show_gives_the_saved_assessment_until_it_is_out_of_date(void **state)
{
    (void)state;
    History *store = fill("show.db");
    const char *saved = output("show 0042817");
    assert_contains(saved, "0042817 Jo Müller, admitted 01-Mar-2021 09:00 (stay 1)\nAs saved");
    assert_contains(saved, "NEWS2 10");
    assert_string_equal(output("show --stay 1 --models /nonexistent"), saved);
    assert_contains(output("show 0042817 --fhir"), "\"resourceType\": \"RiskAssessment\"");
    assert_contains(output("show 0042817 --json"), "\"results\"");
    assert_contains(output("show 0042817 --rescore"), "not a saved assessment");

    stays_add(store, 1, ADMITTED, "age=73");
    assert_contains(output("show 0042817"), "73 years");
    assert_string_equal(output("show 0042817 --assessment 1"), saved);
    assert_contains(output("show 0042817 --entries"), "QQ, superseded");
    assert_refused("show 0042817 --assessment 2", 1, "the stay has 1");
    assert_refused("show 1", 1, "add --stay");
    assert_refused("show 0042817 --json --fhir", 2, "only one");
    assert_refused("show '@SUM(A1)'", 0, "this is the latest");
    history_close(store);
}

static void an_outcome_goes_to_the_open_stay_and_doubts_are_asked_about(void **state)
{
    (void)state;
    history_close(fill("outcome.db"));
    assert_contains(output("outcome '@SUM(A1)' icu 11-Mar-2021 04:30"),
                    "(stay 3): ICU 11-Mar-2021 04:30");
    assert_contains(output("outcome 0042817 ventilation 2021-03-01"),
                    "Ventilated 01-Mar-2021 12:00");
    assert_refused("outcome 0042817 icu 2021-02-01", 1, "before the admission");
    assert_refused("outcome 0042817 icu 2099-02-01", 1, "in the future");
    assert_refused("outcome 0042817 icu 03/04/2021", 1, "03/04/2021");
    assert_refused("outcome 0042817 cured", 2, "'cured' is not");
    assert_lacks(output("list 0042817"), "ICU");
    assert_contains(output("outcome 0042817 icu 2021-02-01 --yes"), "ICU 01-Feb-2021");
    assert_contains(output("outcome 0042817 death -- -2h"), "Died");
    assert_lacks(output("outcome 0042817 death --withdraw"), "Died");
}

static void delete_needs_a_yes_and_a_single_stay(void **state)
{
    (void)state;
    history_close(fill("delete.db"));
    assert_refused("delete 0042817", 1, "--yes");
    assert_refused(test_format("delete 0042817 < %s", test_write("no", "\n")), 1,
                   "nothing was changed");
    assert_refused("delete '@SUM(A1)' --yes", 1, "several stays");
    assert_refused("delete 1 --yes", 1, "add --stay");
    assert_true(stays_file_holds("delete.db", "Müller"));
    output(test_format("delete 0042817 < %s", test_write("yes", "y\n")));
    assert_false(stays_file_holds("delete.db", "ller"));
    output("delete --stay 2 --yes");
    assert_string_equal(stays_sql("delete.db", "SELECT group_concat(id) FROM stay"), "3");
}

static void the_csv_is_no_formula_and_imports_as_the_same_history(void **state)
{
    (void)state;
    history_close(fill("csv.db"));
    const char *csv = output("export");
    assert_contains(csv, "\n'@SUM(A1),2021-03-02T09:00:00");
    assert_contains(csv, ",'-2+3,");
    assert_contains(csv, ",<10,");
    const char *path = test_write("history.csv", csv);
    assert_contains(test_run("bedside import %s --db %s", path, database).out,
                    " 0 added, 0 corrected");
    database = test_path("imported.db");
    assert_string_equal(test_run("bedside import %s --db %s", path, database).err, "");
    assert_string_equal(output("export"), csv);
}

static void json_has_everything_and_the_cohort_can_be_scored(void **state)
{
    (void)state;
    history_close(fill("json.db"));
    output(test_format("export -o %s", test_path("history.json")));
    json_t *all = json_load_file(test_path("history.json"), 0, NULL);
    assert_int_equal(json_array_size(json_object_get(all, "stays")), 3);
    json_t *first = json_array_get(json_object_get(all, "stays"), 0);
    assert_int_equal(json_array_size(json_object_get(first, "entries")), 19);
    assert_int_equal(json_array_size(json_object_get(first, "assessments")), 1);
    json_decref(all);

    Run run = history("export --cohort");
    assert_contains(run.err, "3 admissions, of which 2 still open");
    assert_contains(run.out, ",0,0,0,0,0,0,0,2,,\n");
    run = test_run("bedside score %s --model news2", test_write("cohort.csv", run.out));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\n1,10,");
}

static void anonymous_exports_hold_no_reference_name_author_or_date(void **state)
{
    (void)state;
    history_close(fill("anonymous.db"));
    stays_sql("anonymous.db", "INSERT INTO entry VALUES (1, 2, 99, 'next_of_kin', NULL, 'value', "
                              "'Al Müller', NULL, NULL, 'Al Müller', NULL, 0, 'QQ')");
    char year[CLOCK_TEXT_SIZE];
    clock_iso(year, clock_now());
    year[strlen("2027-")] = '\0';
    const char *forms[] = {"export", "export --json", "export --cohort"};
    const char *secrets[] = {"0042817", "SUM",   "sum", "ller",  "2+3", "QQ",
                             "1948",    "2021-", "Mar", "16145", year};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *text = output(test_format("%s --anonymous", forms[i]));
        assert_contains(text, "104");
        for (size_t s = 0; s < COUNT_OF(secrets); s++)
            assert_lacks(text, secrets[s]);
    }
    assert_contains(output("export --anonymous"), "\npatient-1,1,0.75,");
    assert_contains(output("export --anonymous"), "\npatient-2,3,0,");
}

static void no_copy_overwrites_the_history_or_a_backup(void **state)
{
    (void)state;
    history_close(fill("copies.db"));
    assert_refused(test_format("export -o %s", database), 1, "is the history itself");
    assert_refused(test_format("backup %s --replace", database), 1, "is the history itself");
    const char *listed = output("list"), *backup = test_format("backup %s", test_path("backup.db"));
    output(backup);
    assert_refused(backup, 1, "exists already");
    output(test_format("%s --replace", backup));
    database = test_path("backup.db");
    assert_string_equal(output("list"), listed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_an_absent_history_does_not_create_it),
        cmocka_unit_test(list_shows_and_searches),
        cmocka_unit_test(show_gives_the_saved_assessment_until_it_is_out_of_date),
        cmocka_unit_test(an_outcome_goes_to_the_open_stay_and_doubts_are_asked_about),
        cmocka_unit_test(delete_needs_a_yes_and_a_single_stay),
        cmocka_unit_test(the_csv_is_no_formula_and_imports_as_the_same_history),
        cmocka_unit_test(json_has_everything_and_the_cohort_can_be_scored),
        cmocka_unit_test(anonymous_exports_hold_no_reference_name_author_or_date),
        cmocka_unit_test(no_copy_overwrites_the_history_or_a_backup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
