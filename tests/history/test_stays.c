#include "tests/support/stays.h"

static const char *found(History *history, const char *prefix, size_t limit)
{
    Stay stays[8];
    size_t count;
    must(history_search, history, prefix, stays, limit, &count);
    const char *references = "";
    for (size_t i = 0; i < count; i++)
        references = test_format("%s%s ", references, stays[i].reference);
    return references;
}

static void search_goes_by_the_start_of_a_reference_or_of_any_name(void **state)
{
    (void)state;
    History *history = stays_open("search.db");
    stays_admit(history, ADMITTED + 2, "patient=0042 name=Anna Anders-Öztürk");
    StayId id = stays_admit(history, ADMITTED, "patient=0043 name=Bo");
    stays_admit(history, ADMITTED + 1, "patient=AN%7");
    assert_string_equal(found(history, "", 8), "0042 AN%7 0043 ");
    assert_string_equal(found(history, "", 1), "0042 ");
    assert_string_equal(found(history, "004", 8), "0042 0043 ");
    assert_string_equal(found(history, "aN", 8), "AN%7 0042 ");
    assert_string_equal(found(history, "anna a", 8), "0042 ");
    assert_string_equal(found(history, "ö", 8), "0042 ");
    assert_string_equal(found(history, "an%", 8), "AN%7 ");
    assert_string_equal(found(history, "%", 8), "");
    assert_string_equal(found(history, "42", 8), "");
    stays_add(history, id, ADMITTED, "patient=9");
    assert_string_equal(found(history, "004", 8), "0042 ");
    assert_string_equal(found(history, "b", 8), "9 ");
    history_close(history);
}

static void doubtful_times_are_named(void **state)
{
    (void)state;
    Error doubt;
    Instant now = ADMITTED + DAY;
    assert_false(stay_doubts_time(ADMITTED + 30, ADMITTED, now, &doubt));
    assert_false(stay_doubts_time(ADMITTED, now + MINUTE, now, &doubt));
    assert_true(stay_doubts_time(ADMITTED, ADMITTED - 1, now, &doubt));
    assert_string_equal(doubt.message,
                        "01-Mar-2021 08:59 is before the admission on 01-Mar-2021 09:00");
    assert_true(stay_doubts_time(NO_TIME, now + HOUR, now, &doubt));
    assert_string_equal(doubt.message, "02-Mar-2021 10:00 is in the future");
}

static void outcomes_out_of_order_are_doubted(void **state)
{
    (void)state;
    Error doubt;
    Instant left = ADMITTED + DAY, now = ADMITTED + 9 * DAY;
    Stay stay = {.admitted_at = ADMITTED, .outcomes[OUTCOME_DISCHARGE] = left};
    assert_false(stay_doubts_outcome(&stay, OUTCOME_DEATH, left + DAY, now, &doubt));
    assert_false(stay_doubts_outcome(&stay, OUTCOME_ICU, left - HOUR, now, &doubt));
    assert_false(stay_doubts_outcome(&stay, OUTCOME_DISCHARGE, left, now, &doubt));
    assert_true(stay_doubts_outcome(&stay, OUTCOME_DISCHARGE, left + HOUR, now, &doubt));
    assert_true(stay_doubts_outcome(&stay, OUTCOME_ICU, left + HOUR, now, &doubt));
    assert_true(stay_doubts_outcome(&stay, OUTCOME_DEATH, left - HOUR, now, &doubt));
}

static void a_date_alone_is_neither_before_admission_nor_in_the_future(void **state)
{
    (void)state;
    Instant midnight = ADMITTED - 9L * HOUR, evening = midnight + 20L * HOUR;
    assert_int_equal(stay_time_on_date(ADMITTED, midnight, evening), midnight + 12L * HOUR);
    assert_int_equal(stay_time_on_date(ADMITTED, midnight, ADMITTED + HOUR), ADMITTED + HOUR);
    assert_int_equal(stay_time_on_date(evening, midnight, evening + DAY), evening);
    assert_int_equal(stay_time_on_date(evening, midnight - DAY, evening), midnight - 12L * HOUR);
}

static void a_version_1_history_opens(void **state)
{
    (void)state;
    stays_sql("version-1.db", test_read("tests/history/version-1.sql"));
    History *history = stays_open("version-1.db");
    assert_string_equal(
        stays_stored(history, 1),
        "age=72 birth_date=14-Mar-1948 fever=yes lymphocytes@45=12% name=Test Müller "
        "oxygen@0=mask patient=0042817 pulse@0=104 spo2@0=91 spo2@360=refused "
        "temperature@0=101.1 troponin@45=<0.01 ng/mL wbc@45=8 ");
    assert_string_equal(found(history, "mü", 8), "0042817 ");
    Stay stay;
    must(history_stay, history, 1, &stay);
    assert_int_equal(stay_ended_at(&stay), ADMITTED + 5 * DAY);
    assert_int_equal(stays_admit(history, ADMITTED, "patient=next"), 3);
    history_close(history);
    Run run =
        test_run("bedside history show 0042817 --assessment 1 --db %s", test_path("version-1.db"));
    assert_contains(run.out, "As saved 01-Mar-2021 09:50 by AB");
    assert_contains(run.out, "NEWS2");
}

static void the_layout_changes_only_with_the_version(void **state)
{
    (void)state;
    const char *layout =
        "SELECT group_concat(sql) || (SELECT user_version FROM pragma_user_version)"
        " FROM (SELECT sql FROM sqlite_schema ORDER BY name)";
    stays_sql("fixture.db", test_read("tests/history/version-1.sql"));
    History *history = stays_open("fresh.db");
    stays_admit(history, ADMITTED, "");
    history_close(history);
    assert_string_equal(stays_sql("fresh.db", layout), stays_sql("fixture.db", layout));
}

int main(void)
{
    setenv("TZ", "UTC", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_goes_by_the_start_of_a_reference_or_of_any_name),
        cmocka_unit_test(doubtful_times_are_named),
        cmocka_unit_test(outcomes_out_of_order_are_doubted),
        cmocka_unit_test(a_date_alone_is_neither_before_admission_nor_in_the_future),
        cmocka_unit_test(a_version_1_history_opens),
        cmocka_unit_test(the_layout_changes_only_with_the_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
