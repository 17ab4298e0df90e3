#include "stats/study.h"

#include <math.h>

static bool read_subject(const Table *table, const int *columns, Subject *subject, bool *known,
                         Error *error)
{
    double outcome;
    if (!table_yes_no(table, columns[0], &outcome, error))
        return false;
    *known = !isnan(outcome);
    *subject = (Subject){outcome == 1, NAN};
    for (const int *time = columns + 1; *time != NO_COLUMN && isnan(subject->days); time++) {
        if (!table_number(table, *time, &subject->days, error))
            return false;
        if (subject->days < 0) {
            error_write(error, "a time of follow-up cannot be negative");
            return table_blame(table, *time, error);
        }
    }
    return true;
}

/* `columns` holds the outcome's, then the times', then NO_COLUMN. */
static bool read_rows(Study *study, Patients *patients, const int *columns, Error *error)
{
    for (RowStatus status; (status = patients_next(patients, error)) != ROW_END; study->rows++) {
        if (status == ROW_FAILED)
            return false;
        Subject subject;
        bool known, enrolled = false, ok;
        if (status == ROW_BAD ||
            !read_subject(&patients->table, columns, &subject, &known, error)) {
            if (study->bad_rows < BAD_ROWS_QUOTED)
                study->quoted[study->bad_rows] = *error;
            study->bad_rows++;
            ok = study_leave_out(study, "a value was refused", 1, error);
        } else if (!known) {
            ok = study_leave_out(study, "the outcome is blank", 1, error);
        } else {
            ok = study_enrol(study, subject, &patients->facts, &enrolled, error);
        }
        if (!ok ||
            (enrolled && study->plan.by && !variable_add_row(&study->groups, patients, error)))
            return false;
    }
    return true;
}

bool study_read_file(Study *study, const StudyPlan *plan, const char *path, const Units *units,
                     Error *error)
{
    *study = (Study){.plan = *plan, .outcome = plan->outcome};
    const char *others[TIME_COLUMN_MAX + 3] = {plan->outcome};
    size_t count = 1;
    for (size_t i = 0; plan->times && i < TIME_COLUMN_MAX && plan->times[i]; i++)
        others[count++] = plan->times[i];
    others[count] = plan->by;
    const Form *form = plan->models[0]->form;
    Patients *patients = patients_open(form, path, units, others, error);
    if (!patients)
        return false;

    int columns[COUNT_OF(others)];
    columns[count] = NO_COLUMN;
    bool ok = !plan->by ||
              variable_find(&study->arena, form, &patients->table, plan->by, &study->groups, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = table_need(&patients->table, others[i], &columns[i], error);
    if (ok && patients->ignored && !(study->ignored = arena_text(&study->arena, patients->ignored)))
        ok = error_no_memory(error);
    ok = ok && read_rows(study, patients, columns, error) && study_finish(study, error);
    patients_close(patients);
    return ok;
}
