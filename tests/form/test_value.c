#include "tests/support/support.h"

#include "base/rng.h"
#include "base/text.h"
#include "form/facts.h"

#include <math.h>

static double read_as(const char *words, const char *id, const Dialect *dialect)
{
    Record record = {0};
    Refusal refusal;
    Facts facts;
    if (!record_enter_words(test_form(), &record, words, dialect, &refusal))
        fail_msg("%s: %s", words, refusal.error.message);
    facts_resolve(test_form(), &record, &facts);
    return facts_number(&facts, test_field(id));
}

static Refusal refusal_of(const char *words, const Dialect *dialect)
{
    Record record = {0};
    Refusal refusal;
    if (record_enter_words(test_form(), &record, words, dialect, &refusal))
        fail_msg("%s was accepted", words);
    return refusal;
}

static void values_reach_their_canonical_unit(void **state)
{
    (void)state;
    static const struct {
        const char *words, *id;
        double number;
    } cases[] = {
        {"temp=38,5", "temperature", 38.5},
        {"temp=101.3F", "temperature", 38.5},
        {"temp=41.5 °C", "temperature", 41.5},
        {"crp=12mg/dL", "crp", 120},
        {"CRP (mg/dL) = 12", "crp", 120},
        {"crp_mg_L=0", "crp", 0},
        {"1988-5=12 MG/L", "crp", 12},
        {"urea=14 mmol/L", "bun", 39.2},
        {"bun=14 mg/dL", "bun", 14},
        {"urea=100 mg/dL", "bun", 46.62},
        {"bun=100 mg/dL urea", "bun", 46.62},
        {"creatinine=88.4 µmol/L", "creatinine", 1},
        {"creatinine=10 umol/L", "creatinine", 0.113122},
        {"d_dimer=>20 ug/mL FEU", "d_dimer", 20000},
        {"d_dimer=0.5 mg FEU/L", "d_dimer", 500},
        {"48058-2=250 ng/mL", "d_dimer", 500},
        {"trop=<0.01ng/mL", "troponin", 10},
        {"trop=≤ 5 ng/L", "troponin", 5},
        {"fio2=0.4", "fio2", 40},
        {"fio2=40", "fio2", 40},
        {"wbc=7 500/uL", "wbc", 7.5},
        {"wbc=5.2 x10^9/L", "wbc", 5.2},
        {"wbc=5.210^9/L", "wbc", 5.2},
        {"wbc=5 10*3/uL", "wbc", 5},
        {"wbc=10 lymph=12%", "lymphocytes", 1.2},
        {"wbc=10 736-9=12", "lymphocytes", 1.2},
        {"platelets=2.5 lakh/uL", "platelets", 250},
        {"ferritin=1,200.5", "ferritin", 1200.5},
        {"ferritin=1.200,5", "ferritin", 1200.5},
        {"ferritin=1.2E+03", "ferritin", 1200},
        {"ferritin=0,120", "ferritin", 0.12},
        {"pao2=8 kPa", "pao2", 60.00496},
        {"hb=120 g/L", "haemoglobin", 12},
        {"rr=28, bp=128/74; sex=M", "dbp", 74},
        {"diabetes=TRUE", "diabetes", 1},
        {"oxygen=Room Air", "fio2", 21},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(read_as(cases[i].words, cases[i].id, &(Dialect){0}), cases[i].number, 0);
}

static void refusals_name_the_cause_and_offer_the_cure(void **state)
{
    (void)state;
    static const struct {
        const char *words, *cause, *offer;
    } cases[] = {
        {"creatinine=88 mg/dL", "Did you mean 88 umol/L", "88 umol/L"},
        {"creatinine=1 umol/L", "outside 10 to", "1 mg/dL"},
        {"temp=96", "35.6 °C", "96 °F"},
        {"fio2=4", "4 L/min", NULL},
        {"fio2=1", "1 L/min", "100%"},
        {"spo2=101", "outside 1 to 100%", NULL},
        {"gcs=16", "outside 3 to 15", NULL},
        {"gcs=14.5", "whole number", NULL},
        {"crp=12", "mg/L or mg/dL", "12 mg/L"},
        {"bun=19", "needs a unit", "19 mg/dL BUN"},
        {"crp=-1 mg/L", "outside", NULL},
        {"d_dimer=500 ng/mL", "FEU or ng/mL DDU", NULL},
        {"d_dimer=0.8 ng/mL FEU", "Did you mean", "0.8 mg/L FEU"},
        {"48065-7=500 ng/mL DDU", "contradicts", NULL},
        {"ferritin=1,200", "ambiguous", "1200"},
        {"age=1.2.3", "not a number", NULL},
        {"age=nan", "not a number", NULL},
        {"age=inf", "not a number", NULL},
        {"age=0x10", "unknown unit", NULL},
        {"age=12abc", "unknown unit 'abc'", NULL},
        {"age=7 2", "not a number", NULL},
        {"sbp=120/80", "not a number", NULL},
        {"esi=<3", "not a number", NULL},
        {"sex=1", "male or female", NULL},
        {"kidney_disease=yes", "no, mild or severe", NULL},
        {"name=a\x1b[2J", "control character", NULL},
        {"spo=91", "did you mean spo2", NULL},
        {"sf_ratio=300", "never typed", NULL},
        {"age=70 age=71", "given twice", NULL},
        {"age", "FIELD=VALUE", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Refusal refusal = refusal_of(cases[i].words, &(Dialect){0});
        assert_contains(refusal.error.message, cases[i].cause);
        assert_true(text_is_plain(refusal.error.message));
        assert_int_equal(refusal.offer_count > 0, cases[i].offer != NULL);
        if (cases[i].offer)
            assert_string_equal(refusal.offers[0], cases[i].offer);
    }
}

static void configured_units_settle_bare_numbers(void **state)
{
    (void)state;
    Units si = form_units(test_form(), SYSTEM_SI), us = form_units(test_form(), SYSTEM_US);
    assert_near(read_as("urea=7", "bun", &(Dialect){&si}), 19.6, 0);
    assert_near(read_as("bun=19", "bun", &(Dialect){&us}), 19, 0);
    assert_near(read_as("crp=12", "crp", &(Dialect){&us}), 120, 0);
    assert_near(read_as("crp=12 mg/L", "crp", &(Dialect){&us}), 12, 0);
    assert_near(read_as("d_dimer=500 ng/mL", "d_dimer", &(Dialect){&si}), 500, 0);
    assert_near(read_as("temp=101.3", "temperature", &(Dialect){&us}), 38.5, 0);
    assert_near(read_as("temp=38.5", "temperature", &(Dialect){&us}), 38.5, 0);
    /* Whole urea in mg/dL is not what a US laboratory's BUN is. */
    assert_contains(refusal_of("urea=40", &(Dialect){&us}).error.message, "needs a unit");
    for (int i = 0; i < test_form()->typed_count; i++)
        if (test_form()->fields[i].confusable)
            assert_true(si.unit[i] != NO_UNIT && us.unit[i] != NO_UNIT);
}

static void a_known_decimal_mark_settles_thousands(void **state)
{
    (void)state;
    Dialect point = {.decimal = DECIMAL_POINT}, comma = {.decimal = DECIMAL_COMMA};
    assert_near(read_as("ferritin=1,200", "ferritin", &point), 1200, 0);
    assert_near(read_as("ferritin=1,200", "ferritin", &comma), 1.2, 0);
    assert_contains(refusal_of("ferritin=1.200", &comma).error.message, "ambiguous");
}

static void plain_numbers_read_as_strtod_reads_them(void **state)
{
    (void)state;
    Rng rng = {2};
    for (int i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.*f", (int)rng_below(&rng, 9), rng_normal(&rng) * 1000);
        double number;
        Error error;
        assert_true(value_parse_number(text, DECIMAL_UNKNOWN, &number, &error));
        assert_near(number, strtod(text, NULL), 0);
    }
}

static void check_round_trip(int index, int unit, Rng *rng)
{
    const Field *field = &test_form()->fields[index];
    double canonical = field->min + (field->max - field->min) * (0.1 + 0.8 * rng_uniform(rng));
    char typed[NUMBER_TEXT_SIZE], shown[VALUE_TEXT_SIZE];
    bool is_percentage = field->units[unit].percent_of != NO_FIELD;
    text_number(typed, is_percentage ? 12.5 : unit_from_canonical(&field->units[unit], canonical),
                2);
    FieldRef ref = {index, NO_FIELD, unit, ""};
    Value first, second;
    Refusal refusal;
    assert_true(value_parse(test_form(), ref, typed, &(Dialect){0}, &first, &refusal));
    value_format(shown, field, &first, true);
    if (!value_parse(test_form(), form_ref(index), shown, &(Dialect){0}, &second, &refusal))
        fail_msg("%s", refusal.error.message);
    assert_true(value_same(field, &first, &second));
}

static void what_is_shown_reads_back_the_same_in_every_unit(void **state)
{
    (void)state;
    Rng rng = {3};
    for (int i = 0; i < test_form()->typed_count; i++)
        for (size_t unit = 0; unit < test_form()->fields[i].unit_count; unit++)
            for (int trial = 0; trial < 20; trial++)
                check_round_trip(i, (int)unit, &rng);
}

static void check_name(const char *name, int field)
{
    FieldRef ref;
    Error error;
    assert_int_equal(form_lookup(test_form(), name, NULL, &ref, &error), LOOKUP_FOUND);
    assert_string_equal(test_form()->fields[ref.field].id, test_form()->fields[field].id);
}

static void no_name_belongs_to_two_fields(void **state)
{
    (void)state;
    for (int i = 0; i < test_form()->typed_count; i++) {
        const Field *field = &test_form()->fields[i];
        check_name(field->id, i);
        check_name(field->label, i);
        for (size_t n = 0; n < field->name_count; n++)
            check_name(field->names[n].text, i);
        for (size_t n = 0; n < field->code_count; n++)
            check_name(field->codes[n].text, i);
    }
}

static void a_high_bare_lymphocyte_count_is_asked_about(void **state)
{
    (void)state;
    int field = test_field("lymphocytes");
    Units si = form_units(test_form(), SYSTEM_SI);
    static const struct {
        const char *text;
        bool asks;
    } cases[] = {{"5", false}, {"12", true}, {"12%", false}, {"12 x10^9/L", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Value value;
        Refusal question;
        assert_true(value_parse(test_form(), form_ref(field), cases[i].text, &(Dialect){&si},
                                &value, &question));
        assert_int_equal(value_needs_asking(test_form(), field, &value, &question), cases[i].asks);
    }
}

static void a_refused_value_removes_the_one_before(void **state)
{
    (void)state;
    Record record = *test_record("spo2=95");
    Refusal refusal;
    Facts facts;
    int spo2 = test_field("spo2");
    assert_false(
        record_enter(test_form(), &record, form_ref(spo2), "101", &(Dialect){0}, &refusal));
    facts_resolve(test_form(), &record, &facts);
    assert_false(facts_known(&facts, spo2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_reach_their_canonical_unit),
        cmocka_unit_test(refusals_name_the_cause_and_offer_the_cure),
        cmocka_unit_test(configured_units_settle_bare_numbers),
        cmocka_unit_test(a_known_decimal_mark_settles_thousands),
        cmocka_unit_test(plain_numbers_read_as_strtod_reads_them),
        cmocka_unit_test(what_is_shown_reads_back_the_same_in_every_unit),
        cmocka_unit_test(no_name_belongs_to_two_fields),
        cmocka_unit_test(a_high_bare_lymphocyte_count_is_asked_about),
        cmocka_unit_test(a_refused_value_removes_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
