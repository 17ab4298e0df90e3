#include "history/rows.h"

#include "base/text.h"
#include "history/cohort.h"
#include "history/entries.h"

#include <string.h>

enum { FIRST_OUTCOME_COLUMN = 6 };

bool rows_next_stay(History *history, Query *query, Stay *stay)
{
    *stay = (Stay){0};
    if (!store_next(history, query))
        return false;
    stay->id = store_integer(query, 0);
    stay->revision = store_integer(query, 1);
    store_copy_text(history, query, 2, stay->reference, sizeof stay->reference);
    store_copy_text(history, query, 3, stay->name, sizeof stay->name);
    stay->admitted_at = store_integer(query, 4);
    stay->saved_at = store_integer(query, 5);
    for (int i = 0; i < OUTCOME_COUNT; i++)
        stay->outcomes[i] = store_integer(query, FIRST_OUTCOME_COLUMN + i);
    return true;
}

void rows_find_stay(History *history, StayId id, Stay *stay)
{
    Query *query = store_query(history, SELECT_STAYS " WHERE id = ?", WITH(INTEGER(id)));
    if (!rows_next_stay(history, query, stay))
        store_fail(history, HISTORY_STAY_GONE,
                   "stay %lld is not in the history; it may have been deleted", (long long)id);
}

bool rows_find_open(History *history, const char *reference, StayId except, Stay *stay)
{
    Query *query = store_query(history,
                               SELECT_STAYS " WHERE reference = ? AND id != ? AND" STAY_IS_OPEN
                                            " ORDER BY admitted_at DESC LIMIT 1",
                               WITH(TEXT_OR_NULL(reference), INTEGER(except)));
    return rows_next_stay(history, query, stay);
}

void rows_refuse_second_stay(History *history, const Stay *other)
{
    char admitted[CLOCK_TEXT_SIZE];
    store_fail(history, HISTORY_SECOND_STAY, "%s already has %s (stay %lld, admitted %s)",
               other->reference, stay_ended_at(other) ? "a stay at that time" : "an open stay",
               (long long)other->id, clock_date_time(admitted, other->admitted_at));
}

/* Leaves `out` alone if the form lacks the field. */
static void copy_text_field(const Form *form, const Timeline *values, const char *id, char *out)
{
    int field = form_field(form, id);
    if (field == NO_FIELD)
        return;
    out[0] = '\0';
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i].field == field && values->items[i].value.state == VALUE_OK)
            text_copy(out, VALUE_TEXT_SIZE, values->items[i].value.typed);
}

void rows_head_stay(const Form *form, const Timeline *values, Stay *stay)
{
    copy_text_field(form, values, "patient", stay->reference);
    copy_text_field(form, values, "name", stay->name);
    stay->admitted_at = values->admitted_at;
}

static void add_search_term(History *history, StayId stay, const char *term)
{
    if (*term)
        store_run(history, "INSERT OR IGNORE INTO search_term VALUES (?, ?)",
                  WITH(TEXT(term), INTEGER(stay)));
}

/* The reference, and the name from each of its words onwards. */
static void write_search_terms(History *history, const Stay *stay)
{
    static const char between_words[] = " ,-'";
    char term[TERM_SIZE];
    store_run(history, "DELETE FROM search_term WHERE stay = ?", WITH(INTEGER(stay->id)));
    text_fold(term, TERM_SIZE, stay->reference);
    add_search_term(history, stay->id, term);
    text_fold(term, TERM_SIZE, stay->name);
    for (const char *word = term; *word; word += strspn(word, between_words)) {
        add_search_term(history, stay->id, word);
        word += strcspn(word, between_words);
    }
}

static void write_stay(History *history, Stay *stay)
{
    const Instant *outcomes = stay->outcomes;
    store_run(history,
              stay->id ? "UPDATE stay SET (revision, reference, name, admitted_at, saved_at,"
                         " discharged_at, died_at, icu_at, ventilated_at) ="
                         " (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) WHERE id = ?1"
                       : "INSERT INTO stay VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              WITH(INTEGER_OR_NULL(stay->id), INTEGER(stay->revision), TEXT(stay->reference),
                   TEXT(stay->name), INTEGER(stay->admitted_at), INTEGER(stay->saved_at),
                   INTEGER_OR_NULL(outcomes[OUTCOME_DISCHARGE]),
                   INTEGER_OR_NULL(outcomes[OUTCOME_DEATH]), INTEGER_OR_NULL(outcomes[OUTCOME_ICU]),
                   INTEGER_OR_NULL(outcomes[OUTCOME_VENTILATION])));
    if (!stay->id && !history->failed)
        stay->id = sqlite3_last_insert_rowid(history->db);
}

static bool is_in_cohort(const Stay *stay)
{
    return stay->id && stay->admitted_at <= clock_now() - COHORT_FOLLOW_UP;
}

static bool is_open(const Stay *stay)
{
    return stay->id && stay_ended_at(stay) == NO_TIME;
}

void rows_count_change(History *history, const Stay *before, const Stay *after)
{
    store_run(history,
              "UPDATE history SET stamp = stamp + 1, cohort_stamp = cohort_stamp + ?,"
              " open_stays = open_stays + ?",
              WITH(INTEGER(is_in_cohort(before) || is_in_cohort(after)),
                   INTEGER(is_open(after) - is_open(before))));
}

void rows_revise_stay(History *history, Stay *stay, const Timeline *stored, const Timeline *values,
                      const Instant outcomes[OUTCOME_COUNT])
{
    const Stay before = *stay;
    Instant now = clock_now();
    rows_head_stay(history->form, values, stay);
    memmove(stay->outcomes, outcomes, sizeof stay->outcomes);
    stay->revision++;
    stay->saved_at = now;
    write_stay(history, stay);
    if (strcmp(before.reference, stay->reference) != 0 || strcmp(before.name, stay->name) != 0)
        write_search_terms(history, stay);

    EntryWriter writer = {history, .owner = stay->id, .revision = stay->revision, .now = now};
    entries_write_time(&writer, "admitted_at", before.admitted_at, stay->admitted_at);
    entries_write_changes(&writer, stored, values);
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        entries_write_time(&writer, outcome_column(i), before.outcomes[i], stay->outcomes[i]);
    rows_count_change(history, &before, stay);
}
