/* A CSV file as people save it, read one row at a time in constant memory.
 *
 * The first TABLE_ROW_MAX bytes settle the separator (comma, semicolon or tab), which row is the
 * header, the decimal mark and the order of dates. Titles above the header and empty rows are
 * passed over. */
#ifndef BEDSIDE_EXCHANGE_TABLE_H
#define BEDSIDE_EXCHANGE_TABLE_H

#include "form/record.h"

#include <stdio.h>

enum { TABLE_ROW_MAX = 256 << 10, TABLE_COLUMN_MAX = 4096, NO_COLUMN = -1 };

typedef enum {
    ROW_OK,
    ROW_BAD,    /* the Error says why; the rows after it can still be read */
    ROW_END,    /* there are no more */
    ROW_FAILED, /* the Error says why nothing more can be read */
} RowStatus;

typedef struct {
    const char *name; /* of the file, for messages */
    int column_count;
    const char **header; /* trimmed; "" for a column with no name */
    const char **cells;  /* the current row, one for each column: trimmed, but not yet plain */
    long line;           /* on which that row begins */
    Dialect dialect;     /* what the file shows of itself; the caller may add to it */
    struct TableReader *reader;
} Table;

/* Says whether a cell is a name that the caller knows, which marks its row as the header. */
typedef bool (*KnownName)(const char *name, const void *context);

/* Reads up to the header. `known` may be NULL. The stream and `name` stay the caller's, and must
 * outlive the table. Call table_close whether or not it succeeds. */
bool table_open(Table *table, FILE *stream, const char *name, KnownName known, const void *context,
                Error *error);
void table_close(Table *table);

/* A row's Error begins with its line, but not with the file's name. */
RowStatus table_next(Table *table, Error *error);

/* Finds the column by its name in any letter case and spacing; NO_COLUMN if there is none. False if
 * there are two. */
bool table_find(const Table *table, const char *name, int *column, Error *error);
/* The same, and false if there is none. */
bool table_need(const Table *table, const char *name, int *column, Error *error);

/* Puts the current line and the column before the message. Returns false. */
bool table_blame(const Table *table, int column, Error *error);

/* The current row's cell, by the rules for typed values. A blank cell gives NAN or NO_TIME. An
 * Error names the line and the column. */
bool table_number(const Table *table, int column, double *number, Error *error);
bool table_yes_no(const Table *table, int column, double *one_or_zero, Error *error);
bool table_time(const Table *table, int column, Instant *when, bool *has_time, Error *error);
/* Enters it in a record, as record_enter does. */
bool table_enter(const Table *table, int column, const Form *form, FieldRef ref, Record *record,
                 Error *error);

#endif
