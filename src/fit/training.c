#include "fit/training.h"

#include "fit/fields.h"
#include "fit/neighbours.h"
#include "stats/sample.h"

#include <math.h>

size_t training_sorted(const Training *training, size_t input, double *values)
{
    size_t count = 0;
    for (size_t row = 0; row < training->rows.count; row++) {
        double value = training->observed[row * training->width + input];
        if (!isnan(value))
            values[count++] = value;
    }
    sample_sort(values, count);
    return count;
}

/* Sets the range and the scale. `values` comes in canonical and sorted, and leaves prepared. */
static void measure(ModelInput *input, const Field *field, Scaler scaler, double *values,
                    size_t count)
{
    if (isnan(input->min))
        input->min = fmin(values[0], input->max);
    if (isnan(input->max))
        input->max = fmax(values[count - 1], input->min);
    input->centre = 0;
    input->scale = 1;
    for (size_t i = 0; i < count; i++)
        values[i] = model_input_prepare(input, values[i]);
    if (values[0] == values[count - 1])
        return;
    if (scaler == SCALE_RANGE) {
        input->centre = values[0];
        input->scale = values[count - 1] - values[0];
    } else if (scaler == SCALE_STANDARD && field->kind == FIELD_NUMBER) {
        input->centre = sample_mean(values, count);
        input->scale = sqrt(sample_variance(values, count));
    }
}

/* `values` has room for a column. */
static void fill_column(Training *training, size_t i, const Candidate *candidate, Imputer imputer,
                        double *values)
{
    const Recipe *recipe = training->cohort->recipe;
    const Field *field = &recipe->description->form->fields[candidate->input.field];
    int column = cohort_column(training->cohort, &candidate->input);
    for (size_t row = 0; row < training->rows.count; row++)
        training->observed[row * training->width + i] =
            cohort_value(training->cohort, training->rows.items[row], column);

    ModelInput *input = &training->inputs[i];
    *input = candidate->input;
    size_t count = training_sorted(training, i, values);
    double filler = input->centre;
    /* A discrete input takes one of its own values, or trees could tell that it was missing. */
    if (count > 0)
        filler = imputer == IMPUTE_MEAN && !field_is_discrete(field) ? sample_mean(values, count)
                                                                     : values[count / 2];
    bool borrowed = recipe->learner == &published_learner || count < FEWEST_PATIENTS;
    training->fixed[i] = borrowed ? candidate->published : NAN;
    if (isnan(training->fixed[i]) && count > 0)
        measure(input, field, recipe->scaler, values, count);

    for (size_t at = i; at < training->rows.count * training->width; at += training->width)
        training->complete[at] = isnan(training->observed[at]) ? filler : training->observed[at];
}

float *training_z_scores(const Training *training, Arena *arena)
{
    size_t rows = training->rows.count, width = training->width;
    float *scores = arena_array(arena, rows * width, sizeof *scores);
    double *column = arena_array(arena, rows, sizeof *column);
    if (!scores || !column)
        return NULL;
    for (size_t i = 0; i < width; i++) {
        for (size_t row = 0; row < rows; row++)
            column[row] =
                model_input_prepare(&training->inputs[i], training->complete[row * width + i]);
        double mean = sample_mean(column, rows), sd = sqrt(sample_variance(column, rows));
        for (size_t row = 0; sd > 0 && row < rows; row++)
            scores[row * width + i] = (float)((column[row] - mean) / sd);
    }
    return scores;
}

bool training_make(Training *training, const Cohort *cohort, Rows rows, size_t outcome,
                   Candidates candidates, Imputer imputer, Arena *arena, Error *error)
{
    const Recipe *recipe = cohort->recipe;
    rows = cohort_labelled(cohort, rows, outcome, arena);
    size_t width = candidates.count;
    *training = (Training){
        .cohort = cohort,
        .rows = rows,
        .outcomes = arena_array(arena, rows.count, sizeof(bool)),
        .folds = cohort_folds(cohort, rows, recipe->inner_folds, recipe->settings.seed + 1, arena),
        .inputs = arena_array(arena, width, sizeof(ModelInput)),
        .fixed = arena_array(arena, width, sizeof(double)),
        .width = width,
        .used = width,
        .observed = arena_array(arena, rows.count * width, sizeof(double)),
        .complete = arena_array(arena, rows.count * width, sizeof(double)),
    };
    double *values = arena_array(arena, rows.count, sizeof *values);
    if (!rows.items || !training->outcomes || !training->folds || !training->inputs ||
        !training->fixed || !training->observed || !training->complete || !values)
        return error_no_memory(error);
    for (size_t row = 0; row < rows.count; row++)
        training->outcomes[row] = cohort->rows[rows.items[row]].labels[outcome] == 1;
    for (size_t i = 0; i < width; i++)
        fill_column(training, i, &candidates.items[i], imputer, values);
    return imputer != IMPUTE_NEIGHBOURS || neighbours_impute(training, error);
}
