#include "fit/analysis/survey.h"

#include "base/text.h"

#include <string.h>

/* The same one twice is kept once. */
static bool keep(Survey *survey, Variable variable, Error *error)
{
    for (size_t i = 0; i < survey->variable_count; i++)
        if (survey->variables[i].field == variable.field &&
            survey->variables[i].source == variable.source)
            return true;
    if (survey->variable_count == SURVEY_MAX)
        return error_set(error, "more than %d columns: name those that are wanted", SURVEY_MAX);
    char *name = arena_text(&survey->arena, variable.name);
    if (!name)
        return error_no_memory(error);
    text_make_plain(name);
    variable.name = name;
    survey->variables[survey->variable_count++] = variable;
    return true;
}

static bool keep_named(Survey *survey, const Patients *patients, const char *name, Error *error)
{
    Variable variable;
    return variable_find(&survey->arena, patients->form, &patients->table, name, &variable,
                         error) &&
           keep(survey, variable, error);
}

static bool keep_column(Survey *survey, const Patients *patients, int column, Error *error)
{
    const char *name = patients->table.header[column];
    bool is_field = false;
    for (int field = 0; field < patients->form->typed_count; field++)
        if (patients->column_of[field] == column) {
            is_field = true;
            Variable variable = variable_of_field(&survey->arena, patients->form, field);
            if (!variable.flaw && !keep(survey, variable, error))
                return false;
        }
    if (is_field || !*name || text_same_name(name, "id") || text_same_name(name, "admitted_at"))
        return true;
    return keep(survey, variable_of_column(&survey->arena, name, column), error);
}

static bool choose_variables(Survey *survey, const SurveyPlan *plan, const Patients *patients,
                             Error *error)
{
    bool ok = !plan->by || keep_named(survey, patients, plan->by, error);
    for (const char *const *name = plan->names; ok && *name; name++)
        ok = keep_named(survey, patients, *name, error);
    for (int column = 0; ok && !plan->names[0] && column < patients->table.column_count; column++)
        ok = keep_column(survey, patients, column, error);
    return ok;
}

static bool find_columns_again(Survey *survey, const SurveyPlan *plan, const Table *table,
                               Error *error)
{
    for (size_t i = 0; i < survey->variable_count; i++) {
        Variable *variable = &survey->variables[i];
        bool needed = plan->names[0] || (plan->by && i == 0);
        if (!variable->field &&
            !(needed ? table_need : table_find)(table, variable->name, &variable->source, error))
            return false;
    }
    return true;
}

static bool read_rows(Survey *survey, Patients *patients, Error *error)
{
    for (RowStatus status; (status = patients_next(patients, error)) != ROW_END; survey->rows++) {
        if (status != ROW_OK)
            return status == ROW_BAD ? error_prefix(error, "%s", patients->table.name) : false;
        for (size_t i = 0; i < survey->variable_count; i++)
            if (!variable_add_row(&survey->variables[i], patients, error))
                return false;
    }
    return true;
}

bool survey_read(Survey *survey, const SurveyPlan *plan, Error *error)
{
    *survey = (Survey){0};
    survey->variables = arena_array(&survey->arena, SURVEY_MAX, sizeof(Variable));
    bool ok = survey->variables || error_no_memory(error);
    for (size_t file = 0; ok && file < SURVEY_FILE_MAX && plan->paths[file]; file++) {
        Patients *patients =
            patients_open(plan->form, plan->paths[file], plan->units, PATIENTS_ANY_COLUMNS, error);
        ok = patients &&
             (file == 0 ? choose_variables(survey, plan, patients, error)
                        : find_columns_again(survey, plan, &patients->table, error)) &&
             read_rows(survey, patients, error);
        patients_close(patients);
        if (file == 0)
            survey->first_file_rows = survey->rows;
    }
    for (size_t i = 0; ok && i < survey->variable_count; i++)
        ok = variable_settle(&survey->variables[i], error);
    return ok;
}

void survey_free(Survey *survey)
{
    for (size_t i = 0; i < survey->variable_count; i++)
        variable_free(&survey->variables[i]);
    arena_free(&survey->arena);
}
