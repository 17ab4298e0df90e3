#include "fit/evidence.h"

#include "base/text.h"
#include "fit/predict.h"
#include "fit/training.h"
#include "stats/figures.h"

#include <math.h>

enum { FIGURE_ROOM = 2 + OUTCOME_MAX + SUBGROUP_MAX * SUBGROUP_LEVELS + ORIGIN_ITEM_MAX };

typedef struct {
    Model *model;
    Rivals *rivals;
    Arena scratch;
    Error *error;
} Gatherer;

/* Adds nothing if none of the rows was scored. `name` is NULL if memory ran out. */
static bool add(Gatherer *gatherer, const char *name, const Cohort *cohort, Rows rows,
                size_t outcome, const double *risks)
{
    Cases cases;
    if (!name)
        return error_no_memory(gatherer->error);
    if (!predict_cases(cohort, rows, outcome, risks, &cases, &gatherer->scratch, gatherer->error))
        return false;
    if (cases.count == 0)
        return true;
    Rivals *rivals = &gatherer->rivals[gatherer->model->figure_count];
    ModelFigures *figures = &gatherer->model->figures[gatherer->model->figure_count++];
    size_t events = cases_events(cases);
    if (events >= EVENTS_TO_MEASURE)
        return figures_measure(cases, name, figures, gatherer->error) &&
               rivals_measure(cohort, rows, outcome, risks, rivals, gatherer->error);
    *figures = (ModelFigures){
        name, (double)cases.count, (double)events, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    return true;
}

static bool add_subgroup(Gatherer *gatherer, const Cohort *cohort, size_t subgroup,
                         const double *risks)
{
    const Variable *variable = &cohort->subgroups[subgroup];
    size_t everyone = cohort_labelled(cohort, cohort->all, 0, &gatherer->scratch).count;
    if (variable->flaw || variable->level_count > SUBGROUP_LEVELS)
        return true;
    for (int level = 0; level < variable->level_count; level++) {
        Rows rows = cohort_subgroup(cohort, subgroup, level, level, &gatherer->scratch);
        if (!rows.items)
            return error_no_memory(gatherer->error);
        /* The outcomes of a handful of patients would tell of those patients. */
        if (rows.count < FEWEST_PATIENTS || rows.count == everyone)
            continue;
        char name[128];
        cohort_level_name(variable, level, name, sizeof name);
        if (!add(gatherer, arena_text(&gatherer->model->arena, name), cohort, rows, 0, risks))
            return false;
    }
    return true;
}

/* A required input that the external cohort never records is averaged over, and named. */
static bool score_external(Gatherer *gatherer, const Cohort *external, const Origin *origin)
{
    Model *model = gatherer->model;
    Predictor predictor;
    predictor_start(&predictor, model, external);
    char name[256] = "";
    text_append(name, sizeof name, "%s, external", origin->name);
    for (size_t i = 0; i < model->input_count; i++) {
        int field = model->inputs[i].field;
        if (!model->inputs[i].required || cohort_records(external, field))
            continue;
        predictor.columns[i] = UNKNOWN;
        text_append(name, sizeof name, ", no %s", model->form->fields[field].label);
    }
    double *risks = arena_array(&gatherer->scratch, external->all.count, sizeof *risks);
    if (!risks)
        return error_no_memory(gatherer->error);
    predictor_risks(&predictor, external->all, risks);
    return add(gatherer, arena_text(&model->arena, name), external, external->all, 0, risks);
}

static bool add_external(Gatherer *gatherer, const Recipe *recipe, const char *path)
{
    Cohort external;
    Origin origin;
    bool ok = cohort_load(&external, recipe, path, NULL, gatherer->error) &&
              origin_load(&origin, &external, path, gatherer->error) &&
              score_external(gatherer, &external, &origin);
    cohort_free(&external);
    return ok;
}

bool evidence_gather(Model *model, const Cohort *cohort, const Origin *origin, OutOfFold scored,
                     Evidence *evidence, Error *error)
{
    const Recipe *recipe = cohort->recipe;
    Gatherer gatherer = {.model = model, .error = error};
    model->figure_count = 0;
    model->figures = arena_array(&model->arena, FIGURE_ROOM, sizeof(ModelFigures));
    gatherer.rivals = evidence->rivals = arena_array(&model->arena, FIGURE_ROOM, sizeof(Rivals));
    if (!model->figures || !evidence->rivals)
        return error_no_memory(error);
    bool ok = add(&gatherer, arena_format(&model->arena, "%s, cross-validated", origin->name),
                  cohort, cohort->all, 0, scored.risks);
    if (ok && recipe->for_triage)
        ok = add(&gatherer, "Triage inputs only", cohort, cohort->all, 0, scored.triage_risks);
    for (size_t i = 1; ok && i < recipe->outcome_count; i++)
        if (recipe->outcomes[i].name)
            ok = add(&gatherer, recipe->outcomes[i].name, cohort, cohort->all, i, scored.risks);
    evidence->first_subgroup = model->figure_count;
    for (size_t i = 0; ok && i < recipe->subgroup_count; i++)
        ok = add_subgroup(&gatherer, cohort, i, scored.risks);
    evidence->end_of_subgroups = model->figure_count;
    for (size_t i = 0; ok && i < origin->tested_on_count; i++)
        ok = add_external(&gatherer, recipe, origin->tested_on[i]);
    arena_free(&gatherer.scratch);
    return ok;
}
