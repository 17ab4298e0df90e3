/* Private to this folder: comparing versions of a stay. A slot is one field at one time, or a fixed
 * field. It is what a correction replaces, and holds more than one value only where a file gave
 * simultaneous results. */
#ifndef BEDSIDE_HISTORY_SLOTS_H
#define BEDSIDE_HISTORY_SLOTS_H

#include "form/timeline.h"

typedef struct {
    const Observation **items;
    size_t count;
} Slot;

enum { VERSION_MAX = 4 };

/* Steps through every slot that any of the versions fills, in order of time. */
typedef struct {
    int field;
    Instant at;           /* NO_TIME for a fixed field */
    Slot in[VERSION_MAX]; /* what each version has there */
    const Form *form;
    const Observation **sorted, **ends[VERSION_MAX];
} SlotWalk;

/* A version may be NULL, and its items in any order. False when out of memory; slots_next is then
 * false too. Call slots_end in either case. */
bool slots_begin(SlotWalk *walk, const Form *form, const Timeline *const versions[VERSION_MAX]);
bool slots_next(SlotWalk *walk);
void slots_end(SlotWalk *walk);

/* Values are compared by value_same. */
bool slot_equals(const Form *form, Slot a, Slot b);
bool slot_includes(const Form *form, Slot whole, Slot part);

/* False when out of memory. */
bool slot_add_to(Timeline *timeline, Slot slot);

#endif
