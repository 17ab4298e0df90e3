#include "history/entries.h"

#include "base/text.h"
#include "history/slots.h"
#include "history/trail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VALUE_COLUMNS "revision, field, observed_at, state, typed, unit, number, text, bound"
#define ENTRY_VALUES " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
enum { REVISION, FIELD, OBSERVED_AT, STATE, TYPED, UNIT, NUMBER, WORD, BOUND };

static int find_unit(const Field *field, const char *name)
{
    for (size_t i = 0; i < field->unit_count; i++)
        if (strcmp(field->units[i].name, name) == 0)
            return (int)i;
    return field->unit_count ? 0 : NO_UNIT;
}

/* The number for a value that is stored as a word, or NAN if the form no longer knows it. */
static double number_of_word(const Field *field, const char *word)
{
    Instant date;
    if (field->kind == FIELD_DATE)
        return clock_parse(word, DATE_ORDER_UNKNOWN, &date, NULL, &(Error){0}) ? (double)date : NAN;
    if (field->kind == FIELD_YES_NO)
        return strcmp(word, "yes") == 0 ? 1 : strcmp(word, "no") == 0 ? 0 : NAN;
    for (size_t i = 0; i < field->choice_count; i++)
        if (strcmp(field->choices[i].id, word) == 0)
            return (double)i;
    return field->kind == FIELD_TEXT ? 0 : NAN;
}

static bool is_possible(const Field *field, const Value *value)
{
    if (field->kind != FIELD_NUMBER || value_is_percentage(field, value))
        return isfinite(value->number);
    return value->number >= field->min && value->number <= field->max;
}

/* A value that the installed form cannot interpret or would refuse is loaded as refused. */
static void read_value(History *history, Query *row, const Field *field, Value *value)
{
    const char *state = store_text(history, row, STATE);
    *value = (Value){.unit = NO_UNIT, .observed_at = store_integer(row, OBSERVED_AT)};
    if (strcmp(state, "removed") == 0)
        return;
    store_copy_text(history, row, TYPED, value->typed, sizeof value->typed);
    if (field->kind == FIELD_NUMBER) {
        char bound = *store_text(history, row, BOUND);
        value->bound = bound == '<' || bound == '>' ? bound : '\0';
        value->unit = find_unit(field, store_text(history, row, UNIT));
        value->number = store_real(row, NUMBER);
    } else {
        value->number = number_of_word(field, store_text(history, row, WORD));
    }
    bool is_sound =
        strcmp(state, value_is_percentage(field, value) ? "percentage" : "value") == 0 &&
        is_possible(field, value);
    value->state = is_sound ? VALUE_OK : VALUE_REFUSED;
}

static Observation *ledger_append(Ledger *ledger, int64_t revision)
{
    Timeline *all = &ledger->all;
    Observation *items = array_reserve(all->items, &all->capacity, all->count + 1, sizeof *items);
    if (!items)
        return NULL;
    all->items = items;
    int64_t *revisions =
        array_reserve(ledger->revisions, &ledger->capacity, all->count + 1, sizeof *revisions);
    if (!revisions)
        return NULL;
    ledger->revisions = revisions;
    revisions[all->count] = revision;
    return &items[all->count++];
}

static void ledger_read(History *history, Query *rows, Ledger *ledger)
{
    const Form *form = history->form;
    while (store_next(history, rows)) {
        int field = form_field(form, store_text(history, rows, FIELD));
        if (field == NO_FIELD || field >= form->typed_count)
            continue;
        Observation *item = ledger_append(ledger, store_integer(rows, REVISION));
        store_allocated(history, item);
        if (!item)
            return;
        item->field = field;
        read_value(history, rows, &form->fields[field], &item->value);
    }
}

void ledger_read_stay(History *history, const Stay *stay, Ledger *ledger)
{
    const char *sql = "SELECT " VALUE_COLUMNS " FROM entry WHERE stay = ? AND revision <= ?"
                      " ORDER BY revision, position";
    ledger_read(history,
                store_query(history, sql, WITH(INTEGER(stay->id), INTEGER(stay->revision))),
                ledger);
}

void ledger_read_draft(History *history, int64_t draft, Ledger *ledger)
{
    const char *sql = "SELECT " VALUE_COLUMNS " FROM draft_entry WHERE draft = ? ORDER BY position";
    ledger_read(history, store_query(history, sql, WITH(INTEGER(draft))), ledger);
}

static int64_t revision_of(const Ledger *ledger, const Observation *item)
{
    return ledger->revisions[item - ledger->all.items];
}

void ledger_settle(History *history, const Ledger *ledger, Timeline *timeline)
{
    SlotWalk walk;
    bool ok = slots_begin(&walk, history->form, (const Timeline *[VERSION_MAX]){&ledger->all});
    while (ok && slots_next(&walk)) {
        Slot slot = walk.in[0];
        const Observation *last = slot.items[slot.count - 1];
        while (revision_of(ledger, slot.items[0]) != revision_of(ledger, last))
            slot = (Slot){slot.items + 1, slot.count - 1};
        ok = last->value.state == VALUE_EMPTY || slot_add_to(timeline, slot);
    }
    slots_end(&walk);
    store_allocated(history, ok);
}

void ledger_free(Ledger *ledger)
{
    timeline_free(&ledger->all);
    free(ledger->revisions);
}

void entries_read(History *history, const Stay *stay, Timeline *timeline)
{
    Ledger ledger = {0};
    timeline->admitted_at = stay->admitted_at;
    timeline->count = 0;
    ledger_read_stay(history, stay, &ledger);
    ledger_settle(history, &ledger, timeline);
    ledger_free(&ledger);
}

static void write_entry(EntryWriter *writer, const Entry *entry)
{
    const char bound[] = {entry->bound, '\0'};
    store_run(writer->history,
              writer->is_draft ? "INSERT INTO draft_entry" ENTRY_VALUES
                               : "INSERT INTO entry" ENTRY_VALUES,
              WITH(INTEGER(writer->owner), INTEGER(writer->revision), INTEGER(writer->count),
                   TEXT(entry->field), INTEGER_OR_NULL(entry->observed_at), TEXT(entry->state),
                   TEXT_OR_NULL(entry->typed), TEXT_OR_NULL(entry->unit),
                   REAL_OR_NULL(entry->number), TEXT_OR_NULL(entry->text), TEXT_OR_NULL(bound),
                   INTEGER(writer->now), TEXT(writer->history->author)));
    writer->count++;
}

static Entry removal(const char *field, Instant at)
{
    return (Entry){field, "removed", "", "", "", NAN, .observed_at = at};
}

const char *entries_word(char out[VALUE_TEXT_SIZE], const Field *field, const Value *value)
{
    switch (field->kind) {
    case FIELD_YES_NO:
        return value->number != 0 ? "yes" : "no";
    case FIELD_CHOICE:
        return field->choices[(size_t)value->number].id;
    case FIELD_TEXT:
        return value->typed;
    case FIELD_DATE:
        /* The date alone, so that it is the same day in every time zone. */
        clock_iso(out, (Instant)value->number);
        out[strcspn(out, "T")] = '\0';
        return out;
    default:
        return "";
    }
}

static void write_value(EntryWriter *writer, const Field *field, Instant at, const Value *value)
{
    Entry entry = removal(field->id, at);
    char word[VALUE_TEXT_SIZE];
    if (value->state == VALUE_REFUSED)
        entry.state = "refused";
    if (value->state != VALUE_EMPTY)
        entry.typed = value->typed;
    if (value->state == VALUE_OK) {
        entry.state = value_is_percentage(field, value) ? "percentage" : "value";
        entry.text = entries_word(word, field, value);
        entry.number = field->kind == FIELD_NUMBER ? value->number : NAN;
        entry.bound = value->bound;
        if (field->unit_count && value->unit != NO_UNIT)
            entry.unit = field->units[value->unit].name;
    }
    write_entry(writer, &entry);
}

void entries_write_changes(EntryWriter *writer, const Timeline *from, const Timeline *to)
{
    const Form *form = writer->history->form;
    SlotWalk walk;
    store_allocated(writer->history,
                    slots_begin(&walk, form, (const Timeline *[VERSION_MAX]){from, to}));
    while (slots_next(&walk)) {
        const Field *field = &form->fields[walk.field];
        Slot after = walk.in[1];
        if (slot_equals(form, walk.in[0], after))
            continue;
        if (after.count == 0)
            write_value(writer, field, walk.at, &(Value){.state = VALUE_EMPTY});
        for (size_t i = 0; i < after.count; i++)
            write_value(writer, field, walk.at, &after.items[i]->value);
    }
    slots_end(&walk);
}

void entries_write_time(EntryWriter *writer, const char *name, Instant from, Instant to)
{
    Entry entry = removal(name, NO_TIME);
    if (to != NO_TIME) {
        entry.state = "value";
        entry.number = (double)to;
    }
    if (from != to)
        write_entry(writer, &entry);
}
