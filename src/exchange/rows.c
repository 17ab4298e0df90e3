#include "exchange/rows.h"

#include "base/text.h"
#include "exchange/sheet.h"
#include "exchange/source.h"

#include <errno.h>
#include <string.h>

static bool read_block(Rows *rows, Error *error)
{
    rows->block_size = fread(rows->block, 1, TABLE_ROW_MAX, rows->stream);
    rows->block[rows->block_size] = '\0';
    rows->block_used = 0;
    return !ferror(rows->stream) || error_set(error, "%s", strerror(errno));
}

bool rows_open(Rows *rows, FILE *stream, Error *error)
{
    rows->stream = stream;
    return read_block(rows, error);
}

void rows_close(Rows *rows)
{
    csv_free(&rows->parser);
}

void rows_start(Rows *rows, char separator, bool is_preview)
{
    csv_free(&rows->parser);
    csv_init(&rows->parser, CSV_REPALL_NL);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    csv_set_blk_size(&rows->parser, TABLE_ROW_MAX);
    rows->is_preview = is_preview;
    rows->block_used = (size_t)(source_skip_mark(rows->block) - rows->block);
    rows->next_line = 1;
    rows->last_byte = '\0';
}

static bool may_need_trimming(const char *cell, size_t length)
{
    return (signed char)cell[0] <= ' ' || (signed char)cell[length - 1] <= ' ';
}

/* The text has room: a cell and its NUL are no longer than the cell and its separator were. */
static void take_cell(void *bytes, size_t length, void *context)
{
    Rows *rows = context;
    if (rows->count++ >= TABLE_COLUMN_MAX)
        return;
    char *cell = rows->text + rows->text_used;
    rows->text_used += length + 1;
    cell[length] = '\0';
    if (length) {
        memcpy(cell, bytes, length);
        if (may_need_trimming(cell, length))
            cell = text_trim(cell);
    }
    rows->cells[rows->count - 1] = cell + (*cell == '\'' && sheet_is_formula(cell + 1));
    if (*cell)
        rows->filled_count = rows->count;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    Rows *rows = context;
    rows->row_ended = true;
}

/* Gives the parser no more than a line, so that it never runs on into the next row. */
static bool parse_line(Rows *rows, Error *error)
{
    const char *start = rows->block + rows->block_used;
    size_t length = strcspn(start, "\r\n");
    length += rows->block_used + length < rows->block_size;
    char last = start[length - 1];
    bool ends_crlf = last == '\n' && length == 1 && rows->last_byte == '\r';
    rows->next_line += last == '\r' || (last == '\n' && !ends_crlf);
    rows->has_nul |= last == '\0';
    rows->last_byte = last;
    rows->block_used += length;
    rows->row_bytes += length;
    if (rows->row_bytes > TABLE_ROW_MAX)
        return error_set(error,
                         "line %ld: the row is longer than the limit of %d KiB; is a quotation "
                         "mark left open?",
                         rows->line, TABLE_ROW_MAX >> 10);
    return csv_parse(&rows->parser, start, length, take_cell, end_row, rows) == length ||
           error_no_memory(error);
}

/* Parsing is lenient, so that 5'10" is text; but a quotation left open has swallowed rows. */
static RowStatus parse_end(Rows *rows, Error *error)
{
    csv_set_opts(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&rows->parser, take_cell, end_row, rows) == 0)
        return rows->row_ended ? ROW_OK : ROW_END;
    error_write(error, "line %ld: a quotation mark is never closed", rows->line);
    return ROW_FAILED;
}

static RowStatus parse_row(Rows *rows, Error *error)
{
    rows->count = rows->filled_count = 0;
    rows->text_used = rows->row_bytes = 0;
    rows->row_ended = rows->has_nul = false;
    rows->line = rows->next_line;
    while (!rows->row_ended) {
        if (rows->block_used < rows->block_size) {
            if (!parse_line(rows, error))
                return ROW_FAILED;
        } else if (rows->block_size < TABLE_ROW_MAX) {
            return parse_end(rows, error);
        } else if (rows->is_preview) {
            return ROW_END;
        } else if (!read_block(rows, error)) {
            return ROW_FAILED;
        }
    }
    return ROW_OK;
}

RowStatus rows_next(Rows *rows, Error *error)
{
    RowStatus status;
    do
        status = parse_row(rows, error);
    while (status == ROW_OK && !rows->filled_count && !rows->has_nul &&
           rows->count <= TABLE_COLUMN_MAX);
    if (status == ROW_OK && rows->count > TABLE_COLUMN_MAX) {
        error_write(error, "line %ld: more columns than the limit of %d", rows->line,
                    TABLE_COLUMN_MAX);
        return ROW_FAILED;
    }
    if (status == ROW_OK && rows->has_nul) {
        error_write(error, "line %ld: a NUL byte, so this is not UTF-8 text; save it as CSV UTF-8",
                    rows->line);
        return ROW_BAD;
    }
    return status;
}
