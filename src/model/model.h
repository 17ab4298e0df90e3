/* A model file in memory (see bedside-model(5)): a fitted model or a published score.
 *
 * To make one: model_new, fill it with memory from its arena, model_prepare, then score or save.
 * Texts are never NULL in a loaded model; when building one, NULL stands for "". */
#ifndef BEDSIDE_MODEL_MODEL_H
#define BEDSIDE_MODEL_MODEL_H

#include "form/form.h"
#include "model/calibration.h"

#include <stdio.h>

enum {
    MODEL_FORMAT = 1,
    MODEL_INPUT_MAX = 1024,
    MODEL_FIELD_MAX = 64, /* distinct fields among the inputs, or items of a score */
    REFERENCE_MAX = 128,
    TREE_DEPTH_MAX = 7,
    NETWORK_INPUT_MAX = 22,
    NETWORK_WIDTH_MAX = 32,
    NETWORK_LAYER_MAX = 6,
    LEAF = -1,
};

typedef enum { MODEL_LINEAR, MODEL_NETWORK, MODEL_TREES, MODEL_POINTS, MODEL_FORMULA } ModelKind;

/* Which of a stay's values a model reads. */
typedef enum { READS_ADMISSION, READS_LATEST, READS_WINDOW } ModelReads;

/* Bits for the events that make up an outcome. */
typedef enum { EVENT_DEATH = 1, EVENT_ICU = 2, EVENT_VENTILATION = 4 } Event;

/* The model sees (f(x held within min and max) - centre) / scale, where f is the identity or, with
 * `log`, ln(x + log_offset). */
typedef struct {
    int field;
    int lag_minutes; /* READS_WINDOW only: this long before the prediction */
    int direction;   /* +1: more never lowers the risk; -1: more never raises it; 0: free */
    bool required, log;
    double min, max;
    double log_offset, centre, scale;
    const char *note; /* shown with its bar */
} ModelInput;

typedef struct {
    double intercept;
    double *weights; /* one for each input */
} Linear;

/* Rectifiers follow every layer but the last, whose one unit is the raw output (a logit). */
typedef struct {
    size_t inputs, outputs;
    double *weights; /* [output * inputs + input] */
    double *biases;
} Layer;

typedef struct {
    Layer layers[NETWORK_LAYER_MAX];
    size_t layer_count;
} Network;

/* Go left when (float)input < value. At a leaf, `value` is added to the raw output. */
typedef struct {
    int input; /* or LEAF */
    float value;
} TreeNode;

typedef struct {
    double base;
    TreeNode *nodes; /* tree after tree, each in preorder: node, left subtree, right subtree */
    size_t node_count;
} Trees;

/* One line of a published score. */
typedef struct {
    const char *id, *label;
    struct Expression *points;
    double lowest, highest; /* MODEL_FORMULA: over its input's declared range */
} ScoreItem;

/* A condition in the form's expression language, with what to say when it holds. */
typedef struct {
    const char *when;
    const char *text;
    const char *unanswered;  /* exclusions only: said while the condition is undecided */
    struct Expression *test; /* set by model_prepare */
} Condition;

/* The first band that fits applies: for a published score, whose `when` holds; for a paper's
 * output, whose `up_to` is not exceeded. */
typedef struct {
    const char *name, *note;
    double up_to; /* INFINITY in the last */
    struct Expression *when;
    bool reassures;  /* a published score's band that is withheld from the acutely unwell */
    double observed; /* share of the band's patients with the outcome, or NAN */
} Band;

typedef enum { PAPER_NONE, PAPER_SCORE, PAPER_SIGMOID, PAPER_POSTERIOR } PaperLink;

/* What the paper's own tool would print, from x = offset + slope * raw: x itself, its sigmoid, or
 * the posterior probability of survival under one Gaussian of x for each class. */
typedef struct {
    PaperLink link;
    const char *name;
    double offset, slope;
    int decimals; /* rounded to this many places before the bands apply */
    double survivor_share, survivor_mean, survivor_sd, death_mean, death_sd;
} PaperOutput;

/* A paragraph of the model's facts. */
typedef struct {
    const char *heading, *text;
} ModelFact;

/* One row of validation figures. Any number may be NAN. */
typedef struct {
    const char *patients; /* "DIVINE, nested cross-validation" */
    double n, events, auroc, auroc_low, auroc_high;
    double observed_expected, observed_expected_low, observed_expected_high, slope, brier;
} ModelFigures;

typedef struct {
    Arena arena;
    const Form *form;
    const char *path;     /* where it was loaded from */
    const char *id;       /* lower-case letters, digits and '-' */
    const char *version;  /* differs whenever the numbers do */
    const char *name;     /* for lists, at most 10 columns: "admission", "4C" */
    const char *title;    /* one line on the method */
    const char *question; /* an id in questions.yaml, or "" to be listed with the scores */
    const char *outcome;  /* "Death within 30 days" */
    const char *horizon;  /* for lists, at most 12 columns: "30 days", "in hospital" */
    const char *cohort;   /* "Catalonia 2020-21" */
    const char *caveat;   /* a few words shown with every result, or "" */
    unsigned events;      /* Event bits: any of them is the outcome */
    int within_hours;     /* of admission; 0 for the whole stay */
    ModelKind kind;
    ModelReads reads;
    int every_hours;      /* READS_WINDOW: the interval between predictions */
    double categories[3]; /* the risks from which it is intermediate, high and very high */

    Condition *exclusions, *cautions;
    size_t exclusion_count, caution_count;
    ModelInput *inputs; /* a published score lists only those with a declared range */
    size_t input_count;

    /* Fitted models. The raw output rises with the risk. */
    Linear linear;
    Network network;
    Trees trees;
    Calibration calibration;
    double *reference; /* [row * input_count + input], in canonical units */
    size_t reference_count;
    double *importance; /* mean |SHAP| of each input over the fitting rows, or NULL */
    PaperOutput paper;

    /* Published scores. */
    ScoreItem *items;
    size_t item_count;
    double intercept; /* MODEL_FORMULA: the risk is the sigmoid of this plus the items */
    double *risk_at;  /* MODEL_POINTS: the observed risk at each whole total, or NULL */
    size_t risk_count;
    int decimals;        /* of the total */
    bool lower_is_worse; /* ROX */

    Band *bands;
    size_t band_count;
    ModelFact *facts;
    size_t fact_count;
    ModelFigures *figures;
    size_t figure_count;

    struct Engine *engine; /* set by model_prepare */
} Model;

/* These return NULL on failure. The form must outlive the model. Loading also prepares. */
Model *model_new(const Form *form, Error *error);
Model *model_load(const Form *form, const char *path, Error *error);
Model *model_load_text(const Form *form, const char *name, const char *text, size_t size,
                       Error *error);
void model_free(Model *model);

/* Checks the model and builds what scoring needs. Call it again after changing any number. */
bool model_prepare(Model *model, Error *error);

/* Writes a fitted model, which loads again with identical results. */
bool model_write(const Model *model, FILE *stream, Error *error);
bool model_save(const Model *model, const char *path, Error *error);

bool model_is_fitted(const Model *model);

/* The value that the model sees for a canonical one. */
double model_input_prepare(const ModelInput *input, double canonical);

#endif
