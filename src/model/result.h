/* One model's answer for one patient, under the safety rules. Nothing here allocates (but see
 * fitted.h), and texts belong to the model. */
#ifndef BEDSIDE_MODEL_RESULT_H
#define BEDSIDE_MODEL_RESULT_H

#include "form/facts.h"
#include "model/fitted.h"

typedef enum { RESULT_OK, RESULT_INCOMPLETE, RESULT_NOT_APPLICABLE } ResultStatus;

typedef enum {
    CATEGORY_NONE,
    CATEGORY_LOW,
    CATEGORY_INTERMEDIATE,
    CATEGORY_HIGH,
    CATEGORY_VERY_HIGH,
    CATEGORY_ACUTELY_UNWELL, /* in place of low */
} Category;

typedef struct {
    uint8_t fields[FIELD_MAX];
    size_t count;
} FieldList;

/* One field's share of a fitted model's risk, summed over its lags. */
typedef struct {
    int field;
    double value;     /* canonical, as typed: before it is held at an edge */
    double shap;      /* of the raw output */
    double points;    /* percentage points; all add up from the baseline to the risk */
    const char *note; /* or "" */
} Bar;

enum { CAUTION_MAX = 8 };

typedef struct {
    const Model *model;
    ResultStatus status;
    const char *reason;  /* why it is not applicable, else "" */
    const char *proviso; /* "if for full escalation", or "" */
    const char *cautions[CAUTION_MAX];
    size_t caution_count;
    FieldList needs;                  /* typed fields without which there is no result */
    FieldList missing;                /* typed fields averaged over */
    FieldList held;                   /* beyond the model's range, and held at its edge */
    FieldList estimated;              /* by a rule of thumb */
    Instant oldest_vital, oldest_lab; /* among the values read, or NO_TIME */

    double risk; /* NAN unless RESULT_OK and the model gives one */
    Category category;
    const Band *band; /* the paper's or the score's, or NULL */

    /* Fitted models, when RESULT_OK. */
    double inputs[MODEL_INPUT_MAX];
    uint8_t waits_for[MODEL_INPUT_MAX]; /* of a missing input: a typed field, or FIELD_MAX */
    double raw, baseline;
    double risk_low, risk_high; /* 10th and 90th centile over the missing inputs */
    bool spans_categories;
    double paper_output; /* or NAN */
    bool explained;
    Bar bars[MODEL_FIELD_MAX]; /* largest first; a missing input has none */
    size_t bar_count;

    /* Published scores, unless not applicable. Low equals high when RESULT_OK. */
    Interval total;
    Interval items[MODEL_FIELD_MAX]; /* one for each of the model's */
} Result;

/* For bulk work: the risk, or the total of a points score; NAN when there is none. */
double result_number(const Model *model, const Facts *facts);

/* Everything but the bars. `window` is window_read's values, or NULL to read all from the facts.
 * The category does not yet know whether the patient is acutely unwell: see assessment.h. */
void result_compute(const Model *model, const Facts *facts, const double *window, Result *result);

/* The reason why the patient is outside the model's population, or NULL. */
const char *result_exclusion(const Model *model, const Facts *facts);
/* Makes it a result that is not applicable. */
void result_exclude(const Model *model, const char *reason, Result *result);

/* Adds the bars to a fitted model's result, and does nothing to any other. False as fitted_shap. */
bool result_explain(Result *result, const Interrupt *interrupt);

/* The 10th and 90th centile of the risk as each reference row fills the gaps in the inputs. */
Interval result_range(const Model *model, const double *inputs);

/* The missing typed field whose result would narrow the range most, or NO_FIELD. */
int result_most_useful(const Result *result);

Category result_category(const Model *model, double risk);
const char *category_id(Category category);    /* "very_high"; "" for none */
const char *category_label(Category category); /* "Very high" */

/* Whole percent, never 0 or 100: "<1%", "31%", ">99%". Returns `out`. */
enum { PERCENT_TEXT_SIZE = 8 };
const char *risk_percent(char out[PERCENT_TEXT_SIZE], double risk);

#endif
