#include "tests/support/support.h"

static void help_and_version_succeed(void **state)
{
    (void)state;
    const char *const programs[] = {"bedside", "bedside-fit"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Run run = test_run("%s --version", programs[i]);
        assert_int_equal(run.status, 0);
        assert_string_equal(run.out, test_format("%s " BEDSIDE_VERSION "\n", programs[i]));
        run = test_run("%s --help", programs[i]);
        assert_int_equal(run.status, 0);
        assert_contains(run.out, "--units");
    }
    assert_contains(test_run("bedside history --help").out, "bedside history export");
}

static void wrong_usage_exits_with_2(void **state)
{
    (void)state;
    const char *const uses[] = {"--bogus",     "bogus",   "models a b",   "models --units metric",
                                "models --db", "history", "history bogus"};
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        Run run = test_run("bedside %s", uses[i]);
        assert_int_equal(run.status, 2);
        assert_string_equal(run.out, "");
        assert_contains(run.err, "--help");
    }
}

static void failures_exit_with_1(void **state)
{
    (void)state;
    Run run = test_run("bedside models \"$(printf 'x\\033[2J')\"");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "unknown model 'x?[2J'");
    run = test_run("bedside models >/dev/full");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot write");
}

static void every_models_facts_say_what_it_is(void **state)
{
    (void)state;
    for (int i = 0; i < test_library()->count; i++) {
        const Model *model = test_library()->models[i];
        Run run = test_run("bedside models %s | tr -s ' \\n' ' '", model->id);
        assert_contains(run.out, model->cohort);
        assert_contains(run.out, "not a certified medical device");
    }
}

static void bedside_has_no_way_to_open_a_socket(void **state)
{
    (void)state;
    Run run = test_run("nm -D --undefined-only \"$(command -v bedside)\"");
    assert_contains(run.out, "sqlite3_open");
    const char *const calls[] = {" socket@", " connect@", " getaddrinfo@", " getpwuid@",
                                 " syslog@"};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_lacks(run.out, calls[i]);
}

static void an_installed_copy_runs_from_any_folder_and_uninstalls(void **state)
{
    (void)state;
    const char *make = test_format(
        "make -s -o all BUILD=\"${BUILD:-build}\" PREFIX=/opt/x DESTDIR='%s'", test_path("a root"));
    Run run =
        test_run("%s install >&2 && cd / && '%s/opt/x/bin/bedside' score rr=22 sbp=100 gcs=15",
                 make, test_path("a root"));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "qSOFA: 2");
    run = test_run("%s uninstall >&2 && find '%s' -type f", make, test_path("a root"));
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "");
}

static const char *completions(const char *words)
{
    return test_run("bash -c '. scripts/completion.bash; COMP_WORDS=(%s); "
                    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                    "_bedside bedside \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo "
                    "\"${COMPREPLY[@]}\"'",
                    words)
        .out;
}

static void bash_completes_commands_options_models_and_fields(void **state)
{
    (void)state;
    assert_contains(completions("bedside sc"), "score");
    assert_string_equal(completions("bedside history exp"), "export\n");
    assert_string_equal(completions("bedside score --expl"), "--explain\n");
    assert_string_equal(completions("bedside score --model cur"), "curb-65\n");
    assert_string_equal(completions("bedside score resp"), "resp_rate=\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_succeed),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(failures_exit_with_1),
        cmocka_unit_test(every_models_facts_say_what_it_is),
        cmocka_unit_test(bedside_has_no_way_to_open_a_socket),
        cmocka_unit_test(an_installed_copy_runs_from_any_folder_and_uninstalls),
        cmocka_unit_test(bash_completes_commands_options_models_and_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
