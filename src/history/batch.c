#include "history/batch.h"

#include "history/entries.h"
#include "history/rows.h"

/* In two parts, because one comparison of (admitted_at, id) would not seek among the many stays
 * that a file can give the same time. */
static const char next_sql[] =
    SELECT_STAYS " WHERE admitted_at = ?1 AND id > ?2 AND ?1 <= ?3 UNION ALL " SELECT_STAYS
                 " WHERE admitted_at > ?1 AND admitted_at <= ?3 ORDER BY admitted_at, id";

bool batch_next(History *history, Batch *batch, Access access, Error *error)
{
    size_t count = 0;
    store_begin(history, access);
    Query *query =
        store_query(history, next_sql,
                    WITH(INTEGER(batch->from), INTEGER(batch->after), INTEGER(batch->until)));
    for (; count < BATCH_MAX && rows_next_stay(history, query, &batch->stays[count]); count++)
        entries_read(history, &batch->stays[count], &batch->timelines[count]);
    bool ok = store_end(history, error);
    batch->count = ok ? count : 0;
    if (batch->count) {
        batch->from = batch->stays[count - 1].admitted_at;
        batch->after = batch->stays[count - 1].id;
    }
    return ok;
}

void batch_free(Batch *batch)
{
    for (size_t i = 0; i < BATCH_MAX; i++)
        timeline_free(&batch->timelines[i]);
}

bool batch_visit(History *history, Instant until, StayVisitor visit, void *context, Error *error)
{
    Batch batch = {.from = INT64_MIN, .until = until};
    bool ok;
    do {
        ok = batch_next(history, &batch, ACCESS_READ, error);
        for (size_t i = 0; ok && i < batch.count; i++)
            ok = visit(context, &batch.stays[i], &batch.timelines[i], error);
    } while (ok && batch.count);
    batch_free(&batch);
    return ok;
}
