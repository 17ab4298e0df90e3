/* Private to this folder: the connection, its transactions and its statements.
 *
 * Between store_begin and store_end the first failure is kept and later calls do nothing, so a
 * transaction reads straight through and asks once, at the end. */
#ifndef BEDSIDE_HISTORY_STORE_H
#define BEDSIDE_HISTORY_STORE_H

#include "history/history.h"

#include <limits.h>
#include <sqlite3.h>

enum { STATEMENT_MAX = 64 };

struct History {
    const Form *form;
    char path[PATH_MAX];
    HistoryMode mode;
    char author[AUTHOR_SIZE];
    int patience, wait; /* in milliseconds: the user's, and this transaction's */

    sqlite3 *db; /* NULL until the file has been opened and accepted */
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENT_MAX];
    int descriptor; /* of the same file, for the locks that keep drafts alive */
    int64_t draft;  /* the one kept alive, or 0 */
    bool owes_vacuum;

    bool failed;
    HistoryFailure failure;
    Error problem;
};

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_GLANCE, /* reads, waiting no longer than a commit usually takes */
    ACCESS_JOT,    /* writes, without waiting at all */
} Access;

void store_begin(History *history, Access access);
/* Commits, or after any failure rolls back. */
bool store_end(History *history, Error *error);
/* Rolls back in either case. */
bool store_undo(History *history, Error *error);
/* An empty transaction, for callers that should write nothing if the file is unusable. */
bool store_is_readable(History *history, Error *error);
/* Rewrites the file. Call it outside a transaction. */
bool store_vacuum(History *history, Error *error);
void store_disconnect(History *history);

void store_fail(History *history, HistoryFailure failure, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Fails the transaction unless memory was found. Returns whether it is still sound. */
bool store_allocated(History *history, bool found);
/* Fails it with the meaning of a result code from `db`, which is the file at `path`. */
void store_fail_sqlite(History *history, sqlite3 *db, const char *path, int code);

/* NO_TIME, NAN and "" are stored as NULL by the _OR_NULL forms. Text must outlive the query. */
typedef struct {
    int type;
    int64_t integer;
    double real;
    const char *text;
} Parameter;

#define WITH(...) ((const Parameter[]){__VA_ARGS__, {0}})
#define INTEGER(value)                                                                             \
    {                                                                                              \
        SQLITE_INTEGER, .integer = (value)                                                         \
    }
#define INTEGER_OR_NULL(value)                                                                     \
    {                                                                                              \
        (value) ? SQLITE_INTEGER : SQLITE_NULL, .integer = (value)                                 \
    }
#define REAL_OR_NULL(value)                                                                        \
    {                                                                                              \
        SQLITE_FLOAT, .real = (value)                                                              \
    }
#define TEXT(value)                                                                                \
    {                                                                                              \
        SQLITE_TEXT, .text = (value)                                                               \
    }
#define TEXT_OR_NULL(value)                                                                        \
    {                                                                                              \
        *(value) ? SQLITE_TEXT : SQLITE_NULL, .text = (value)                                      \
    }

typedef sqlite3_stmt Query;

/* `sql` is a constant, and is prepared once. `parameters` is WITH(...) or NULL. */
Query *store_query(History *history, const char *sql, const Parameter *parameters);
/* Moves to the next row, if there is one. */
bool store_next(History *history, Query *query);
/* Runs a statement to its end. Returns the first column of its last row, or 0. */
int64_t store_run(History *history, const char *sql, const Parameter *parameters);

/* Columns of the current row. NULL reads as 0, NAN or "". */
int64_t store_integer(Query *query, int column);
double store_real(Query *query, int column);
const char *store_text(History *history, Query *query, int column);
/* The same, made plain: anyone who shares the file can write to it. */
void store_copy_text(History *history, Query *query, int column, char *out, size_t size);

#endif
