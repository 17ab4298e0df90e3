/* The terminal itself: sizes, locales, exits and privacy. */
#include "tests/support/terminal.h"

#include <signal.h>
#include <string.h>

static const char PATIENT[] = "patient=SECRET7 age=72 sex=male rr=28 spo2=91 oxygen=air temp=38.4C";

static void a_half_typed_field_survives_resizing(void **state)
{
    (void)state;
    Term term = term_bedside("resize.db");
    term_enter(term, PATIENT);
    term_type(term, "39.");
    term_wait(term, ">Temperature 39.");
    term_resize(term, 10, 3);
    term_wait(term, "Too small");
    term_resize(term, 120, 40);
    term_wait(term, "F8 Timeline");
    term_type(term, "5");
    term_wait(term, ">Temperature 39.5 °C high");
    term_stop(term);
}

static void the_terminal_is_given_back_on_every_exit(void **state)
{
    (void)state;
    static const int signals[] = {0, SIGTERM, SIGINT, SIGSEGV, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        Term term = term_bedside(test_format("exit%zu.db", i));
        term_enter(term, PATIENT);
        term_wait(term, "SECRET7");
        if (!signals[i])
            term_press(term, "F10 d");
        int status = signals[i] ? term_kill(term, signals[i]) : term_wait_exit(term);
        bool is_crash = signals[i] == SIGSEGV || signals[i] == SIGABRT;
        assert_int_equal(status, is_crash ? 128 + signals[i] : 0);
        assert_true(term_is_restored(term));
        assert_lacks(term_tmux(term, "capture-pane -p -S -"), "SECRET7");
    }
}

static void a_terminal_with_one_screen_keeps_no_patient(void **state)
{
    (void)state;
    Term term = term_start("TERM=linux bedside --units si --db '%s'", test_path("linux.db"));
    term_wait(term, "New patient");
    term_enter(term, PATIENT);
    term_wait(term, "SECRET7");
    term_press(term, "C-q d");
    assert_int_equal(term_wait_exit(term), 0);
    assert_lacks(term_tmux(term, "capture-pane -p -S -"), "SECRET7");
}

static void it_works_without_colour_or_unicode(void **state)
{
    (void)state;
    Term term = term_start("LC_ALL=C NO_COLOR=1 bedside --units si --db '%s'", test_path("c.db"));
    term_wait(term, "New patient");
    term_enter(term, test_format("%s name=Müller", PATIENT));
    term_wait(term, "|#");
    term_press(term, "F2");
    term_wait(term, "Saved");
    const char *screen = term_tmux(term, "capture-pane -p -e");
    for (const char *at = screen; *at; at++)
        assert_true((unsigned char)*at < 0x80);
    for (int colour = 30; colour <= 38; colour++)
        assert_lacks(screen, test_format("[%d", colour));
    assert_contains(test_run("bedside history list --db '%s'", test_path("c.db")).out, "Müller");
    term_stop(term);
}

static void an_idle_screen_hides_the_patient(void **state)
{
    (void)state;
    test_write("idle/bedside/config.yaml", "idle_seconds: 2\n");
    Term term = term_start("XDG_CONFIG_HOME='%s' bedside --units si --db '%s'", test_path("idle"),
                           test_path("idle.db"));
    term_wait(term, "is hidden");
    term_type(term, "XSECRET7");
    assert_lacks(term_wait(term, "SECRET7"), "XSECRET7");
    assert_lacks(term_wait(term, "is hidden"), "SECRET7");
    term_stop(term);
}

static void the_first_start_asks_for_units_once(void **state)
{
    (void)state;
    const char *command = test_format("XDG_CONFIG_HOME='%s' bedside --db '%s'", test_path("first"),
                                      test_path("first.db"));
    Term term = term_start("%s", command);
    term_wait(term, "certified");
    /* An age and vital signs, typed blindly, must not settle the units. */
    term_type(term, "72\r28\r91\r104\r");
    term_wait(term, "Yes, remember these");
    term_type(term, "n2\r15");
    term_wait(term, "ng/mL DDU");
    term_type(term, "y");
    term_wait(term, "New patient");
    term_stop(term);

    term = term_start("%s", command);
    term_wait(term, "New patient");
    term_enter(term, "crp=12 d_dimer=400 bun=14");
    term_wait(term, "CRP 12 mg/L");
    term_wait(term, "400 ng/mL DDU");
    term_wait(term, "BUN 14 mg/dL");
    term_stop(term);
}

static void help_gives_each_function_key_a_control_key(void **state)
{
    (void)state;
    Term term = term_bedside("help.db");
    term_resize(term, 80, 70);
    term_press(term, "C-g");
    for (int number = 1; number <= 10; number++)
        term_wait(term, test_format("F%d, Ctrl-", number));
    term_press(term, "F10");
    assert_int_equal(term_wait_exit(term), 0);
}

static void without_a_terminal_it_says_so(void **state)
{
    (void)state;
    Run run = test_run("bedside");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "needs a terminal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_half_typed_field_survives_resizing),
        cmocka_unit_test(the_terminal_is_given_back_on_every_exit),
        cmocka_unit_test(a_terminal_with_one_screen_keeps_no_patient),
        cmocka_unit_test(it_works_without_colour_or_unicode),
        cmocka_unit_test(an_idle_screen_hides_the_patient),
        cmocka_unit_test(the_first_start_asks_for_units_once),
        cmocka_unit_test(help_gives_each_function_key_a_control_key),
        cmocka_unit_test(without_a_terminal_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
