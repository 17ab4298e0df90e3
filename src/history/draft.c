#include "history/draft.h"

#include "history/entries.h"
#include "history/merge.h"
#include "history/rows.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A draft is alive while someone holds a lock on its byte of the history's file. These bytes lie
 * beyond those that SQLite locks, and need not exist. */
static struct flock draft_byte(int64_t id, short type)
{
    return (struct flock){.l_type = type, .l_start = (INT64_C(1) << 40) + id, .l_len = 1};
}

static bool set_lock(History *history, int64_t id, short type)
{
    struct flock lock = draft_byte(id, type);
    return fcntl(history->descriptor, F_OFD_SETLK, &lock) == 0;
}

static bool is_held_elsewhere(History *history, int64_t id)
{
    struct flock lock = draft_byte(id, F_WRLCK);
    return fcntl(history->descriptor, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

static void refuse_taken(History *history)
{
    store_fail(history, HISTORY_FAILED, "another terminal has taken this draft");
}

/* Before the commit, so that no other terminal ever sees the draft without its lock. */
static void hold(History *history, int64_t id)
{
    if (history->failed || set_lock(history, id, F_WRLCK))
        return;
    if (errno == EAGAIN)
        refuse_taken(history);
    else
        store_fail(history, HISTORY_FAILED, "cannot hold the draft: %s", strerror(errno));
}

/* After the transaction, lets go of whichever draft is not this terminal's now. */
static bool settle(History *history, int64_t id, bool committed)
{
    if (id != history->draft)
        set_lock(history, committed ? history->draft : id, F_UNLCK);
    if (committed)
        history->draft = id;
    return committed;
}

void history_leave_draft(History *history)
{
    settle(history, 0, true);
}

static int64_t write_heading(History *history, const CaseFile *file, int64_t id, Instant now)
{
    Stay stay = {0};
    if (file->stay.id != NO_STAY)
        rows_find_stay(history, file->stay.id, &stay);
    rows_head_stay(history->form, &file->timeline, &stay);
    return store_run(history,
                     "INSERT INTO draft VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                     WITH(INTEGER_OR_NULL(id), INTEGER_OR_NULL(stay.id),
                          INTEGER(file->stay.revision), INTEGER_OR_NULL(stay.admitted_at),
                          INTEGER_OR_NULL(file->saved.admitted_at), TEXT(stay.reference),
                          TEXT(stay.name), INTEGER(getuid()), INTEGER(now), TEXT(history->author)));
}

bool history_write_draft(History *history, CaseFile *file, Error *error)
{
    bool is_changed = case_file_is_changed(history->form, file);
    if (!is_changed && !file->draft)
        return true;
    EntryWriter writer = {history, true, .revision = file->stay.revision + 1, .now = clock_now()};
    store_begin(history, ACCESS_JOT);
    /* A draft that was left may belong to another terminal by now. */
    int64_t id = is_held_elsewhere(history, file->draft) ? 0 : file->draft;
    store_run(history, "DELETE FROM draft WHERE id = ?", WITH(INTEGER(id)));
    if (is_changed) {
        writer.owner = write_heading(history, file, id, writer.now);
        entries_write_changes(&writer, &file->saved, &file->timeline);
        hold(history, writer.owner);
    }
    if (!settle(history, writer.owner, store_end(history, error)))
        return false;
    file->draft = writer.owner;
    return true;
}

bool history_drafts(History *history, Draft *drafts, size_t limit, size_t *count, Error *error)
{
    store_begin(history, ACCESS_READ);
    Query *query = store_query(history,
                               "SELECT id, stay, reference, name, written_by, written_at,"
                               " (SELECT count(*) FROM draft_entry WHERE draft = id) FROM draft"
                               " WHERE user = ? AND id != ? ORDER BY written_at DESC, id DESC",
                               WITH(INTEGER(getuid()), INTEGER(history->draft)));
    for (*count = 0; *count < limit && store_next(history, query);) {
        if (is_held_elsewhere(history, store_integer(query, 0)))
            continue;
        Draft *draft = &drafts[(*count)++];
        draft->id = store_integer(query, 0);
        draft->stay = store_integer(query, 1);
        store_copy_text(history, query, 2, draft->reference, sizeof draft->reference);
        store_copy_text(history, query, 3, draft->name, sizeof draft->name);
        store_copy_text(history, query, 4, draft->author, sizeof draft->author);
        draft->written_at = store_integer(query, 5);
        draft->value_count = (size_t)store_integer(query, 6);
    }
    return store_end(history, error);
}

/* The case file as it stood in the lost terminal. */
static void read_draft(History *history, int64_t id, CaseFile *file)
{
    Query *query = store_query(history,
                               "SELECT stay, revision, admitted_at, saved_admitted_at FROM draft"
                               " WHERE id = ? AND user = ?",
                               WITH(INTEGER(id), INTEGER(getuid())));
    if (!store_next(history, query)) {
        refuse_taken(history);
        return;
    }
    file->draft = id;
    file->stay.id = store_integer(query, 0);
    file->stay.revision = store_integer(query, 1);
    file->timeline.admitted_at = store_integer(query, 2);
    file->saved.admitted_at = store_integer(query, 3);
    Ledger ledger = {0};
    ledger_read_stay(history, &file->stay, &ledger);
    ledger_settle(history, &ledger, &file->saved);
    ledger_read_draft(history, id, &ledger);
    ledger_settle(history, &ledger, &file->timeline);
    ledger_free(&ledger);
}

bool history_recover_draft(History *history, int64_t id, CaseFile *file, Error *error)
{
    CaseFile lost = {0}, next = {0};
    store_begin(history, ACCESS_WRITE);
    read_draft(history, id, &lost);
    hold(history, id);
    merge_with_stay(history, &lost, lost.stay.id, &next);
    case_file_free(&lost);
    return settle(history, id, merge_end(history, file, &next, error));
}

bool history_discard_draft(History *history, int64_t id, Error *error)
{
    if (!id)
        return true;
    store_begin(history, ACCESS_WRITE);
    if (is_held_elsewhere(history, id))
        refuse_taken(history);
    store_run(history, "DELETE FROM draft WHERE id = ?", WITH(INTEGER(id)));
    return store_end(history, error);
}
