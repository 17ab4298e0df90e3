/* Following a stay, and the trainee's tools. */
#include "tests/support/terminal.h"

static const char WELL[] = "patient=S1 age=58 sex=male rr=18 spo2=97 oxygen=air pulse=80 bp=128/74 "
                           "temp=37 acvpu=alert";
static const char WORSE[] = "rr=30 spo2=90 oxygen=venturi fio2=50 pulse=80 bp=128/74 temp=37 "
                            "acvpu=alert";

static Term admit_ago(const char *database, const char *ago)
{
    Term term = term_bedside(database);
    term_enter(term, WELL);
    term_type(term, test_format("\x01%s\r", ago));
    term_press(term, "F2");
    term_wait(term, "Saved");
    return term;
}

static void a_later_set_leads_with_news2_and_leaves_the_admission_alone(void **state)
{
    (void)state;
    Term term = admit_ago("serial.db", "-26h");
    term_wait(term, "At admission,");
    term_press(term, "F7");
    term_type(term, "-20h\r");
    term_enter(term, WELL);
    term_press(term, "F7 Enter");
    term_wait(term, "Respiratory rate 18 /min last");
    term_enter(term, WORSE);
    term_wait(term, "NEWS2 8 ↑ rising from 0");
    term_wait(term, "ACUTELY UNWELL");
    term_wait(term, "National Early Warning");
    term_wait(term, "* admission † if for full escalation");
    term_press(term, "F2 F8");
    term_wait(term, "0 → 8 since");
    term_wait(term, "Respiratory rate /min 18 18 30");
    term_wait(term, "f ");
    term_press(term, "Down");
    term_wait(term, "Validated at admission only");
    term_wait(term, "→50");
    term_press(term, "Home Enter");
    term_wait(term, "Correcting");
    term_wait(term, "Respiratory rate 18 /min");
    term_stop(term);
}

static void old_vitals_are_never_current(void **state)
{
    (void)state;
    Term term = admit_ago("stale.db", "-13h");
    term_wait(term, "Respiratory rate 18 /min 13 h");
    term_wait(term, "NEWS2 0–20");
    term_stop(term);
}

static void labs_added_later_have_their_own_time(void **state)
{
    (void)state;
    Term term = admit_ago("labs.db", "-45m");
    term_enter(term, "crp=120 urea=15");
    term_press(term, "F2 F8");
    term_wait(term, "Timeline: 2 of 2");
    term_press(term, "F4");
    term_wait(term, "Current patients: 1");
    term_stop(term);
}

static void doubtful_times_are_asked_about(void **state)
{
    (void)state;
    Term term = admit_ago("times.db", "-2h");
    term_press(term, "F7");
    term_type(term, "-3h\r");
    term_wait(term, "Is that time right?");
    term_wait(term, "before");
    term_type(term, "n\x15"
                    "01-Jan-2100 10:00\r");
    term_wait(term, "future");
    term_type(term, "n\x15-1h\r");
    term_wait(term, "New set at");
    term_stop(term);
}

static void a_what_if_is_never_the_patients(void **state)
{
    (void)state;
    Term term = admit_ago("whatif.db", "-1h");
    term_press(term, "F6");
    term_wait(term, "WHAT IF");
    term_enter(term, "age=88");
    term_wait(term, "% →");
    term_press(term, "F2");
    term_wait(term, "cannot be saved");
    term_press(term, "F8");
    term_wait(term, "now 88 years");
    term_press(term, "Down");
    term_wait_gone(term, "By Age");
    term_press(term, "Escape");
    term_wait(term, "Try any value");
    term_press(term, "F6");
    term_wait(term, "S1 58 y");
    term_press(term, "F10");
    assert_int_equal(term_wait_exit(term), 0);
    assert_lacks(test_run("bedside history show S1 --db '%s'", test_path("whatif.db")).out,
                 "88 years");
}

static void the_five_teaching_cases_stay_out_of_the_history(void **state)
{
    (void)state;
    Term term = term_bedside("teaching.db");
    for (int number = 1; number <= 5; number++) {
        term_press(term, test_format("F9 c %d", number));
        term_wait(term, "an invented patient");
        term_press(term, "Enter F2");
        term_wait(term, "cannot be saved");
        term_wait(term, "TEACHING CASE");
        assert_lacks(term_wait(term, "█"), "refused");
        term_press(term, "Escape");
        term_wait(term, "New patient");
    }
    term_press(term, "F4 Tab");
    term_wait(term, "No stay found");
    term_press(term, "Escape F9 r");
    term_wait(term, "There are no drafts");
    term_stop(term);
}

static void one_key_gives_the_note(void **state)
{
    (void)state;
    Term term = admit_ago("note.db", "-1h");
    term_tmux(term, "set-option -s set-clipboard on");
    term_press(term, "C-y");
    term_wait(term, "Note for pasting");
    term_wait(term, "18 /min");
    term_press(term, "c");
    term_wait(term, "clipboard");
    term_stop(term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_set_leads_with_news2_and_leaves_the_admission_alone),
        cmocka_unit_test(old_vitals_are_never_current),
        cmocka_unit_test(labs_added_later_have_their_own_time),
        cmocka_unit_test(doubtful_times_are_asked_about),
        cmocka_unit_test(a_what_if_is_never_the_patients),
        cmocka_unit_test(the_five_teaching_cases_stay_out_of_the_history),
        cmocka_unit_test(one_key_gives_the_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
