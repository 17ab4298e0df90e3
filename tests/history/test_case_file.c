#include "tests/support/stays.h"

#include "base/rng.h"
#include "history/trail.h"

#include <string.h>
#include <time.h>

static void every_kind_of_value_reopens_as_typed(void **state)
{
    (void)state;
    History *history = stays_open("kinds.db");
    CaseFile file = {.timeline.admitted_at = ADMITTED}, again = {0};
    stays_enter(&file.timeline, ADMITTED,
                "patient=A'1;-- name=Müller birth_date=14-Mar-1954 sex=female fever=no esi=2 "
                "oxygen=mask temperature=101.1F troponin=<0.01ng/mL wbc=8 lymphocytes=12% "
                "urea=7mmol/L crp=0mg/L");
    const char *typed = stays_describe(&file.timeline);
    must(history_save, history, &file, NULL);
    assert_false(case_file_is_changed(test_form(), &file));
    must(history_load, history, file.stay.id, &again);
    assert_string_equal(stays_describe(&again.timeline), typed);
    assert_string_equal(again.stay.name, "Müller");
    assert_string_equal(stays_sql("kinds.db", "SELECT typed || '|' || number || '|' || bound FROM "
                                              "entry WHERE field = 'troponin'"),
                        "<0.01ng/mL|10.0|<");
    assert_string_equal(stays_sql("kinds.db", "SELECT text FROM entry WHERE field = 'oxygen'"),
                        "mask");
    case_file_free(&file);
    case_file_free(&again);
    history_close(history);
}

static void a_birth_date_is_the_same_day_in_every_zone(void **state)
{
    (void)state;
    History *history = stays_open("zones.db");
    setenv("TZ", "EAST-12", 1);
    tzset();
    StayId id = stays_admit(history, ADMITTED, "birth_date=14-Mar-1954");
    setenv("TZ", "WEST+11", 1);
    tzset();
    assert_string_equal(stays_stored(history, id), "birth_date=14-Mar-1954 ");
    setenv("TZ", "UTC", 1);
    tzset();
    history_close(history);
}

static void a_correction_supersedes_and_an_observation_adds(void **state)
{
    (void)state;
    History *history = stays_open("correct.db");
    history_set_author(history, "AB");
    StayId id = stays_admit(history, ADMITTED, "age=27 pulse=140");
    history_set_author(history, "CD");
    stays_add(history, id, ADMITTED, "pulse=104");
    stays_add(history, id, ADMITTED + HOUR, "age=72 pulse=90");
    assert_string_equal(stays_stored(history, id), "age=72 pulse@0=104 pulse@60=90 ");

    Trail trail;
    must(history_trail, history, id, &trail);
    const char *seen = "";
    for (const Entry *entry = trail.entries; entry < trail.entries + trail.entry_count; entry++)
        seen = test_format("%s%s:%s%s ", seen, entry->typed, entry->entered_by,
                           entry->is_superseded ? "!" : "");
    assert_string_equal(seen, ":AB 27:AB! 140:AB! 104:CD 72:CD 90:CD ");
    trail_free(&trail);
    history_close(history);
}

static void no_older_value_stands_behind_a_refused_one(void **state)
{
    (void)state;
    History *history = stays_open("refused.db");
    CaseFile file = {0};
    must(history_load, history, stays_admit(history, ADMITTED, "spo2=95"), &file);
    Value refused = {VALUE_REFUSED, .unit = NO_UNIT, .observed_at = ADMITTED, .typed = "101"};
    must(timeline_put, test_form(), &file.timeline, test_field("spo2"), &refused);
    must(history_save, history, &file, NULL);
    assert_string_equal(stays_stored(history, file.stay.id), "spo2@0=refused ");
    case_file_free(&file);
    history_close(history);
}

static void entries_that_the_form_cannot_read_are_kept(void **state)
{
    (void)state;
    History *history = stays_open("other-form.db");
    StayId id = stays_admit(history, ADMITTED, "oxygen=mask pulse=90 sbp=120 resp_rate=20");
    stays_sql("other-form.db", "UPDATE entry SET field = 'lactate' WHERE field = 'sbp';"
                               "UPDATE entry SET text = 'helmet' WHERE field = 'oxygen';"
                               "UPDATE entry SET number = 1e9 WHERE field = 'resp_rate'");
    stays_add(history, id, ADMITTED, "pulse=91");
    assert_string_equal(stays_stored(history, id),
                        "oxygen@0=refused pulse@0=91 resp_rate@0=refused ");
    assert_string_equal(
        stays_sql("other-form.db", "SELECT group_concat(field) FROM entry WHERE revision = 2"),
        "pulse");
    history_close(history);
}

static void two_terminals_merge_and_a_clash_is_told(void **state)
{
    (void)state;
    History *nurse = stays_open("merge.db"), *doctor = stays_open("merge.db");
    StayId id = stays_admit(nurse, ADMITTED, "patient=1 pulse=90");
    CaseFile nurses = {0}, doctors = {0};
    must(history_load, nurse, id, &nurses);
    must(history_load, doctor, id, &doctors);
    stays_enter(&nurses.timeline, ADMITTED, "pulse=98 spo2=91");
    nurses.timeline.admitted_at -= HOUR;
    stays_enter(&doctors.timeline, ADMITTED, "pulse=104 cough=yes patient=2");
    must(history_save, nurse, &nurses, NULL);
    must(history_save, doctor, &doctors, NULL);
    assert_string_equal(nurses.clash, "");
    assert_contains(doctors.clash, "104 /min replaces another terminal's 98");

    bool changed;
    stays_enter(&nurses.timeline, ADMITTED, "sbp=120");
    must(history_refresh, nurse, &nurses, &changed);
    assert_true(changed);
    assert_string_equal(stays_describe(&nurses.timeline),
                        "cough=yes patient=2 pulse@0=104 sbp@0=120 spo2@0=91 ");
    assert_string_equal(nurses.stay.reference, "2");
    assert_int_equal(doctors.stay.admitted_at, ADMITTED - HOUR);
    must(history_refresh, nurse, &nurses, &changed);
    assert_false(changed);
    case_file_free(&nurses);
    case_file_free(&doctors);
    history_close(nurse);
    history_close(doctor);
}

enum { TERMINALS = 3, SETS = 4, CELLS = SETS + 1 };

/* The naive twin: a pulse for each set and then the age, with 0 for none. */
static const char *describe_cells(const int cells[CELLS])
{
    const char *words = cells[SETS] ? test_format("age=%d ", cells[SETS]) : "";
    for (int set = 0; set < SETS; set++)
        if (cells[set])
            words = test_format("%spulse@%d=%d ", words, set, cells[set]);
    return words;
}

static void edit_at_random(Rng *rng, Timeline *timeline, int cells[CELLS])
{
    size_t cell = rng_below(rng, CELLS);
    const char *field = cell == SETS ? "age" : "pulse";
    Instant when = ADMITTED + (Instant)(cell == SETS ? rng_below(rng, SETS) : cell) * MINUTE;
    cells[cell] = (int)rng_below(rng, 4) * 30;
    if (cells[cell])
        stays_enter(timeline, when, test_format("%s=%d", field, cells[cell]));
    else
        stays_remove(timeline, when, field);
}

static void random_edits_merge_as_a_table_of_cells_does(void **state)
{
    (void)state;
    History *history = stays_open("random.db");
    StayId id = stays_admit(history, ADMITTED, "");
    CaseFile files[TERMINALS] = {0};
    int stored[CELLS] = {0}, read[TERMINALS][CELLS] = {0}, shown[TERMINALS][CELLS] = {0};
    for (int t = 0; t < TERMINALS; t++)
        must(history_load, history, id, &files[t]);
    Rng rng = {7};
    for (int step = 0; step < 1500; step++) {
        size_t t = rng_below(&rng, TERMINALS), action = rng_below(&rng, 6);
        if (action > 1) {
            edit_at_random(&rng, &files[t].timeline, shown[t]);
            continue;
        }
        for (int cell = 0; cell < CELLS; cell++)
            if (shown[t][cell] == read[t][cell])
                shown[t][cell] = stored[cell];
        if (action == 0) {
            must(history_save, history, &files[t], NULL);
            memcpy(stored, shown[t], sizeof stored);
        } else {
            must(history_refresh, history, &files[t], &(bool){0});
        }
        memcpy(read[t], stored, sizeof stored);
        assert_string_equal(stays_describe(&files[t].timeline), describe_cells(shown[t]));
        assert_string_equal(stays_stored(history, id), describe_cells(stored));
    }
    for (int t = 0; t < TERMINALS; t++)
        case_file_free(&files[t]);
    history_close(history);
}

static void a_second_open_stay_is_asked_about(void **state)
{
    (void)state;
    History *history = stays_open("second.db");
    StayId first = stays_admit(history, ADMITTED, "patient=ab1 age=72");
    CaseFile file = {.timeline.admitted_at = ADMITTED + HOUR};
    stays_enter(&file.timeline, ADMITTED + HOUR, "patient=AB1 pulse=90");
    must_fail("ab1 already has an open stay", history_save, history, &file, NULL);
    assert_int_equal(history_failure(history), HISTORY_SECOND_STAY);

    must(history_join, history, &file, first);
    must(history_save, history, &file, NULL);
    assert_int_equal(file.stay.admitted_at, ADMITTED);
    assert_string_equal(stays_stored(history, first), "age=72 patient=AB1 pulse@60=90 ");

    must(history_load, history, stays_admit(history, ADMITTED, "patient=other"), &file);
    stays_enter(&file.timeline, ADMITTED, "patient=ab1");
    must_fail("open stay", history_save, history, &file, NULL);
    file.allow_second_stay = true;
    must(history_save, history, &file, NULL);
    must(history_save, history, &file, NULL);

    must(history_set_outcome, history, first, OUTCOME_DISCHARGE, ADMITTED + DAY);
    must(history_set_outcome, history, file.stay.id, OUTCOME_DISCHARGE, ADMITTED + DAY);
    stays_admit(history, ADMITTED + 2 * DAY, "patient=ab1");
    case_file_free(&file);
    history_close(history);
}

static void a_deleted_stay_never_passes_its_edits_to_another(void **state)
{
    (void)state;
    History *history = stays_open("gone.db");
    CaseFile file = {0};
    must(history_load, history, stays_admit(history, ADMITTED, "patient=1"), &file);
    stays_enter(&file.timeline, ADMITTED, "pulse=90");
    must(history_delete, history, file.stay.id);
    StayId next = stays_admit(history, ADMITTED, "patient=2");
    must_fail("deleted", history_save, history, &file, NULL);
    assert_int_equal(history_failure(history), HISTORY_STAY_GONE);
    case_file_detach(&file);
    must(history_save, history, &file, NULL);
    assert_string_equal(stays_stored(history, file.stay.id), "patient=1 pulse@0=90 ");
    assert_string_equal(stays_stored(history, next), "patient=2 ");
    case_file_free(&file);
    history_close(history);
}

static bool last_assessment_is_current(History *history, StayId id, const json_t *expected)
{
    Trail trail;
    must(history_trail, history, id, &trail);
    SavedAssessment last = trail.assessments[trail.assessment_count - 1];
    json_t *report = history_assessment(history, last.id, &(Error){0});
    assert_true(json_equal(report, expected));
    json_decref(report);
    trail_free(&trail);
    return last.is_current;
}

static void an_assessment_is_current_until_a_value_it_did_not_see(void **state)
{
    (void)state;
    History *history = stays_open("assessed.db");
    json_t *report = json_pack("{sf}", "risk", 0.1 + 0.2);
    CaseFile file = {0};
    StayId id = stays_admit(history, ADMITTED, "pulse=90");
    must(history_load, history, id, &file);
    must(history_save, history, &file, report);
    must(history_set_outcome, history, id, OUTCOME_ICU, ADMITTED + DAY);
    assert_true(last_assessment_is_current(history, id, report));
    stays_add(history, id, ADMITTED, "spo2=80");
    assert_false(last_assessment_is_current(history, id, report));
    must(history_save, history, &file, report);
    assert_false(last_assessment_is_current(history, id, report));
    must(history_save, history, &file, report);
    assert_true(last_assessment_is_current(history, id, report));
    assert_int_equal(file.stay.outcomes[OUTCOME_ICU], ADMITTED + DAY);
    json_decref(report);
    case_file_free(&file);
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_reopens_as_typed),
        cmocka_unit_test(a_birth_date_is_the_same_day_in_every_zone),
        cmocka_unit_test(a_correction_supersedes_and_an_observation_adds),
        cmocka_unit_test(no_older_value_stands_behind_a_refused_one),
        cmocka_unit_test(entries_that_the_form_cannot_read_are_kept),
        cmocka_unit_test(two_terminals_merge_and_a_clash_is_told),
        cmocka_unit_test(random_edits_merge_as_a_table_of_cells_does),
        cmocka_unit_test(a_second_open_stay_is_asked_about),
        cmocka_unit_test(a_deleted_stay_never_passes_its_edits_to_another),
        cmocka_unit_test(an_assessment_is_current_until_a_value_it_did_not_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
