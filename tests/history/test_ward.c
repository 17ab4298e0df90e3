#include "tests/support/stays.h"

#include "history/import.h"
#include "history/ward.h"

#define WELL "resp_rate=16 spo2=97 oxygen=air pulse=70 sbp=120 temperature=37 acvpu=alert "
#define POORLY "resp_rate=22 spo2=94 oxygen=air pulse=70 sbp=120 temperature=37 acvpu=alert "
#define ILL "resp_rate=28 spo2=90 oxygen=mask fio2=40 pulse=115 sbp=120 temperature=37 acvpu=alert "

static bool refresh(Ward *ward, History *history, Instant now)
{
    bool any = false, changed;
    do {
        must(ward_refresh, ward, history, test_library(), now, &changed);
        any |= changed;
    } while (ward->waiting);
    return any;
}

static const char *sorted(Ward *ward, WardOrder order, const char *model)
{
    ward_sort(ward, order, model ? library_find(test_library(), model) : 0);
    const char *references = "";
    for (size_t i = 0; i < ward->count; i++)
        references = test_format("%s%s ", references, ward->rows[i]->stay.reference);
    return references;
}

static void the_worst_come_first_and_the_unknown_last(void **state)
{
    (void)state;
    History *history = stays_open("order.db");
    stays_admit(history, ADMITTED + 1, WELL "patient=b10 age=40");
    stays_admit(history, ADMITTED + 2, ILL "patient=b9 age=50");
    stays_admit(history, ADMITTED + 3, "patient=a age=60");
    stays_admit(history, ADMITTED, WELL "patient=c age=90 esi=2");
    stays_admit(history, ADMITTED + 4, POORLY "patient=d age=70");
    Ward ward = {0};
    refresh(&ward, history, ADMITTED + HOUR);
    assert_string_equal(sorted(&ward, WARD_BY_URGENCY, NULL), "b9 c d b10 a ");
    assert_string_equal(sorted(&ward, WARD_BY_MODEL, "news2"), "b9 d b10 c a ");
    assert_string_equal(sorted(&ward, WARD_BY_MODEL, "rox"), "b9 d b10 c a ");
    assert_string_equal(sorted(&ward, WARD_BY_ADMISSION, NULL), "d a b9 b10 c ");
    assert_string_equal(sorted(&ward, WARD_BY_OBSERVATIONS, NULL), "c b10 b9 a d ");
    assert_string_equal(sorted(&ward, WARD_BY_REFERENCE, NULL), "a b9 b10 c d ");
    ward_free(&ward);
    history_close(history);
}

static void it_follows_another_terminal_and_the_clock(void **state)
{
    (void)state;
    History *history = stays_open("follow.db"), *other = stays_open("follow.db");
    Ward ward = {0};
    refresh(&ward, history, ADMITTED);
    StayId id = stays_admit(other, ADMITTED, WELL "patient=1 age=72 sex=male");
    assert_true(refresh(&ward, history, ADMITTED + HOUR));
    assert_false(refresh(&ward, history, ADMITTED + HOUR + 1));
    assert_false(ward.rows[0]->unwell.is_unwell || ward.rows[0]->has_trend);
    assert_near(ward.rows[0]->age, 72, 0);

    Instant later = ADMITTED + 2 * HOUR + 7;
    stays_add(other, id, later, ILL "sodium=140");
    assert_true(refresh(&ward, history, later + VITAL_CURRENT_FOR));
    const WardRow *row = ward.rows[0];
    assert_true(row->unwell.is_unwell && row->has_news2);
    assert_near(row->results[test_library()->news2].total.low, 10, 0);
    assert_int_equal(row->trend, 1);
    assert_int_equal(row->vitals_at, later);
    assert_int_equal(row->labs_at, later);

    assert_true(refresh(&ward, history, later + VITAL_CURRENT_FOR + 1));
    assert_false(ward.rows[0]->has_news2);
    must(history_set_outcome, other, id, OUTCOME_DISCHARGE, later);
    assert_true(refresh(&ward, history, later));
    assert_int_equal(ward.count + ward.open_count, 0);
    ward_free(&ward);
    history_close(history);
    history_close(other);
}

static void it_says_how_many_it_leaves_out(void **state)
{
    (void)state;
    enum { OPEN = WARD_MAX + 5 };
    static Timeline timelines[OPEN];
    static StayImport patients[OPEN];
    for (int i = 0; i < OPEN; i++) {
        stays_enter(&timelines[i], ADMITTED, test_format("patient=%d pulse=70", i));
        patients[i].timeline = &timelines[i];
    }
    History *history = stays_open("many.db");
    must(history_import, history, patients, OPEN, &(ImportOptions){0}, NULL);
    must(history_delete, history, 1);
    Ward ward = {0};
    refresh(&ward, history, ADMITTED);
    assert_int_equal(ward.count, WARD_MAX);
    assert_int_equal(ward.open_count, OPEN - 1);
    for (size_t i = 0; i < ward.count; i++)
        assert_true(ward.rows[i]->is_scored);
    ward_free(&ward);
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worst_come_first_and_the_unknown_last),
        cmocka_unit_test(it_follows_another_terminal_and_the_clock),
        cmocka_unit_test(it_says_how_many_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
