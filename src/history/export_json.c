#include "history/export.h"

#include "history/batch.h"
#include "history/trail.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    History *history;
    FILE *stream;
    bool anonymous;
    int64_t stay_count;
    const Stay *stay;
} Export;

/* These helpers return NULL only when out of memory, and json_pack's "o" then fails in turn. */

static json_t *text_or_null(const char *text)
{
    return *text ? json_string(text) : json_null();
}

static json_t *time_json(const Export *export, Instant when)
{
    char text[CLOCK_TEXT_SIZE];
    if (when == NO_TIME)
        return json_null();
    if (export->anonymous)
        return json_real(round(100.0 * (double)(when - export->stay->admitted_at) / HOUR) / 100);
    return json_string(clock_iso(text, when));
}

/* Takes both over. */
static json_t *with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *heading_json(const Export *export)
{
    const Stay *stay = export->stay;
    json_t *outcomes = json_object();
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        outcomes = with(outcomes, outcome_id(i), time_json(export, stay->outcomes[i]));
    json_int_t id = export->anonymous ? export->stay_count : stay->id;
    json_t *heading = json_pack("{sI}", "stay", id);
    if (!export->anonymous) {
        heading = with(heading, "patient", text_or_null(stay->reference));
        heading = with(heading, "name", text_or_null(stay->name));
        heading = with(heading, "admitted_at", time_json(export, stay->admitted_at));
        heading = with(heading, "saved_at", time_json(export, stay->saved_at));
    }
    heading = with(heading, "open", json_boolean(stay_ended_at(stay) == NO_TIME));
    return with(heading, "outcomes", outcomes);
}

json_t *export_stay_json(const Stay *stay)
{
    return heading_json(&(Export){.stay = stay});
}

static json_t *value_json(const Export *export, const Entry *entry)
{
    if (entry->is_time && !isnan(entry->number))
        return time_json(export, (Instant)entry->number);
    return isnan(entry->number) ? text_or_null(entry->text) : json_real(entry->number);
}

static json_t *entry_json(const Export *export, const Entry *entry)
{
    json_t *object = json_pack(
        "{ss ss so so so sb}", "field", entry->field, "state", entry->state, "value",
        value_json(export, entry), "bound", text_or_null((char[]){entry->bound, '\0'}),
        "observed_at", time_json(export, entry->observed_at), "superseded", entry->is_superseded);
    if (export->anonymous)
        return object;
    object = with(object, "typed", text_or_null(entry->typed));
    object = with(object, "typed_unit", text_or_null(entry->unit));
    object = with(object, "entered_at", time_json(export, entry->entered_at));
    return with(object, "entered_by", json_string(entry->entered_by));
}

/* Only a field that the form shows to be a number or a choice is known to name nobody. */
static bool may_identify(const Form *form, const Entry *entry)
{
    int field = form_field(form, entry->field);
    return field == NO_FIELD || form->fields[field].kind == FIELD_TEXT ||
           form->fields[field].kind == FIELD_DATE;
}

/* Of each result, only what is known to hold no name or date. Takes the report over. */
static json_t *anonymous_report(json_t *report)
{
    static const char *const kept[] = {"status", "version", "risk", "category", "total"};
    json_t *results = json_object(), *result;
    const char *id;
    json_object_foreach(json_object_get(report, "results"), id, result)
    {
        json_t *copy = json_object();
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            if (json_object_get(result, kept[i]))
                copy = with(copy, kept[i], json_incref(json_object_get(result, kept[i])));
        results = with(results, id, copy);
    }
    json_decref(report);
    return json_pack("{so}", "results", results);
}

static bool add_assessment(const Export *export, const SavedAssessment *saved, json_t *list,
                           Error *error)
{
    json_t *report = history_assessment(export->history, saved->id, error);
    if (!report)
        return false;
    json_t *object = with(json_object(), "saved_at", time_json(export, saved->saved_at));
    if (!export->anonymous)
        object = with(object, "saved_by", json_string(saved->saved_by));
    object = with(object, "report", export->anonymous ? anonymous_report(report) : report);
    return json_array_append_new(list, object) == 0 || error_no_memory(error);
}

static bool write_trail(Export *export, const Trail *trail, Error *error)
{
    json_t *entries = json_array(), *assessments = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < trail->entry_count; i++)
        if (!export->anonymous || !may_identify(export->history->form, &trail->entries[i]))
            ok = json_array_append_new(entries, entry_json(export, &trail->entries[i])) == 0 ||
                 error_no_memory(error);
    for (size_t i = 0; ok && i < trail->assessment_count; i++)
        ok = add_assessment(export, &trail->assessments[i], assessments, error);
    export->stay_count += ok;
    json_t *stay = with(with(heading_json(export), "entries", entries), "assessments", assessments);
    char *text = ok ? json_dumps(stay, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    if (text)
        fprintf(export->stream, "%s\n%s", export->stay_count > 1 ? "," : "", text);
    else if (ok)
        ok = error_no_memory(error);
    free(text);
    json_decref(stay);
    return ok;
}

static bool write_stay(void *context, const Stay *stay, const Timeline *timeline, Error *error)
{
    (void)timeline;
    Export *export = context;
    Trail trail;
    export->stay = stay;
    export->history->failure = HISTORY_FAILED;
    bool ok = history_trail(export->history, stay->id, &trail, error) &&
              write_trail(export, &trail, error);
    trail_free(&trail);
    /* A stay that is deleted meanwhile is left out. */
    return ok || export->history->failure == HISTORY_STAY_GONE;
}

bool history_export_json(History *history, FILE *stream, bool anonymous, Error *error)
{
    if (!store_is_readable(history, error))
        return false;
    Export export = {history, stream, .anonymous = anonymous};
    fprintf(stream, "{\"times\":\"%s\",\"stays\":[",
            anonymous ? "hours since admission" : "RFC 3339");
    if (!batch_visit(history, INT64_MAX, write_stay, &export, error))
        return false;
    fputs("\n]}\n", stream);
    return true;
}
