#include "fit/neighbours.h"

#include "base/rng.h"
#include "fit/fields.h"
#include "stats/sample.h"

#include <math.h>
#include <stdlib.h>

/* The nearest rows so far, nearest first. */
typedef struct {
    size_t wanted, count;
    size_t rows[IMPUTE_FROM + 1];
    double distances[IMPUTE_FROM + 1];
} Nearest;

static void offer(Nearest *nearest, size_t row, double distance)
{
    size_t at = nearest->count;
    for (; at > 0 && nearest->distances[at - 1] > distance; at--) {
        nearest->rows[at] = nearest->rows[at - 1];
        nearest->distances[at] = nearest->distances[at - 1];
    }
    nearest->rows[at] = row;
    nearest->distances[at] = distance;
    if (nearest->count < nearest->wanted)
        nearest->count++;
}

static size_t pool_step(size_t count)
{
    return count / NEIGHBOUR_POOL + 1;
}

static void measure_from(const Training *training, const float *scores, size_t row,
                         double *distances)
{
    size_t width = training->width, step = pool_step(training->rows.count);
    size_t known[MODEL_INPUT_MAX], known_count = 0;
    for (size_t i = 0; i < width; i++)
        if (!isnan(training->observed[row * width + i]))
            known[known_count++] = i;
    for (size_t other = 0; other < training->rows.count; other += step) {
        float sum = 0;
        for (size_t k = 0; k < known_count; k++) {
            float apart = scores[row * width + known[k]] - scores[other * width + known[k]];
            sum += apart * apart;
        }
        distances[other] = sum;
    }
}

static void fill_gap(Training *training, size_t row, size_t input, const double *distances)
{
    const double *column = training->observed + input;
    size_t step = pool_step(training->rows.count);
    Nearest nearest = {.wanted = IMPUTE_FROM};
    for (size_t other = 0; other < training->rows.count; other += step)
        if (!isnan(column[other * training->width]))
            offer(&nearest, other, distances[other]);
    if (nearest.count == 0)
        return;
    double values[IMPUTE_FROM];
    for (size_t i = 0; i < nearest.count; i++)
        values[i] = column[nearest.rows[i] * training->width];
    sample_sort(values, nearest.count);
    training->complete[row * training->width + input] = values[nearest.count / 2];
}

bool neighbours_impute(Training *training, Error *error)
{
    Arena arena = {0};
    const float *scores = training_z_scores(training, &arena);
    double *distances = arena_array(&arena, training->rows.count, sizeof *distances);
    bool ok = scores && distances;
    for (size_t row = 0; ok && row < training->rows.count; row++) {
        bool measured = false;
        for (size_t input = 0; input < training->width; input++) {
            if (!isnan(training->observed[row * training->width + input]))
                continue;
            if (!measured)
                measure_from(training, scores, row, distances);
            measured = true;
            fill_gap(training, row, input, distances);
        }
    }
    arena_free(&arena);
    return ok || error_no_memory(error);
}

static Nearest nearest_among(const Design *design, Rows rare, size_t row)
{
    Nearest nearest = {.wanted = SMOTE_FROM};
    const double *own = design->x + row * design->columns;
    for (size_t k = 0; k < rare.count; k += pool_step(rare.count)) {
        const double *other = design->x + rare.items[k] * design->columns;
        double distance = 0;
        for (size_t i = 0; i < design->columns; i++)
            distance += (own[i] - other[i]) * (own[i] - other[i]);
        if (other != own)
            offer(&nearest, rare.items[k], distance);
    }
    return nearest;
}

static void add_between(Design *design, const Form *form, size_t from, size_t to, double share)
{
    size_t columns = design->columns;
    for (size_t i = 0; i < columns; i++) {
        double start = design->x[from * columns + i], end = design->x[to * columns + i];
        bool discrete = field_is_discrete(&form->fields[design->inputs[i].field]);
        design->x[design->rows * columns + i] =
            discrete ? (share < 0.5 ? start : end) : start + share * (end - start);
    }
    design->y[design->rows++] = design->y[from];
}

bool neighbours_smote(Design *design, const Form *form, uint64_t seed, Error *error)
{
    bool rarer = 2 * cases_events((Cases){NULL, design->y, design->rows}) < design->rows;
    Rows rare = {calloc(design->rows + 1, sizeof(size_t)), 0};
    if (!rare.items)
        return error_no_memory(error);
    for (size_t row = 0; row < design->rows; row++)
        if (design->y[row] == rarer)
            rare.items[rare.count++] = row;

    Rng rng = {seed};
    size_t wanted = design->rows - 2 * rare.count;
    for (size_t k = 0, made = 0; k < rare.count; k++) {
        Nearest nearest = nearest_among(design, rare, rare.items[k]);
        for (; nearest.count > 0 && made < wanted * (k + 1) / rare.count; made++) {
            size_t partner = nearest.rows[rng_below(&rng, nearest.count)];
            add_between(design, form, rare.items[k], partner, rng_uniform(&rng));
        }
    }
    free(rare.items);
    return true;
}
