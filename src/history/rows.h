/* Private to this folder: the rows of the stay table. Call these within a transaction. */
#ifndef BEDSIDE_HISTORY_ROWS_H
#define BEDSIDE_HISTORY_ROWS_H

#include "form/timeline.h"
#include "history/stay.h"
#include "history/store.h"

#define SELECT_STAYS                                                                               \
    "SELECT id, revision, reference, name, admitted_at, saved_at, discharged_at, died_at,"         \
    " icu_at, ventilated_at FROM stay"
/* Spelt as in the index of open stays. */
#define STAY_IS_OPEN " coalesce(discharged_at, died_at) IS NULL"

/* Reads the next row of a SELECT_STAYS query. With none, `stay` is all zeros. */
bool rows_next_stay(History *history, Query *query, Stay *stay);
/* Fails with HISTORY_STAY_GONE if there is none. */
void rows_find_stay(History *history, StayId id, Stay *stay);
/* As history_find_open. Returns whether there is one. */
bool rows_find_open(History *history, const char *reference, StayId except, Stay *stay);
/* Fails with HISTORY_SECOND_STAY, naming the stay that is in the way. */
void rows_refuse_second_stay(History *history, const Stay *other);

/* Sets the stay's reference, name and admission time from its values. */
void rows_head_stay(const Form *form, const Timeline *values, Stay *stay);

/* Stores `values` and `outcomes` as the next revision of `stay`, and brings `stay` up to date. It
 * and `stored` are as this transaction read them, or all zeros for a new stay. */
void rows_revise_stay(History *history, Stay *stay, const Timeline *stored, const Timeline *values,
                      const Instant outcomes[OUTCOME_COUNT]);

/* Keeps the history's counters. A stay that does not exist is all zeros. */
void rows_count_change(History *history, const Stay *before, const Stay *after);

/* Room for a reference or name in lower case, as it is searched for. */
enum { TERM_SIZE = 2 * VALUE_TEXT_SIZE };

#endif
