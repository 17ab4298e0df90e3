#include "tests/support/support.h"

#include "base/rng.h"
#include "form/expression.h"

#include <math.h>
#include <string.h>

static Facts facts_of(const char *words)
{
    Facts facts;
    facts_resolve(test_form(), test_record(words), &facts);
    return facts;
}

static double number_of(const char *words, const char *id)
{
    Facts facts = facts_of(words);
    return facts_number(&facts, test_field(id));
}

static const char *notices_of(const char *words)
{
    Facts facts = facts_of(words);
    Notice notices[NOTICE_MAX];
    const char *all = "";
    for (size_t i = facts_notices(test_form(), &facts, &facts, notices); i--;)
        all = test_format("%s%s", all, notices[i].text);
    return all;
}

static void oxygen_fields_imply_each_other(void **state)
{
    (void)state;
    assert_near(number_of("oxygen=air", "fio2"), 21, 0);
    assert_near(number_of("oxygen=air", "oxygen_flow"), 0, 0);
    assert_near(number_of("fio2=21", "on_oxygen"), 0, 0);
    assert_near(number_of("fio2=28", "on_oxygen"), 1, 0);
    assert_near(number_of("oxygen=cannula flow=3", "fio2"), 32, 0);
    assert_near(number_of("oxygen=cannula flow=3 fio2=30", "fio2"), 30, 0);
    assert_near(number_of("oxygen=mask flow=6", "fio2"), 40, 0);
    assert_near(number_of("oxygen=mask flow=8", "fio2"), 50, 0);
    assert_near(number_of("oxygen=mask flow=10", "fio2"), 60, 0);
    assert_near(number_of("oxygen=reservoir", "fio2"), 80, 0);
    assert_int_equal(facts_of("oxygen=reservoir spo2=90").source[test_field("sf_ratio")],
                     SOURCE_ESTIMATED);
    const char *const unknown[] = {"",
                                   "oxygen=cannula",
                                   "oxygen=cannula flow=8",
                                   "oxygen=mask",
                                   "oxygen=mask flow=2",
                                   "oxygen=high_flow flow=40"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_true(isnan(number_of(unknown[i], "fio2")));
}

static void changing_the_device_clears_flow_and_fio2(void **state)
{
    (void)state;
    Record record = *test_record("oxygen=mask flow=6 fio2=40");
    int oxygen = test_field("oxygen");
    record_put(test_form(), &record, oxygen, &test_record("oxygen=mask")->values[oxygen]);
    assert_int_equal(record.values[test_field("fio2")].state, VALUE_OK);
    record_put(test_form(), &record, oxygen, &test_record("oxygen=niv")->values[oxygen]);
    assert_int_equal(record.values[test_field("fio2")].state, VALUE_EMPTY);
    assert_int_equal(record.values[test_field("oxygen_flow")].state, VALUE_EMPTY);
}

static void consciousness_stands_in_for_the_gcs(void **state)
{
    (void)state;
    assert_near(number_of("acvpu=alert", "gcs"), 15, 0);
    assert_near(facts_of("acvpu=voice").range[test_field("gcs")].high, 14, 0);
    assert_true(isnan(number_of("acvpu=voice", "gcs")));
    assert_near(number_of("acvpu=confused", "confusion"), 1, 0);
    assert_true(isnan(number_of("acvpu=alert", "confusion")));
}

static void values_impossible_together_never_reach_a_model(void **state)
{
    (void)state;
    static const struct {
        const char *words, *refused;
    } cases[] = {{"bp=80/120", "dbp"},
                 {"wbc=5 lymph=6 10^9/L", "lymphocytes"},
                 {"oxygen=air fio2=40", "fio2"},
                 {"oxygen=air flow=2", "oxygen_flow"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Facts facts = facts_of(cases[i].words);
        Error error;
        assert_true(facts_refusal(test_form(), &facts, &error));
        assert_false(facts_known(&facts, test_field(cases[i].refused)));
    }
}

static void contradictions_and_danger_zones_are_pointed_out(void **state)
{
    (void)state;
    assert_string_equal(notices_of(""), "");
    assert_contains(notices_of("fever=no temp=39.2"), "Fever");
    assert_contains(notices_of("pregnant=yes"), "pregnancy");
    assert_contains(notices_of("immunosuppressed=yes"), "immunosuppression");
    assert_string_equal(notices_of("esi=3 pulse=100 rr=20 spo2=92"), "");
    assert_string_equal(notices_of("esi=2 pulse=130 rr=30 spo2=85"), "");
    assert_contains(notices_of("esi=3 pulse=101"), "danger zone");
    assert_contains(notices_of("esi=4 rr=21"), "danger zone");
    assert_contains(notices_of("esi=5 spo2=91"), "danger zone");
}

static void ratios_land_on_their_cut_offs(void **state)
{
    (void)state;
    assert_near(number_of("pao2=56 mmHg fio2=28", "pf_ratio"), 200, 0);
    assert_near(number_of("pao2=84 mmHg fio2=0.28", "pf_ratio"), 300, 0);
    assert_near(number_of("neut=4 10^9/L lymph=0 10^9/L", "nlr"), 400, 0);
}

/* Whatever the missing values turn out to be, each derived field is within the range it had. */
static void ranges_hold_every_completion(void **state)
{
    (void)state;
    const Form *form = test_form();
    Rng rng = {4};
    for (int trial = 0; trial < 300; trial++) {
        Record whole = {0}, part = {0};
        for (int i = 0; i < form->typed_count; i++) {
            const Field *field = &form->fields[i];
            double number = field->min + (field->max - field->min) * pow(rng_uniform(&rng), 3);
            if (field->kind < FIELD_TEXT && i != test_field("urine_output"))
                whole.values[i] = value_from_number(form, i, round(number));
            if (field->timing == TIMING_FIXED || field->timing == TIMING_LAB ? rng_below(&rng, 2)
                                                                             : 1)
                part.values[i] = whole.values[i];
        }
        Facts complete, partial;
        facts_resolve(form, &whole, &complete);
        facts_resolve(form, &part, &partial);
        for (int i = form->typed_count; i < form->field_count; i++)
            if (facts_known(&complete, i))
                assert_true(partial.range[i].low - 1e-6 <= complete.range[i].low &&
                            complete.range[i].low <= partial.range[i].high + 1e-6);
    }
}

static void bad_expressions_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"age >", "expected a number"},
        {"agee > 1", "'agee'"},
        {"sex == mail", "'mail'"},
        {"(age", "expected )"},
        {"1 if age", "else"},
        {"log(age)", "unknown function"},
        {"age 1", "cannot read"},
        {"known(1)", "a field"},
        {"((((((((((((((((((((((((((((((((((((((((((((1", "too deeply"}};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(expression_compile(test_form(), &arena, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
    arena_free(&arena);
}

static void a_damaged_form_is_refused_with_file_line_and_reason(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"triage", "s/max: 150/max: lots/", "max must be a number"},
        {"triage", "s/normal_low: 12/normal_lo: 12/", "unknown key 'normal_lo'"},
        {"triage", "s/same_set_as: sbp/same_set_as: sb/", "'sb' is not a typed field"},
        {"labs", "s/id: ldh/id: crp/", "already a field 'crp'"},
        {"labs", "s/times: 60/times: 0/", "above zero"},
        {"rules", "s/dbp > sbp/dbp > /", "expected a number"},
        {"derived", "s,spo2 / fio2,spo2 / map,", "'map'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = test_path("forms");
        Run run = test_run("rm -rf %1$s; cp -r forms %1$s; sed -i '%3$s' %1$s/%2$s.yaml;"
                           "diff forms/%2$s.yaml %1$s | sed -n '1s/c.*//p' | tr -d '\\n'",
                           folder, cases[i][0], cases[i][1]);
        Error error;
        assert_null(form_load(folder, &error));
        assert_contains(error.message, cases[i][2]);
        assert_contains(error.message, test_format("%s.yaml:", cases[i][0]));
        /* The line is the damaged one, or the first of its item. */
        long line = strtol(strchr(error.message, ':') + 1, NULL, 10),
             damaged = strtol(run.out, NULL, 10);
        assert_in_range(line, damaged - 1, damaged);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oxygen_fields_imply_each_other),
        cmocka_unit_test(changing_the_device_clears_flow_and_fio2),
        cmocka_unit_test(consciousness_stands_in_for_the_gcs),
        cmocka_unit_test(values_impossible_together_never_reach_a_model),
        cmocka_unit_test(contradictions_and_danger_zones_are_pointed_out),
        cmocka_unit_test(ratios_land_on_their_cut_offs),
        cmocka_unit_test(ranges_hold_every_completion),
        cmocka_unit_test(bad_expressions_are_refused),
        cmocka_unit_test(a_damaged_form_is_refused_with_file_line_and_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
