#include "tests/support/support.h"

#include <jansson.h>
#include <string.h>

#define VITALS "rr=28 spo2=91 oxygen=mask fio2=40 pulse=104 bp=128/74 temp=38.4 acvpu=alert"

static const char COHORT[] = "ID;Age;Sex;RR;SpO2;Oxygen;FiO2;Pulse;BP;Temp;ACVPU;CRP (mg/dL);Ward\n"
                             "=a;72;M;28;91;mask;40;104;128/74;38,4;alert;12;4B\n"
                             "b;72;M;28;101;mask;40;104;128/74;38,4;alert;12;4B\n"
                             "c;17;F;;;;;;;;;;4B\n";

static json_t *run_json(const char *arguments, int status)
{
    Run run = test_run("bedside score %s", arguments);
    assert_int_equal(run.status, status);
    json_t *json = json_loads(run.out, 0, NULL);
    require(json);
    return json;
}

static json_t *result_of(json_t *report, const char *model)
{
    return json_object_get(json_object_get(report, "results"), model);
}

static double number_in(json_t *object, const char *key)
{
    require(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void words_give_the_models_asked_for(void **state)
{
    (void)state;
    json_t *report = run_json("age=72 " VITALS " crp=12 mg/dL --json --model admission-death", 0);
    assert_near(number_in(json_object_get(report, "inputs"), "crp"), 120, 0);
    assert_int_equal(json_object_size(json_object_get(report, "results")), 1);
    assert_true(
        json_array_size(json_object_get(result_of(report, "admission-death"), "contributions")));
    json_decref(report);
    assert_contains(test_run("bedside score age=72 " VITALS).out, "NEWS2 10");
}

static void a_refusal_names_its_cause_and_prints_no_result(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"creatinine=88mg/dL", "88 umol/L"}, {"crp=12", "mg/dL"},
                                    {"bp=80/120", "systolic"},           {"agee=72", "age?"},
                                    {"age=72 --model none", "none"},     {"absent.csv", "absent"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = test_run("bedside score %s", cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_string_equal(run.out, "");
        assert_contains(run.err, cases[i][1]);
    }
    assert_int_equal(test_run("bedside score").status, 2);
    assert_int_equal(test_run("bedside score age=72 --stay 1").status, 2);
}

static void a_table_has_a_row_for_each_row(void **state)
{
    (void)state;
    Run run = test_run("cat %s | bedside score - --model news2", test_write("c.csv", COHORT));
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "id,news2,error\n'=a,10,\nb,,\"line 3, column 5 (SpO2): ");
    assert_contains(run.out, "\nc,,\n");
    assert_contains(run.err, "columns ignored: Ward\n");
}

static void a_row_scores_as_its_words_do(void **state)
{
    (void)state;
    const char *path = test_write("c.csv", COHORT);
    json_t *report = run_json("age=72 sex=m crp=12mg/dL " VITALS " --json", 0);
    json_t *rows = run_json(test_format("%s --json --explain", path), 1);
    assert_int_equal(json_array_size(rows), 3);
    assert_true(json_equal(json_object_get(report, "results"),
                           json_object_get(json_array_get(rows, 0), "results")));
    assert_non_null(json_object_get(json_array_get(rows, 1), "error"));

    Run run = test_run("bedside score %s --model admission-death --explain", path);
    assert_contains(run.out, ",admission-death:age,");
    json_t *result = result_of(report, "admission-death");
    char *cell = strstr(run.out, "'=a,");
    require(cell);
    double risk = strtod(cell + 4, &cell);
    double points = 0;
    while (*cell == ',' && cell[1] != '\n')
        points += strtod(cell + 1, &cell);
    assert_near(risk, number_in(result, "risk"), 1e-9);
    assert_near(points, 100 * (risk - number_in(result, "baseline")), 1e-6);
    json_decref(report);
    json_decref(rows);
}

static void the_template_reads_back_in_any_units(void **state)
{
    (void)state;
    const char *const options[] = {"", "--units si", "--units us"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        Run run =
            test_run("bedside score --template %s | bedside score - --model news2", options[i]);
        assert_string_equal(run.out, "id,news2,error\n");
        assert_string_equal(run.err, "");
    }
}

static void a_message_is_scored_as_at_its_last_result(void **state)
{
    (void)state;
    const char *path = test_write("m.hl7", "MSH|^~\\&|||||202103011200||ORU^R01\n"
                                           "PID|1||4711||||19500302|F\n"
                                           "OBX|1|NM|3094-0^^LN||30|mg/dL|||||F\n"
                                           "OBX|2|NM|59408-5^^LN||90|%|||||F\n");
    json_t *report = run_json(test_format("%s --json", path), 0);
    json_t *typed = run_json("age=70 bun=30mg/dL spo2=90 --json", 0);
    assert_near(number_in(result_of(report, "nocos-6"), "risk"),
                number_in(result_of(typed, "nocos-6"), "risk"), 0);
    json_decref(report);
    report = run_json(test_format("%s --json --at now", path), 0);
    assert_null(json_object_get(result_of(report, "nocos-6"), "risk"));
    json_decref(report);
    json_decref(typed);
}

static void a_risk_assessment_has_percentages_and_the_warning(void **state)
{
    (void)state;
#define WORDS "patient=4711 age=72 " VITALS " --model admission-death --model nocos-6"
    json_t *report = run_json(WORDS " --json", 0);
    json_t *resource = run_json(WORDS " --fhir", 0);
    const char *type, *status, *patient, *first_note, *second_note;
    double probability;
    require(json_unpack(resource, "{s:s, s:s, s:{s:{s:s}}, s:[{s:F}!], s:[{s:s}, {s:s}]}",
                        "resourceType", &type, "status", &status, "subject", "identifier", "value",
                        &patient, "prediction", "probabilityDecimal", &probability, "note", "text",
                        &first_note, "text", &second_note) == 0);
    assert_string_equal(type, "RiskAssessment");
    assert_string_equal(patient, "4711");
    assert_near(probability, 100 * number_in(result_of(report, "admission-death"), "risk"), 1e-9);
    assert_contains(first_note, "Acutely unwell: NEWS2 10");
    assert_contains(second_note, "no result without bun");
    json_decref(resource);
    json_decref(report);
    resource = run_json("age=72 --fhir", 0);
    assert_null(json_object_get(resource, "prediction"));
    json_decref(resource);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_give_the_models_asked_for),
        cmocka_unit_test(a_refusal_names_its_cause_and_prints_no_result),
        cmocka_unit_test(a_table_has_a_row_for_each_row),
        cmocka_unit_test(a_row_scores_as_its_words_do),
        cmocka_unit_test(the_template_reads_back_in_any_units),
        cmocka_unit_test(a_message_is_scored_as_at_its_last_result),
        cmocka_unit_test(a_risk_assessment_has_percentages_and_the_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
