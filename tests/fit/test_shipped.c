/* What is promised of the fitted models in models/. */
#include "tests/support/support.h"

#include "base/rng.h"
#include "model/result.h"
#include "tests/support/cohorts.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *id, *required;
    double auroc; /* the least that nested cross-validation may give */
} shipped[] = {
    {"clerking", "age sex dyspnoea confusion ", 0.79},
    {"admission-death", "age spo2 fio2 resp_rate ", 0.855},
    {"admission-ventilation", "age spo2 fio2 resp_rate ", 0.81},
    {"best-death", "age spo2 fio2 resp_rate ", 0.875},
    {"best-ventilation", "age spo2 fio2 resp_rate ", 0.83},
    {"intubation-72h", "age spo2 fio2 resp_rate ", 0.83},
    {"labs-severity", "age spo2 fio2 wbc lymphocytes ", 0.815},
    {"labs-death", "age wbc lymphocytes d_dimer ", 0.77},
    {"nocos", "age bun esi ", 0.78},
    {"nocos-6", "age bun spo2 ", 0.78},
};

static const char COMPLETE[] = "age=70 sex=male dyspnoea=yes confusion=no esi=2 spo2=92 fio2=40 "
                               "resp_rate=24 wbc=8 lymphocytes=1 10^9/L bun=30mg/dL "
                               "d_dimer=900 ng/mL FEU";

static double risk_of(const Model *model, const Record *record)
{
    Facts facts;
    facts_resolve(test_form(), record, &facts);
    return result_number(model, &facts);
}

static void each_meets_its_figures_and_requires_its_inputs(void **state)
{
    (void)state;
    for (size_t m = 0; m < COUNT_OF(shipped); m++) {
        const Model *model = test_model(shipped[m].id);
        const char *required = "";
        for (size_t i = 0; i < model->input_count; i++)
            if (model->inputs[i].required)
                required =
                    test_format("%s%s ", required, model->form->fields[model->inputs[i].field].id);
        assert_string_equal(required, shipped[m].required);
        assert_int_equal(test_input(model, "treatment_ceiling"), UNKNOWN);
        assert_true(model->figures[0].auroc >= shipped[m].auroc);
        size_t rows = strcmp(model->figures[1].patients, "Triage inputs only") == 0 ? 2 : 1;
        for (size_t row = 0; row < rows; row++) {
            assert_near(model->figures[row].observed_expected, 1, 0.1);
            assert_near(model->figures[row].slope, 1, 0.12);
        }
    }
}

static void the_boosted_models_earn_their_lead(void **state)
{
    (void)state;
    assert_true(test_model("best-death")->figures[0].auroc >=
                test_model("admission-death")->figures[0].auroc + 0.01);
    assert_true(test_model("best-ventilation")->figures[0].auroc >=
                test_model("admission-ventilation")->figures[0].auroc + 0.01);
}

static void the_two_forests_share_25_inputs(void **state)
{
    (void)state;
    const Model *death = test_model("admission-death");
    const Model *ventilation = test_model("admission-ventilation");
    require(death->input_count == 25 && ventilation->input_count == 25);
    for (size_t i = 0; i < 25; i++)
        assert_int_equal(death->inputs[i].field, ventilation->inputs[i].field);
}

typedef struct {
    const char *id;
    double best, worst; /* the same where the field has no direction */
    double low, high;   /* of a random patient */
    bool required;
} Span;

static const Span spans[] = {
    {"age", 18, 110, 18, 100, true},
    {"spo2", 100, 30, 70, 100, true},
    {"fio2", 21, 100, 21, 60, true},
    {"resp_rate", 4, 90, 12, 45, true},
    {"d_dimer", 0, 90000, 100, 6000, true},
    {"bun", 1, 280, 5, 90, true},
    {"crp", 0, 700, 0, 300, false},
    {"vaccination", 2, 0, 0, 2, false},
    {"wbc", 0, 0, 4, 20, true},
    {"lymphocytes", 0, 0, 0, 3, true},
    {"esi", 0, 0, 1, 5, true},
    {"sex", 0, 0, 0, 1, true},
    {"dyspnoea", 0, 0, 0, 1, true},
    {"confusion", 0, 0, 0, 1, true},
    {"sbp", 0, 0, 70, 190, false},
    {"pulse", 0, 0, 50, 140, false},
    {"diabetes", 0, 0, 0, 1, false},
    {"dementia", 0, 0, 0, 1, false},
    {"symptom_days", 0, 0, 0, 20, false},
};

static void put(Record *record, const char *id, double number)
{
    record->values[test_field(id)] = value_from_number(test_form(), test_field(id), round(number));
}

static void assert_never_falls(const Model *model, Record record, const Span *span)
{
    double before = 0;
    for (int step = 0; step <= 16; step++) {
        put(&record, span->id, span->best + (span->worst - span->best) * pow(step / 16.0, 2));
        double risk = risk_of(model, &record);
        if (!(risk >= before - 1e-9))
            fail_msg("%s: a worse %s takes %g to %g", model->id, span->id, before, risk);
        before = risk;
    }
}

static void directions_hold_from_typed_value_to_risk_with_anything_missing(void **state)
{
    (void)state;
    Rng rng = {8};
    for (int patient = 0; patient < 25; patient++) {
        Record record = {0};
        for (const Span *span = spans; span < spans + COUNT_OF(spans); span++)
            if (span->required || rng_below(&rng, 2))
                put(&record, span->id, span->low + (span->high - span->low) * rng_uniform(&rng));
        for (size_t m = 0; m < COUNT_OF(shipped); m++) {
            const Model *model = test_model(shipped[m].id);
            /* The oldest are seldom ventilated, so age has a direction only where death counts. */
            for (size_t i = model->events & EVENT_DEATH ? 0 : 1; i < COUNT_OF(spans); i++)
                if (spans[i].best != spans[i].worst)
                    assert_never_falls(model, record, &spans[i]);
        }
    }
}

static void there_is_no_result_outside_a_population(void **state)
{
    (void)state;
    static const struct {
        const char *field, *value, *excluded;
    } cases[] = {
        {"oxygen", "mask", ""},
        {"treatment_ceiling", "yes", "admission-ventilation best-ventilation intubation-72h "},
        {"oxygen", "niv", "labs-severity "},
        {"oxygen", "invasive",
         "admission-ventilation best-ventilation intubation-72h labs-severity nocos nocos-6 "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Record record =
            *test_record(test_format("%s=%s %s", cases[i].field, cases[i].value, COMPLETE));
        const char *excluded = "";
        for (size_t m = 0; m < COUNT_OF(shipped); m++)
            if (isnan(risk_of(test_model(shipped[m].id), &record)))
                excluded = test_format("%s%s ", excluded, shipped[m].id);
        assert_string_equal(excluded, cases[i].excluded);
        put(&record, "age", 17);
        for (size_t m = 0; m < COUNT_OF(shipped); m++)
            assert_true(isnan(risk_of(test_model(shipped[m].id), &record)));
    }
}

static void nocos_6_gives_the_published_score(void **state)
{
    (void)state;
    static Result result;
    Facts facts;
    facts_resolve(test_form(),
                  test_record("bun=35mg/dL age=78 rdw=15 neutrophils=8 10^9/L spo2=92 sodium=140"),
                  &facts);
    result_compute(test_model("nocos-6"), &facts, NULL, &result);
    assert_near(result.paper_output, 0.416958, 1e-6);
}

static void the_quick_models_refit_to_the_committed_numbers(void **state)
{
    (void)state;
    static const char *const ids[] = {"nocos", "nocos-6"};
    const char *cohort = test_path("stony-brook.csv");
    Run run = test_run("(cd %s && sqlite3 -bail -csv -header) <models/cohorts/stony-brook.sql >%s",
                       test_shared("cohorts/stony-brook"), cohort);
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Error error;
        const char *path = test_path("refitted.yaml");
        test_run("bedside-fit models/recipes/%s.yaml %s -o %s", ids[i], cohort, path);
        Model *model = model_load(test_form(), path, &error);
        require(model);
        assert_near(model->figures[0].auroc, test_model(ids[i])->figures[0].auroc, 1e-4);
        assert_near(risk_of(model, test_record(COMPLETE)),
                    risk_of(test_model(ids[i]), test_record(COMPLETE)), 1e-6);
        model_free(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_meets_its_figures_and_requires_its_inputs),
        cmocka_unit_test(the_boosted_models_earn_their_lead),
        cmocka_unit_test(the_two_forests_share_25_inputs),
        cmocka_unit_test(directions_hold_from_typed_value_to_risk_with_anything_missing),
        cmocka_unit_test(there_is_no_result_outside_a_population),
        cmocka_unit_test(nocos_6_gives_the_published_score),
        cmocka_unit_test(the_quick_models_refit_to_the_committed_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
