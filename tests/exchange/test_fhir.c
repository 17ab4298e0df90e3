#include "tests/support/extracts.h"

#include "base/text.h"

#include <string.h>

/* JSON is written here with ' for ". */
#define PATIENT                                                                                    \
    "'resourceType':'Patient','id':'p','gender':'male','birthDate':'1950-06-01',"                  \
    "'identifier':[{'value':'S1'},{'type':{'coding':[{'code':'MR'}]},'value':'4711'}]"
#define CODE(loinc) "'code':{'coding':[{'system':'http://loinc.org','code':'" loinc "'}]}"
#define QUANTITY(value, unit) "'valueQuantity':{'value':" #value ",'unit':'" unit "'}"
#define CRP(value) CODE("1988-5") "," QUANTITY(value, "mg/L")
#define OF_PATIENT "'subject':{'reference':'Patient/p'}"
#define AT(time) "'effectiveDateTime':'" time ":00Z'"
#define MORNING AT("2021-03-01T09:00")
#define IN(id) "'encounter':{'reference':'Encounter/" id "'}"
#define OBSERVATION(status) "'resourceType':'Observation','status':'" status "'"
#define RESULT OBSERVATION("final") "," OF_PATIENT
#define ENCOUNTER(id, class, start, end)                                                           \
    "'resourceType':'Encounter','id':'" id                                                         \
    "','status':'finished','class':{'code':'" class "'},"                                          \
                                                    "'period':{'start':'" start                    \
                                                    ":00Z','end':'" end ":00Z'}," OF_PATIENT
#define BUNDLE(...) bundle((const char *[]){__VA_ARGS__, NULL})

static const char *write_json(const char *text)
{
    char *json = strdup(text);
    require(json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    const char *path = test_write("bundle", json);
    free(json);
    return path;
}

/* Entry N has the full URL urn:uuid:N. */
static const char *bundle(const char *const *resources)
{
    char text[8192] = "{'resourceType':'Bundle','entry':[";
    for (int i = 0; resources[i]; i++)
        text_append(text, sizeof text, "%s{'fullUrl':'urn:uuid:%d','resource':{%s}}", i ? "," : "",
                    i, resources[i]);
    require(text_append(text, sizeof text, "]}"));
    return write_json(text);
}

static void every_kind_of_reference_finds_the_patient(void **state)
{
    (void)state;
    const char *const subjects[] = {
        "{'reference':'urn:uuid:1'}", "{'reference':'Patient/p/_history/2'}",
        "{'reference':'https://example.org/Patient/p'}", "{'identifier':{'value':'S1'}}",
        "{'reference':'Patient?identifier=urn:x|4711'}"};
    const char *const strangers[] = {"{'reference':'Patient/q'}", "{'reference':'Group/p'}",
                                     "{'reference':'Patient/4711'}", "{'display':'Someone'}"};
#define OF_SUBJECT OBSERVATION("final") "," CRP(5) "," MORNING ",'subject':%s"
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const char *out = test_extract(BUNDLE(test_format(OF_SUBJECT, subjects[i]), PATIENT), NULL);
        assert_contains(out, "crp=5@01-Mar-2021 09:00 ");
        assert_contains(out, "Patient 4711\n");
    }
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        const char *out =
            test_extract(BUNDLE(test_format(OF_SUBJECT, strangers[i]), PATIENT), NULL);
        assert_lacks(out, "crp=");
        assert_contains(out, "for another patient");
    }
}

static void every_kind_of_time_is_read(void **state)
{
    (void)state;
    const char *const times[] = {"'effectiveInstant':'2021-03-01T10:00:00.5+01:00'",
                                 "'effectivePeriod':{'start':'2021-03-01T09:00:00Z'}",
                                 "'issued':'2021-03-01T09:00:00Z'"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_contains(test_extract(BUNDLE(test_format(RESULT "," CRP(5) ",%s", times[i])), NULL),
                        "crp=5@01-Mar-2021 09:00 ");
    const char *report = write_json(
        "{'resourceType':'DiagnosticReport'," MORNING ",'subject':{'reference':'#p'},"
        "'result':[{'reference':'#a'}],'contained':[{" PATIENT "},"
        "{'id':'a','issued':'2021-03-02T09:00:00Z'," OBSERVATION("final") "," CRP(5) "}]}");
    assert_contains(test_extract(report, NULL), "crp=5@01-Mar-2021 09:00 ");
    assert_contains(test_extract(BUNDLE(RESULT "," CRP(5)), NULL), "it has no time");
}

static void every_kind_of_value_is_read(void **state)
{
    (void)state;
#define NOW RESULT "," MORNING ","
    const char *out = test_extract(
        BUNDLE(NOW CODE("85354-9") ",'component':[{" CODE("8480-6") "," QUANTITY(
                   128, "mm[Hg]") "},{" CODE("8462-4") ",'dataAbsentReason':{}}]",
               NOW CODE("6598-7") ",'valueQuantity':{'value':0.01,'comparator':'<','unit':'ng/mL'}",
               NOW CODE("1988-5") ",'valueString':'>20 mg/dL'",
               NOW CODE("9269-2") ",'valueInteger':14",
               NOW CODE("67775-7") ",'valueCodeableConcept':{'coding':[{'display':'Pain'}]}",
               NOW CODE("8310-5") ",'valueQuantity':{'value':101.3,'code':'[degF]','unit':'deg'}",
               NOW CODE("48066-5") "," QUANTITY(0.5, "mg/L"),
               NOW CODE("736-9") "," QUANTITY(20, "%"),
               NOW CODE("731-0") "," QUANTITY(0.9, "10*9/L")),
        NULL);
    const char *const values[] = {"sbp=128@",      "troponin=10@",    "crp=200@",
                                  "gcs=14@",       "acvpu=3@",        "temperature=38.5@",
                                  "d_dimer=1000@", "lymphocytes=0.9@"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_contains(out, values[i]);
    assert_contains(out, "Left out: 2\n");
}

static void doubtful_values_are_reported_and_left_out(void **state)
{
    (void)state;
    const char *const doubtful[] = {
        CODE("1988-5") ",'valueQuantity':{'value':5,'code':'mg/L','unit':'mg/dL'}",
        CODE("1988-5") ",'valueQuantity':{'value':5,'code':'g/L','unit':'mg/L',"
                       "'system':'http://unitsofmeasure.org'}",
        CODE("1988-5") ",'valueQuantity':{'value':5}",
        CODE("731-0") "," QUANTITY(2, "%"),
        CODE("2708-6") "," QUANTITY(101, "%"),
        CRP(5) ",'modifierExtension':[{}]",
        "'code':{'coding':[{'system':'urn:local','code':'1988-5'}]}," QUANTITY(5, "mg/L")};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        const char *out = test_extract(BUNDLE(test_format(NOW "%s", doubtful[i])), NULL);
        assert_lacks(out, "@");
        assert_contains(out, "Left out: 1\n");
    }
    assert_lacks(test_extract(BUNDLE(NOW CODE("8480-6") "," QUANTITY(80, "mmHg"),
                                     NOW CODE("8462-4") "," QUANTITY(120, "mmHg")),
                              NULL),
                 "dbp=");
}

static void statuses_decide_what_stands(void **state)
{
    (void)state;
#define WITH(status, value) OBSERVATION(status) "," MORNING "," CRP(value)
#define VERSION(day) ",'id':'a','meta':{'lastUpdated':'2021-03-0" #day "T12:00:00Z'}"
    assert_lacks(test_extract(BUNDLE(WITH("preliminary", 1), WITH("registered", 2),
                                     WITH("cancelled", 3), WITH("entered-in-error", 4)),
                              NULL),
                 "crp=");
    assert_contains(test_extract(BUNDLE(WITH("corrected", 50), WITH("final", 5)), NULL), "crp=50@");
    const char *out = test_extract(BUNDLE(WITH("final", 5), WITH("entered-in-error", 9)), NULL);
    assert_contains(out, "crp=5@");
    assert_lacks(out, "-crp");
    out = test_extract(BUNDLE(WITH("entered-in-error", 5) VERSION(2), WITH("final", 5) VERSION(1)),
                       NULL);
    assert_lacks(out, "crp=");
    assert_contains(out, "-crp");
}

static const char *years_of_records(void)
{
    return BUNDLE(
        PATIENT, ENCOUNTER("icu", "IMP", "2021-03-04T09:00", "2021-03-09T09:00"),
        ENCOUNTER("old", "IMP", "2015-01-01T08:00", "2015-01-05T08:00"),
        ENCOUNTER("ed", "EMER", "2021-03-01T08:00", "2021-03-01T12:00"),
        ENCOUNTER("ward", "IMP", "2021-03-01T13:00", "2021-03-04T09:00"),
        ENCOUNTER("clinic", "AMB", "2021-07-01T08:00", "2021-07-01T10:00"),
        RESULT "," CRP(1) "," AT("2015-01-01T09:00") "," IN("old"),
        RESULT "," CRP(2) "," AT("2021-03-01T07:00"), RESULT "," CRP(3) "," MORNING "," IN("ed"),
        RESULT "," CRP(4) "," AT("2021-03-05T09:00"),
        RESULT "," CODE("2951-2") "," QUANTITY(140, "mmol/L") ",'effectiveDateTime':'2021-03-01'",
        RESULT "," CRP(5) "," AT("2021-07-01T09:00") "," IN("clinic"));
}

static void the_latest_stay_runs_through_its_transfers(void **state)
{
    (void)state;
    const char *out = test_extract(years_of_records(), NULL);
    assert_contains(out, "sodium=140@01-Mar-2021 08:00 crp=3@01-Mar-2021 09:00 "
                         "crp=4@05-Mar-2021 09:00 \n");
    assert_contains(out, "from 01-Mar-2021 08:00, discharged 09-Mar-2021 09:00");
    assert_contains(out, "age=70 ");
    assert_contains(out, "Left out: 3\n");
}

static void another_stay_can_be_named(void **state)
{
    (void)state;
    const char *path = years_of_records();
    const char *out = test_extract(path, &(ExtractChoice){.stay = "old"});
    assert_contains(out, "age=64 ");
    assert_contains(out, "crp=1@01-Jan-2015 09:00 \n");
    assert_string_equal(test_extract(path, &(ExtractChoice){.stay = "2015-01-03"}), out);
    assert_contains(test_extract(path, &(ExtractChoice){.stay = "clinic"}), "crp=5@");
    assert_contains(test_extract(path, &(ExtractChoice){.stay = "2016-01-01"}), "no stay or visit");
}

static void without_encounters_only_the_latest_results_are_taken(void **state)
{
    (void)state;
    const char *out = test_extract(write_json("{" PATIENT "}\n{" NOW CRP(5) "}\n{" RESULT "," CRP(
                                       1) "," AT("2015-01-01T09:00") "}\n"),
                                   NULL);
    assert_contains(out, "age=70 ");
    assert_contains(out, "crp=5@");
    assert_lacks(out, "crp=1@");
}

static void damaged_files_are_refused(void **state)
{
    (void)state;
    assert_contains(test_extract(write_json("{'resourceType':'Bundle',\n'entry':[,"), NULL),
                    "line 2: not valid JSON");
    assert_contains(test_extract(write_json("{'age':72}"), NULL), "not FHIR");
    assert_contains(test_extract(write_json("{'resourceType':'Bundle'}"), NULL), "no patient");
    assert_contains(test_extract(write_json("<Bundle/>"), NULL), "XML");
    const char *nested = "{" PATIENT "}";
    for (int i = 0; i < 9; i++)
        nested = test_format("{'resourceType':'Bundle','entry':[{'resource':%s}]}", nested);
    assert_contains(test_extract(write_json(nested), NULL), "nest deeper");
}

static const char *read_sample(const char *name)
{
    return test_extract(test_shared(test_format("exchange/fhir/%s.json", name)), NULL);
}

static void public_samples_are_read_rightly(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"synthea_covid_ventilated", "from 07-Mar-2020 11:50, died 25-Mar-2020 16:39"},
        {"synthea_covid_ventilated", "age=90 "},
        {"synthea_covid_ventilated", "15-Mar-2020 13:30  Oxygen invasive\n"},
        {"synthea_covid_ventilated", "spo2=87.23@07-Mar-2020 12:18 "},
        {"synthea_covid_ventilated", "d_dimer=1736.6@07-Mar-2020 12:18 "},
        {"synthea_covid_outpatient", "no inpatient or emergency stay"},
        {"hl7_r4_cbc_bundle", "haemoglobin=17.6@03-Mar-2011 21:30 "},
        {"hl7_r4_cbc_bundle", "lymphocytes=0.9@"},
        {"us_core/blood-pressure", "sbp=109@02-Jul-1999 00:00 dbp=44@"},
        {"us_core/bp-data-absent", "sbp=109@02-Jul-1999 00:00 \n"},
        {"us_core/heart-rate", "pulse=44@"},
        {"us_core/observation-cbc-leukocytes", "wbc=10@"},
        {"us_core/observation-cbc-platelets", "platelets=200@"},
        {"us_core/observation-serum-bun", "bun=10@"},
        {"us_core/observation-serum-co2", "bicarbonate=24@"},
        {"us_core/observation-serum-creatinine", "creatinine=1@"},
        {"us_core/observation-serum-glucose", "glucose=76@"},
        {"us_core/oxygen-saturation", "spo2=99@"},
        {"us_core/patient-example", "Patient 1032702, Amy Baxter"},
        {"us_core/respiratory-rate", "resp_rate=26@"},
        {"us_core/temperature", "temperature=36.5556@"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_sample(cases[i][0]), cases[i][1]);
    assert_lacks(read_sample("synthea_covid_ventilated"), "spo2=85.92"); /* the clinic's */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_reference_finds_the_patient),
        cmocka_unit_test(every_kind_of_time_is_read),
        cmocka_unit_test(every_kind_of_value_is_read),
        cmocka_unit_test(doubtful_values_are_reported_and_left_out),
        cmocka_unit_test(statuses_decide_what_stands),
        cmocka_unit_test(the_latest_stay_runs_through_its_transfers),
        cmocka_unit_test(another_stay_can_be_named),
        cmocka_unit_test(without_encounters_only_the_latest_results_are_taken),
        cmocka_unit_test(damaged_files_are_refused),
        cmocka_unit_test(public_samples_are_read_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
