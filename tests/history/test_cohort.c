#include "tests/support/stays.h"

#include "history/cohort.h"
#include "history/import.h"
#include "history/verdict.h"

/* 4C gives this patient 11 points, and so a risk of 26.9%. */
#define PATIENT                                                                                    \
    "age=72 sex=male resp_rate=22 spo2=95 oxygen=air gcs=15 urea=8mmol/L crp=100mg/L "             \
    "liver_disease=no kidney_disease=no lung_disease=no diabetes=no coronary_disease=no "          \
    "heart_failure=no dementia=no neurological_disease=no cancer=no hiv=no obesity=no "            \
    "connective_tissue_disease=no"

static FollowUp follow(const Stay *stay, const char *name)
{
    const CohortOutcome *outcome = cohort_outcome(name);
    require(outcome);
    return cohort_follow_up(stay, outcome->events, outcome->within_hours, ADMITTED + 50 * DAY);
}

static void each_outcome_keeps_to_its_horizon(void **state)
{
    (void)state;
    Stay stay = {.admitted_at = ADMITTED};
    assert_false(follow(&stay, "severe").happened);
    assert_near(follow(&stay, "death").days, 50, 0);
    assert_near(follow(&stay, "death_30d").days, 30, 0);
    stay.outcomes[OUTCOME_VENTILATION] = ADMITTED + 72 * HOUR;
    assert_true(follow(&stay, "ventilation_72h").happened && follow(&stay, "severe").happened);
    stay.outcomes[OUTCOME_VENTILATION]++;
    assert_false(follow(&stay, "ventilation_72h").happened || follow(&stay, "icu").happened);
    stay.outcomes[OUTCOME_DEATH] = ADMITTED + 31 * DAY;
    assert_true(follow(&stay, "death").happened);
    assert_false(follow(&stay, "death_30d").happened);
    stay.outcomes[OUTCOME_DEATH] = ADMITTED + 20 * DAY;
    stay.outcomes[OUTCOME_DISCHARGE] = ADMITTED + 10 * DAY;
    assert_false(follow(&stay, "death").happened);
    assert_true(follow(&stay, "death_30d").happened);
    assert_near(follow(&stay, "death_30d").days, 20, 0);
}

/* All are admitted at one time; the first `deaths` die and the rest stay open. */
static void admit_many(History *history, const char *prefix, int count, int deaths)
{
    Timeline *timelines = calloc(count, sizeof *timelines);
    StayImport *patients = calloc(count, sizeof *patients);
    require(timelines && patients);
    for (int i = 0; i < count; i++) {
        stays_enter(&timelines[i], ADMITTED, test_format("patient=%s%d " PATIENT, prefix, i));
        patients[i] = (StayImport){&timelines[i], .outcomes[OUTCOME_DEATH] =
                                                      i < deaths ? ADMITTED + DAY : NO_TIME};
    }
    must(history_import, history, patients, count, &(ImportOptions){0}, NULL);
    for (int i = 0; i < count; i++)
        timeline_free(&timelines[i]);
    free(timelines);
    free(patients);
}

static bool add_up_saturations(void *sum, const Admission *admission, Error *error)
{
    (void)error;
    *(double *)sum += facts_number(admission->facts, test_field("spo2"));
    return true;
}

static void the_cohort_has_admission_values_of_stays_30_days_old(void **state)
{
    (void)state;
    History *history = stays_open("cohort.db");
    admit_many(history, "", 70, 10);
    stays_add(history, 1, ADMITTED + HOUR, "spo2=80 oxygen=air");
    stays_admit(history, ADMITTED + 1, "spo2=50");
    double sum = 0;
    CohortCounts counts;
    must(history_cohort, history, ADMITTED + COHORT_FOLLOW_UP, add_up_saturations, &sum, &counts);
    assert_near(sum, 70 * 95, 0);
    assert_int_equal(counts.included, 70);
    assert_int_equal(counts.still_open, 60);
    assert_int_equal(counts.too_recent, 1);
    history_close(history);
}

/* What a newly started screen shows, after so many steps at most. */
static const char *warning_after(History *history, int steps, Instant now)
{
    Verdicts *verdicts = verdicts_new(history, test_library(), &(Error){0});
    require(verdicts);
    while (steps-- > 0 && verdicts_step(verdicts, now, &(bool){0}))
        continue;
    const char *warning = verdicts_warning(verdicts, library_find(test_library(), "4c-mortality"));
    warning = test_format("%s", warning ? warning : "");
    verdicts_free(verdicts);
    return warning;
}

static void a_hundred_events_bring_a_warning_and_the_next_start_has_it_at_once(void **state)
{
    (void)state;
    History *history = stays_open("verdict.db");
    Instant now = ADMITTED + 40 * DAY;
    admit_many(history, "", 150, 99);
    assert_string_equal(warning_after(history, INT32_MAX, now), "");
    must(history_set_outcome, history, 150, OUTCOME_DEATH, ADMITTED + DAY);
    assert_string_equal(warning_after(history, INT32_MAX, now),
                        "Understates here: 100 events, 40 due");
    assert_contains(warning_after(history, 1, now), "Understates");

    stays_sql("verdict.db", "UPDATE verdict SET version = 'another'");
    assert_string_equal(warning_after(history, 1, now), "");
    admit_many(history, "more", 220, 0);
    assert_string_equal(warning_after(history, INT32_MAX, now), "");
    admit_many(history, "yet more", 230, 0);
    assert_string_equal(warning_after(history, INT32_MAX, now),
                        "Overstates here: 100 events, 161 due");
    history_close(history);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_outcome_keeps_to_its_horizon),
        cmocka_unit_test(the_cohort_has_admission_values_of_stays_30_days_old),
        cmocka_unit_test(a_hundred_events_bring_a_warning_and_the_next_start_has_it_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
