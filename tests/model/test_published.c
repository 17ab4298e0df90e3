/* Every cut-off of every published score, from both sides and in each unit. */
#include "tests/support/support.h"

#include "model/result.h"

#include <math.h>
#include <string.h>

static const Result *score(const char *id, const char *words)
{
    static Result result;
    Facts facts;
    facts_resolve(test_form(), test_record(words), &facts);
    result_compute(test_model(id), &facts, NULL, &result);
    return &result;
}

/* `steps` is "VALUE:POINTS ...", and each value goes between `before` and `after`. */
static void check(const char *id, const char *item, const char *before, const char *after,
                  const char *steps)
{
    const Model *model = test_model(id);
    size_t index = 0;
    while (strcmp(model->items[index].id, item) != 0)
        require(++index < model->item_count);
    for (char *end; *steps; steps = end + (*end == ' ')) {
        int length = (int)strcspn(steps, ":");
        double points = strtod(steps + length + 1, &end);
        const char *words = test_format("%s%.*s%s", before, length, steps, after);
        Interval got = score(id, words)->items[index];
        if (got.low != points || got.high != points)
            fail_msg("%s, %s: %g to %g, not %g", id, words, got.low, got.high, points);
    }
}

static void cut_offs_of_4c(void **state)
{
    (void)state;
    const char *id = "4c-mortality";
    check(id, "age", "age=", "", "49.9:0 50:2 59:2 60:4 69:4 70:6 79:6 80:7");
    check(id, "sex", "sex=", "", "female:0 male:1");
    check(id, "resp_rate", "rr=", "", "19:0 20:1 29:1 30:2");
    check(id, "spo2", "spo2=", "", "91.9:2 92:0");
    check(id, "gcs", "gcs=", "", "14:2 15:0");
    check(id, "gcs", "acvpu=", "", "confused:2 alert:0");
    check(id, "bun", "urea=", "mmol/L", "6.9:0 7:1 14:1 14.1:3");
    check(id, "bun", "bun=", "mg/dL", "19.5:0 19.6:1 39.2:1 39.3:3");
    check(id, "bun", "urea=", "mg/dL", "42:0 42.1:1 84:1 84.1:3");
    check(id, "crp", "crp=", "mg/L", "12:0 49.9:0 50:1 99.5:1 100:2");
    check(id, "crp", "crp=", "mg/dL", "4.99:0 5:1 9.99:1 10:2 12:2");
    check(id, "comorbidities",
          "htn=y asthma=y cad=y hf=y copd=n liver_disease=n dementia=n neuro=n "
          "ctd=n dm=n hiv=n cancer=n obesity=n ckd=",
          "", "no:1 mild:1 severe:2");
    check(id, "comorbidities", "dm=y hiv=y liver_disease=", "", "mild:2");
}

static void cut_offs_of_news2(void **state)
{
    (void)state;
    const char *id = "news2";
    check(id, "resp_rate", "rr=", "", "8:3 9:1 11:1 12:0 20:0 21:2 24:2 25:3");
    check(id, "spo2", "spo2=", "", "91:3 92:2 93:2 94:1 95:1 96:0");
    check(id, "spo2", "copd=y spo2=", "", "90:3");
    check(id, "spo2", "scale=2 o2=air spo2=", "", "83:3 84:2 85:2 86:1 87:1 88:0 92:0 93:0 100:0");
    check(id, "spo2", "scale=2 o2=mask spo2=", "", "87:1 92:0 93:1 94:1 95:2 96:2 97:3");
    check(id, "on_oxygen", "fio2=", "", "21:0 24:2");
    check(id, "sbp", "sbp=", "", "90:3 91:2 100:2 101:1 110:1 111:0 219:0 220:3");
    check(id, "pulse", "pulse=", "", "40:3 41:1 50:1 51:0 90:0 91:1 110:1 111:2 130:2 131:3");
    check(id, "acvpu", "acvpu=", "", "a:0 c:3 v:3 p:3 u:3");
    check(id, "acvpu", "gcs=", "", "14:3");
    check(id, "temperature", "temp=", "C",
          "35:3 35.1:1 36:1 36.1:0 38:0 38.04:0 38.05:1 39:1 39.1:2");
    check(id, "temperature", "temp=", "F",
          "95:3 95.1:1 96.8:1 96.9:0 100.4:0 100.5:1 102.2:1 102.3:2");
}

static void cut_offs_of_curb_65(void **state)
{
    (void)state;
    const char *id = "curb-65";
    check(id, "confusion", "confusion=", "", "no:0 yes:1");
    check(id, "confusion", "confusion=no acvpu=", "", "alert:0 confused:1");
    check(id, "bun", "urea=", "mmol/L", "7:0 7.1:1 14:1");
    check(id, "bun", "bun=", "mg/dL", "14:0 19:0 19.6:0 20:1");
    check(id, "bun", "urea=", "mg/dL", "42:0 42.1:1");
    check(id, "resp_rate", "rr=", "", "29:0 30:1");
    check(id, "blood_pressure", "bp=", "", "90/61:0 89/61:1 90/60:1 89:1");
    check(id, "age", "age=", "", "64:0 65:1");
}

static void cut_offs_of_sofa(void **state)
{
    (void)state;
    const char *id = "sofa";
    check(id, "respiration", "o2=invasive fio2=50 pao2=", "mmHg",
          "200:0 199:1 150:1 149:2 125:2 100:2 99:3 75:3 50:3 49:4");
    check(id, "respiration", "o2=niv fio2=100 pao2=", "kPa",
          "53.4:0 53.3:1 40:1 39.9:2 26.7:2 26.6:3 13.4:3 13.3:4");
    check(id, "respiration", "o2=high_flow fio2=50 pao2=", "mmHg", "75:2 40:2");
    check(id, "respiration", "o2=niv fio2=28 pao2=", "mmHg", "56:2 84:1");
    check(id, "coagulation", "plt=", "", "300:0 150:0 149:1 100:1 99:2 50:2 49:3 30:3 20:3 19:4");
    check(id, "coagulation", "plt=", "/uL",
          "150000:0 149999:1 100000:1 99999:2 50000:2 49999:3 20000:3 19999:4");
    check(id, "coagulation", "plt=", "lakh/uL",
          "1.5:0 1.49:1 1:1 0.99:2 0.5:2 0.49:3 0.2:3 0.19:4");
    check(id, "liver", "bili=2mg/dL plt=", "", "300:2 30:2");
    check(id, "liver", "bili=", "mg/dL", "1.19:0 1.2:1 1.95:1 2:2 5.9:2 6:3 11.95:3 12:4");
    check(id, "liver", "bili=", "umol/L",
          "20.5:0 20.52:1 34.1:1 34.2:2 102.5:2 102.6:3 205.1:3 205.2:4");
    check(id, "circulation", "pressors=none bp=", "", "90/60:0 89/60:1");
    check(id, "circulation", "pressors=", "", "low:2 medium:3 high:4");
    check(id, "brain", "gcs=", "", "15:0 14:1 13:1 12:2 10:2 9:3 6:3 5:4");
    check(id, "kidney", "cr=", "mg/dL", "1.19:0 1.2:1 1.99:1 2:2 3.49:2 3.5:3 4.99:3 5:4");
    check(id, "kidney", "cr=", "umol/L",
          "106:0 106.08:1 176.7:1 176.8:2 309.3:2 309.4:3 441.9:3 442:4");
    check(id, "kidney", "cr=1mg/dL urine=", "", "500:0 499:3 200:3 199:4");
}

static void cut_offs_of_qsofa_and_qcsi(void **state)
{
    (void)state;
    check("qsofa", "resp_rate", "rr=", "", "21:0 22:1");
    check("qsofa", "sbp", "sbp=", "", "100:1 101:0");
    check("qsofa", "gcs", "gcs=", "", "14:1 15:0");
    check("qcsi", "resp_rate", "rr=", "", "22:0 23:1 28:1 29:2");
    check("qcsi", "spo2", "spo2=", "", "93:0 92:2 89:2 88:5");
    check("qcsi", "oxygen_flow", "flow=", "", "2:0 2.5:4 4:4 4.5:5 6:5");
    check("qcsi", "oxygen_flow", "oxygen=", "", "air:0");
    assert_int_equal(score("qcsi", "rr=20 spo2=95 flow=6.5")->status, RESULT_NOT_APPLICABLE);
}

static void rox_has_bands_only_on_high_flow(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"97.6", "lower risk"},        {"97.5", "indeterminate"},     {"77", "indeterminate"},
        {"76.9", "failure from 12 h"}, {"69.4", "failure from 12 h"}, {"69.3", "failure from 6 h"},
        {"57", "failure from 6 h"},    {"56.9", "failure from 2 h"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            score("rox", test_format("o2=high_flow fio2=0.8 rr=25 spo2=%s", cases[i][0]))
                ->band->name,
            cases[i][1]);
    const Result *result = score("rox", "o2=air rr=20 spo2=84");
    assert_near(result->total.low, 20, 0);
    assert_null(result->band);
}

static void missing_is_not_counted_as_normal(void **state)
{
    (void)state;
    const char *man = "age=72 sex=m rr=16 spo2=97 o2=air acvpu=a cad=n hf=n copd=n ckd=n "
                      "liver_disease=n dementia=n neuro=n ctd=n dm=n hiv=n cancer=n obesity=n";
    const Result *result = score("4c-mortality", man);
    assert_int_equal(result->status, RESULT_INCOMPLETE);
    assert_near(result->total.low, 7, 0);
    assert_near(result->total.high, 12, 0);
    assert_true(isnan(result->risk));
    assert_int_equal(result->needs.count, 2);
    assert_int_equal(result->needs.fields[0], test_field("crp"));
    assert_int_equal(result->needs.fields[1], test_field("bun"));

    static const struct {
        const char *id;
        double highest;
    } empty[] = {{"4c-mortality", 21}, {"news2", 20}, {"curb-65", 5},
                 {"sofa", 24},         {"qsofa", 3},  {"qcsi", 12}};
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_near(score(empty[i].id, "")->total.low, 0, 0);
        assert_near(score(empty[i].id, "")->total.high, empty[i].highest, 0);
    }
}

static void a_splines_bounds_are_tight_and_its_inputs_are_held(void **state)
{
    (void)state;
    const char *known =
        "age=70 sex=m nosocomial=n infiltrates=y rr=22 o2=air acvpu=a urea=6mmol/L lymph=1 10^9/L";
    Interval bounds = score("4c-deterioration", test_format("%s spo2=93", known))->total;
    Interval seen = {INFINITY, -INFINITY};
    for (int crp = 0; crp <= 750; crp += 5) {
        double total =
            score("4c-deterioration", test_format("%s spo2=93 crp=%dmg/L", known, crp))->total.low;
        seen = (Interval){fmin(seen.low, total), fmax(seen.high, total)};
    }
    assert_near(bounds.low, seen.low, 0.001);
    assert_near(bounds.high, seen.high, 0.001);

    double at_edge = score("4c-deterioration", test_format("%s crp=9mg/L spo2=50", known))->risk;
    const Result *beyond = score("4c-deterioration", test_format("%s crp=9mg/L spo2=40", known));
    assert_near(beyond->risk, at_edge, 0);
    assert_int_equal(beyond->held.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_offs_of_4c),
        cmocka_unit_test(cut_offs_of_news2),
        cmocka_unit_test(cut_offs_of_curb_65),
        cmocka_unit_test(cut_offs_of_sofa),
        cmocka_unit_test(cut_offs_of_qsofa_and_qcsi),
        cmocka_unit_test(rox_has_bands_only_on_high_flow),
        cmocka_unit_test(missing_is_not_counted_as_normal),
        cmocka_unit_test(a_splines_bounds_are_tight_and_its_inputs_are_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
