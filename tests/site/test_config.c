#include "tests/support/support.h"

#include "site/config.h"

static int isolate(void **state)
{
    (void)state;
    test_run("rm -rf %s %s", test_path("home"), test_path("etc"));
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    return setenv("HOME", test_path("home"), true) |
           setenv("XDG_CONFIG_DIRS", test_path("etc"), true);
}

static const char *crp_with(const char *options)
{
    Run run = test_run("bedside %s score crp=12 --model qsofa --json | tr -d ' \\n'", options);
    return test_format("%s%s", run.out, run.err);
}

static void the_nearest_setting_wins(void **state)
{
    isolate(state);
    assert_contains(crp_with(""), "CRP needs a unit");
    test_write("etc/bedside/config.yaml", "units: us\n");
    assert_contains(crp_with(""), "\"crp\":120}");
    test_write("home/.config/bedside/config.yaml", "field_units:\n  crp: mg/L\n");
    assert_contains(crp_with(""), "\"crp\":12}");
    assert_contains(crp_with("--units us"), "\"crp\":120}");
}

static void a_damaged_configuration_is_refused(void **state)
{
    static const char *const cases[][2] = {{"units: metric", "must be one of"},
                                           {"unit: si", "unknown key 'unit'"},
                                           {"field_units: {crp: g/L}", "unknown unit 'g/L'"},
                                           {"field_units: {d_dimer: ng/mL}", "FEU or"},
                                           {"database: ward.db", "full path"}};
    isolate(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write("etc/bedside/config.yaml", test_format("# The ward's\n%s\n", cases[i][0]));
        Run run = test_run("bedside models");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, "config.yaml:2: ");
        assert_contains(run.err, cases[i][1]);
    }
}

static void every_unit_that_the_screen_saves_is_read_back(void **state)
{
    isolate(state);
    Site site = {.form = (Form *)test_form()};
    Error error;
    for (size_t turn = 0; turn < 8; turn++) {
        for (int i = 0; i < site.form->typed_count; i++) {
            size_t count = site.form->fields[i].unit_count;
            site.units.unit[i] = count > 1 ? (int)(turn % count) : NO_UNIT;
        }
        assert_true(site_save_units(&site, &error));
        Site read = {.form = site.form, .units = form_units(site.form, SYSTEM_NONE)};
        assert_true(config_read(&read, &error));
        assert_true(read.has_units);
        assert_memory_equal(read.units.unit, site.units.unit,
                            (size_t)site.form->typed_count * sizeof(int));
    }
}

static void local_models_replace_shipped_ones(void **state)
{
    isolate(state);
    Run run =
        test_run("local=~/.local/share/bedside/models; mkdir -p $local;"
                 "sed 's/^version: .*/version: ours/' models/qsofa.yaml >$local/any-name.yaml;"
                 "bedside models qsofa; bedside --models $local models");
    assert_contains(run.out, "qsofa, version ours");
    assert_lacks(run.out, "curb-65");
    run = test_run("cd ~/.local/share/bedside/models; cp any-name.yaml twin.yaml; bedside models");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "are both 'qsofa'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_setting_wins),
        cmocka_unit_test(a_damaged_configuration_is_refused),
        cmocka_unit_test(every_unit_that_the_screen_saves_is_read_back),
        cmocka_unit_test(local_models_replace_shipped_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
