#include "history/history.h"

#include "base/files.h"
#include "base/text.h"
#include "history/rows.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_PATIENCE = 10000 };

/* Reads /etc/passwd itself, because getpwuid may open a socket to a name service. */
static void sign_as_login(History *history)
{
    const char *login = getenv("LOGNAME");
    snprintf(history->author, AUTHOR_SIZE, "user %u", getuid());
    if (login && *login)
        history_set_author(history, login);
    FILE *users = fopen("/etc/passwd", "re");
    if (!users)
        return;
    struct passwd user, *found;
    char line[1024];
    while (fgetpwent_r(users, &user, line, sizeof line, &found) == 0)
        if (user.pw_uid == getuid()) {
            history_set_author(history, user.pw_name);
            break;
        }
    fclose(users);
}

History *history_open(const char *path, const Form *form, HistoryMode mode, Error *error)
{
    History *history = calloc(1, sizeof *history);
    if (!history) {
        error_write(error, "out of memory");
        return NULL;
    }
    history->form = form;
    history->mode = mode;
    history->patience = DEFAULT_PATIENCE;
    history->descriptor = -1;
    text_copy(history->path, sizeof history->path, path);
    sign_as_login(history);
    return history;
}

void history_close(History *history)
{
    if (!history)
        return;
    /* Finishes a deletion that was cut short. If this fails too, the debt stays in the file. */
    history->patience = 0;
    if (history->owes_vacuum)
        store_vacuum(history, &(Error){0});
    store_disconnect(history);
    free(history);
}

const char *history_author(const History *history)
{
    return history->author;
}

void history_set_author(History *history, const char *author)
{
    text_copy(history->author, sizeof history->author, author);
    text_make_plain(history->author);
}

void history_set_patience(History *history, int milliseconds)
{
    history->patience = milliseconds;
}

HistoryFailure history_failure(const History *history)
{
    return history->failure;
}

bool history_stamp(History *history, int64_t *stamp, Error *error)
{
    store_begin(history, ACCESS_GLANCE);
    *stamp = store_run(history, "SELECT stamp FROM history", NULL);
    return store_end(history, error);
}

bool history_delete(History *history, StayId id, Error *error)
{
    Stay stay;
    store_begin(history, ACCESS_WRITE);
    rows_find_stay(history, id, &stay);
    store_run(history, "DELETE FROM draft WHERE stay IS NULL AND reference = ?",
              WITH(TEXT_OR_NULL(stay.reference)));
    store_run(history, "DELETE FROM stay WHERE id = ?", WITH(INTEGER(id)));
    store_run(history, "UPDATE history SET owed_vacuums = owed_vacuums + 1", NULL);
    rows_count_change(history, &stay, &(Stay){0});
    if (!store_end(history, error))
        return false;
    /* secure_delete misses the copies that were left behind when rows moved between pages. */
    if (store_vacuum(history, error))
        return true;
    history->owes_vacuum = true;
    return error_prefix(error, "the stay is deleted, but traces remain until bedside next closes "
                               "the history and can rewrite it");
}

static int note_damage(void *is_damaged, int count, char **columns, char **names)
{
    (void)count, (void)names;
    *(bool *)is_damaged |= sqlite3_stricmp(columns[0], "ok") != 0;
    return 0;
}

/* Copying pages in one step holds the lock for the least time, and cannot be restarted for ever by
 * other terminals' writes. */
static bool copy_pages(History *history, sqlite3 *copy, const char *path, Error *error)
{
    store_begin(history, ACCESS_READ);
    if (!history->failed) {
        int code = sqlite3_exec(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", NULL,
                                NULL, NULL);
        store_fail_sqlite(history, copy, path, code);
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", history->db, "main");
        if (store_allocated(history, backup))
            store_fail_sqlite(history, copy, path, sqlite3_backup_step(backup, -1));
        sqlite3_backup_finish(backup);
    }
    if (!store_end(history, error))
        return false;
    bool is_damaged = false;
    int code = sqlite3_exec(copy, "PRAGMA quick_check(1)", note_damage, &is_damaged, NULL);
    store_fail_sqlite(history, copy, history->path, is_damaged ? SQLITE_CORRUPT : code);
    return store_undo(history, error);
}

bool history_backup(History *history, const char *path, Error *error)
{
    NewFile file;
    if (!new_file_open(&file, path, FILE_PRIVATE, error))
        return false;
    sqlite3 *copy = NULL;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_EXRESCODE;
    bool ok = sqlite3_open_v2(file.temporary, &copy, flags, NULL) == SQLITE_OK
                  ? copy_pages(history, copy, path, error)
                  : error_set(error, "%s: %s", path, sqlite3_errmsg(copy));
    sqlite3_close(copy);
    if (!ok)
        new_file_abandon(&file);
    return ok && new_file_commit(&file, error);
}
