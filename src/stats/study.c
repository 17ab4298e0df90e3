#include "stats/study.h"

#include "base/text.h"
#include "model/result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A column of numbers with more different values than this is split into bands. */
enum { GROUP_NUMBERS_MAX = 30 };

bool study_leave_out(Study *study, const char *reason, size_t patients, Error *error)
{
    size_t at = 0;
    while (at < study->reason_count && strcmp(study->left_out[at].reason, reason) != 0)
        at++;
    if (at == study->reason_count) {
        const char *copy = arena_text(&study->arena, reason);
        LeftOut *grown =
            copy ? array_reserve(study->left_out, &study->reason_capacity, at + 1, sizeof *grown)
                 : NULL;
        if (!grown)
            return error_no_memory(error);
        study->left_out = grown;
        grown[study->reason_count++] = (LeftOut){copy, 0};
    }
    study->left_out[at].patients += patients;
    return true;
}

static bool levels_are_bands(const Study *study, const Model *model)
{
    return model_is_fitted(model) ? study->plan.paper_bands : model->band_count > 0;
}

const char *study_level_name(const Study *study, size_t model_index, int level)
{
    const Model *model = study->plan.models[model_index];
    if (levels_are_bands(study, model))
        return (size_t)level < model->band_count ? model->bands[level].name : NULL;
    Category category = (Category)(CATEGORY_LOW + level);
    return category <= CATEGORY_VERY_HIGH ? category_id(category) : NULL;
}

/* Its score is NAN if there is no result. */
static Answer answer_of(const Study *study, const Model *model, const Facts *facts)
{
    double number = result_number(model, facts);
    Answer answer = {model->lower_is_worse ? -number : number, number, NO_LEVEL};
    if (isnan(number))
        return answer;
    if (model->kind == MODEL_POINTS || levels_are_bands(study, model)) {
        Result result;
        result_compute(model, facts, NULL, &result);
        answer.risk = result.risk;
        answer.level = result.band ? (int)(result.band - model->bands) : NO_LEVEL;
    }
    if (!levels_are_bands(study, model) && !isnan(answer.risk)) {
        Category category = result_category(model, answer.risk);
        answer.level = category == CATEGORY_NONE ? NO_LEVEL : (int)category - CATEGORY_LOW;
    }
    return answer;
}

static bool leave_out_unanswered(Study *study, const Model *model, const Facts *facts, Error *error)
{
    Result result;
    result_compute(model, facts, NULL, &result);
    char reason[sizeof error->message] = "";
    if (result.status == RESULT_NOT_APPLICABLE)
        text_append(reason, sizeof reason, "%s does not apply: %s", model->id, result.reason);
    else
        text_append(reason, sizeof reason, "%s needs %s", model->id,
                    result.needs.count ? model->form->fields[result.needs.fields[0]].id
                                       : "more values");
    return study_leave_out(study, reason, 1, error);
}

bool study_enrol(Study *study, Subject subject, const Facts *facts, bool *enrolled, Error *error)
{
    size_t models = study->plan.model_count;
    Subject *subjects =
        array_reserve(study->subjects, &study->subject_capacity, study->count + 1, sizeof subject);
    if (!subjects)
        return error_no_memory(error);
    study->subjects = subjects;
    Answer *answers = array_reserve(study->answers, &study->answer_capacity,
                                    (study->count + 1) * models, sizeof *answers);
    if (!answers)
        return error_no_memory(error);
    study->answers = answers;

    answers += study->count * models;
    for (size_t i = 0; i < models; i++) {
        answers[i] = answer_of(study, study->plan.models[i], facts);
        if (isnan(answers[i].score))
            return leave_out_unanswered(study, study->plan.models[i], facts, error);
    }
    subjects[study->count++] = subject;
    study->events += subject.outcome;
    *enrolled = true;
    return true;
}

static int commonest_first(const void *a, const void *b)
{
    const LeftOut *x = a, *y = b;
    if (x->patients != y->patients)
        return x->patients < y->patients ? 1 : -1;
    return strcmp(x->reason, y->reason);
}

bool study_finish(Study *study, Error *error)
{
    if (study->reason_count)
        qsort(study->left_out, study->reason_count, sizeof(LeftOut), commonest_first);
    if (!study->plan.by)
        return true;
    if (!variable_settle(&study->groups, error) ||
        !variable_band_for_groups(&study->groups, GROUP_NUMBERS_MAX, error))
        return false;
    for (size_t i = 0; i < study->count; i++)
        if (!isnan(study->groups.values[i]))
            return true;
    return study->count == 0 ||
           error_set(error, "no patient has a value of %s to be grouped by", study->groups.name);
}

void study_free(Study *study)
{
    free(study->subjects);
    free(study->answers);
    free(study->left_out);
    variable_free(&study->groups);
    arena_free(&study->arena);
}

bool study_has_events(const Study *study, size_t needed, Error *error)
{
    if (study->events < needed)
        return error_set(error,
                         "too few events: %zu among %zu patients, and at least %zu are needed",
                         study->events, study->count, needed);
    return study->events < study->count ||
           error_set(error, "all %zu patients had the outcome: some without it are needed",
                     study->count);
}

const Answer *study_answer(const Study *study, size_t subject, size_t model)
{
    return &study->answers[subject * study->plan.model_count + model];
}

static bool is_in_group(const Study *study, size_t subject, int group)
{
    return group == ALL_GROUPS || study->groups.values[subject] == group;
}

bool study_select(const Study *study, Arena *arena, size_t model, int group, Selection *selection,
                  Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < study->count; i++)
        count += is_in_group(study, i, group);
    double *scores = arena_array(arena, count, sizeof *scores);
    double *risks = arena_array(arena, count, sizeof *risks);
    bool *outcomes = arena_array(arena, count, sizeof *outcomes);
    if (!scores || !risks || !outcomes)
        return error_no_memory(error);
    *selection = (Selection){{scores, outcomes, count}, {risks, outcomes, count}};
    for (size_t i = 0; i < study->count; i++)
        if (is_in_group(study, i, group)) {
            const Answer *answer = study_answer(study, i, model);
            *scores++ = answer->score;
            *risks++ = answer->risk;
            *outcomes++ = study->subjects[i].outcome;
            if (isnan(answer->risk))
                selection->risks.scores = NULL;
        }
    return true;
}
