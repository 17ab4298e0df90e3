#include "tests/support/support.h"

#include "base/text.h"
#include "stats/variable.h"

#include <math.h>
#include <string.h>

/* The group of each of the cells, which are parted by '|', and then all the groups in order. */
static const char *groups_of(const char *name, const char *cells, int most_distinct)
{
    Arena arena = {0};
    Error error;
    Variable variable = variable_of_column(&arena, name, 0);
    char *rest = arena_text(&arena, cells), text[1024] = "";
    while (rest)
        require(variable_add_text(&variable, strsep(&rest, "|"), &(Dialect){0}, &error));
    require(variable_settle(&variable, &error));
    bool banded = variable_band_for_groups(&variable, most_distinct, &error);
    for (size_t i = 0; banded && i < variable.count; i++)
        text_append(text, sizeof text, "%s|",
                    isnan(variable.values[i]) ? "" : variable.levels[(int)variable.values[i]]);
    for (int i = 0; banded && i < variable.level_count; i++)
        text_append(text, sizeof text, " [%s]", variable.levels[i]);
    variable_free(&variable);
    arena_free(&arena);
    return test_format("%s", banded ? text : error.message);
}

static void words_are_grouped_in_any_case_and_in_natural_order(void **state)
{
    (void)state;
    assert_string_equal(groups_of("wave", "Wave 10|Wave 2|NA|WAVE 2|3", 8),
                        "Wave 10|Wave 2||Wave 2|3| [3] [Wave 2] [Wave 10]");
    assert_lacks(groups_of("ward", "a\033[2J|b", 8), "\033");
}

static void every_spelling_of_yes_and_no_is_one_group(void **state)
{
    (void)state;
    assert_string_equal(groups_of("steroids", "Y|TRUE|1|no|0|-", 8),
                        "yes|yes|yes|no|no|| [no] [yes]");
}

static void few_numbers_are_groups_and_many_are_quartered(void **state)
{
    (void)state;
    assert_string_equal(groups_of("site", "1|10|2|2.0", 8), "1|10|2|2| [1] [2] [10]");
    assert_contains(groups_of("bmi", "1|2|3|4|5|6|7|8|9", 8), " [<3] [3 to <5] [5 to <7] [>=7]");
}

static void a_value_that_most_share_gets_a_band_of_its_own(void **state)
{
    (void)state;
    assert_contains(groups_of("assay", "5|5|5|5|5|5|5|5|5|5|5|5|5|5|5|6|7|8|9", 2),
                    "| [<6] [6 to <7] [7 to <8] [>=8]");
}

static void days_and_dates_have_customary_bands(void **state)
{
    (void)state;
    assert_contains(groups_of("days_to_outcome", "3|4|28|29", 8), "<4|4 to <8|15 to <29|>=29|");
    assert_contains(groups_of("admitted", "2021-04-01|2020-12-31 09:40", 8),
                    " [2020 Q4] [2021 Q2]");
}

static void a_slip_among_measurements_does_not_turn_them_into_words(void **state)
{
    (void)state;
    assert_contains(groups_of("ast", "1|2|3|4|5|6|7|8|9|10|11|12|1,200", 8),
                    "'1,200' among its numbers");
    assert_contains(groups_of("ast", "<1|2|3|4|5|6|7|8|9|10|11|12|>13", 8), "[<4] [4 to <7]");
    assert_string_equal(groups_of("band", "<60|>60", 8), "<60|>60| [<60] [>60]");
}

static void free_text_makes_no_groups(void **state)
{
    (void)state;
    const char *cells = "x";
    for (int i = 0; i < LEVEL_MAX; i++)
        cells = test_format("%s|x%d", cells, i);
    assert_contains(groups_of("note", cells, 8), "'note' cannot make groups");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_are_grouped_in_any_case_and_in_natural_order),
        cmocka_unit_test(every_spelling_of_yes_and_no_is_one_group),
        cmocka_unit_test(few_numbers_are_groups_and_many_are_quartered),
        cmocka_unit_test(a_value_that_most_share_gets_a_band_of_its_own),
        cmocka_unit_test(days_and_dates_have_customary_bands),
        cmocka_unit_test(a_slip_among_measurements_does_not_turn_them_into_words),
        cmocka_unit_test(free_text_makes_no_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
