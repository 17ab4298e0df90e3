#include "exchange/table.h"

#include "base/text.h"
#include "exchange/layout.h"

#include <math.h>
#include <stdlib.h>

typedef struct TableReader {
    Arena arena;
    Rows rows;
    Layout layout;
    int header_width; /* with its empty cells at the end */
} TableReader;

static bool read_header(Table *table, Error *error)
{
    TableReader *reader = table->reader;
    Rows *rows = &reader->rows;
    RowStatus status;
    rows_start(rows, reader->layout.separator, false);
    do
        status = rows_next(rows, error);
    while (status == ROW_OK && rows->line < reader->layout.header_line);
    if (status != ROW_OK)
        return status == ROW_END ? error_set(error, "the file is empty") : false;

    table->line = rows->line;
    table->cells = rows->cells;
    table->column_count = rows->filled_count;
    reader->header_width = rows->count;
    table->header = arena_array(&reader->arena, (size_t)rows->count, sizeof *table->header);
    for (int i = 0; i < table->column_count; i++)
        if (!table->header || !(table->header[i] = arena_text(&reader->arena, rows->cells[i])))
            return error_no_memory(error);
    return true;
}

bool table_open(Table *table, FILE *stream, const char *name, KnownName known, const void *context,
                Error *error)
{
    TableReader *reader = calloc(1, sizeof *reader);
    *table = (Table){.name = name, .reader = reader};
    if (!reader)
        return error_no_memory(error);
    if (!rows_open(&reader->rows, stream, error))
        return error_prefix(error, "%s", name);
    reader->layout = layout_find(&reader->rows, known, context);
    table->dialect.decimal = reader->layout.decimal;
    table->dialect.date_order = reader->layout.date_order;
    return read_header(table, error) || error_prefix(error, "%s", name);
}

void table_close(Table *table)
{
    if (table->reader) {
        rows_close(&table->reader->rows);
        arena_free(&table->reader->arena);
        free(table->reader);
    }
    *table = (Table){0};
}

/* A cell too many or too few moves values into their neighbours' columns. Spare empty cells are
 * harmless unless they could come from a decimal comma in this row alone. */
static bool row_fits(const Table *table)
{
    const TableReader *reader = table->reader;
    const Rows *rows = &reader->rows;
    if (rows->count < table->column_count || rows->filled_count > table->column_count)
        return false;
    return rows->count <= reader->header_width || rows->count == reader->layout.row_width ||
           reader->layout.separator != ',';
}

RowStatus table_next(Table *table, Error *error)
{
    Rows *rows = &table->reader->rows;
    RowStatus status = rows_next(rows, error);
    table->line = rows->line;
    for (int i = rows->count; i < table->column_count; i++)
        rows->cells[i] = "";
    if (status != ROW_OK || row_fits(table))
        return status;
    error_write(error, "line %ld: %d cells where the header has %d; %s", table->line, rows->count,
                table->column_count,
                rows->count < table->column_count
                    ? "leave an empty cell for each missing value"
                    : "name every column, and put quotation marks round a value that holds the "
                      "separator");
    return ROW_BAD;
}

bool table_find(const Table *table, const char *name, int *column, Error *error)
{
    *column = NO_COLUMN;
    for (int i = 0; i < table->column_count; i++) {
        if (!text_same_name(table->header[i], name))
            continue;
        if (*column != NO_COLUMN)
            return error_set(error, "%s: columns %d and %d are both named \"%s\"; keep one",
                             table->name, *column + 1, i + 1, name);
        *column = i;
    }
    return true;
}

bool table_need(const Table *table, const char *name, int *column, Error *error)
{
    return table_find(table, name, column, error) &&
           (*column != NO_COLUMN ||
            error_set(error, "%s: no column is named \"%s\"", table->name, name));
}

bool table_blame(const Table *table, int column, Error *error)
{
    return error_prefix(error, "line %ld, column %d (%s)", table->line, column + 1,
                        table->header[column]);
}

static bool check_point(const Table *table, const char *cell, Error *error)
{
    if (!table->reader->layout.point_may_group || !layout_may_be_grouped(cell, '.'))
        return true;
    return error_set(error,
                     "the point in \"%s\" could mark decimals or thousands; write thousands with "
                     "no mark, or add a 0 to the decimals",
                     cell);
}

bool table_number(const Table *table, int column, double *number, Error *error)
{
    const char *cell = table->cells[column];
    *number = NAN;
    return value_is_blank(cell) ||
           (check_point(table, cell, error) &&
            value_parse_number(cell, table->dialect.decimal, number, error)) ||
           table_blame(table, column, error);
}

bool table_yes_no(const Table *table, int column, double *one_or_zero, Error *error)
{
    const char *cell = table->cells[column];
    bool yes = false;
    *one_or_zero = NAN;
    if (value_is_blank(cell))
        return true;
    if (!value_parse_yes_no(cell, &yes)) {
        error_write(error, "\"%s\" is not yes or no; write yes, no, 1 or 0", cell);
        return table_blame(table, column, error);
    }
    *one_or_zero = yes;
    return true;
}

bool table_time(const Table *table, int column, Instant *when, bool *has_time, Error *error)
{
    const char *cell = table->cells[column];
    *when = NO_TIME;
    return value_is_blank(cell) ||
           clock_parse(cell, table->dialect.date_order, when, has_time, error) ||
           table_blame(table, column, error);
}

bool table_enter(const Table *table, int column, const Form *form, FieldRef ref, Record *record,
                 Error *error)
{
    const char *cell = table->cells[column];
    Refusal refusal;
    if (form->fields[ref.field].kind == FIELD_NUMBER && !check_point(table, cell, error))
        return table_blame(table, column, error);
    if (record_enter(form, record, ref, cell, &table->dialect, &refusal))
        return true;
    *error = refusal.error;
    return table_blame(table, column, error);
}
