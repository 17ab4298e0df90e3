/* Statements, and what their failures mean to the user. */
#include "history/store.h"

#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void store_fail(History *history, HistoryFailure failure, const char *format, ...)
{
    if (history->failed)
        return;
    char message[sizeof history->problem.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_write(&history->problem, "%s", message);
    history->failure = failure;
    history->failed = true;
}

bool store_allocated(History *history, bool found)
{
    if (!found)
        store_fail(history, HISTORY_FAILED, "out of memory");
    return found && !history->failed;
}

static const char *explain(sqlite3 *db, int code)
{
    int cause = sqlite3_system_errno(db);
    if (code == SQLITE_READONLY_DBMOVED)
        return "the history has been moved or replaced; start bedside again";
    if (code == SQLITE_READONLY_DIRECTORY)
        return "the history's folder is read-only";
    switch (code & 0xff) {
    case SQLITE_BUSY:
        return "the history is locked by another program; try again";
    case SQLITE_NOMEM:
        return "out of memory";
    case SQLITE_READONLY:
        return "the history is read-only";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return "the history is damaged, or this is not a history; restore a backup";
    case SQLITE_FULL:
        return "the disk is full";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
            return "the disk is full, or a limit on its use has been reached";
        /* SQLite keeps no errno from a failed commit. */
        if (!cause && code == SQLITE_IOERR_WRITE)
            return "a write was refused: the disk is full, over a quota or failing";
        return cause ? strerror(cause) : sqlite3_errstr(code);
    default:
        return sqlite3_errmsg(db);
    }
}

void store_fail_sqlite(History *history, sqlite3 *db, const char *path, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return;
    /* The cause comes first, since a status line may have no room for the path. */
    store_fail(history, (code & 0xff) == SQLITE_BUSY ? HISTORY_BUSY : HISTORY_FAILED, "%s (%s)",
               explain(db, code == SQLITE_IOERR_NOMEM ? SQLITE_NOMEM : code), path);
}

static int check(History *history, int code)
{
    store_fail_sqlite(history, history->db, history->path, code);
    return code;
}

static Query *prepare(History *history, const char *sql)
{
    for (size_t i = 0; i < STATEMENT_MAX; i++) {
        Query **query = &history->statements[i].prepared;
        if (*query && history->statements[i].sql != sql)
            continue;
        history->statements[i].sql = sql;
        if (*query)
            sqlite3_reset(*query);
        else
            check(history, sqlite3_prepare_v2(history->db, sql, -1, query, NULL));
        return *query;
    }
    store_fail(history, HISTORY_FAILED, "too many kinds of statement");
    return NULL;
}

static int bind(Query *query, int place, const Parameter *parameter)
{
    switch (parameter->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(query, place, parameter->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(query, place, parameter->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(query, place, parameter->text, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(query, place);
    }
}

Query *store_query(History *history, const char *sql, const Parameter *parameters)
{
    Query *query = history->failed ? NULL : prepare(history, sql);
    for (int i = 0; query && parameters && parameters[i].type; i++)
        check(history, bind(query, i + 1, &parameters[i]));
    return query;
}

bool store_next(History *history, Query *query)
{
    return !history->failed && check(history, sqlite3_step(query)) == SQLITE_ROW;
}

int64_t store_run(History *history, const char *sql, const Parameter *parameters)
{
    int64_t result = 0;
    for (Query *query = store_query(history, sql, parameters); store_next(history, query);)
        result = store_integer(query, 0);
    return result;
}

int64_t store_integer(Query *query, int column)
{
    return sqlite3_column_int64(query, column);
}

double store_real(Query *query, int column)
{
    bool is_null = sqlite3_column_type(query, column) == SQLITE_NULL;
    return is_null ? NAN : sqlite3_column_double(query, column);
}

const char *store_text(History *history, Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    store_allocated(history, text || sqlite3_errcode(history->db) != SQLITE_NOMEM);
    return text ? text : "";
}

void store_copy_text(History *history, Query *query, int column, char *out, size_t size)
{
    text_copy(out, size, store_text(history, query, column));
    text_make_plain(out);
}
