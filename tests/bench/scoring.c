/* Times one fitted model in memory, on a cohort's patients:
 *
 *     scoring MODEL.yaml COHORT.csv [--json]
 *
 * A patient's gaps are filled from a reference row, since the peers take only complete rows. With
 * --json it also writes the rows and their results, for peers.py to check and time. */
#include "tests/bench/bench.h"

#include "exchange/patients.h"
#include "model/fitted.h"
#include "stats/sample.h"

#include <math.h>
#include <string.h>

enum { PATIENT_MAX = 5000, RISK_ROUNDS = 20 };

static double recorded[PATIENT_MAX][MODEL_FIELD_MAX], filled[PATIENT_MAX][MODEL_FIELD_MAX];
static double shap[PATIENT_MAX][MODEL_FIELD_MAX], raws[PATIENT_MAX], times[PATIENT_MAX];

static size_t read_patients(const Model *model, const char *path)
{
    Error error = {"the model has too many inputs"};
    bench_check(model->input_count <= MODEL_FIELD_MAX, &error);
    Patients *patients = patients_open(model->form, path, NULL, NULL, &error);
    bench_check(patients, &error);
    size_t count = 0;
    for (RowStatus status;
         count < PATIENT_MAX && (status = patients_next(patients, &error)) < ROW_END;) {
        if (status == ROW_BAD)
            continue;
        const double *spare =
            model->reference + count % model->reference_count * model->input_count;
        for (size_t i = 0; i < model->input_count; i++) {
            recorded[count][i] = facts_number(&patients->facts, model->inputs[i].field);
            filled[count][i] = isnan(recorded[count][i]) ? spare[i] : recorded[count][i];
        }
        count++;
    }
    patients_close(patients);
    return count;
}

static double microseconds_a_risk(const Model *model, double (*rows)[MODEL_FIELD_MAX], size_t count)
{
    double start = bench_milliseconds(CLOCK_MONOTONIC);
    for (int round = 0; round < RISK_ROUNDS; round++)
        for (size_t row = 0; row < count; row++)
            times[row] =
                calibration_risk(&model->calibration, raws[row] = fitted_raw(model, rows[row]));
    return (bench_milliseconds(CLOCK_MONOTONIC) - start) * 1e3 / RISK_ROUNDS / (double)count;
}

static void print_patients(const Model *model, size_t count)
{
    for (size_t row = 0; row < count; row++) {
        printf("%s[%.17g, %.17g", row ? ",\n" : "", times[row], raws[row]);
        for (size_t i = 0; i < model->input_count; i++)
            printf(", %.17g", filled[row][i]);
        for (size_t i = 0; i < model->input_count; i++)
            printf(", %.17g", shap[row][i]);
        putchar(']');
    }
}

int main(int argc, char **argv)
{
    Error error = {"usage: scoring MODEL.yaml COHORT.csv [--json]"};
    bench_check(argc == 3 || (argc == 4 && strcmp(argv[3], "--json") == 0), &error);
    Form *form = form_load("forms", &error);
    Model *model = form ? model_load(form, argv[1], &error) : NULL;
    bench_check(model, &error);
    size_t count = read_patients(model, argv[2]);

    double as_recorded = microseconds_a_risk(model, recorded, count);
    double complete = microseconds_a_risk(model, filled, count), total = 0;
    for (size_t row = 0; row < count; row++) {
        double start = bench_milliseconds(CLOCK_MONOTONIC);
        bench_check(fitted_shap(model, filled[row], shap[row], NULL), &(Error){"out of memory"});
        total += times[row] = bench_milliseconds(CLOCK_MONOTONIC) - start;
    }
    if (argc == 4) {
        printf("{\"risk_us\": %g, \"patients\": [", complete);
        print_patients(model, count);
        puts("]}");
    } else {
        sample_sort(times, count);
        printf("%-22s risk %.2f us (%.2f with its gaps); bars: median %.3f ms, 99th centile %.3f "
               "ms, %zu patients %.2f s\n",
               model->id, complete, as_recorded, sample_quantile(times, count, 0.5),
               sample_quantile(times, count, 0.99), count, total / 1e3);
    }
    model_free(model);
    form_free(form);
    return 0;
}
