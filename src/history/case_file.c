#include "history/case_file.h"

#include "history/entries.h"
#include "history/merge.h"
#include "history/rows.h"
#include "history/slots.h"

#include <stdlib.h>

void case_file_free(CaseFile *file)
{
    timeline_free(&file->timeline);
    timeline_free(&file->saved);
    *file = (CaseFile){0};
}

bool case_file_is_changed(const Form *form, const CaseFile *file)
{
    if (file->stay.id != NO_STAY && file->timeline.admitted_at != file->saved.admitted_at)
        return true;
    SlotWalk walk;
    /* Without the memory to tell, it is safer to say that there is something to save. */
    bool is_changed =
        !slots_begin(&walk, form, (const Timeline *[VERSION_MAX]){&file->saved, &file->timeline});
    while (!is_changed && slots_next(&walk))
        is_changed = !slot_equals(form, walk.in[0], walk.in[1]);
    slots_end(&walk);
    return is_changed;
}

void case_file_detach(CaseFile *file)
{
    timeline_free(&file->saved);
    *file = (CaseFile){.timeline = file->timeline};
}

bool history_load(History *history, StayId id, CaseFile *file, Error *error)
{
    CaseFile next = {0};
    store_begin(history, ACCESS_READ);
    rows_find_stay(history, id, &next.stay);
    entries_read(history, &next.stay, &next.saved);
    store_allocated(history, timeline_copy(&next.timeline, &next.saved, error));
    return merge_end(history, file, &next, error);
}

bool history_refresh(History *history, CaseFile *file, bool *changed, Error *error)
{
    *changed = false;
    if (file->stay.id == NO_STAY)
        return true;
    CaseFile next = {0};
    store_begin(history, ACCESS_GLANCE);
    rows_find_stay(history, file->stay.id, &next.stay);
    if (next.stay.revision == file->stay.revision)
        return store_end(history, error);
    merge_with_stay(history, file, file->stay.id, &next);
    return *changed = merge_end(history, file, &next, error);
}

bool history_join(History *history, CaseFile *file, StayId id, Error *error)
{
    CaseFile next = {0};
    const CaseFile values = {.timeline = file->timeline,
                             .saved.admitted_at = file->timeline.admitted_at,
                             .draft = file->draft};
    store_begin(history, ACCESS_READ);
    merge_with_stay(history, &values, id, &next);
    return merge_end(history, file, &next, error);
}

static void check_second_stay(History *history, const CaseFile *file)
{
    Stay stay = file->stay, other;
    rows_head_stay(history->form, &file->timeline, &stay);
    bool is_new_reference = sqlite3_stricmp(stay.reference, file->stay.reference) != 0;
    if (is_new_reference && !file->allow_second_stay && stay_ended_at(&stay) == NO_TIME &&
        rows_find_open(history, stay.reference, stay.id, &other))
        rows_refuse_second_stay(history, &other);
}

static void write_assessment(History *history, StayId stay, int64_t revision, const json_t *report)
{
    char *text = json_dumps(report, JSON_COMPACT);
    if (store_allocated(history, text))
        store_run(history, "INSERT INTO assessment VALUES (NULL, ?, ?, ?, ?, ?)",
                  WITH(INTEGER(stay), INTEGER(revision), INTEGER(clock_now()),
                       TEXT(history->author), TEXT(text)));
    free(text);
}

bool history_save(History *history, CaseFile *file, const json_t *assessment, Error *error)
{
    CaseFile next = {0};
    store_begin(history, ACCESS_WRITE);
    if (file->timeline.admitted_at == NO_TIME)
        store_fail(history, HISTORY_FAILED, "a stay needs its time of admission");
    merge_with_stay(history, file, file->stay.id, &next);
    check_second_stay(history, &next);
    bool saw_everything = next.stay.revision == file->stay.revision;
    rows_revise_stay(history, &next.stay, &next.saved, &next.timeline, next.stay.outcomes);
    if (assessment)
        write_assessment(history, next.stay.id,
                         saw_everything ? next.stay.revision : file->stay.revision, assessment);
    store_run(history, "DELETE FROM draft WHERE id = ?", WITH(INTEGER(file->draft)));
    store_allocated(history, timeline_copy(&next.saved, &next.timeline, error));
    next.allow_second_stay = false;
    next.draft = 0;
    return merge_end(history, file, &next, error);
}

bool history_set_outcome(History *history, StayId id, Outcome outcome, Instant when, Error *error)
{
    Stay stay;
    Timeline values = {0};
    store_begin(history, ACCESS_WRITE);
    rows_find_stay(history, id, &stay);
    entries_read(history, &stay, &values);
    Stay next = stay;
    next.outcomes[outcome] = when;
    if (when != stay.outcomes[outcome])
        rows_revise_stay(history, &stay, &values, &values, next.outcomes);
    timeline_free(&values);
    return store_end(history, error);
}
