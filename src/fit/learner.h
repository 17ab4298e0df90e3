/* The learners: each turns a matrix of prepared values into the parameters of a Model, keeping
 * every input's direction. The same matrix and settings always give the same parameters. */
#ifndef BEDSIDE_FIT_LEARNER_H
#define BEDSIDE_FIT_LEARNER_H

#include "model/model.h"

typedef enum {
    SETTING_TREES,
    SETTING_DEPTH,
    SETTING_FEATURES, /* tried at each split */
    SETTING_EMPHASIS, /* how many times likelier a required input is to be among them */
    SETTING_LEAF,     /* the least weight of rows in one */
    SETTING_RATE,
    SETTING_PENALTY,
    SETTING_COST, /* liblinear's C */
    SETTING_EPOCHS,
    SETTING_INTERCEPT,
    SETTING_COUNT,
} Setting;

enum { CHOICE_MAX = 12, HIDDEN_LAYER_MAX = NETWORK_LAYER_MAX - 1 };

typedef struct {
    const char *name; /* in a recipe */
    double min, max;
} SettingKind;
extern const SettingKind setting_kinds[SETTING_COUNT];

/* The values to try for one setting: none if the learner has no such setting. */
typedef struct {
    size_t count;
    double values[CHOICE_MAX];
} Choices;

typedef struct {
    double value[SETTING_COUNT];
    size_t hidden_layers; /* these three are for a network */
    size_t widths[HIDDEN_LAYER_MAX];
    double dropout[HIDDEN_LAYER_MAX];
    uint64_t seed;
} Settings;

/* Complete rows, as the model will see them (model_input_prepare). */
typedef struct {
    const ModelInput *inputs; /* one for each column */
    const double *fixed;      /* for each column, a weight that is given and not fitted, or NAN */
    size_t rows, columns;
    double *x; /* [row * columns + column] */
    bool *y;
    double class_weight[2]; /* of a row without the outcome, and with it */
} Design;

/* What libxgboost can tell of the trees that it grew. Either may be NULL. */
typedef struct {
    double *outputs; /* its own raw output for each row */
    double *gains;   /* for each column, what its splits took off the loss */
} Growth;

typedef struct {
    const char *name;
    ModelKind kind;
    /* Fills the model's linear, network or trees from its arena. Only trees use `growth`. */
    bool (*train)(const Design *design, const Settings *settings, Model *model, Growth growth,
                  Error *error);
    Choices defaults[SETTING_COUNT];
} Learner;

extern const Learner forest_learner, boosted_learner, logistic_learner, svm_learner, lasso_learner,
    published_learner, network_learner;

/* NULL, with the names that there are, if there is no such learner. */
const Learner *learner_find(const char *name, Error *error);

/* Settings with the first of each setting's choices. */
Settings learner_settings(const Choices choices[SETTING_COUNT], uint64_t seed);

/* Logistic regression alone: a weight for each column, then the intercept. */
bool logistic_solve(const Design *design, double cost, double *weights, Error *error);

/* The LASSO's output for each row when it is fitted on all the others. */
bool lasso_leave_one_out(const Design *design, double penalty, double *outputs, Error *error);

#endif
