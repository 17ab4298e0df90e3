#include "history/export.h"

#include "base/json_builder.h"
#include "history/batch.h"
#include "history/trail.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    History *history;
    FILE *stream;
    bool anonymous;
    int64_t written; /* stays so far */
    const Stay *stay;
    JsonBuilder builder;
} Export;

static void put_time(Export *export, json_t *object, const char *key, Instant when)
{
    char text[CLOCK_TEXT_SIZE];
    double hours = round(100.0 * (double)(when - export->stay->admitted_at) / HOUR) / 100;
    if (when != NO_TIME && export->anonymous)
        json_put_number(&export->builder, object, key, hours);
    else if (when != NO_TIME)
        json_put_text(&export->builder, object, key, clock_iso(text, when));
}

static json_t *heading_json(Export *export)
{
    JsonBuilder *builder = &export->builder;
    const Stay *stay = export->stay;
    json_t *heading = json_object();
    json_put(builder, heading, "stay",
             json_integer(export->anonymous ? export->written + 1 : stay->id));
    if (!export->anonymous) {
        json_put_text(builder, heading, "patient", stay->reference);
        json_put_text(builder, heading, "name", stay->name);
        put_time(export, heading, "admitted_at", stay->admitted_at);
        put_time(export, heading, "saved_at", stay->saved_at);
    }
    json_put(builder, heading, "open", json_boolean(stay_ended_at(stay) == NO_TIME));
    json_t *outcomes = json_put(builder, heading, "outcomes", json_object());
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        put_time(export, outcomes, outcome_id(i), stay->outcomes[i]);
    return heading;
}

json_t *export_stay_json(const Stay *stay)
{
    Export export = {.stay = stay};
    json_t *heading = heading_json(&export);
    if (!export.builder.failed)
        return heading;
    json_decref(heading);
    return NULL;
}

static void add_entry(Export *export, json_t *list, const Entry *entry)
{
    JsonBuilder *builder = &export->builder;
    json_t *object = json_append(builder, list, json_object());
    json_put_text(builder, object, "field", entry->field);
    json_put_text(builder, object, "state", entry->state);
    if (isnan(entry->number))
        json_put_text(builder, object, "value", entry->text);
    else if (entry->is_time)
        put_time(export, object, "value", (Instant)entry->number);
    else
        json_put_number(builder, object, "value", entry->number);
    json_put_text(builder, object, "bound", (char[]){entry->bound, '\0'});
    put_time(export, object, "observed_at", entry->observed_at);
    json_put_flag(builder, object, "superseded", entry->is_superseded);
    if (export->anonymous)
        return;
    json_put_text(builder, object, "typed", entry->typed);
    json_put_text(builder, object, "typed_unit", entry->unit);
    put_time(export, object, "entered_at", entry->entered_at);
    json_put_text(builder, object, "entered_by", entry->entered_by);
}

/* Only a field that the form shows to be a number or a choice is known to name nobody. */
static bool may_identify(const Form *form, const Entry *entry)
{
    int field = form_field(form, entry->field);
    return field == NO_FIELD || form->fields[field].kind == FIELD_TEXT ||
           form->fields[field].kind == FIELD_DATE;
}

/* Of each result, only what is known to hold no name or date. */
static json_t *anonymous_report(JsonBuilder *builder, json_t *report)
{
    static const char *const kept[] = {"status", "version", "risk", "category", "total"};
    json_t *copy = json_object(), *result;
    json_t *results = json_put(builder, copy, "results", json_object());
    const char *id;
    json_object_foreach (json_object_get(report, "results"), id, result) {
        json_t *brief = json_put(builder, results, id, json_object());
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            if (json_object_get(result, kept[i]))
                json_put(builder, brief, kept[i], json_incref(json_object_get(result, kept[i])));
    }
    return copy;
}

static bool add_assessment(Export *export, json_t *list, const SavedAssessment *saved, Error *error)
{
    JsonBuilder *builder = &export->builder;
    json_t *report = history_assessment(export->history, saved->id, error);
    if (!report)
        return false;
    json_t *object = json_append(builder, list, json_object());
    put_time(export, object, "saved_at", saved->saved_at);
    json_put_text(builder, object, "saved_by", export->anonymous ? "" : saved->saved_by);
    json_put(builder, object, "report",
             export->anonymous ? anonymous_report(builder, report) : json_incref(report));
    json_decref(report);
    return true;
}

static bool write_line(Export *export, const json_t *stay, Error *error)
{
    char *text =
        export->builder.failed ? NULL : json_dumps(stay, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text)
        return error_no_memory(error);
    fprintf(export->stream, "%s\n%s", export->written++ ? "," : "", text);
    free(text);
    return true;
}

static bool write_stay(void *context, const Stay *stay, const Timeline *timeline, Error *error)
{
    (void)timeline;
    Export *export = context;
    export->stay = stay;
    Trail trail;
    bool ok = history_trail(export->history, stay->id, &trail, error);
    json_t *object = heading_json(export);
    json_t *entries = json_put(&export->builder, object, "entries", json_array());
    json_t *assessments = json_put(&export->builder, object, "assessments", json_array());
    for (size_t i = 0; ok && i < trail.entry_count; i++)
        if (!export->anonymous || !may_identify(export->history->form, &trail.entries[i]))
            add_entry(export, entries, &trail.entries[i]);
    for (size_t i = 0; ok && i < trail.assessment_count; i++)
        ok = add_assessment(export, assessments, &trail.assessments[i], error);
    /* A stay that is deleted meanwhile is left out. */
    ok = ok ? write_line(export, object, error)
            : history_failure(export->history) == HISTORY_STAY_GONE;
    json_decref(object);
    trail_free(&trail);
    return ok;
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
