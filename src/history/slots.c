#include "history/slots.h"

#include <stdlib.h>

static Instant slot_time(const Form *form, const Observation *item)
{
    return form->fields[item->field].timing == TIMING_FIXED ? NO_TIME : item->value.observed_at;
}

static int compare_slots(const Form *form, const Observation *a, const Observation *b)
{
    Instant first = slot_time(form, a), second = slot_time(form, b);
    return first != second ? (first > second) - (first < second) : a->field - b->field;
}

static int compare_items(const void *left, const void *right, void *walk)
{
    const Observation *a = *(const Observation *const *)left;
    const Observation *b = *(const Observation *const *)right;
    int order = compare_slots(((SlotWalk *)walk)->form, a, b);
    return order ? order : (a > b) - (a < b);
}

bool slots_begin(SlotWalk *walk, const Form *form, const Timeline *const versions[VERSION_MAX])
{
    size_t total = 1;
    for (size_t v = 0; v < VERSION_MAX; v++)
        total += versions[v] ? versions[v]->count : 0;
    *walk = (SlotWalk){.form = form, .sorted = calloc(total, sizeof(Observation *))};
    if (!walk->sorted)
        return false;
    const Observation **next = walk->sorted;
    for (size_t v = 0; v < VERSION_MAX; v++) {
        size_t count = versions[v] ? versions[v]->count : 0;
        for (size_t i = 0; i < count; i++)
            next[i] = &versions[v]->items[i];
        qsort_r(next, count, sizeof(Observation *), compare_items, walk);
        walk->in[v].items = next;
        walk->ends[v] = next += count;
    }
    return true;
}

bool slots_next(SlotWalk *walk)
{
    const Observation *first = NULL;
    for (size_t v = 0; walk->sorted && v < VERSION_MAX; v++) {
        Slot *slot = &walk->in[v];
        *slot = (Slot){slot->items + slot->count, 0};
        if (slot->items < walk->ends[v] &&
            (!first || compare_slots(walk->form, slot->items[0], first) < 0))
            first = slot->items[0];
    }
    if (!first)
        return false;
    walk->field = first->field;
    walk->at = slot_time(walk->form, first);
    for (size_t v = 0; v < VERSION_MAX; v++) {
        Slot *slot = &walk->in[v];
        while (slot->items + slot->count < walk->ends[v] &&
               compare_slots(walk->form, slot->items[slot->count], first) == 0)
            slot->count++;
    }
    return true;
}

void slots_end(SlotWalk *walk)
{
    free(walk->sorted);
}

static bool alike(const Form *form, const Observation *a, const Observation *b)
{
    return value_same(&form->fields[a->field], &a->value, &b->value);
}

bool slot_equals(const Form *form, Slot a, Slot b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (!alike(form, a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

bool slot_includes(const Form *form, Slot whole, Slot part)
{
    /* Searching on from the last match keeps this linear when both are in the same order. */
    for (size_t i = 0, at = 0; i < part.count; i++) {
        size_t tried = 0;
        for (; tried < whole.count && !alike(form, whole.items[at], part.items[i]); tried++)
            at = (at + 1) % whole.count;
        if (tried == whole.count)
            return false;
    }
    return true;
}

bool slot_add_to(Timeline *timeline, Slot slot)
{
    Error error;
    for (size_t i = 0; i < slot.count; i++)
        if (!timeline_add(timeline, slot.items[i]->field, &slot.items[i]->value, &error))
            return false;
    return true;
}
