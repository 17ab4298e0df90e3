#include "fit/selection.h"

#include "fit/ranked.h"
#include "fit/trial.h"
#include "stats/sample.h"

#include <math.h>

typedef struct {
    const Cohort *cohort;
    Rows rows;
    Candidates usable;
    Ranked *ranking; /* of the usable; the most important has the lowest key */
    Arena *arena;
    Error *error;
} Selector;

bool selection_can_fit(const Cohort *cohort, Rows rows, const ModelInput *input)
{
    int column = cohort_column(cohort, input);
    size_t count = 0;
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < rows.count; i++) {
        double value = cohort_value(cohort, rows.items[i], column);
        if (isnan(value) || cohort->rows[rows.items[i]].labels[0] == UNKNOWN)
            continue;
        lowest = fmin(lowest, value);
        highest = fmax(highest, value);
        if (++count >= FEWEST_PATIENTS && lowest < highest)
            return true;
    }
    return false;
}

static bool find_usable(Selector *selector)
{
    const Recipe *recipe = selector->cohort->recipe;
    bool borrows = recipe->learner == &lasso_learner || recipe->learner == &published_learner;
    Candidates *usable = &selector->usable;
    usable->items = arena_array(selector->arena, recipe->candidate_count, sizeof(Candidate));
    if (!usable->items)
        return error_no_memory(selector->error);
    for (size_t i = 0; i < recipe->candidate_count; i++) {
        const Candidate *candidate = &recipe->candidates[i];
        const ModelInput *input = &candidate->input;
        if (selection_can_fit(selector->cohort, selector->rows, input) ||
            (borrows && !input->required && !isnan(candidate->published)))
            usable->items[usable->count++] = *candidate;
        else if (input->required)
            return error_set(selector->error,
                             "the recipe requires %s, but the cohort has too few values of it: "
                             "each fold needs %d, not all alike",
                             recipe->description->form->fields[input->field].id, FEWEST_PATIENTS);
    }
    return usable->count > 0 ||
           error_set(selector->error, "the cohort has none of the recipe's inputs");
}

static Trial ranker_trial(const Training *training)
{
    const Recipe *recipe = training->cohort->recipe;
    const Learner *ranker = recipe->selection.ranker;
    return (Trial){training, ranker, learner_settings(ranker->defaults, recipe->settings.seed),
                   ranker == &forest_learner ? BALANCE_WEIGHTS : BALANCE_NONE, NULL};
}

/* Adds each input's share of the gain in each of the repeats. An outcome with few events adds
 * nothing. Recipes that rank by the same outcomes must come to the same list whatever their own
 * outcome, so those rankings leave the directions out. */
static bool rank_by_outcome(Selector *selector, size_t outcome, bool *ranked)
{
    Training training;
    double gains[MODEL_INPUT_MAX];
    if (!training_make(&training, selector->cohort, selector->rows, outcome, selector->usable,
                       IMPUTE_MEDIAN, selector->arena, selector->error))
        return false;
    if (cases_events((Cases){NULL, training.outcomes, training.rows.count}) < FEWEST_PATIENTS)
        return true;
    for (size_t i = 0; outcome > 0 && i < training.width; i++)
        training.inputs[i].direction = 0;
    Trial trial = ranker_trial(&training);
    for (int i = 0; i < selector->cohort->recipe->selection.repeats; i++, trial.settings.seed++) {
        Model *model = trial_train(&trial, NO_FOLD, (Growth){.gains = gains}, selector->error);
        if (!model)
            return false;
        model_free(model);
        double mean = sample_mean(gains, training.width);
        for (size_t input = 0; mean > 0 && input < training.width; input++)
            selector->ranking[input].key -= gains[input] / mean;
    }
    *ranked = true;
    return true;
}

static bool rank(Selector *selector)
{
    const Recipe *recipe = selector->cohort->recipe;
    size_t count = selector->usable.count;
    selector->ranking = arena_array(selector->arena, count, sizeof(Ranked));
    if (!selector->ranking)
        return error_no_memory(selector->error);
    for (size_t i = 0; i < count; i++)
        selector->ranking[i] = (Ranked){selector->usable.items[i].keep ? -INFINITY : 0, i};
    bool ranked = false;
    for (size_t i = 0; i < recipe->outcome_count; i++)
        if (recipe->outcomes[i].ranks_inputs && !rank_by_outcome(selector, i, &ranked))
            return false;
    if (!ranked && !rank_by_outcome(selector, 0, &ranked))
        return false;
    ranked_sort(selector->ranking, count);
    return true;
}

/* The usable candidates at the first `count` places of the ranking. */
static bool take(const Selector *selector, size_t count, Candidates *taken)
{
    *taken = (Candidates){arena_array(selector->arena, count, sizeof(Candidate)), count};
    if (!taken->items)
        return error_no_memory(selector->error);
    for (size_t i = 0; i < count; i++)
        taken->items[i] = selector->usable.items[selector->ranking[i].index];
    return true;
}

/* Raises `count` to the number of top inputs that does best out of fold. */
static bool step_forward(const Selector *selector, size_t *count)
{
    Candidates in_order;
    Training training;
    if (!take(selector, selector->usable.count, &in_order) ||
        !training_make(&training, selector->cohort, selector->rows, 0, in_order, IMPUTE_MEDIAN,
                       selector->arena, selector->error))
        return false;
    Trial trial = ranker_trial(&training);
    double best = -INFINITY;
    for (training.used = *count; training.used <= training.width; training.used++) {
        double score;
        if (!trial_score(&trial, selector->cohort->recipe->selection.metric, &score,
                         selector->error))
            return false;
        if (score > best) {
            best = score;
            *count = training.used;
        }
    }
    return true;
}

bool selection_choose(const Cohort *cohort, Rows rows, Candidates *chosen, Arena *arena,
                      Error *error)
{
    const Selection *selection = &cohort->recipe->selection;
    Selector selector = {.cohort = cohort, .rows = rows, .arena = arena, .error = error};
    if (!find_usable(&selector))
        return false;
    *chosen = selector.usable;
    size_t kept = 0;
    for (size_t i = 0; i < chosen->count; i++)
        kept += chosen->items[i].keep;
    size_t count = kept > selection->count ? kept : selection->count;
    if (!selection->ranker || count >= chosen->count)
        return true;
    count += count == 0;
    if (!rank(&selector) || (selection->count == 0 && !step_forward(&selector, &count)))
        return false;
    for (size_t i = 0; i < count; i++)
        selector.ranking[i].key = 0;
    ranked_sort(selector.ranking, count);
    return take(&selector, count, chosen);
}
