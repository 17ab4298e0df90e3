#include "exchange/patients.h"

#include "base/text.h"
#include "exchange/source.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_BITS = 9 };

/* A short cell that has been read before. Clinical columns repeat a few values, and looking one up
 * is much quicker than parsing it. */
typedef struct {
    uint64_t text; /* its bytes; 0 in an unused slot */
    double number;
    int unit;
    char bound;
} Memo;

typedef struct {
    int column;
    FieldRef ref;
    Memo *memos;
} FieldColumn;

typedef struct PatientsReader {
    Arena arena;
    SourceFile source; /* if it is ours to close */
    const Units *units;
    const char *const *others;
    FieldColumn fields[FIELD_MAX];
    int field_count;
    bool past_first_row;
    char ignored[2048];
} PatientsReader;

const char *const PATIENTS_ANY_COLUMNS[] = {NULL};

static bool is_other(const PatientsReader *reader, const char *name)
{
    for (const char *const *other = reader->others; other && *other; other++)
        if (text_same_name(name, *other))
            return true;
    return false;
}

static bool is_known(const char *name, const void *context)
{
    const Patients *patients = context;
    FieldRef ref;
    Error ignored;
    return is_other(patients->reader, name) ||
           form_lookup(patients->form, name, NULL, &ref, &ignored) != LOOKUP_UNKNOWN;
}

static bool claim_field(Patients *patients, int field, int column, Error *error)
{
    if (field == NO_FIELD)
        return true;
    int earlier = patients->column_of[field];
    patients->column_of[field] = column;
    return earlier == NO_COLUMN ||
           error_set(error, "column %d (%s) also gives %s; keep one of the two", earlier + 1,
                     patients->table.header[earlier], patients->form->fields[field].id);
}

static bool match_column(Patients *patients, int column, Error *error)
{
    PatientsReader *reader = patients->reader;
    const char *name = patients->table.header[column];
    FieldRef ref;
    Lookup lookup = form_lookup(patients->form, name, reader->units, &ref, error);
    if (lookup == LOOKUP_FOUND) {
        if (!claim_field(patients, ref.field, column, error) ||
            !claim_field(patients, ref.second, column, error))
            return false;
        Memo *memos = arena_array(&reader->arena, 1 << MEMO_BITS, sizeof *memos);
        if (!memos)
            return error_no_memory(error);
        reader->fields[reader->field_count++] = (FieldColumn){column, ref, memos};
    } else if (lookup == LOOKUP_UNKNOWN && !is_other(reader, name)) {
        text_append(reader->ignored, sizeof reader->ignored, "%s%s", patients->ignored ? ", " : "",
                    name);
        text_make_plain(reader->ignored);
        patients->ignored = reader->ignored;
    }
    return lookup != LOOKUP_BAD_UNIT;
}

static bool match_columns(Patients *patients, Error *error)
{
    const Table *table = &patients->table;
    for (int field = 0; field < FIELD_MAX; field++)
        patients->column_of[field] = NO_COLUMN;
    for (int column = 0; column < table->column_count; column++) {
        if (*table->header[column] && !match_column(patients, column, error)) {
            table_blame(table, column, error);
            return error_prefix(error, "%s", table->name);
        }
    }
    return patients->reader->field_count > 0 || patients->reader->others == PATIENTS_ANY_COLUMNS ||
           error_set(error,
                     "%s: no column names a field; `bedside score --template` writes a header",
                     table->name);
}

Patients *patients_open_stream(const Form *form, FILE *stream, const char *name, const Units *units,
                               const char *const *others, Error *error)
{
    Patients *patients = calloc(1, sizeof *patients);
    if (!patients || !(patients->reader = calloc(1, sizeof *patients->reader))) {
        free(patients);
        (void)error_no_memory(error);
        return NULL;
    }
    patients->form = form;
    patients->reader->units = units;
    patients->reader->others = others;
    if (!table_open(&patients->table, stream, name, is_known, patients, error) ||
        !match_columns(patients, error)) {
        patients_close(patients);
        return NULL;
    }
    patients->table.dialect.units = units;
    return patients;
}

Patients *patients_open(const Form *form, const char *path, const Units *units,
                        const char *const *others, Error *error)
{
    SourceFile source;
    Patients *patients = NULL;
    if (!source_open(&source, path, error))
        return NULL;
    if (source.format == FORMAT_CSV)
        patients = patients_open_stream(form, source.stream, source.name, units, others, error);
    else
        error_write(error, "%s: this is FHIR or HL7, and a CSV file is needed", source.name);
    if (patients)
        patients->reader->source = source;
    else
        source_close(&source);
    return patients;
}

void patients_close(Patients *patients)
{
    if (!patients)
        return;
    table_close(&patients->table);
    source_close(&patients->reader->source);
    arena_free(&patients->reader->arena);
    free(patients->reader);
    free(patients);
}

/* A first row that holds nothing but its columns' units belongs to the header. */
static bool take_units_row(Patients *patients)
{
    PatientsReader *reader = patients->reader;
    FieldRef refs[FIELD_MAX];
    bool any = false;
    Error ignored;
    for (int i = 0; i < reader->field_count; i++) {
        const char *cell = patients->table.cells[reader->fields[i].column];
        FieldRef in_header = refs[i] = reader->fields[i].ref;
        double number;
        if (value_is_blank(cell))
            continue;
        if (value_parse_number(cell, DECIMAL_POINT, &number, &ignored) ||
            !form_lookup_unit(patients->form, cell, reader->units, &refs[i], &ignored) ||
            (in_header.unit != NO_UNIT && in_header.unit != refs[i].unit))
            return false;
        any = true;
    }
    for (int i = 0; i < reader->field_count; i++)
        reader->fields[i].ref = refs[i];
    return any;
}

static bool enter_cell(Patients *patients, const FieldColumn *column, Error *error)
{
    const char *cell = patients->table.cells[column->column];
    Value *value = &patients->record.values[column->ref.field];
    uint64_t text = 0;
    size_t length = 0;
    for (; cell[length] && length < sizeof text; length++)
        text = text << 8 | (unsigned char)cell[length];
    if (!length)
        return true;
    Memo *memo = &column->memos[text * 0x9E3779B97F4A7C15U >> (64 - MEMO_BITS)];
    if (memo->text == text && !cell[length]) {
        value->state = VALUE_OK;
        value->number = memo->number;
        value->unit = memo->unit;
        value->bound = memo->bound;
        memcpy(value->typed, cell, length + 1);
        return true;
    }
    if (!table_enter(&patients->table, column->column, patients->form, column->ref,
                     &patients->record, error))
        return false;
    if (value->state == VALUE_OK && !cell[length] && column->ref.second == NO_FIELD)
        *memo = (Memo){text, value->number, value->unit, value->bound};
    return true;
}

RowStatus patients_next(Patients *patients, Error *error)
{
    PatientsReader *reader = patients->reader;
    const Form *form = patients->form;
    RowStatus status = table_next(&patients->table, error);
    if (status == ROW_OK && !reader->past_first_row && take_units_row(patients))
        status = table_next(&patients->table, error);
    reader->past_first_row = true;
    if (status != ROW_OK)
        return status;

    record_clear(form, &patients->record);
    for (const FieldColumn *at = reader->fields; at < reader->fields + reader->field_count; at++)
        if (!enter_cell(patients, at, error))
            return ROW_BAD;
    facts_resolve(form, &patients->record, &patients->facts);
    if (!facts_refusal(form, &patients->facts, error))
        return ROW_OK;
    error_write_prefix(error, "line %ld", patients->table.line);
    return ROW_BAD;
}
