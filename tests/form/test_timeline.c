#include "tests/support/support.h"

#include "form/facts.h"
#include "model/window.h"
#include "tests/support/stay.h"

#include <math.h>

static double at_admission(const Timeline *stay, const char *id)
{
    Record record;
    Facts facts;
    timeline_admission(test_form(), stay, &record);
    facts_resolve(test_form(), &record, &facts);
    return facts_number(&facts, test_field(id));
}

static double latest(const Timeline *stay, int hours, const char *id)
{
    Record record;
    Facts facts;
    Error error;
    timeline_latest(test_form(), stay, TEST_ADMITTED + hours * HOUR, &record);
    facts_resolve(test_form(), &record, &facts);
    assert_false(facts_refusal(test_form(), &facts, &error));
    return facts_number(&facts, test_field(id));
}

static void admission_values_are_the_first_within_their_window(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 1, "rr=24");
    test_observe(&stay, 0, "rr=20");
    test_observe(&stay, 6, "temp=38");
    test_observe(&stay, 6.1, "pulse=90");
    test_observe(&stay, 24, "crp=50mg/L");
    test_observe(&stay, 24.1, "wbc=5 age=70");
    assert_near(at_admission(&stay, "resp_rate"), 20, 0);
    assert_near(at_admission(&stay, "temperature"), 38, 0);
    assert_true(isnan(at_admission(&stay, "pulse")));
    assert_near(at_admission(&stay, "crp"), 50, 0);
    assert_true(isnan(at_admission(&stay, "wbc")));
    assert_near(at_admission(&stay, "age"), 70, 0);
    timeline_free(&stay);
}

static void spo2_and_oxygen_come_from_one_set(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "spo2=85");
    test_observe(&stay, 1, "oxygen=reservoir");
    assert_near(at_admission(&stay, "spo2"), 85, 0);
    assert_true(isnan(at_admission(&stay, "fio2")));
    test_observe(&stay, 2, "spo2=95 oxygen=venturi fio2=40");
    test_observe(&stay, 3, "spo2=97 oxygen=venturi fio2=60");
    assert_near(at_admission(&stay, "sf_ratio"), 237.5, 0);
    timeline_free(&stay);
}

static void a_newer_value_outdates_those_it_contradicts(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "oxygen=venturi fio2=40 gcs=15 bp=130/80 wbc=9 lymph=20%");
    test_observe(&stay, 1, "oxygen=venturi");
    test_observe(&stay, 2, "oxygen=air acvpu=pain sbp=70 wbc=3");
    test_observe(&stay, 3, "fio2=60");
    assert_near(latest(&stay, 1, "fio2"), 40, 0);
    assert_near(latest(&stay, 1, "lymphocytes"), 1.8, 0);
    assert_near(latest(&stay, 2, "fio2"), 21, 0);
    assert_true(isnan(latest(&stay, 2, "gcs")));
    assert_true(isnan(latest(&stay, 2, "dbp")));
    assert_true(isnan(latest(&stay, 2, "lymphocytes")));
    assert_near(latest(&stay, 3, "on_oxygen"), 1, 0);
    timeline_free(&stay);
}

static void a_correction_replaces_only_its_own_time(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 0, "rr=20");
    test_observe(&stay, 2, "rr=82");
    int field = test_field("resp_rate");
    Value value = value_from_number(test_form(), field, 28);
    Error error;
    value.observed_at = TEST_ADMITTED + 2 * HOUR;
    assert_true(timeline_put(test_form(), &stay, field, &value, &error));
    assert_int_equal(stay.count, 2);
    assert_near(latest(&stay, 1, "resp_rate"), 20, 0);
    assert_near(latest(&stay, 2, "resp_rate"), 28, 0);
    value.state = VALUE_REFUSED;
    assert_true(timeline_put(test_form(), &stay, field, &value, &error));
    assert_true(isnan(latest(&stay, 2, "resp_rate")));
    timeline_free(&stay);
}

static void a_window_averages_and_carries_forward(void **state)
{
    (void)state;
    Timeline stay = {0};
    test_observe(&stay, 1, "rr=20");
    test_observe(&stay, 1, "rr=21");
    test_observe(&stay, 1, "rr=25");
    test_observe(&stay, 3, "rr=30");
    test_observe(&stay, 5, "rr=40");
    int rate = test_field("resp_rate");
    const ModelInput inputs[] = {{rate, 210}, {rate, 180},
                                 {rate, 90},  {rate, 0},
                                 {rate, 120}, {test_field("hours_since_admission"), 30}};
    double values[COUNT_OF(inputs)];
    window_read(test_form(), &stay, TEST_ADMITTED + 4 * HOUR, inputs, COUNT_OF(inputs), values);
    assert_true(isnan(values[0]));
    const double expected[] = {22, 22, 30, 22, 3.5};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_near(values[i + 1], expected[i], 1e-12);
    timeline_free(&stay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(admission_values_are_the_first_within_their_window),
        cmocka_unit_test(spo2_and_oxygen_come_from_one_set),
        cmocka_unit_test(a_newer_value_outdates_those_it_contradicts),
        cmocka_unit_test(a_correction_replaces_only_its_own_time),
        cmocka_unit_test(a_window_averages_and_carries_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
