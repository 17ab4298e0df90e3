/* Cohorts with many rows a stay, as the recipe for Arvind's whole time grid reads them. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "fit/predict.h"
#include "history/case_file.h"
#include "model/assessment.h"
#include "tests/support/cohorts.h"

#include <math.h>
#include <string.h>

static Error error;

/* The real recipe, with a forest small enough for a test. */
static const char *grid_recipe(void)
{
    return test_run("sed -E 's/^learner:.*/learner: {kind: forest, trees: 12, depth: 3, leaf: 3, "
                    "features: "
                    "40}/; s/folds: .*/folds: 2/; s/^events_needed.*/events_needed: 40/' "
                    "models/recipes/intubation-grid.yaml")
        .out;
}

static double value_at(const Cohort *cohort, size_t row, const char *field, int lag_minutes)
{
    ModelInput input = {.field = test_field(field), .lag_minutes = lag_minutes};
    return cohort_value(cohort, row, cohort_column(cohort, &input));
}

static void windows_carry_values_forward_and_look_ahead_for_the_label(void **state)
{
    (void)state;
    Loaded loaded;
    test_load(&loaded, grid_recipe(),
              test_write("stay.csv", "id,hour,age,spo2,intubated\n"
                                     "a,2,60,96,\n"
                                     "a,23,,90,\n"
                                     "a,23,,92,\n"
                                     "a,30,,,yes\n"
                                     "a,50,,80,\n"
                                     "a,110,,,no\n"
                                     "b,0,70,99,\n"
                                     "b,23,,99,\n"));
    const Cohort *cohort = &loaded.cohort;
    assert_int_equal(cohort->all.count, 3);
    assert_near(value_at(cohort, 0, "spo2", 0), 91, 0);
    assert_near(value_at(cohort, 0, "spo2", 90), 96, 0);
    assert_true(isnan(value_at(cohort, 0, "spo2", 23 * 60)));
    assert_near(value_at(cohort, 2, "spo2", 0), 91, 0);
    assert_near(value_at(cohort, 2, "hours_since_admission", 0), 48, 0);
    const int intubated[] = {1, 1, 0}, not_yet[] = {1, UNKNOWN, UNKNOWN};
    for (size_t row = 0; row < 3; row++) {
        assert_int_equal(cohort->rows[row].labels[0], intubated[row]);
        assert_int_equal(cohort->rows[row].labels[1], not_yet[row]);
    }

    cohort_free(&loaded.cohort);
    const char *mixed =
        test_write("mixed.csv", "id,hour,spo2,intubated\na,0,90,\nb,0,90,\na,1,90,\n");
    assert_false(cohort_load(&loaded.cohort, &loaded.recipe, mixed, NULL, &error));
    assert_contains(error.message, "the rows of stay 'a' are not together");
    test_unload(&loaded);
}

/* Those who were breathing fast on their first morning are mostly ventilated on the third day. By
 * the end of the first window everyone looks alike, so only the lags can tell. */
static const char *timed_stays(void)
{
    const char *path = test_path("stays.csv");
    FILE *file = fopen(path, "w");
    require(file);
    fputs("patient,admitted_at,time,age,spo2,resp_rate,ventilated_at\n", file);
    Rng rng = {6};
    for (int i = 0; i < 200; i++) {
        bool fast = i % 2, ventilated = rng_uniform(&rng) < (fast ? 0.85 : 0.1);
        const char *stay = test_format("S%d,2021-03-01 00:00", i);
        fprintf(file, "%s,2021-03-01 00:00,60,95,%zu,%s\n", stay,
                (fast ? 30 : 14) + rng_below(&rng, 5), ventilated ? "2021-03-03 12:00" : "");
        fprintf(file, "%s,2021-03-01 12:00,,%zu,20,\n", stay, 90 + rng_below(&rng, 9));
        fprintf(file, "%s,2021-03-02 00:00,,%zu,%zu,\n", stay, 90 + rng_below(&rng, 9),
                18 + rng_below(&rng, 5));
    }
    require(fclose(file) == 0);
    return path;
}

static double forecast(History *history, const Library *library, StayId id)
{
    static Assessment assessment;
    CaseFile file = {0};
    require(history_load(history, id, &file, &error));
    assessment_of_stay(&assessment, library, &file.timeline, 0, file.timeline.admitted_at + DAY);
    Result *result = &assessment.results[library_find(library, "intubation-grid")];
    assert_int_equal(result->status, RESULT_OK);
    require(result_explain(result, NULL));
    assert_int_equal(result->bars[0].field, test_field("resp_rate"));
    case_file_free(&file);
    return result->risk;
}

static void a_model_of_the_whole_grid_runs_on_a_stay_from_the_history(void **state)
{
    (void)state;
    const char *folder = test_path("fitted"), *database = test_path("history.db");
    const char *recipe = grid_recipe(), *export = test_path("export.csv");
    Run run = test_run("mkdir %s && bedside import --db %s %s >/dev/null && "
                       "bedside history export --db %s --csv >%s && "
                       "bedside-fit %s %s -o %s/intubation-grid.yaml",
                       folder, database, timed_stays(), database, export,
                       test_write("grid.yaml", recipe), export, folder);
    assert_int_equal(run.status, 0);

    LibrarySource source = {"models", (const char *[]){folder, NULL}, NULL};
    Library *library = library_load(test_form(), &source, &error);
    History *history = history_open(database, test_form(), HISTORY_IF_PRESENT, &error);
    require(library && history);
    double calm = forecast(history, library, 1), fast = forecast(history, library, 2);
    assert_true(calm < 0.25 && fast > 0.7);

    /* Fitting and scoring must have seen the very same window. */
    Loaded loaded;
    Predictor predictor;
    double risks[200];
    test_load(&loaded, recipe, export);
    assert_int_equal(loaded.cohort.all.count, 200);
    predictor_start(&predictor, library->models[library_find(library, "intubation-grid")],
                    &loaded.cohort);
    predictor_risks(&predictor, loaded.cohort.all, risks);
    for (size_t row = 0; row < 200; row++)
        if (strcmp(loaded.cohort.rows[row].patient_name, "S1") == 0)
            fast -= risks[row];
    assert_near(fast, 0, 1e-12);
    test_unload(&loaded);
    history_close(history);
    library_free(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_carry_values_forward_and_look_ahead_for_the_label),
        cmocka_unit_test(a_model_of_the_whole_grid_runs_on_a_stay_from_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
