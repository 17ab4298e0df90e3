/* Pulls rows from libcsv, which pushes them. For table.c, which gives the rows their meaning. */
#ifndef BEDSIDE_EXCHANGE_ROWS_H
#define BEDSIDE_EXCHANGE_ROWS_H

#include "exchange/table.h"

#include <csv.h>

typedef struct {
    /* The current row. */
    const char *cells[TABLE_COLUMN_MAX]; /* trimmed */
    int count;                           /* of all its cells */
    int filled_count;                    /* up to the last that is not empty */
    long line;

    FILE *stream;
    struct csv_parser parser;
    bool is_preview, row_ended, has_nul;
    long next_line;
    char last_byte;
    size_t block_size, block_used, text_used, row_bytes;
    char block[TABLE_ROW_MAX + 1];
    char text[TABLE_ROW_MAX + 1];
} Rows;

/* `rows` is all zeros. Reads the first block of the stream. */
bool rows_open(Rows *rows, FILE *stream, Error *error);
void rows_close(Rows *rows);

/* Goes to the first row. A preview ends with the first block, and so can be followed by another
 * start. */
void rows_start(Rows *rows, char separator, bool is_preview);

/* The next row that is not empty. */
RowStatus rows_next(Rows *rows, Error *error);

#endif
