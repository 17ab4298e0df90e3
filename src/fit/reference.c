#include "fit/reference.h"

#include "base/rng.h"
#include "fit/fields.h"
#include "fit/ranked.h"
#include "stats/sample.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { POWER_STEPS = 8, SWAP_ROUNDS = 200 };

typedef struct {
    const Training *training;
    const float *scores;
    Ranked *members; /* the rows, cluster after cluster */
    size_t cluster_count;
    double *column;
    Rng rng;
} Drawer;

static size_t cluster_start(const Drawer *drawer, size_t cluster)
{
    return cluster * drawer->training->rows.count / drawer->cluster_count;
}

/* Sets each member's key to its place along their first principal axis, by power iteration. */
static void project(Drawer *drawer, Ranked *members, size_t count)
{
    size_t width = drawer->training->width;
    for (size_t k = 0; k < count; k++)
        members[k].key = rng_normal(&drawer->rng);
    for (int step = 0; step < POWER_STEPS; step++) {
        double mean = 0, axis[MODEL_INPUT_MAX] = {0};
        for (size_t k = 0; k < count; k++)
            mean += members[k].key / (double)count;
        for (size_t k = 0; k < count; k++)
            for (size_t i = 0; i < width; i++)
                axis[i] += (members[k].key - mean) * drawer->scores[members[k].index * width + i];
        for (size_t k = 0; k < count; k++) {
            members[k].key = 0;
            for (size_t i = 0; i < width; i++)
                members[k].key += axis[i] * drawer->scores[members[k].index * width + i];
        }
    }
}

/* Orders the members of the clusters from `first` up to `end` by halving them again and again. */
static void split(Drawer *drawer, size_t first, size_t end)
{
    if (end - first < 2)
        return;
    Ranked *members = drawer->members + cluster_start(drawer, first);
    size_t count = cluster_start(drawer, end) - cluster_start(drawer, first);
    project(drawer, members, count);
    ranked_sort(members, count);
    split(drawer, first, (first + end) / 2);
    split(drawer, (first + end) / 2, end);
}

static double centile_mean(const double *sorted, size_t count, size_t centile)
{
    size_t from = centile * count / REFERENCE_ROWS, to = (centile + 1) * count / REFERENCE_ROWS;
    return sample_mean(sorted + from, to > from ? to - from : 1);
}

static void draw_input(Drawer *drawer, size_t i, double *reference)
{
    const Training *training = drawer->training;
    Ranked draws[REFERENCE_ROWS];
    for (size_t row = 0; row < REFERENCE_ROWS; row++) {
        size_t cluster = row * drawer->cluster_count / REFERENCE_ROWS;
        size_t start = cluster_start(drawer, cluster);
        size_t member = start + rng_below(&drawer->rng, cluster_start(drawer, cluster + 1) - start);
        double tie_break = 1e-6 * rng_uniform(&drawer->rng);
        size_t at = drawer->members[member].index * training->width + i;
        draws[row] = (Ranked){training->complete[at] + tie_break, row};
    }
    ranked_sort(draws, REFERENCE_ROWS);

    const ModelInput *input = &training->inputs[i];
    const Form *form = training->cohort->recipe->description->form;
    double precision = field_is_discrete(&form->fields[input->field]) ? 1 : 1000;
    size_t count = training_sorted(training, i, drawer->column);
    for (size_t rank = 0; rank < REFERENCE_ROWS; rank++) {
        double z = gsl_cdf_ugaussian_Pinv(((double)rank + 0.5) / REFERENCE_ROWS);
        bool borrowed = count < FEWEST_PATIENTS && !isnan(training->fixed[i]);
        double value =
            borrowed ? input->centre + z * input->scale : centile_mean(drawer->column, count, rank);
        reference[draws[rank].index * training->width + i] = round(value * precision) / precision;
    }
}

static bool is_a_patient(const Training *training, const double *row)
{
    for (size_t at = 0; at < training->rows.count; at++) {
        const double *patient = training->observed + at * training->width;
        size_t i = 0;
        while (i < training->width && patient[i] == row[i])
            i++;
        if (i == training->width)
            return true;
    }
    return false;
}

/* A drawn row can equal a patient's by chance. Swapping one value with a nearby row ends that and
 * keeps the means. It gives up only where there are so few inputs that all rows are common. */
static void avoid_patients(Drawer *drawer, double *reference)
{
    size_t width = drawer->training->width;
    bool swapped = true;
    for (size_t round = 0; swapped && round < SWAP_ROUNDS; round++) {
        swapped = false;
        for (size_t row = 0; row < REFERENCE_ROWS; row++) {
            if (!is_a_patient(drawer->training, reference + row * width))
                continue;
            size_t other = (row + 1 + rng_below(&drawer->rng, round + 1)) % REFERENCE_ROWS;
            size_t i = rng_below(&drawer->rng, width);
            double value = reference[row * width + i];
            reference[row * width + i] = reference[other * width + i];
            reference[other * width + i] = value;
            swapped = true;
        }
    }
}

bool reference_draw(const Training *training, uint64_t seed, double *reference, Error *error)
{
    size_t rows = training->rows.count, clusters = rows / FEWEST_PATIENTS;
    if (clusters == 0)
        return error_set(error, "a reference set needs at least %d patients", FEWEST_PATIENTS);
    Arena arena = {0};
    Drawer drawer = {
        .training = training,
        .scores = training_z_scores(training, &arena),
        .members = arena_array(&arena, rows, sizeof(Ranked)),
        .cluster_count = clusters < REFERENCE_ROWS ? clusters : REFERENCE_ROWS,
        .column = arena_array(&arena, rows, sizeof(double)),
        .rng = {seed},
    };
    bool ok = drawer.scores && drawer.members && drawer.column;
    if (ok) {
        for (size_t row = 0; row < rows; row++)
            drawer.members[row].index = row;
        split(&drawer, 0, drawer.cluster_count);
        for (size_t i = 0; i < training->width; i++)
            draw_input(&drawer, i, reference);
        avoid_patients(&drawer, reference);
    }
    arena_free(&arena);
    return ok || error_no_memory(error);
}
