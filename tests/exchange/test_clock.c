#include "tests/support/support.h"

#include "base/rng.h"

#include <time.h>

static void set_zone(const char *zone)
{
    setenv("TZ", zone, 1);
    tzset();
}

static int use_utc(void **state)
{
    (void)state;
    set_zone("UTC");
    return 0;
}

/* The time as RFC 3339, or the refusal. */
static const char *parsed(const char *text, DateOrder order)
{
    char iso[CLOCK_TEXT_SIZE];
    Instant when;
    Error error;
    bool ok = clock_parse(text, order, &when, NULL, &error);
    return test_format("%s", ok ? clock_iso(iso, when) : error.message);
}

static void usual_spellings_give_one_time(void **state)
{
    (void)state;
    const char *const spellings[] = {
        "2021-03-25T21:40:00Z",      "2021-03-25 21:40",          "2021/3/25 9:40 PM",
        "25/03/2021 21:40",          "3/25/2021 9:40\u202fpm",    "25.03.2021 21.40",
        "25-Mar-2021 21:40",         "25 March 2021, 21h40",      "Thu, 25 Mar 2021 21:40:00 GMT",
        "March 25th, 2021 at 21:40", "25MAR2021:21:40:00",        "20210325214000.000",
        "202103251640-0500",         "2021-03-26T03:10:00+05:30", " 25/03/21 2140 "};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(parsed(spellings[i], DATE_ORDER_UNKNOWN), "2021-03-25T21:40:00+00:00");
    assert_contains(parsed("2021-03-25 12:05 am", DATE_ORDER_UNKNOWN), "25T00:05");
}

static void the_order_of_day_and_month_is_never_guessed(void **state)
{
    (void)state;
    assert_contains(parsed("03/04/2021", DATE_ORDER_UNKNOWN), "2021-04-03 or 2021-03-04");
    assert_contains(parsed("03/04/2021", DAY_FIRST), "2021-04-03T");
    assert_contains(parsed("03/04/2021", MONTH_FIRST), "2021-03-04T");
    assert_contains(parsed("04/04/2021", DATE_ORDER_UNKNOWN), "2021-04-04T");
    assert_contains(parsed("03/25/2021", DAY_FIRST), "does not have the day first");
    assert_int_equal(clock_order_shown("25/03/2021 10:00"), DAY_FIRST);
    assert_int_equal(clock_order_shown("3/25/2021"), MONTH_FIRST);
    assert_int_equal(clock_order_shown("2021-03-25"), DATE_ORDER_UNKNOWN);
}

static void what_is_no_date_is_refused(void **state)
{
    (void)state;
    const char *const texts[] = {"",
                                 "44280",
                                 "2021-03",
                                 "21-04-03",
                                 "1/2",
                                 "2021-03-25 x",
                                 "2021-03-25 940",
                                 "25/03/202",
                                 "20210325+",
                                 "Smarch 3 2021",
                                 "2021-03-25 13:00 pm"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_contains(parsed(texts[i], DAY_FIRST), "is not a date");
    assert_contains(parsed("2021-02-29", DAY_FIRST), "calendar");
    assert_contains(parsed("2021-13-01", DAY_FIRST), "calendar");
    assert_contains(parsed("2021-03-25 24:01", DAY_FIRST), "calendar");
}

static void typed_times_count_back_from_now(void **state)
{
    (void)state;
    const Instant now = 1614592800; /* 01-Mar-2021 10:00 */
    const char *const cases[][2] = {
        {"now", "01-Mar-2021 10:00"},     {"09:40", "01-Mar-2021 09:40"},
        {"0940", "01-Mar-2021 09:40"},    {"Yesterday 22:00", "28-Feb-2021 22:00"},
        {"-2h", "01-Mar-2021 08:00"},     {"-30 min", "01-Mar-2021 09:30"},
        {"-1d", "28-Feb-2021 10:00"},     {"12.01.21", "12-Jan-2021 00:00"},
        {"20210102", "02-Jan-2021 00:00"}};
    char text[CLOCK_TEXT_SIZE];
    Instant when;
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        require(clock_parse_typed(cases[i][0], now, &when, NULL, &error));
        assert_string_equal(clock_date_time(text, when), cases[i][1]);
    }
    assert_false(clock_parse_typed("9", now, &when, NULL, &error));
    assert_false(clock_parse_typed("-2", now, &when, NULL, &error));
    assert_false(clock_parse_typed("25:00", now, &when, NULL, &error));
}

static void written_times_read_back_in_any_zone(void **state)
{
    (void)state;
    const char *const zones[] = {"UTC", "EST5EDT,M3.2.0,M11.1.0", "<+0545>-5:45", "<-0330>3:30"};
    Rng rng = {7};
    for (size_t i = 0; i < 2000; i++) {
        char text[CLOCK_TEXT_SIZE];
        Instant when = (Instant)rng_below(&rng, 4000000000) - 2000000000;
        Instant again;
        Error error;
        set_zone(zones[i % COUNT_OF(zones)]);
        require(clock_parse(clock_iso(text, when), DATE_ORDER_UNKNOWN, &again, NULL, &error));
        assert_int_equal(again, when);
    }
}

static void ages_and_spans_round_down(void **state)
{
    (void)state;
    char text[CLOCK_TEXT_SIZE];
    const Instant born = 951782400; /* 29-Feb-2000 */
    assert_int_equal(clock_age(born, 1519862399), 17);
    assert_int_equal(clock_age(born, 1519862400), 18); /* 01-Mar-2018 */
    assert_string_equal(clock_span(text, HOUR - 1), "59 min");
    assert_string_equal(clock_span(text, 2 * DAY - 1), "47 h");
    assert_string_equal(clock_span(text, 3 * DAY + 1), "3 d");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(usual_spellings_give_one_time, use_utc),
        cmocka_unit_test_setup(the_order_of_day_and_month_is_never_guessed, use_utc),
        cmocka_unit_test_setup(what_is_no_date_is_refused, use_utc),
        cmocka_unit_test_setup(typed_times_count_back_from_now, use_utc),
        cmocka_unit_test_setup(written_times_read_back_in_any_zone, use_utc),
        cmocka_unit_test_setup(ages_and_spans_round_down, use_utc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
