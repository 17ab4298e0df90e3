/* Private to this folder: timelines as rows of entries. Call these within a transaction. */
#ifndef BEDSIDE_HISTORY_ENTRIES_H
#define BEDSIDE_HISTORY_ENTRIES_H

#include "form/timeline.h"
#include "history/stay.h"
#include "history/store.h"

/* Entries in the order written, but for those of fields that the form lacks. A removal is an empty
 * value. All zeros is empty. */
typedef struct {
    Timeline all;
    int64_t *revisions; /* of each */
    size_t capacity;
} Ledger;

/* These append: a stay's entries up to its `revision`, and a draft's. */
void ledger_read_stay(History *history, const Stay *stay, Ledger *ledger);
void ledger_read_draft(History *history, int64_t draft, Ledger *ledger);
/* Adds the values that nothing supersedes to an empty timeline. */
void ledger_settle(History *history, const Ledger *ledger, Timeline *timeline);
void ledger_free(Ledger *ledger);

/* Replaces the timeline with the stay's values at its `revision`. */
void entries_read(History *history, const Stay *stay, Timeline *timeline);

/* A choice's id, "yes", "no", a date as 1954-03-01 or a text; "" for a number. */
const char *entries_word(char out[VALUE_TEXT_SIZE], const Field *field, const Value *value);

/* One revision being written. */
typedef struct {
    History *history;
    bool is_draft;
    int64_t owner; /* the stay or the draft */
    int64_t revision, count;
    Instant now;
} EntryWriter;

/* Adds the entries that turn one timeline's values into the other's. */
void entries_write_changes(EntryWriter *writer, const Timeline *from, const Timeline *to);
/* Adds an entry for the admission or an outcome, if its time has changed. */
void entries_write_time(EntryWriter *writer, const char *name, Instant from, Instant to);

#endif
