/* Typing into the form. */
#include "tests/support/terminal.h"

#include "model/assessment.h"

#include <string.h>

static const char ILL[] = "age=72 sex=male rr=28 spo2=91 oxygen=mask fio2=40 pulse=104 bp=128/74 "
                          "temp=38.4C acvpu=alert";

/* The figure and category of the model that leads the first question, from the core itself. */
static const char *leading_risk(const char *words)
{
    static Assessment assessment;
    char percent[PERCENT_TEXT_SIZE];
    assessment_of_record(&assessment, test_library(), test_record(words));
    const Result *result = &assessment.results[assessment_lead(&assessment, 0)];
    assert_int_equal(result->status, RESULT_OK);
    return test_format("│ %s %s", risk_percent(percent, result->risk),
                       category_label(result->category));
}

static void esi_and_six_vitals_take_under_forty_keys(void **state)
{
    (void)state;
    const char *keys = "228\r91\rm\r40\r104\r128/74\r38.4\ra";
    assert_true(1 + strlen(keys) < 40);
    Term term = term_bedside("nurse.db");
    term_press(term, "Right");
    term_wait(term, "1 resuscitation: Needs");
    term_type(term, keys);
    term_wait(term, "ACUTELY UNWELL NEWS2 10:");
    term_wait(term, "ESI 2");
    term_wait(term, "Diastolic BP 74 mmHg");
    term_wait(term, "Temperature 38.4 °C high");
    term_stop(term);
}

static void risks_follow_each_key_and_a_refused_value_leaves_none(void **state)
{
    (void)state;
    Term term = term_bedside("keys.db");
    term_wait(term, "Needs age");
    term_enter(term, "age=72 sex=male rr=28 oxygen=air");
    term_enter(term, "spo2=96");
    term_wait(term, leading_risk("age=72 sex=male rr=28 oxygen=air spo2=96"));
    term_wait(term, "baseline");
    term_wait(term, "█");
    term_type(term, "85");
    term_wait(term, leading_risk("age=72 sex=male rr=28 oxygen=air spo2=85"));
    term_type(term, "0");
    term_wait(term, "Needs SpO2");
    term_wait_gone(term, "baseline");
    term_wait_gone(term, "█");
    term_press(term, "Escape");
    term_wait(term, leading_risk("age=72 sex=male rr=28 oxygen=air spo2=96"));
    term_enter(term, "spo2=101");
    term_wait(term, "Needs SpO2");
    term_stop(term);
}

static void a_refusal_makes_offers_and_one_key_takes_one(void **state)
{
    (void)state;
    Term term = term_bedside("offers.db");
    term_enter(term, "patient=A temp=37");
    term_type(term, "96\r");
    term_wait(term, "35.6");
    term_press(term, "F2");
    term_wait(term, "Not saved");
    term_type(term, "a");
    term_wait(term, "Temperature 96 °F low");
    term_enter(term, "temp=41.5");
    term_wait(term, "Temperature 41.5 °C high");

    term_enter(term, "creatinine=1mg/dL");
    term_type(term, "88\r");
    term_wait(term, "Press a for 88 umol/L");
    term_type(term, "a");
    term_wait(term, "Creatinine 88 umol/L");

    term_enter(term, "fio2=30");
    term_type(term, "4\r");
    term_wait(term, "goes in oxygen_flow");
    term_type(term, "\b0.4\r");
    term_wait(term, "FiO2 40 %");
    term_stop(term);
}

static void keys_typed_ahead_of_a_refusal_do_not_become_its_value(void **state)
{
    (void)state;
    Term term = term_bedside("ahead.db");
    term_enter(term, "spo2=95");
    term_type(term, "101\r88\r");
    term_wait(term, "SpO2 10188 % refused");
    term_stop(term);
}

static void doubtful_numbers_are_asked_about(void **state)
{
    (void)state;
    Term term = term_bedside("doubt.db");
    term_enter(term, "wbc=15 ferritin=10");
    term_type(term, "1,200\r");
    term_wait(term, "Press b for");
    term_press(term, "Escape Up");
    term_enter(term, "temp=38,5");
    term_wait(term, "Temperature 38.5 °C");
    term_enter(term, "lymphocytes=1");
    term_type(term, "12\r");
    term_wait(term, "Which unit?");
    term_type(term, "b");
    term_wait(term, "Lymphocytes 12 %");
    term_stop(term);
}

static void every_spelling_of_erase_erases(void **state)
{
    (void)state;
    Term term = term_bedside("erase.db");
    term_type(term, "385\b7-385\x7f"
                    "7-385");
    term_press(term, "BSpace 7");
    term_wait(term, "Reference 387-387-387");
    term_stop(term);
}

static void switching_the_unit_converts_a_result_but_rereads_typing(void **state)
{
    (void)state;
    Term term = term_bedside("units.db");
    term_enter(term, "crp=120");
    term_press(term, "C-u");
    term_wait(term, "CRP 12 mg/dL");
    term_type(term, "7");
    term_press(term, "C-u Enter");
    term_wait(term, "CRP 7 mg/L");
    term_stop(term);
}

static void one_key_answers_no_to_the_rest_of_a_page(void **state)
{
    (void)state;
    Term term = term_bedside("rest.db");
    term_enter(term, "temp=39.2 cough=yes");
    assert_lacks(term_wait(term, "Cough yes"), "Fever is");
    term_press(term, "C-r");
    term_wait(term, "Breathlessness no");
    term_wait(term, "Cough yes");
    term_wait(term, "Fever is \"no\"");
    term_enter(term, "patient=R");
    term_press(term, "C-s");
    term_wait(term, "Saved");
    term_stop(term);
}

static void quick_entry_completes_and_keeps_a_bad_line(void **state)
{
    (void)state;
    Term term = term_bedside("quick.db");
    term_press(term, "F3");
    term_type(term, "pul\t104 oxygen=hi\tfoo=1\r");
    term_wait(term, "'foo'");
    term_wait(term, ">pulse=104 oxygen=high_flow foo=1");
    term_type(term, "\b\b\b\b\b\r");
    term_wait(term, "Pulse 104 /min high");
    term_wait(term, "Oxygen high flow");
    term_stop(term);
}

static void a_score_with_missing_inputs_shows_its_span(void **state)
{
    (void)state;
    Term term = term_bedside("span.db");
    term_enter(term, "age=72 sex=male rr=16 spo2=97 oxygen=air acvpu=alert asthma=no");
    term_press(term, "C-r");
    term_wait(term, "4C 7–12");
    for (int i = test_library()->count; i > library_find(test_library(), "4c-mortality"); i--)
        term_type(term, "[");
    term_wait(term, "4C 7 to 12");
    assert_lacks(term_wait(term, "Needs CRP and urea"), "Death in hospital:");
    term_stop(term);
}

static void physiology_outranks_prognosis(void **state)
{
    (void)state;
    Term term = term_bedside("shock.db");
    term_enter(term, "age=25 sex=female rr=18 spo2=98 oxygen=air pulse=135 bp=70/40 esi=3");
    assert_lacks(term_wait(term, "ACUTELY UNWELL"), "Low");
    term_wait(term, "danger");
    term_press(term, "F5");
    term_wait(term, "unscaled");
    assert_lacks(term_wait(term, "ACUTELY UNWELL"), "Low");
    term_stop(term);
}

static void outside_its_population_a_model_gives_no_result(void **state)
{
    (void)state;
    Term term = term_bedside("population.db");
    term_enter(term, ILL);
    term_wait(term, "if for full escalation");
    term_enter(term, "ceiling=yes");
    term_wait_gone(term, "if for full escalation");
    term_wait(term, "n/a");
    term_enter(term, "age=17");
    assert_lacks(term_wait(term, "Not applicable"), "baseline");
    term_stop(term);
}

static void every_model_has_an_explanation_and_facts(void **state)
{
    (void)state;
    Term term = term_bedside("explain.db");
    term_enter(term, ILL);
    term_press(term, "F5");
    term_wait(term, "From the baseline of");
    term_resize(term, 100, 120);
    term_wait(term, "Most useful next");
    term_wait(term, "Overall importance");
    for (int i = 1; i <= test_library()->count; i++) {
        term_press(term, "Right");
        term_wait(term, "certified");
    }
    term_press(term, "C-f");
    term_wait(term, "AUROC");
    term_press(term, "F1");
    term_wait(term, "What this is");
    term_stop(term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(esi_and_six_vitals_take_under_forty_keys),
        cmocka_unit_test(risks_follow_each_key_and_a_refused_value_leaves_none),
        cmocka_unit_test(a_refusal_makes_offers_and_one_key_takes_one),
        cmocka_unit_test(keys_typed_ahead_of_a_refusal_do_not_become_its_value),
        cmocka_unit_test(doubtful_numbers_are_asked_about),
        cmocka_unit_test(every_spelling_of_erase_erases),
        cmocka_unit_test(switching_the_unit_converts_a_result_but_rereads_typing),
        cmocka_unit_test(one_key_answers_no_to_the_rest_of_a_page),
        cmocka_unit_test(quick_entry_completes_and_keeps_a_bad_line),
        cmocka_unit_test(a_score_with_missing_inputs_shows_its_span),
        cmocka_unit_test(physiology_outranks_prognosis),
        cmocka_unit_test(outside_its_population_a_model_gives_no_result),
        cmocka_unit_test(every_model_has_an_explanation_and_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
