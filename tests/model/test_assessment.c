/* The safety rules, on the shipped models. */
#include "tests/support/support.h"

#include "exchange/report.h"
#include "tests/support/stay.h"

#include <math.h>
#include <string.h>

#define WELL "rr=16 spo2=98 o2=air bp=125/80 pulse=70 temp=37 acvpu=a "
#define ILL "rr=28 spo2=91 o2=venturi fio2=40 bp=128/74 pulse=104 temp=38.4 acvpu=a "
#define LABS "wbc=7 lymph=1 10^9/L crp=60mg/L dimer=700ng/mL FEU urea=6mmol/L "

static Assessment assessment;

static void assess(const char *words)
{
    assessment_of_record(&assessment, test_library(), test_record(words));
}

static void assess_stay(const Timeline *stay, unsigned events, double hours)
{
    assessment_of_stay(&assessment, test_library(), stay, events,
                       TEST_ADMITTED + (Instant)(hours * HOUR));
}

static Result *result_of(const char *id)
{
    return &assessment.results[library_find(test_library(), test_model(id)->id)];
}

/* With each run of white space made one space. */
static const char *note(void)
{
    assert_true(assessment_explain(&assessment));
    json_t *report = report_json(&assessment, NULL);
    FILE *stream = fopen(test_path("note"), "w");
    require(report && stream);
    report_write(stream, report, REPORT_NOTE);
    fclose(stream);
    json_decref(report);
    return test_run("tr -s ' \\n' ' ' <%s", test_path("note")).out;
}

static void there_is_no_number_without_grounds(void **state)
{
    (void)state;
    assess("age=72 spo2=91 o2=air");
    const Result *result = result_of("admission-death");
    assert_int_equal(result->status, RESULT_INCOMPLETE);
    assert_true(isnan(result->risk));
    assert_int_equal(result->needs.count, 1);
    assert_int_equal(result->needs.fields[0], test_field("resp_rate"));
    assert_contains(note(), "admission-death: needs Respiratory rate.");
}

static void a_risk_is_never_shown_as_certain(void **state)
{
    (void)state;
    char text[PERCENT_TEXT_SIZE];
    assert_string_equal(risk_percent(text, 0), "<1%");
    assert_string_equal(risk_percent(text, 0.0099), "<1%");
    assert_string_equal(risk_percent(text, 0.312), "31%");
    assert_string_equal(risk_percent(text, 0.996), ">99%");
}

static void physiology_outranks_prognosis(void **state)
{
    (void)state;
    static const struct {
        const char *words, *reason;
    } cases[] = {
        {"rr=16 spo2=98 o2=air sbp=85", "NEWS2 at least 3: systolic BP 85"},
        {"rr=22 spo2=98 o2=air sbp=120 pulse=115 temp=38.5 acvpu=a",
         "NEWS2 5: respiratory rate 22, pulse 115, temperature 38.5 °C"},
        {WELL "esi=2", "ESI 2"},
        {"rr=16 spo2=98 o2=air gcs=7", "NEWS2 at least 3: consciousness abnormal"},
        {"rr=16 spo2=91 o2=air pregnant=yes", "SpO2 91%"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assess(test_format("age=25 %s", cases[i].words));
        assert_string_equal(assessment.unwell.reason, cases[i].reason);
        for (int model = 0; model < test_library()->count; model++)
            assert_int_not_equal(assessment.results[model].category, CATEGORY_LOW);
        assert_contains(note(), "ACUTELY UNWELL");
        assert_lacks(note(), "(low");
        assert_lacks(note(), "(Low");
    }
    assert_int_equal(result_of("news2")->status, RESULT_NOT_APPLICABLE);
    assess("age=25 esi=3 rr=22 spo2=98 o2=air sbp=120 pulse=115 temp=37 acvpu=a");
    assert_false(assessment.unwell.is_unwell);
    assert_int_equal(result_of("admission-death")->category, CATEGORY_LOW);
}

static void outside_a_population_there_is_no_result(void **state)
{
    (void)state;
    assess("age=17.9 sex=m esi=3 sob=y confusion=n " ILL LABS);
    for (int i = 0; i < test_library()->count; i++)
        assert_int_equal(assessment.results[i].status, RESULT_NOT_APPLICABLE);

    assess("age=70 " ILL);
    assert_string_equal(result_of("admission-ventilation")->proviso, "if for full escalation");
    assess("age=70 ceiling=no " ILL);
    assert_string_equal(result_of("admission-ventilation")->proviso, "");
    assess("age=70 ceiling=yes " ILL);
    assert_int_equal(result_of("admission-ventilation")->status, RESULT_NOT_APPLICABLE);
    assert_int_equal(result_of("intubation-72h")->status, RESULT_NOT_APPLICABLE);

    assess("age=70 esi=1 rr=20 spo2=92 o2=invasive fio2=60 " LABS);
    const char *const excluded[] = {"admission-ventilation", "intubation-72h", "labs-severity",
                                    "nocos", "nocos-6"};
    for (size_t i = 0; i < COUNT_OF(excluded); i++)
        assert_int_equal(result_of(excluded[i])->status, RESULT_NOT_APPLICABLE);
    assert_int_equal(result_of("admission-death")->status, RESULT_OK);
}

static void bars_add_up_and_bulk_scoring_agrees(void **state)
{
    (void)state;
    assess("age=72 sex=m esi=2 sob=y confusion=n " ILL LABS);
    assert_true(assessment_explain(&assessment));
    for (int i = 0; i < test_library()->count; i++) {
        const Result *result = &assessment.results[i];
        if (!model_is_fitted(result->model))
            continue;
        double risk = result->baseline;
        for (size_t bar = 0; bar < result->bar_count; bar++)
            risk += result->bars[bar].points / 100;
        assert_near(risk, result->risk, 1e-6);
        assert_near(result_number(result->model, &assessment.current.facts), result->risk, 0);
        assert_true(result->risk_low <= result->risk && result->risk <= result->risk_high);
    }
}

static void admission_models_stay_while_the_others_follow(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "age=45 esi=3 " WELL LABS);
    assess_stay(&stay, 0, 1);
    double death = result_of("admission-death")->risk, severity = result_of("labs-severity")->risk;
    assert_int_equal(assessment.previous_vitals_at, NO_TIME);
    test_observe(&stay, 8, ILL);
    assess_stay(&stay, 0, 7);
    assert_false(assessment.unwell.is_unwell);
    assess_stay(&stay, 0, 9);
    assert_near(result_of("admission-death")->risk, death, 0);
    assert_int_not_equal(result_of("admission-death")->category, CATEGORY_LOW);
    assert_true(result_of("labs-severity")->risk > severity);
    assert_int_equal(result_of("labs-severity")->oldest_lab, TEST_ADMITTED);
    assert_lacks(note(), "danger zone");
    assert_near(assessment.previous_news2.high, 0, 0);
    assert_near(result_of("news2")->total.low, 10, 0);
    timeline_free(&stay);
}

static void old_values_are_never_current_and_time_alone_clears_no_warning(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "age=70 esi=2 " ILL LABS);
    assess_stay(&stay, 0, 12);
    assert_int_equal(result_of("news2")->status, RESULT_OK);
    assess_stay(&stay, 0, 12.1);
    assert_int_equal(result_of("news2")->status, RESULT_INCOMPLETE);
    assert_int_equal(result_of("intubation-72h")->status, RESULT_INCOMPLETE);
    assert_int_equal(result_of("admission-death")->status, RESULT_OK);
    assert_true(assessment.unwell.is_unwell && assessment.unwell.is_stale);
    assert_contains(note(), "when last observed");
    assess_stay(&stay, 0, 72);
    assert_int_equal(result_of("labs-death")->status, RESULT_OK);
    test_observe(&stay, 72.1, WELL);
    assess_stay(&stay, 0, 72.1);
    assert_int_equal(result_of("labs-death")->status, RESULT_INCOMPLETE);
    assert_false(assessment.unwell.is_unwell);
    timeline_free(&stay);
}

static void an_outcome_that_has_happened_is_not_forecast(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "age=70 " ILL);
    assess_stay(&stay, EVENT_VENTILATION, 1);
    assert_string_equal(result_of("admission-ventilation")->reason, "already ventilated");
    assert_int_equal(result_of("admission-death")->status, RESULT_OK);
    assess_stay(&stay, EVENT_DEATH, 1);
    assert_int_equal(result_of("admission-death")->status, RESULT_NOT_APPLICABLE);
    test_observe(&stay, 20, "o2=invasive");
    test_observe(&stay, 200, WELL);
    assess_stay(&stay, 0, 200);
    assert_int_equal(result_of("admission-ventilation")->status, RESULT_NOT_APPLICABLE);
    assert_int_equal(result_of("intubation-72h")->status, RESULT_NOT_APPLICABLE);
    timeline_free(&stay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_no_number_without_grounds),
        cmocka_unit_test(a_risk_is_never_shown_as_certain),
        cmocka_unit_test(physiology_outranks_prognosis),
        cmocka_unit_test(outside_a_population_there_is_no_result),
        cmocka_unit_test(bars_add_up_and_bulk_scoring_agrees),
        cmocka_unit_test(admission_models_stay_while_the_others_follow),
        cmocka_unit_test(old_values_are_never_current_and_time_alone_clears_no_warning),
        cmocka_unit_test(an_outcome_that_has_happened_is_not_forecast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
