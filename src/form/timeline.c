#include "form/timeline.h"

#include <stdlib.h>
#include <string.h>

void timeline_free(Timeline *timeline)
{
    free(timeline->items);
    *timeline = (Timeline){0};
}

static bool reserve(Timeline *timeline, size_t count, Error *error)
{
    Observation *items = array_reserve(timeline->items, &timeline->capacity, count, sizeof *items);
    if (!items)
        return error_no_memory(error);
    timeline->items = items;
    return true;
}

bool timeline_copy(Timeline *copy, const Timeline *timeline, Error *error)
{
    if (!reserve(copy, timeline->count + 1, error))
        return false;
    if (timeline->count)
        memcpy(copy->items, timeline->items, timeline->count * sizeof *copy->items);
    copy->count = timeline->count;
    copy->admitted_at = timeline->admitted_at;
    return true;
}

bool timeline_add(Timeline *timeline, int field, const Value *value, Error *error)
{
    Observation added = {field, *value};
    if (!reserve(timeline, timeline->count + 1, error))
        return false;
    size_t at = timeline->count++;
    for (; at > 0 && timeline->items[at - 1].value.observed_at > added.value.observed_at; at--)
        timeline->items[at] = timeline->items[at - 1];
    timeline->items[at] = added;
    return true;
}

static bool is_fixed(const Form *form, const Observation *item)
{
    return form->fields[item->field].timing == TIMING_FIXED;
}

bool timeline_put(const Form *form, Timeline *timeline, int field, const Value *value, Error *error)
{
    Value put = *value;
    if (!reserve(timeline, timeline->count + 1, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (item->field != field ||
            (!is_fixed(form, item) && item->value.observed_at != put.observed_at))
            timeline->items[kept++] = *item;
    }
    timeline->count = kept;
    return put.state == VALUE_EMPTY || timeline_add(timeline, field, &put, error);
}

static void take_fixed(const Form *form, const Timeline *timeline, Record *record)
{
    record_clear(form, record);
    for (size_t i = 0; i < timeline->count; i++)
        if (is_fixed(form, &timeline->items[i]))
            record->values[timeline->items[i].field] = timeline->items[i].value;
}

void timeline_set(const Form *form, const Timeline *timeline, Instant when, Record *record)
{
    take_fixed(form, timeline, record);
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (!is_fixed(form, item) && item->value.observed_at == when)
            record->values[item->field] = item->value;
    }
}

static bool is_at_admission(const Form *form, const Timeline *timeline, const Observation *item)
{
    bool is_lab = form->fields[item->field].timing == TIMING_LAB;
    Instant within = is_lab ? ADMISSION_LABS_WITHIN : ADMISSION_VITALS_WITHIN;
    return !is_fixed(form, item) &&
           llabs(item->value.observed_at - timeline->admitted_at) <= within;
}

/* The field whose set this one is taken from: itself, unless the form ties it to another. */
static int leader_of(const Form *form, int field)
{
    return form->fields[field].same_set_as == NO_FIELD ? field : form->fields[field].same_set_as;
}

void timeline_admission(const Form *form, const Timeline *timeline, Record *record)
{
    /* For each leader, the first set that has it with a follower; else it alone; else a follower.
     */
    enum { HAS_FOLLOWER = 1, HAS_LEADER = 2 };
    struct {
        Instant seen_at, best_at;
        int seen, best;
    } groups[FIELD_MAX] = {0};
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (!is_at_admission(form, timeline, item))
            continue;
        int leader = leader_of(form, item->field);
        if (groups[leader].seen_at != item->value.observed_at)
            groups[leader].seen = 0;
        groups[leader].seen_at = item->value.observed_at;
        groups[leader].seen |= leader == item->field ? HAS_LEADER : HAS_FOLLOWER;
        if (groups[leader].seen > groups[leader].best) {
            groups[leader].best = groups[leader].seen;
            groups[leader].best_at = item->value.observed_at;
        }
    }
    take_fixed(form, timeline, record);
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (is_at_admission(form, timeline, item) &&
            item->value.observed_at == groups[leader_of(form, item->field)].best_at)
            record->values[item->field] = item->value;
    }
}

void replay_start(Replay *replay, const Form *form, const Timeline *timeline, bool averages,
                  Record *record)
{
    *replay = (Replay){form, timeline, record, .averages = averages};
    take_fixed(form, timeline, record);
}

static void drop_earlier(Record *record, const int *fields, Instant when)
{
    for (; *fields != NO_FIELD; fields++)
        if (record->values[*fields].observed_at < when)
            record->values[*fields] = (Value){0};
}

static bool can_average(const Field *field, const Value *a, const Value *b)
{
    return field->kind == FIELD_NUMBER && a->state == VALUE_OK && b->state == VALUE_OK &&
           a->observed_at == b->observed_at &&
           value_is_percentage(field, a) == value_is_percentage(field, b);
}

bool replay_to(Replay *replay, Instant when)
{
    const Timeline *timeline = replay->timeline;
    size_t first = replay->next;
    for (; replay->next < timeline->count; replay->next++) {
        const Observation *item = &timeline->items[replay->next];
        const Field *field = &replay->form->fields[item->field];
        Value *held = &replay->record->values[item->field];
        if (item->value.observed_at > when)
            break;
        if (field->timing == TIMING_FIXED)
            continue;
        if (!value_same(field, held, &item->value)) {
            drop_earlier(replay->record, field->clears, item->value.observed_at);
            drop_earlier(replay->record, field->outdates, item->value.observed_at);
        }
        if (replay->averages && can_average(field, held, &item->value)) {
            held->number += (item->value.number - held->number) / ++replay->averaged[item->field];
        } else {
            *held = item->value;
            replay->averaged[item->field] = 1;
        }
    }
    return replay->next > first;
}

void timeline_latest(const Form *form, const Timeline *timeline, Instant when, Record *record)
{
    Replay replay;
    replay_start(&replay, form, timeline, false, record);
    replay_to(&replay, when);
}

bool timeline_is_stale(const Field *field, const Value *value, Instant now)
{
    Instant current_for = field->timing == TIMING_LAB ? LAB_CURRENT_FOR : VITAL_CURRENT_FOR;
    return field->timing != TIMING_FIXED && value->state != VALUE_EMPTY &&
           value->observed_at != NO_TIME && now - value->observed_at > current_for;
}

Instant timeline_next_time(const Form *form, const Timeline *timeline, Instant when)
{
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if (!is_fixed(form, item) && (when == NO_TIME || item->value.observed_at > when))
            return item->value.observed_at;
    }
    return NO_TIME;
}
