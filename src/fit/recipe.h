/* How to fit one model, on any cohort (see bedside-recipe(5)). A caller may change a loaded recipe
 * before it fits. The recipe must outlive the cohorts and models that are made from it. */
#ifndef BEDSIDE_FIT_RECIPE_H
#define BEDSIDE_FIT_RECIPE_H

#include "fit/learner.h"

enum { OUTCOME_MAX = 8, SUBGROUP_MAX = 8, SUBGROUP_LEVELS = 12, RIVAL_MAX = 3, FOLD_MAX = 20 };

/* An input that the model may use. */
typedef struct {
    ModelInput input; /* with a min and max of NAN where the rows are to set them */
    bool keep;        /* whatever the selection finds; true of every required input */
    int paper_sign;   /* of its weight in the paper, or 0 */
    double published; /* the authors' weight, for this input's centre and scale; or NAN */
} Candidate;

/* A yes/no column of the cohort. */
typedef struct {
    const char *column;
    const char *name;      /* for a further row of figures; else NULL */
    bool ranks_inputs;     /* the selection averages over these outcomes */
    bool first_event_only; /* in a series, leave out the times after it has once been yes */
    Condition *exclusions; /* a row for which one holds does not have this outcome */
    size_t exclusion_count;
} Target;

typedef enum { IMPUTE_MEAN, IMPUTE_MEDIAN, IMPUTE_NEIGHBOURS } Imputer;
typedef enum { SCALE_NONE, SCALE_STANDARD, SCALE_RANGE } Scaler;
typedef enum { BALANCE_NONE, BALANCE_WEIGHTS, BALANCE_SMOTE } Balance;
typedef enum { METRIC_AUROC, METRIC_AVERAGE_PRECISION } Metric;

typedef struct {
    const Learner *ranker; /* NULL to use every candidate */
    int repeats;
    size_t count; /* of inputs to take; 0 to add them one by one, and stop where `metric` is best */
    Metric metric;
} Selection;

/* For a cohort with many rows a stay. All zeros otherwise. */
typedef struct {
    int hours, step_minutes; /* of the window */
    int ahead_hours;         /* from its end to the moment whose state is predicted */
} Series;

typedef struct {
    /* All that the recipe says of the model: its texts, exclusions, facts, paper's output and
     * bands. Its arena holds the rest of the recipe. A band's `up_to` is NAN for Youden's. */
    Model *description;
    Target outcomes[OUTCOME_MAX]; /* the first is the one to fit */
    size_t outcome_count;
    const char *subgroups[SUBGROUP_MAX]; /* fields or other columns by which to split the figures */
    size_t subgroup_count;
    int most_levels; /* a subgroup's numbers are banded if they take more values than this */
    const char *rival_ids[RIVAL_MAX + 1]; /* published scores to measure on the same patients */
    Model *rivals[RIVAL_MAX];             /* none until recipe_load_rivals */
    size_t rival_count;
    Series series;
    Candidate *candidates;
    size_t candidate_count;

    size_t events_needed;
    bool for_triage; /* used before the history and bloods are in, so calibrate for that too */
    int folds, inner_folds;
    Imputer imputer;
    Selection selection;
    Scaler scaler;
    Balance balance;
    const Learner *learner;
    Choices choices[SETTING_COUNT];
    Settings settings; /* the seed and a network's layers; each value is the first choice */
    int search_trees;  /* a forest's size while settings are compared, or 0 for its full size */
} Recipe;

/* Call recipe_free whether or not these succeed. The form must outlive the recipe. */
bool recipe_load(Recipe *recipe, const Form *form, const char *path, Error *error);
bool recipe_load_text(Recipe *recipe, const Form *form, const char *name, const char *text,
                      size_t size, Error *error);
void recipe_free(Recipe *recipe);

/* Loads the published scores that the recipe names, each from ID.yaml in the folder. */
bool recipe_load_rivals(Recipe *recipe, const char *folder, Error *error);

/* Changes the learner to the named one, with that learner's default search. The paper's own output
 * goes with the old learner. Naming the recipe's own learner changes nothing. */
bool recipe_use_learner(Recipe *recipe, const char *name, Error *error);

#endif
