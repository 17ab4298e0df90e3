#include "history/stay.h"

#include "base/text.h"
#include "history/rows.h"
#include "model/model.h"

#include <string.h>

/* Clocks differ a little between machines, and typed times have no seconds. */
enum { CLOCK_SLACK = 2 * MINUTE };

static const struct {
    const char *id, *label, *column;
    unsigned event;
} outcomes[OUTCOME_COUNT] = {
    [OUTCOME_DISCHARGE] = {"discharge", "Discharged", "discharged_at", 0},
    [OUTCOME_DEATH] = {"death", "Died", "died_at", EVENT_DEATH},
    [OUTCOME_ICU] = {"icu", "ICU", "icu_at", EVENT_ICU},
    [OUTCOME_VENTILATION] = {"ventilation", "Ventilated", "ventilated_at", EVENT_VENTILATION},
};

const char *outcome_id(Outcome outcome)
{
    return outcomes[outcome].id;
}

const char *outcome_label(Outcome outcome)
{
    return outcomes[outcome].label;
}

const char *outcome_column(Outcome outcome)
{
    return outcomes[outcome].column;
}

unsigned outcome_event(Outcome outcome)
{
    return outcomes[outcome].event;
}

Instant stay_ended_at(const Stay *stay)
{
    Instant left = stay->outcomes[OUTCOME_DISCHARGE], died = stay->outcomes[OUTCOME_DEATH];
    return left == NO_TIME || (died != NO_TIME && died < left) ? died : left;
}

unsigned stay_events(const Stay *stay, Instant when)
{
    unsigned events = 0;
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        if (stay->outcomes[i] != NO_TIME && stay->outcomes[i] <= when)
            events |= outcome_event(i);
    return events;
}

bool stay_doubts_time(Instant admitted_at, Instant when, Instant now, Error *doubt)
{
    char time[CLOCK_TEXT_SIZE], admission[CLOCK_TEXT_SIZE];
    if (when > now + CLOCK_SLACK)
        error_write(doubt, "%s is in the future", clock_date_time(time, when));
    else if (admitted_at != NO_TIME && when / MINUTE < admitted_at / MINUTE)
        error_write(doubt, "%s is before the admission on %s", clock_date_time(time, when),
                    clock_date_time(admission, admitted_at));
    else
        return false;
    return true;
}

/* Whether nothing like `later` can follow `earlier`. */
static bool rules_out(Outcome earlier, Outcome later)
{
    return earlier == OUTCOME_DEATH || (earlier == OUTCOME_DISCHARGE && later != OUTCOME_DEATH);
}

bool stay_doubts_outcome(const Stay *stay, Outcome outcome, Instant when, Instant now, Error *doubt)
{
    if (when == NO_TIME)
        return false;
    for (Outcome other = 0; other < OUTCOME_COUNT; other++) {
        Instant recorded = stay->outcomes[other];
        bool is_odd = other == outcome  ? when != recorded
                      : when > recorded ? rules_out(other, outcome)
                                        : when < recorded && rules_out(outcome, other);
        if (recorded != NO_TIME && is_odd) {
            char time[CLOCK_TEXT_SIZE];
            error_write(doubt, "The stay already has \"%s %s\"", outcome_label(other),
                        clock_date_time(time, recorded));
            return true;
        }
    }
    return stay_doubts_time(stay->admitted_at, when, now, doubt);
}

Instant stay_time_on_date(Instant admitted_at, Instant midnight, Instant now)
{
    Instant when = midnight + DAY / 2;
    if (when > now && now >= midnight)
        when = now;
    if (when < admitted_at && admitted_at < midnight + DAY)
        when = admitted_at;
    return when;
}

bool history_stay(History *history, StayId id, Stay *stay, Error *error)
{
    store_begin(history, ACCESS_READ);
    rows_find_stay(history, id, stay);
    return store_end(history, error);
}

static size_t read_stays(History *history, Query *query, Stay *stays, size_t limit)
{
    size_t count = 0;
    while (count < limit && rows_next_stay(history, query, &stays[count]))
        count++;
    return count;
}

/* A stay may have several terms that match, and is listed under the first. No text holds the byte
 * 0xff, so every term with the prefix sorts before the prefix followed by it. */
static const char search_sql[] = SELECT_STAYS
    " JOIN search_term AS found ON found.stay = id WHERE term >= ?1 AND term < ?1 || x'ff'"
    " AND NOT EXISTS (SELECT 1 FROM search_term INDEXED BY search_term_by_stay"
    " WHERE stay = found.stay AND term >= ?1 AND term < found.term)"
    " ORDER BY term, found.stay DESC";

bool history_search(History *history, const char *prefix, Stay *stays, size_t limit, size_t *count,
                    Error *error)
{
    char term[TERM_SIZE];
    text_fold(term, TERM_SIZE, prefix + strspn(prefix, " "));
    store_begin(history, ACCESS_READ);
    Query *query =
        *term ? store_query(history, search_sql, WITH(TEXT(term)))
              : store_query(history, SELECT_STAYS " ORDER BY admitted_at DESC, id DESC", NULL);
    *count = read_stays(history, query, stays, limit);
    return store_end(history, error);
}

bool history_stays_of(History *history, const char *reference, Stay *stays, size_t limit,
                      size_t *count, Error *error)
{
    const char *sql = SELECT_STAYS " WHERE reference = ? ORDER BY admitted_at DESC, id DESC";
    store_begin(history, ACCESS_READ);
    *count =
        read_stays(history, store_query(history, sql, WITH(TEXT_OR_NULL(reference))), stays, limit);
    return store_end(history, error);
}

bool history_find_open(History *history, const char *reference, StayId except, Stay *stay,
                       Error *error)
{
    store_begin(history, ACCESS_READ);
    rows_find_open(history, reference, except, stay);
    return store_end(history, error);
}
