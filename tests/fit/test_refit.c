/* bedside-fit as a hospital would run it. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "tests/support/cohorts.h"

static const char *recipe(void)
{
    return test_write("small.yaml", test_recipe_text("scale: standard\nlearner: {kind: logistic}"));
}

static Run fit(const char *recipe_path, const char *cohort, const char *options)
{
    return test_run("bedside-fit %s %s -o %s %s", recipe_path, cohort, test_path("new.yaml"),
                    options);
}

static const char *edited(const char *cohort, const char *script)
{
    const char *path = test_path("edited.csv");
    assert_int_equal(test_run("sed -E '%s' %s >%s", script, cohort, path).status, 0);
    return path;
}

static void the_same_rows_give_the_same_file_however_they_are_saved(void **state)
{
    (void)state;
    const char *cohort = test_cohort_file("site.csv", 400);
    assert_int_equal(fit(recipe(), cohort, "").status, 0);
    const char *first = test_read(test_path("new.yaml"));
    Run run = fit(recipe(), edited(cohort, "s/,/;/g; s/yes$/Y/; s/no$/0/; s/$/\\r/"), "");
    assert_int_equal(run.status, 0);
    assert_string_equal(test_read(test_path("new.yaml")), first);
    assert_int_equal(fit(recipe(), edited(cohort, "2d"), "--cohort 'Leeds 2026'").status, 0);
    const char *second = test_read(test_path("new.yaml"));
    assert_contains(second, "cohort: Leeds 2026");
    assert_lacks(second, test_run("grep -m1 ^version: <<END\n%s\nEND", first).out);
}

static void a_lacking_input_is_dropped_and_named(void **state)
{
    (void)state;
    Run run = fit(recipe(), test_cohort_file("site.csv", 400), "");
    assert_contains(run.out, "hospital A");
    assert_contains(run.err, "nothing to compare with");
    const char *model = test_read(test_path("new.yaml"));
    assert_contains(model, "too few that differ: Ferritin.");
    assert_contains(model, "id: ldh");
    assert_lacks(model, "id: ferritin");
}

static void bad_cohorts_are_refused_and_nothing_is_written(void **state)
{
    (void)state;
    static const struct {
        const char *script, *message;
    } cases[] = {
        {"100,$d", "too few events to fit small: it needs 50 patients"},
        {"1s/death/died/", "death"},
        {"1s/age/aged/", "the recipe requires age"},
        {"5s/,(yes|no)$/,perhaps/", "line 5"},
        {"7s/,[MF],[0-9]+,/,M,140,/", "line 7"},
        {"2,$d", "has 0 and 0"},
    };
    const char *cohort = test_cohort_file("site.csv", 400);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write("new.yaml", "earlier");
        Run run = fit(recipe(), edited(cohort, cases[i].script), "");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i].message);
        assert_string_equal(test_read(test_path("new.yaml")), "earlier");
    }
    assert_int_equal(fit(recipe(), edited(cohort, "1s/death/died/"), "--outcome died").status, 0);
}

static void it_overwrites_neither_its_inputs_nor_the_model_in_use(void **state)
{
    (void)state;
    const char *cohort = test_cohort_file("site.csv", 400);
    assert_int_equal(test_run("bedside-fit %s %s", recipe(), cohort).status, 2);
    assert_contains(test_run("bedside-fit %s %s -o %s", recipe(), cohort, cohort).err,
                    "is one of the inputs");
    Run run = test_run("folder=$HOME/.local/share/bedside/models && mkdir -p $folder && "
                       "bedside-fit %s %s -o $folder/small.yaml",
                       recipe(), cohort);
    assert_contains(run.err, "would be in use at once");
    assert_contains(fit(recipe(), cohort, test_format("--models %s", test_path(""))).err,
                    "would be in use at once");

    const char *history = test_write("new.yaml", "the history");
    assert_contains(fit(recipe(), cohort, test_format("--db %s", history)).err,
                    "holds the patients");
    assert_string_equal(test_read(history), "the history");
}

/* Admissions of 2021 whose deaths follow age and a real, five-level ESI. */
static const char *timed_admissions(void)
{
    const char *path = test_path("admissions.csv");
    FILE *file = fopen(path, "w");
    require(file);
    fputs("patient,admitted_at,age,esi,bun (mg/dL),rdw,died_at,discharged_at\n", file);
    Rng rng = {4};
    for (int i = 0; i < 500; i++) {
        int age = 30 + (int)rng_below(&rng, 60), esi = 1 + (int)rng_below(&rng, 5);
        size_t bun = 8 + rng_below(&rng, 40), rdw = 12 + rng_below(&rng, 5);
        bool died = rng_uniform(&rng) < sigmoid(-0.8 + 0.05 * (age - 60) - 0.9 * (esi - 3));
        fprintf(file, "N%d,2021-03-01 09:00,%d,%d,%zu,%zu,%s\n", i, age, esi, bun, rdw,
                died ? "2021-03-09 09:00," : ",2021-03-09 09:00");
    }
    require(fclose(file) == 0);
    return path;
}

static void a_shipped_recipe_refits_on_the_history_and_waits_to_be_installed(void **state)
{
    (void)state;
    const char *export = test_path("export.csv");
    Run run = test_run("bedside import %s >/dev/null && bedside history export --cohort >%s",
                       timed_admissions(), export);
    assert_int_equal(run.status, 0);
    run = fit("models/recipes/nocos.yaml", export, "");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "New, out of fold");
    assert_contains(run.out, "AUROC, new less in use: +");
    assert_contains(test_run("bedside models nocos").out, "version stony-brook-");

    assert_int_equal(test_run("bedside models install %s", test_path("new.yaml")).status, 0);
    const char *facts = test_run("bedside models nocos").out;
    assert_contains(facts, "version local-");
    assert_contains(facts, "Local 2021");
    assert_lacks(facts, "reconstructed");
    assert_lacks(facts, "untested here");
    assert_contains(test_read(test_path("new.yaml")), "direction: down, min: 1, max: 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_rows_give_the_same_file_however_they_are_saved),
        cmocka_unit_test(a_lacking_input_is_dropped_and_named),
        cmocka_unit_test(bad_cohorts_are_refused_and_nothing_is_written),
        cmocka_unit_test(it_overwrites_neither_its_inputs_nor_the_model_in_use),
        cmocka_unit_test(a_shipped_recipe_refits_on_the_history_and_waits_to_be_installed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
