/* bedside-fit compare and bedside-fit bayes, as they are typed. */
#include "tests/support/support.h"

#include "base/rng.h"

#include <string.h>

static const char *printed(Run run)
{
    if (run.status != 0)
        fail_msg("%s", run.err);
    return run.out;
}

static void assert_fails(Run run, const char *message)
{
    assert_contains(run.err, message);
    assert_int_equal(run.status, 1);
}

/* The CRP values are test_significance's second and third groups, in different units. */
static void two_cohorts_are_compared_in_one_unit(void **state)
{
    (void)state;
    const char *north = test_write(
        "north.csv",
        "id,crp (mg/L),sex,steroids\n1,2,M,Y\n2,3,M,Y\n3,3,M,Y\n4,5,M,Y\n5,7,M,Y\n6,8,M,Y\n"
        "7,8,F,N\n8,10,F,N\n9,11,F,N\n10,14,F,\n11,14,F,\n12,20,F,\n");
    const char *south = test_write(
        "south.csv", "Steroids;CRP (mg/dL)\nno;0,1\nno;0,1\nno;0,2\nno;0,4\nno;0,4\nyes;0,6\n");
    Run run = test_run("bedside-fit compare %s %s", north, south);
    assert_contains(printed(run), "A  north: 12 patients\nB  south: 6 patients");
    assert_contains(run.out, "median 3 (quartiles 1.25 to 4), mean 3");
    assert_contains(run.out, "A and B: distance 0.667, p 0.057");
    assert_contains(run.out, "yes                  6  66.7%       1  16.7%");
    assert_contains(run.out, "under        2   0%");
    assert_contains(run.err, "sex is not compared");

    const char *by =
        printed(test_run("bedside-fit compare %s %s --by steroids --column crp", north, south));
    assert_contains(by, "D  south, steroids yes: 1 patients\nLeft out, with no steroids: 3");
    assert_contains(by, "Kolmogorov-Smirnov, C and D");
}

static void a_comparison_needs_groups_and_sound_values(void **state)
{
    (void)state;
    const char *path = test_write("one.csv", "age,arm\n50,a\n60,a\n");
    assert_int_equal(test_run("bedside-fit compare %s", path).status, 2);
    assert_fails(test_run("bedside-fit compare %s --by arm", path), "not two groups");
    assert_fails(test_run("bedside-fit compare %s --by nosuch", path), "nosuch");
    assert_fails(
        test_run("bedside-fit compare %s %s", path, test_write("bad.csv", "age\n50\nabc\n")),
        "bad.csv: line 3");
}

/* Rain and the sprinkler each wet the lawn. No column is a field. */
static const char *garden(void)
{
    const char *path = test_path("garden.csv");
    FILE *stream = fopen(path, "w");
    require(stream);
    fputs("rain,sprinkler,lawn,noise,note\n", stream);
    Rng rng = {4};
    for (int i = 0; i < 4000; i++) {
        bool rain = rng_uniform(&rng) < 0.3, sprinkler = rng_uniform(&rng) < 0.5;
        bool wet = rng_uniform(&rng) < (rain || sprinkler ? 0.9 : 0.1);
        fprintf(stream, "%d,%s,%s,%.2f,day %d\n", rain, sprinkler ? "Y" : "N", wet ? "wet" : "dry",
                rng_normal(&rng), i);
    }
    require(fclose(stream) == 0);
    return path;
}

static double percent_of(const char *state, const char *query)
{
    const char *row = strstr(printed(test_run("bedside-fit bayes query %s", query)),
                             test_format("\n  %s ", state));
    require(row);
    return strtod(row + 3 + strlen(state), NULL);
}

static void a_network_is_learnt_from_any_table(void **state)
{
    (void)state;
    const char *network = test_path("garden.yaml");
    Run run = test_run("bedside-fit bayes learn %s --bic -o %s", garden(), network);
    assert_contains(printed(run), "each\n  11  rain -> lawn\n  11  sprinkler -> lawn\n\n");
    assert_contains(run.err, "note is left out");
    assert_near(percent_of("yes", test_format("--network %s rain lawn=wet", network)), 27 / 0.62,
                2);
    assert_near(percent_of("yes", test_format("--network %s rain lawn=WET sprinkler=TRUE noise=-2",
                                              network)),
                30, 2);
    assert_fails(test_run("bedside-fit bayes learn %s -o %s", garden(), garden()),
                 "holds the patients");
    const char *dot = printed(test_run("bedside-fit bayes edges --graphviz --network %s", network));
    assert_contains(dot, "\"rain\" -> \"lawn\" [label=\"11/11\"];");
    assert_contains(dot, "not causes or effects of treatment");
    assert_fails(test_run("bedside-fit bayes query --network %s rain lawn=damp", network),
                 "'dry', 'wet'");
}

static void the_shipped_network_takes_evidence_as_the_form_does(void **state)
{
    (void)state;
    assert_true(percent_of("yes", "death age=85 spo2=85") >
                2 * percent_of("yes", "death age=40 spo2=98"));
    assert_near(percent_of("yes", "death crp=20mg/dL"),
                percent_of("yes", "death crp=200 --units si"), 0);
    assert_true(percent_of("yes", "death crp=20mg/dL") > percent_of("yes", "death crp=20mg/L"));
    assert_contains(printed(test_run("bedside-fit bayes query death")), "associations");
    assert_fails(test_run("bedside-fit bayes query death crp=20"), "mg/dL");
    assert_fails(test_run("bedside-fit bayes query death spo2=101"), "SpO2");
    assert_fails(test_run("bedside-fit bayes query death age=40 age=80"), "twice");
    assert_fails(test_run("bedside-fit bayes query death sex=male"), "no node 'sex'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_cohorts_are_compared_in_one_unit),
        cmocka_unit_test(a_comparison_needs_groups_and_sound_values),
        cmocka_unit_test(a_network_is_learnt_from_any_table),
        cmocka_unit_test(the_shipped_network_takes_evidence_as_the_form_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
