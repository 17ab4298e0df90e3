#include "history/import.h"

#include "history/entries.h"
#include "history/rows.h"
#include "history/slots.h"

#include <string.h>

enum { STORED, EVER_STORED, GIVEN, WITHDRAWN };

/* One patient on the way in. */
typedef struct {
    History *history;
    const ImportOptions *options;
    StayImport *patient;
    Instant now;
    Stay given; /* the file's heading */
    Stay stay;  /* the one it joins; all zeros if new */
    Ledger ledger;
    Timeline stored, merged;
} Import;

/* The times of the first and last vital or lab, or NO_TIME. */
static void observed_span(const Form *form, const Timeline *timeline, Instant *first, Instant *last)
{
    *first = *last = NO_TIME;
    for (size_t i = 0; i < timeline->count; i++)
        if (form->fields[timeline->items[i].field].timing != TIMING_FIXED) {
            *last = timeline->items[i].value.observed_at;
            *first = *first == NO_TIME ? *last : *first;
        }
}

/* A stay whose admission time has since been corrected is still the file's stay. */
static void find_by_admission(Import *import)
{
    const char *sql = SELECT_STAYS
        " WHERE reference = ?1 AND (admitted_at = ?2 OR EXISTS (SELECT 1 FROM entry WHERE stay = id"
        " AND field = 'admitted_at' AND number = ?2)) ORDER BY admitted_at = ?2 DESC, id LIMIT 1";
    Query *query =
        store_query(import->history, sql,
                    WITH(TEXT(import->given.reference), INTEGER(import->given.admitted_at)));
    rows_next_stay(import->history, query, &import->stay);
}

/* The latest stay that begins by `until` and is open at `from` or later. */
static bool find_during(Import *import, Instant from, Instant until, Stay *stay)
{
    const char *sql = SELECT_STAYS
        " WHERE reference = ?1 AND admitted_at <= ?3 AND coalesce(discharged_at, ?2) >= ?2"
        " AND coalesce(died_at, ?2) >= ?2 ORDER BY admitted_at DESC, id DESC LIMIT 1";
    Query *query = store_query(import->history, sql,
                               WITH(TEXT(import->given.reference), INTEGER(from), INTEGER(until)));
    return rows_next_stay(import->history, query, stay);
}

static void find_by_observations(Import *import)
{
    Instant first, last;
    observed_span(import->history->form, import->patient->timeline, &first, &last);
    import->given.admitted_at = first;
    if (first == NO_TIME)
        rows_find_open(import->history, import->given.reference, NO_STAY, &import->stay);
    else if (!find_during(import, first, last, &import->stay))
        find_by_admission(import);
}

static void check_time(Import *import, const char *label, Instant admitted_at, Instant when)
{
    Error doubt;
    if (when != NO_TIME && !import->options->doubtful_times &&
        stay_doubts_time(admitted_at, when, import->now, &doubt))
        store_fail(import->history, HISTORY_DOUBTFUL, "%s: %s", label, doubt.message);
}

static void check_new_stay(Import *import)
{
    History *history = import->history;
    Instant admitted = import->given.admitted_at, ended = stay_ended_at(&import->given);
    if (admitted == NO_TIME)
        store_fail(history, HISTORY_FAILED, "there is no time of admission or of any observation");
    check_time(import, "admission", NO_TIME, admitted);
    /* One stay may begin at the moment that another ends. */
    Stay other;
    if (!import->options->second_stay &&
        (find_during(import, admitted + 1, ended ? ended - 1 : admitted, &other) ||
         (!ended && rows_find_open(history, import->given.reference, NO_STAY, &other)))) {
        import->patient->stay = other.id;
        rows_refuse_second_stay(history, &other);
    }
}

static void choose_stay(Import *import)
{
    History *history = import->history;
    if (!*import->given.reference) {
        store_fail(history, HISTORY_FAILED, "a patient has no reference");
    } else if (import->options->into != NO_STAY) {
        rows_find_stay(history, import->options->into, &import->stay);
        if (sqlite3_stricmp(import->stay.reference, import->given.reference) != 0)
            store_fail(history, HISTORY_FAILED, "stay %lld is another patient's",
                       (long long)import->stay.id);
    } else if (import->given.admitted_at != NO_TIME) {
        find_by_admission(import);
    } else {
        find_by_observations(import);
    }
    import->patient->is_new = import->stay.id == NO_STAY;
    if (import->patient->is_new)
        check_new_stay(import);
}

static bool has_empty(Slot slot)
{
    for (size_t i = 0; i < slot.count; i++)
        if (slot.items[i]->value.state == VALUE_EMPTY)
            return true;
    return false;
}

/* A value that someone has entered again after a removal is not removed a second time. */
static bool is_withdrawn(const SlotWalk *walk)
{
    Slot withdrawn = walk->in[WITHDRAWN];
    return !has_empty(walk->in[EVER_STORED]) &&
           (has_empty(withdrawn) || slot_includes(walk->form, withdrawn, walk->in[STORED]));
}

/* What the slot is to hold. */
static Slot choose_values(Import *import, const SlotWalk *walk)
{
    const Form *form = walk->form;
    StayImport *patient = import->patient;
    Slot stored = walk->in[STORED], given = walk->in[GIVEN];
    if (given.count == 0 && is_withdrawn(walk)) {
        patient->removed += stored.count;
        return given;
    }
    if (slot_includes(form, stored, given)) {
        patient->unchanged += given.count;
        return stored;
    }
    if (slot_includes(form, walk->in[EVER_STORED], given)) {
        patient->outdated += given.count;
        return stored;
    }
    check_time(import, form->fields[walk->field].label, import->merged.admitted_at, walk->at);
    *(stored.count ? &patient->corrected : &patient->added) += given.count;
    return given;
}

static void merge_values(Import *import)
{
    const Timeline *versions[VERSION_MAX] = {&import->stored, &import->ledger.all,
                                             import->patient->timeline, import->patient->withdrawn};
    SlotWalk walk;
    bool ok = slots_begin(&walk, import->history->form, versions);
    while (ok && slots_next(&walk))
        ok = slot_add_to(&import->merged, choose_values(import, &walk));
    slots_end(&walk);
    store_allocated(import->history, ok);
}

static Instant choose_outcome(Import *import, Outcome outcome)
{
    StayImport *patient = import->patient;
    Instant stored = import->stay.outcomes[outcome], given = patient->outcomes[outcome];
    if (given == NO_TIME || given == stored) {
        patient->unchanged += given != NO_TIME;
        return stored;
    }
    if (store_run(import->history,
                  "SELECT 1 FROM entry WHERE stay = ? AND field = ? AND number = ?",
                  WITH(INTEGER(import->stay.id), TEXT(outcome_column(outcome)), INTEGER(given)))) {
        patient->outdated++;
        return stored;
    }
    check_time(import, outcome_id(outcome), import->merged.admitted_at, given);
    ++*(stored ? &patient->corrected : &patient->added);
    return given;
}

static void import_patient(History *history, StayImport *patient, const ImportOptions *options)
{
    Import import = {history, options, patient, .now = clock_now()};
    patient->stay = NO_STAY;
    patient->added = patient->corrected = patient->removed = 0;
    patient->unchanged = patient->outdated = 0;
    rows_head_stay(history->form, patient->timeline, &import.given);
    memcpy(import.given.outcomes, patient->outcomes, sizeof patient->outcomes);
    choose_stay(&import);

    ledger_read_stay(history, &import.stay, &import.ledger);
    ledger_settle(history, &import.ledger, &import.stored);
    import.merged.admitted_at =
        patient->is_new ? import.given.admitted_at : import.stay.admitted_at;
    merge_values(&import);
    Instant outcomes[OUTCOME_COUNT];
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        outcomes[i] = choose_outcome(&import, i);
    if (patient->added + patient->corrected + patient->removed > 0)
        rows_revise_stay(history, &import.stay, &import.stored, &import.merged, outcomes);

    if (!history->failed)
        patient->stay = import.stay.id;
    else if (history->failure != HISTORY_SECOND_STAY && *import.given.reference)
        error_write_prefix(&history->problem, "patient %s", import.given.reference);
    ledger_free(&import.ledger);
    timeline_free(&import.stored);
    timeline_free(&import.merged);
}

bool history_import(History *history, StayImport *patients, size_t count,
                    const ImportOptions *options, size_t *failed, Error *error)
{
    size_t last = 0;
    store_begin(history, ACCESS_WRITE);
    for (size_t i = 0; i < count && !history->failed; i++)
        import_patient(history, &patients[last = i], options);
    if (failed)
        *failed = last;
    return options->dry_run ? store_undo(history, error) : store_end(history, error);
}
