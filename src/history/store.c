/* The connection and its transactions. */
#include "history/store.h"

#include "base/files.h"
#include "history/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GLANCE_MILLISECONDS = 8 };

/* SQLite's own handler backs off to a tenth of a second, and so starves among busy writers. */
static int wait_for_lock(void *context, int attempts)
{
    const History *history = context;
    if (attempts >= history->wait)
        return 0;
    usleep(1000);
    return 1;
}

static void execute(History *history, const char *sql)
{
    if (!history->failed)
        store_fail_sqlite(history, history->db, history->path,
                          sqlite3_exec(history->db, sql, NULL, NULL, NULL));
}

/* Leaves the file's full name, so that SQLite cannot take it for ":memory:" or a URI. */
static void open_file(History *history, char full_name[PATH_MAX])
{
    bool create = history->mode == HISTORY_CREATE;
    Error error;
    if (create && !files_make_parents(history->path, &error)) {
        store_fail(history, HISTORY_FAILED, "cannot make the history's folder %s", error.message);
        return;
    }
    int flags = O_CLOEXEC | O_NONBLOCK;
    history->descriptor =
        open(history->path, flags | O_RDWR | (create ? O_CREAT : 0), FILE_PRIVATE);
    int cause = errno;
    if (history->descriptor < 0)
        history->descriptor = open(history->path, flags | O_RDONLY);

    struct stat status;
    if (history->descriptor < 0 && !create && cause == ENOENT)
        return;
    if (history->descriptor < 0 || fstat(history->descriptor, &status) != 0)
        store_fail(history, HISTORY_FAILED, "cannot open the history: %s (%s)", strerror(cause),
                   history->path);
    else if (!S_ISREG(status.st_mode))
        store_fail(history, HISTORY_FAILED, "the history is not a file (%s)", history->path);
    else if (create || status.st_size > 0)
        store_allocated(history, realpath(history->path, full_name));
}

/* Whether the file is empty. Fails unless it is that, or a history that this release can read. */
static bool check_format(History *history)
{
    int64_t version = store_run(history, "PRAGMA user_version", NULL);
    if (version > SCHEMA_VERSION)
        store_fail(history, HISTORY_FAILED,
                   "the history is from a newer bedside (format %lld); upgrade to open it (%s)",
                   (long long)version, history->path);
    if (version == 0 && !store_run(history, "SELECT count(*) FROM sqlite_schema", NULL))
        return !history->failed;
    if (version < 1 || store_run(history, "PRAGMA application_id", NULL) != SCHEMA_APPLICATION)
        store_fail(history, HISTORY_FAILED, "this database is not a bedside history (%s)",
                   history->path);
    return false;
}

static void create_tables(History *history)
{
    execute(history, "BEGIN IMMEDIATE");
    /* Another terminal may have been quicker. */
    if (check_format(history)) {
        for (size_t i = 0; schema_statements[i]; i++)
            execute(history, schema_statements[i]);
        char marks[96];
        snprintf(marks, sizeof marks, "PRAGMA user_version = %d; PRAGMA application_id = %d",
                 SCHEMA_VERSION, SCHEMA_APPLICATION);
        execute(history, marks);
    }
    execute(history, "COMMIT");
}

static void connect_to_file(History *history)
{
    char name[PATH_MAX] = ":memory:";
    open_file(history, name);
    if (!history->failed) {
        int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
        int code = sqlite3_open_v2(name, &history->db, flags, NULL);
        store_fail_sqlite(history, history->db, history->path, code);
    }
    if (!history->failed)
        sqlite3_busy_handler(history->db, wait_for_lock, history);
    execute(history, "BEGIN");
    bool is_empty = check_format(history);
    execute(history, "COMMIT; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON;"
                     "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
    if (is_empty)
        create_tables(history);
    history->owes_vacuum = store_run(history, "SELECT owed_vacuums FROM history", NULL);
    if (history->failed)
        store_disconnect(history);
}

void store_disconnect(History *history)
{
    for (size_t i = 0; i < STATEMENT_MAX; i++)
        sqlite3_finalize(history->statements[i].prepared);
    memset(history->statements, 0, sizeof history->statements);
    sqlite3_close(history->db);
    history->db = NULL;
    if (history->descriptor >= 0)
        close(history->descriptor);
    history->descriptor = -1;
}

void store_begin(History *history, Access access)
{
    history->failed = false;
    history->wait = access == ACCESS_JOT      ? 0
                    : access == ACCESS_GLANCE ? GLANCE_MILLISECONDS
                                              : history->patience;
    if (!history->db)
        connect_to_file(history);
    bool writes = access == ACCESS_WRITE || access == ACCESS_JOT;
    store_run(history, writes ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
    /* A newer release may have taken the file over since the last transaction. */
    if (check_format(history))
        store_fail(history, HISTORY_FAILED, "the history has been emptied (%s)", history->path);
}

/* A query that was not read to its end would keep its lock. */
static void reset_statements(History *history)
{
    for (size_t i = 0; i < STATEMENT_MAX && history->statements[i].prepared; i++)
        sqlite3_reset(history->statements[i].prepared);
}

bool store_undo(History *history, Error *error)
{
    reset_statements(history);
    if (history->db && !sqlite3_get_autocommit(history->db))
        sqlite3_exec(history->db, "ROLLBACK", NULL, NULL, NULL);
    /* Even a rollback needs memory. Closing does not. */
    if (history->db && !sqlite3_get_autocommit(history->db)) {
        store_disconnect(history);
        history->draft = 0;
    }
    if (history->failed)
        *error = history->problem;
    return !history->failed;
}

bool store_end(History *history, Error *error)
{
    reset_statements(history);
    store_run(history, "COMMIT", NULL);
    return store_undo(history, error);
}

bool store_is_readable(History *history, Error *error)
{
    store_begin(history, ACCESS_READ);
    return store_end(history, error);
}

bool store_vacuum(History *history, Error *error)
{
    store_begin(history, ACCESS_READ);
    int64_t owed = store_run(history, "SELECT owed_vacuums FROM history", NULL);
    if (!store_end(history, error) || !owed)
        return !history->failed;
    execute(history, "VACUUM");
    /* A deletion made since the count was read is still owed its own. */
    store_run(history, "UPDATE history SET owed_vacuums = 0 WHERE owed_vacuums = ?",
              WITH(INTEGER(owed)));
    return store_undo(history, error);
}
