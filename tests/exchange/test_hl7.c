#include "tests/support/extracts.h"

#define MSH "MSH|^~\\&|LAB||||20210301120000+0100||ORU^R01|1|P|2.5\r"
#define PID "PID|1||X9^^^H^PI~4711^^^H^MR||Ng^Ada||19500302|F\r"
#define OBR "OBR|1||F1|x|||202103010900\r"
#define HEAD MSH PID OBR
#define OBX(code, value, unit, status) "OBX|1|NM|" code "^^LN||" value "|" unit "|||||" status "\r"
#define OBX_AT(code, value, unit, status, time) OBX(code, value, unit, status "|||" time)
#define PV1(class, number, from, to)                                                               \
    "PV1|1|" class "|||||||||||||||||" number "|||||||||||||||||||||||||" from "|" to "\r"

static const char *read_with(const char *text, const ExtractChoice *choice)
{
    return test_extract(test_write("message", text), choice);
}

static const char *read_text(const char *text)
{
    return read_with(text, NULL);
}

static void a_result_has_its_patient_unit_and_zone(void **state)
{
    (void)state;
    const char *out = read_text(HEAD OBX("1988-5", "12", "mg/dL", "F"));
    assert_contains(out, "crp=120@01-Mar-2021 08:00 ");
    assert_contains(out, "age=70 ");
    assert_contains(out, "Patient 4711, Ada Ng\n");
    assert_contains(out, "sex=1 ");
}

static void framing_and_delimiters_change_nothing(void **state)
{
    (void)state;
    const char *clean = read_text(HEAD OBX("6690-2", "8.5", "10*9/L", "F"));
    assert_contains(clean, "wbc=8.5@");
    const char *const files[] = {
        "\v" HEAD OBX("6690-2", "8.5", "10\\S\\9/L", "F") "\x1c\r",
        "\xEF\xBB\xBF\nFHS|^~\\&|\nBHS|^~\\&|\r\n" HEAD
        "NTE|1||a\n\n" OBX("6690-2", "8,5", "x10^9/L", "F") "BTS|1\rFTS|1",
        "MSH#$%!@#LAB####20210301120000+0100##ORU$R01\nPID#1##4711$$$H$MR##Ng@x$!X41!da##19500302#"
        "F\n"
        "OBR#1######202103010900\nOBX#1#SN#6690-2$$LN##=$8.5#10^9/L#####F\n",
        MSH PID "OBR|1\r" OBX("6690-2", "8500", "{cells}/uL^^UCUM", "F") "SPM|1||||||||||||||||"
                                                                         "202103010900\r",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_contains(read_text(files[i]), "wbc=8.5@01-Mar-2021 08:00 ");
    assert_string_equal(read_text(files[2]), clean);
}

static void a_local_code_is_not_taken_for_loinc(void **state)
{
    (void)state;
    const char *out = read_text(HEAD "OBX|1|NM|2160-0^x^99LAB^1988-5^CRP^LN||3|mg/dL|||||F\r"
                                     "OBX|2|NM|2345-7^x^L||90|mg/dL|||||F\r"
                                     "OBX|3|NM|2951-2^Sodium||140|mmol/L|||||F\r");
    assert_contains(out, "crp=30@");
    assert_contains(out, "sodium=140@");
    assert_lacks(out, "creatinine=");
    assert_lacks(out, "glucose=");
}

static void only_single_possible_values_in_known_units_are_taken(void **state)
{
    (void)state;
    const char *out = read_text(HEAD "OBX|1|SN|6598-7^^LN||<^0.01|ng/mL|||||F\r"
                                     "OBX|2|SN|1988-5^^LN||^10^-^20|mg/L|||||F\r"
                                     "OBX|3|NM|2951-2^^LN||140~150|mmol/L|||||F\r"
                                     "OBX|4|NM|718-7^^LN||13.4|g/L|||||F\r"
                                     "OBX|5|NM|2160-0^^LN||1.1||||||F\r"
                                     "OBX|6|NM|2345-7^^LN||90|stones|||||F\r"
                                     "OBX|7|ST|2276-4^^LN||1,200|ng/mL|||||F\r"
                                     "OBX|8|NM|48065-7^^LN||900|ng{DDU}/mL|||||F\r"
                                     "OBX|9|NM|8867-4^^LN||80|/min|||||F|||21900101\r");
    assert_contains(out, "troponin=10@");
    assert_contains(out, "Troponin <0.01 ng/mL\n");
    assert_contains(out, "Left out: 8\n");
    assert_contains(out, "stones");
    assert_contains(out, "in the future");
}

static void a_correction_supersedes_and_nothing_pending_is_taken(void **state)
{
    (void)state;
#define CRP(value, status) OBX("1988-5", value, "mg/L", status)
    assert_lacks(read_text(HEAD CRP("5", "P") CRP("6", "I") CRP("7", "X") CRP("8", "R")), "crp=");
    assert_contains(read_text(HEAD CRP("5", "F") HEAD CRP("50", "C") HEAD CRP("5", "F")),
                    "crp=50@");
    assert_contains(read_text(HEAD CRP("5", "F") HEAD CRP("4", "P")), "crp=5@");
    assert_lacks(read_text(HEAD CRP("5", "F") HEAD CRP("-1", "C")), "crp=");
    assert_lacks(read_text(HEAD CRP("", "X")), "-crp");
    const char *out = read_text(HEAD CRP("5", "F") HEAD CRP("5", "W"));
    assert_lacks(out, "crp=");
    assert_contains(out, "-crp ");
    out = read_text(HEAD CRP("5", "F") HEAD OBX_AT("1988-5", "50", "mg/L", "C", "202103011100"));
    assert_contains(out, "crp=50@");
    assert_lacks(out, "crp=5@");
}

static void patients_are_never_mixed(void **state)
{
    (void)state;
    const char *two = HEAD OBX("1988-5", "5", "mg/L", "F") MSH
        "PID|1||4712||Ek^Bo||19600101|M\r" OBR OBX("2951-2", "140", "mmol/L", "F");
    assert_contains(read_text(two), "more than one patient (4711, 4712)");
    const char *out = read_with(two, &(ExtractChoice){.patient = "x9"});
    assert_contains(out, "crp=5@");
    assert_lacks(out, "sodium=");
    assert_contains(read_with(two, &(ExtractChoice){.patient = "4713"}), "for another patient");
    assert_contains(read_text(HEAD MSH "PID|1||4711||Ek^Bo||19600101|M\r"), "two different people");
}

static const char *read_into(const char *words, const char *text)
{
    const Record *record = test_record(words);
    Timeline stay = {.admitted_at = 1614589200}; /* 01-Mar-2021 09:00 */
    Error error;
    for (int i = 0; i < test_form()->typed_count; i++)
        require(timeline_put(test_form(), &stay, i, &record->values[i], &error));
    const char *out = read_with(text, &(ExtractChoice){.joining = &stay});
    timeline_free(&stay);
    return out;
}

static void results_join_only_their_own_patient_and_stay(void **state)
{
    (void)state;
    const char *text =
        HEAD OBX("1988-5", "5", "mg/L", "F") OBX_AT("2951-2", "140", "mmol/L", "F", "202102270900");
    const char *out = read_into("patient=4711 age=71", text);
    assert_contains(out, "crp=5@");
    assert_lacks(out, "sodium=");
    assert_contains(out, "age=71 ");
    assert_contains(read_into("patient=471", text), "refused: ");
    assert_contains(read_into("patient=4711 birth_date=1950-03-03", text), "born 02-Mar-1950");
}

static void the_latest_visit_is_the_stay(void **state)
{
    (void)state;
    const char *text = MSH PID PV1("I", "V1", "202001010800", "202001050800")
        OBX_AT("1988-5", "5", "mg/L", "F", "202001010900")
            MSH PID PV1("E", "V2", "202103010800", "") OBR OBX("1988-5", "50", "mg/L", "F");
    const char *out = read_text(text);
    assert_contains(out, "Emergency stay from 01-Mar-2021 07:00");
    assert_lacks(out, "crp=5@");
    out = read_with(text, &(ExtractChoice){.stay = "V1"});
    assert_contains(out, "age=69 ");
    assert_contains(out, "discharged 05-Jan-2020 07:00");
    assert_lacks(out, "crp=50@");
    assert_contains(
        read_text(MSH PID PV1("I", "V3", "20210301", "") OBR OBX("1988-5", "5", "mg/L", "F")),
        "Inpatient stay from 01-Mar-2021 08:00");
}

static void other_messages_and_escape_sequences_do_no_harm(void **state)
{
    (void)state;
    assert_contains(read_text("MSH|^~\\&|||||||ADT^A01\r" PID), "only results");
    assert_contains(read_text(HEAD "OBX|1|NM|1988-5^^LN||1\n20|mg/L|||||F\r"), "segment 5");
    assert_contains(read_text(MSH "PID|1||1||\\X1B\\[2J^\x1b]0;\r"), "?]0; ?[2J");
}

static void too_many_results_are_refused(void **state)
{
    (void)state;
    Run run = test_run("(printf %%s '%s'; yes OBX | head -n 500001) | bedside score -", HEAD);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "past the limit of 500000 results");
}

static void public_samples_are_read_rightly(void **state)
{
    (void)state;
    const char *out = test_extract(test_shared("exchange/hl7v2/LAB-ORU-1.hl7"), NULL);
    assert_contains(out, "platelets=221@06-Oct-2014 01:30 ");
    assert_lacks(out, "haematocrit=");
    out = test_extract(test_shared("exchange/hl7v2/LAB-ORU-2.hl7"), NULL);
    assert_contains(out, "age=89 ");
    assert_contains(out, "wbc=8.2@");
    assert_contains(out, "Lymphocytes 20%");
    assert_lacks(out, "haemoglobin=");
    out = test_extract(test_shared("exchange/hl7v2/LRI_2.0-NG_CBC_Typ_Message.hl7"), NULL);
    assert_contains(out, "wbc=105.6@03-Jan-2011 22:34 ");
    assert_contains(out, "neutrophils=58@");
    assert_contains(out, "platelets=210@");
    assert_contains(out, "rdw=10.5@");
    assert_lacks(out, "haemoglobin=");
    out = test_extract(test_shared("exchange/hl7v2/ORU-R01-RMGEAD.hl7"), NULL);
    assert_contains(out, "glucose=182@15-Feb-2002 01:30 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_has_its_patient_unit_and_zone),
        cmocka_unit_test(framing_and_delimiters_change_nothing),
        cmocka_unit_test(a_local_code_is_not_taken_for_loinc),
        cmocka_unit_test(only_single_possible_values_in_known_units_are_taken),
        cmocka_unit_test(a_correction_supersedes_and_nothing_pending_is_taken),
        cmocka_unit_test(patients_are_never_mixed),
        cmocka_unit_test(results_join_only_their_own_patient_and_stay),
        cmocka_unit_test(the_latest_visit_is_the_stay),
        cmocka_unit_test(other_messages_and_escape_sequences_do_no_harm),
        cmocka_unit_test(too_many_results_are_refused),
        cmocka_unit_test(public_samples_are_read_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
