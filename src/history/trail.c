#include "history/trail.h"

#include "base/text.h"
#include "history/rows.h"

#define OUTCOME_FIELDS "'discharged_at', 'died_at', 'icu_at', 'ventilated_at'"

static const char *keep_text(History *history, Trail *trail, Query *query, int column)
{
    char *text = arena_text(&trail->arena, store_text(history, query, column));
    store_allocated(history, text);
    if (!text)
        return "";
    text_make_plain(text);
    return text;
}

/* Room for as many rows as `sql` counts. */
static void *make_room(History *history, Trail *trail, const char *sql, StayId stay, size_t size)
{
    void *items =
        arena_array(&trail->arena, (size_t)store_run(history, sql, WITH(INTEGER(stay))), size);
    store_allocated(history, items);
    return items;
}

static void read_entries(History *history, StayId stay, Trail *trail)
{
    trail->entries =
        make_room(history, trail, "SELECT count(*) FROM entry WHERE stay = ?", stay, sizeof(Entry));
    Query *query = store_query(
        history,
        "SELECT field, state, typed, unit, text, number, bound, observed_at, entered_at,"
        " entered_by, revision < max(revision) OVER (PARTITION BY field, observed_at),"
        " field IN ('admitted_at', " OUTCOME_FIELDS ")"
        " FROM entry WHERE stay = ? ORDER BY revision, position",
        WITH(INTEGER(stay)));
    while (trail->entries && store_next(history, query))
        trail->entries[trail->entry_count++] = (Entry){
            .field = keep_text(history, trail, query, 0),
            .state = keep_text(history, trail, query, 1),
            .typed = keep_text(history, trail, query, 2),
            .unit = keep_text(history, trail, query, 3),
            .text = keep_text(history, trail, query, 4),
            .number = store_real(query, 5),
            .bound = *keep_text(history, trail, query, 6),
            .observed_at = store_integer(query, 7),
            .entered_at = store_integer(query, 8),
            .entered_by = keep_text(history, trail, query, 9),
            .is_superseded = store_integer(query, 10),
            .is_time = store_integer(query, 11),
        };
}

static void read_assessments(History *history, StayId stay, Trail *trail)
{
    trail->assessments = make_room(history, trail, "SELECT count(*) FROM assessment WHERE stay = ?",
                                   stay, sizeof(SavedAssessment));
    Query *query = store_query(history,
                               "SELECT id, saved_at, saved_by, revision >= (SELECT max(revision) "
                               "FROM entry WHERE stay = ?1"
                               " AND field NOT IN (" OUTCOME_FIELDS "))"
                               " FROM assessment WHERE stay = ?1 ORDER BY id",
                               WITH(INTEGER(stay)));
    while (trail->assessments && store_next(history, query))
        trail->assessments[trail->assessment_count++] = (SavedAssessment){
            .id = store_integer(query, 0),
            .saved_at = store_integer(query, 1),
            .saved_by = keep_text(history, trail, query, 2),
            .is_current = store_integer(query, 3),
        };
}

bool history_trail(History *history, StayId stay, Trail *trail, Error *error)
{
    *trail = (Trail){0};
    store_begin(history, ACCESS_READ);
    rows_find_stay(history, stay, &(Stay){0});
    read_entries(history, stay, trail);
    read_assessments(history, stay, trail);
    return store_end(history, error);
}

void trail_free(Trail *trail)
{
    arena_free(&trail->arena);
    *trail = (Trail){0};
}

json_t *history_assessment(History *history, int64_t id, Error *error)
{
    json_t *report = NULL;
    store_begin(history, ACCESS_READ);
    Query *query =
        store_query(history, "SELECT report FROM assessment WHERE id = ?", WITH(INTEGER(id)));
    if (!store_next(history, query))
        store_fail(history, HISTORY_STAY_GONE, "the assessment has been deleted");
    else if (!(report = json_loads(store_text(history, query, 0), 0, NULL)))
        store_fail(history, HISTORY_FAILED,
                   "the assessment is damaged, or bedside is out of memory");
    if (store_end(history, error))
        return report;
    json_decref(report);
    return NULL;
}
