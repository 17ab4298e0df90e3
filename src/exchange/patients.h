/* A table whose rows are patients: each column that names a field is read into a Record.
 *
 *     Patients *patients = patients_open(form, path, units, (const char *[]){"died", NULL}, error);
 *     table_need(&patients->table, "died", &died, error);
 *     while ((status = patients_next(patients, error)) < ROW_END)
 *         ... patients->facts, table_yes_no(&patients->table, died, ...) ...
 */
#ifndef BEDSIDE_EXCHANGE_PATIENTS_H
#define BEDSIDE_EXCHANGE_PATIENTS_H

#include "exchange/table.h"
#include "form/facts.h"

typedef struct {
    Table table; /* for the columns that are not fields */
    const Form *form;
    int column_of[FIELD_MAX]; /* of each field, or NO_COLUMN */
    const char *ignored;      /* names the columns that nothing reads, to tell the user; or NULL */
    Record record;            /* the current row; use neither after ROW_BAD */
    Facts facts;
    struct PatientsReader *reader;
} Patients;

/* For `others`: the caller reads every column, so the file need have no field. */
extern const char *const PATIENTS_ANY_COLUMNS[];

/* `path` may be "-" for standard input. `others` (NULL-ended, or NULL) names the columns that the
 * caller reads itself if they are there. NULL on failure, which includes two columns for one field
 * and an unknown unit in the header. `units` may be NULL. */
Patients *patients_open(const Form *form, const char *path, const Units *units,
                        const char *const *others, Error *error);
/* The same from a stream, which stays the caller's. */
Patients *patients_open_stream(const Form *form, FILE *stream, const char *name, const Units *units,
                               const char *const *others, Error *error);
void patients_close(Patients *patients);

/* ROW_BAD if any value is refused, alone or by a rule of the form. The table's cells are still
 * those of the row. */
RowStatus patients_next(Patients *patients, Error *error);

#endif
