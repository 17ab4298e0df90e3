#include "history/merge.h"

#include "base/text.h"
#include "history/entries.h"
#include "history/rows.h"
#include "history/slots.h"

enum { BASE, MINE, THEIRS };

static const char *describe(char out[VALUE_TEXT_SIZE], const Field *field, Slot slot)
{
    if (slot.count == 0)
        return "blank";
    const Value *value = &slot.items[slot.count - 1]->value;
    return value->state == VALUE_OK ? value_format(out, field, value, true) : value->typed;
}

static void note_clash(CaseFile *file, const char *label, const char *mine, const char *theirs)
{
    text_append(file->clash, sizeof file->clash, "%s%s %s replaces another terminal's %s",
                *file->clash ? "; " : "", label, mine, theirs);
}

static void merge_values(History *history, const CaseFile *file, CaseFile *next)
{
    const Form *form = history->form;
    const Timeline *versions[VERSION_MAX] = {&file->saved, &file->timeline, &next->saved};
    SlotWalk walk;
    bool ok = slots_begin(&walk, form, versions);
    while (ok && slots_next(&walk)) {
        bool is_edited = !slot_equals(form, walk.in[BASE], walk.in[MINE]);
        ok = slot_add_to(&next->timeline, walk.in[is_edited ? MINE : THEIRS]);
        if (is_edited && !slot_equals(form, walk.in[BASE], walk.in[THEIRS]) &&
            !slot_equals(form, walk.in[MINE], walk.in[THEIRS])) {
            const Field *field = &form->fields[walk.field];
            char mine[VALUE_TEXT_SIZE], theirs[VALUE_TEXT_SIZE];
            note_clash(next, field->label, describe(mine, field, walk.in[MINE]),
                       describe(theirs, field, walk.in[THEIRS]));
        }
    }
    slots_end(&walk);
    store_allocated(history, ok);
}

static void merge_admission(const CaseFile *file, CaseFile *next)
{
    Instant base = file->saved.admitted_at, mine = file->timeline.admitted_at;
    Instant theirs = next->saved.admitted_at;
    char my_time[CLOCK_TEXT_SIZE], their_time[CLOCK_TEXT_SIZE];
    next->timeline.admitted_at = mine == base ? theirs : mine;
    if (mine != base && theirs != base && mine != theirs)
        note_clash(next, "Admission", clock_date_time(my_time, mine),
                   clock_date_time(their_time, theirs));
}

void merge_with_stay(History *history, const CaseFile *file, StayId id, CaseFile *next)
{
    next->allow_second_stay = file->allow_second_stay;
    next->draft = file->draft;
    text_copy(next->clash, sizeof next->clash, file->clash);
    if (id != NO_STAY) {
        rows_find_stay(history, id, &next->stay);
        entries_read(history, &next->stay, &next->saved);
    }
    merge_admission(file, next);
    merge_values(history, file, next);
}

bool merge_end(History *history, CaseFile *file, CaseFile *next, Error *error)
{
    if (!store_end(history, error)) {
        case_file_free(next);
        return false;
    }
    case_file_free(file);
    *file = *next;
    return true;
}
