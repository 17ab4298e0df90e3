/* A prepared, fitted model as a function of its inputs. `inputs` holds one canonical value for each
 * of the model's, NAN where missing. Required inputs and exclusions are not checked here: see
 * result.h. Only fitted_shap's first call on a tree model allocates. */
#ifndef BEDSIDE_MODEL_FITTED_H
#define BEDSIDE_MODEL_FITTED_H

#include "model/model.h"

/* Asked now and then during slow work; returning true abandons it. */
typedef struct {
    bool (*wanted)(void *context);
    void *context;
} Interrupt;

/* The raw output, averaged over the reference rows' values of the missing inputs. */
double fitted_raw(const Model *model, const double *inputs);
/* The raw output with each reference row filling the gaps in turn. */
void fitted_raw_by_row(const Model *model, const double *inputs, double raws[REFERENCE_MAX]);
/* The mean raw output of the reference set. */
double fitted_baseline(const Model *model);

/* Each input's exact interventional Shapley value. They add up to raw minus baseline. False if
 * interrupted (`interrupt` may be NULL) or out of memory. */
bool fitted_shap(const Model *model, const double *inputs, double *shap,
                 const Interrupt *interrupt);

/* The paper's own output, unrounded, and its band or NULL. */
double fitted_paper_output(const Model *model, double raw);
const Band *fitted_paper_band(const Model *model, double output);

#endif
