/* Answers computed by other people's programs, from $SHARED/cases. */
#include "tests/support/support.h"

#include "model/result.h"

#include <math.h>
#include <string.h>

enum { CELL_MAX = 1024 };

/* These files have no quotes, so commas part the cells. */
typedef struct {
    char *rest;
    char *cell[CELL_MAX];
    size_t row_count;
} Cases;

static bool next_case(Cases *cases)
{
    char *line = strsep(&cases->rest, "\n");
    if (!line || !*line)
        return false;
    line[strcspn(line, "\r")] = '\0';
    for (size_t i = 0; i < CELL_MAX; i++)
        cases->cell[i] = line ? strsep(&line, ",") : "";
    cases->row_count++;
    return true;
}

static void open_cases(Cases *cases, const char *name, bool has_header)
{
    cases->rest = (char *)test_read(test_shared(test_format("cases/%s", name)));
    require(!has_header || next_case(cases));
    cases->row_count = 0;
}

static double number(const Cases *cases, int column)
{
    return strtod(cases->cell[column], NULL);
}

static const Result *score(const char *id, const char *words)
{
    static Result result;
    Facts facts;
    facts_resolve(test_form(), test_record(words), &facts);
    result_compute(test_model(id), &facts, NULL, &result);
    assert_int_equal(result.status, RESULT_OK);
    return &result;
}

static void the_4c_calculator_agrees(void **state)
{
    (void)state;
    Cases cases;
    for (open_cases(&cases, "4c.csv", true); next_case(&cases);) {
        char **cell = cases.cell;
        const char *words = test_format(
            "age=%s sex=%s diabetes=%d cancer=%d hospital_acquired=%s infiltrates=%s rr=%s spo2=%s "
            "oxygen=%s acvpu=%s urea=%smmol/L crp=%smg/L lymphocytes=%s 10^9/L cad=n hf=n copd=n "
            "ckd=n liver_disease=n dementia=n neuro=n ctd=n hiv=n obesity=n",
            cell[0], number(&cases, 1) ? "m" : "f", number(&cases, 2) >= 1, number(&cases, 2) >= 2,
            cell[3], cell[4], cell[5], cell[6], number(&cases, 7) ? "mask" : "air",
            number(&cases, 8) ? "voice" : "alert", cell[9], cell[10], cell[11]);
        assert_near(score("4c-mortality", words)->total.low, number(&cases, 12), 0);
        assert_near(100 * score("4c-mortality", words)->risk, number(&cases, 13), 1e-9);
        assert_near(score("4c-deterioration", words)->risk, number(&cases, 14), 0.0005);
    }
    assert_true(cases.row_count > 0);
}

static void the_openehr_news2_agrees(void **state)
{
    (void)state;
    Cases cases;
    for (open_cases(&cases, "news2.csv", true); next_case(&cases);) {
        char **cell = cases.cell;
        const Result *result =
            score("news2",
                  test_format("rr=%s spo2=%s scale=%g oxygen=%s sbp=%s pulse=%s acvpu=%s temp=%s",
                              cell[0], cell[1], 1 + number(&cases, 2),
                              number(&cases, 3) ? "cannula" : "air", cell[4], cell[5],
                              number(&cases, 6) ? "confused" : "alert", cell[7]));
        assert_near(result->total.low, number(&cases, 8), 0);
        assert_string_equal(result->band->name, cell[9]);
    }
    assert_true(cases.row_count > 0);
}

static void the_openehr_qcsi_agrees(void **state)
{
    (void)state;
    Cases cases;
    for (open_cases(&cases, "qcsi.csv", true); next_case(&cases);) {
        const char *words =
            test_format("rr=%s spo2=%s flow=%s", cases.cell[0], cases.cell[1], cases.cell[2]);
        assert_near(score("qcsi", words)->total.low, number(&cases, 3), 0);
    }
    assert_true(cases.row_count > 0);
}

static const char *pressors_of(const Cases *cases)
{
    double dopamine = number(cases, 9), adrenaline = fmax(number(cases, 11), number(cases, 12));
    if (dopamine > 15 || adrenaline > 0.1)
        return "high";
    if (dopamine > 5 || adrenaline > 0)
        return "medium";
    return dopamine > 0 || number(cases, 10) > 0 ? "low" : "none";
}

static void medcalc_sofa_agrees_organ_by_organ(void **state)
{
    (void)state;
    Cases cases;
    for (open_cases(&cases, "sofa.csv", true); next_case(&cases);) {
        char **cell = cases.cell;
        const Result *result =
            score("sofa", test_format("pao2=%smmHg fio2=%s oxygen=%s platelets=%s/uL "
                                      "bilirubin=%s%s sbp=%s dbp=%s pressors=%s "
                                      "gcs=%s creatinine=%s%s urine=%s",
                                      cell[0], cell[1],
                                      number(&cases, 2)   ? "invasive"
                                      : number(&cases, 3) ? "niv"
                                                          : "venturi",
                                      cell[4], cell[5], cell[6], cell[7], cell[8],
                                      pressors_of(&cases), cell[13], cell[14], cell[15], cell[16]));
        for (int organ = 0; organ < 6; organ++)
            assert_near(result->items[organ].low, number(&cases, 17 + organ), 0);
        assert_near(result->total.low, number(&cases, 23), 0);
    }
    assert_true(cases.row_count > 0);
}

/* scikit-learn numbers its nodes in preorder, and goes left on <= where these trees go left on <.
 */
static TreeNode node_of(const Cases *cases, int tree_count)
{
    if (number(cases, 2) < 0)
        return (TreeNode){
            LEAF, (float)(number(cases, 9) / (number(cases, 8) + number(cases, 9)) / tree_count)};
    assert_near(number(cases, 2), number(cases, 1) + 1, 0);
    float threshold = (float)number(cases, 6);
    return (TreeNode){(int)number(cases, 4),
                      threshold > number(cases, 6) ? threshold : nextafterf(threshold, INFINITY)};
}

static void arvinds_forest_gives_scikit_learns_answers(void **state)
{
    (void)state;
    enum { INPUTS = 807, TREES = 10, NODE_MAX = 1000 };
    static ModelInput inputs[INPUTS];
    static TreeNode nodes[NODE_MAX];
    static double reference[INPUTS], patient[INPUTS];
    Cases cases;
    for (open_cases(&cases, "intubation-forest/nodes.csv", true); next_case(&cases);) {
        require(cases.row_count <= NODE_MAX);
        nodes[cases.row_count - 1] = node_of(&cases, TREES);
    }
    for (int i = 0; i < INPUTS; i++)
        inputs[i] = (ModelInput){test_field("pulse"), i, .min = -1e9, .max = 1e9, .scale = 1};
    Error error;
    Model *model = model_new(test_form(), &error);
    require(model);
    *model = (Model){.form = test_form(),
                     .kind = MODEL_TREES,
                     .reads = READS_WINDOW,
                     .inputs = inputs,
                     .input_count = INPUTS,
                     .trees = {0, nodes, cases.row_count},
                     .calibration = {{0, 1}, {0, 1}, 2},
                     .reference = reference,
                     .reference_count = 1};
    require(model_prepare(model, &error));
    for (open_cases(&cases, "intubation-forest/predictions.csv", false); next_case(&cases);) {
        for (int i = 0; i < INPUTS; i++)
            patient[i] = number(&cases, i);
        assert_near(fitted_raw(model, patient), number(&cases, INPUTS), 1e-7);
    }
    assert_int_equal(cases.row_count, 200);
    model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_4c_calculator_agrees),
        cmocka_unit_test(the_openehr_news2_agrees),
        cmocka_unit_test(the_openehr_qcsi_agrees),
        cmocka_unit_test(medcalc_sofa_agrees_organ_by_organ),
        cmocka_unit_test(arvinds_forest_gives_scikit_learns_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
