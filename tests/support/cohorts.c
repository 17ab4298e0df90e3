#include "tests/support/cohorts.h"

#include "base/rng.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

const char *test_cohort_file(const char *name, int rows)
{
    const char *path = test_path(name);
    FILE *file = fopen(path, "w");
    require(file);
    fputs("id,patient,hospital,age,sex,spo2,resp_rate,pulse,crp (mg/L),ldh,death\n", file);
    Rng rng = {7};
    for (int row = 0; row < rows; row++) {
        double age = 20 + (double)rng_below(&rng, 75), spo2 = 80 + (double)rng_below(&rng, 21);
        double rate = 12 + (double)rng_below(&rng, 25), crp = round(300 * rng_uniform(&rng));
        double ldh = round(150 + 600 * rng_uniform(&rng));
        double log_odds = -1 + 0.06 * (age - 57) - 0.1 * (spo2 - 90) - 0.06 * (rate - 24) +
                          0.006 * (crp - 150) + 0.006 * (ldh - 450);
        size_t sex = rng_below(&rng, 2), pulse = 60 + rng_below(&rng, 60);
        fprintf(file, "%d,P%d,%c,%g,%c,%g,%g,%zu,", row, row / 2, "AB"[row % 2], age, "MF"[sex],
                spo2, rate, pulse);
        if (row % 10)
            fprintf(file, "%g", crp);
        fprintf(file, ",%g,%s\n", ldh, rng_uniform(&rng) < sigmoid(log_odds) ? "yes" : "no");
    }
    require(fclose(file) == 0);
    return path;
}

const char *test_recipe_text(const char *method)
{
    return test_format("id: small\nname: small\ntitle: A test\nquestion: death\n"
                       "outcome: Death in hospital\nevents: [death]\nreads: admission\n"
                       "categories: [0.03, 0.15, 0.5]\n"
                       "exclusions: [{when: age < 18, text: under 18}]\n"
                       "column: death\nevents_needed: 50\nfolds: 3\ninner_folds: 3\n"
                       "subgroups: [hospital, wave, sex]\n"
                       "inputs:\n"
                       "  - {id: age, required: true, direction: up}\n"
                       "  - {id: spo2, direction: down}\n"
                       "  - {id: resp_rate, direction: up}\n"
                       "  - {id: pulse}\n"
                       "  - {id: sex}\n"
                       "  - {id: crp, direction: up, log_offset: 10}\n"
                       "  - {id: ldh, direction: up}\n"
                       "  - {id: ferritin, direction: up}\n"
                       "%s\n",
                       method);
}

void test_load(Loaded *loaded, const char *recipe_text, const char *cohort_path)
{
    Error error;
    if (!recipe_load_text(&loaded->recipe, test_form(), "recipe", recipe_text, strlen(recipe_text),
                          &error) ||
        !cohort_load(&loaded->cohort, &loaded->recipe, cohort_path, NULL, &error)) {
        fail_msg("%s", error.message);
        abort();
    }
}

void test_unload(Loaded *loaded)
{
    cohort_free(&loaded->cohort);
    recipe_free(&loaded->recipe);
}

int test_input(const Model *model, const char *field)
{
    for (size_t i = 0; i < model->input_count; i++)
        if (model->inputs[i].field == test_field(field))
            return (int)i;
    return UNKNOWN;
}
