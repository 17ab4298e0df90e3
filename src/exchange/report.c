#include "exchange/report.h"

#include "base/json_builder.h"
#include "model/model_file.h"

#include <math.h>

typedef struct {
    const Assessment *assessment;
    const Form *form;
    const Units *units;
    json_t *labels;
    JsonBuilder json;
} Builder;

static void put_range(Builder *builder, json_t *object, double low, double high)
{
    if (!isfinite(low) || !isfinite(high))
        return;
    json_t *range = json_put(&builder->json, object, "range", json_array());
    json_append(&builder->json, range, json_from_number(low));
    json_append(&builder->json, range, json_from_number(high));
}

static void put_time(Builder *builder, json_t *object, const char *key, Instant when)
{
    char text[CLOCK_TEXT_SIZE];
    if (when != NO_TIME)
        json_put_text(&builder->json, object, key, clock_iso(text, when));
}

static void put_fields(Builder *builder, json_t *object, const char *key, const FieldList *list)
{
    json_t *ids = json_put(&builder->json, object, key, json_array());
    for (size_t i = 0; i < list->count; i++) {
        const char *id = builder->form->fields[list->fields[i]].id;
        json_append(&builder->json, ids, json_string(id));
        json_put_text(&builder->json, builder->labels, id,
                      form_label(builder->form, builder->units, list->fields[i]));
    }
}

/* Names and dates of birth stay out, and so does a default that nobody chose. */
static bool is_reported(const Field *field, const Facts *facts, int index)
{
    bool is_default = facts->source[index] == SOURCE_IMPLIED && field->timing == TIMING_FIXED &&
                      facts->range[index].low == field->min;
    return field->kind < FIELD_TEXT && facts_known(facts, index) && !is_default;
}

static void put_inputs(Builder *builder, json_t *report, const char *key, const Facts *facts)
{
    json_t *inputs = json_put(&builder->json, report, key, json_object());
    for (int i = 0; i < builder->form->typed_count; i++) {
        const Field *field = &builder->form->fields[i];
        double number = facts_number(facts, i);
        if (!is_reported(field, facts, i))
            continue;
        if (field->kind == FIELD_NUMBER)
            json_put_number(&builder->json, inputs, field->id, number);
        else
            json_put_text(&builder->json, inputs, field->id, field->choices[(size_t)number].id);
    }
}

/* A value's label and text: as it was typed if it was, else in the site's unit. */
static void put_wording(Builder *builder, json_t *object, const Snapshot *snapshot, int index,
                        double canonical)
{
    const Field *field = &builder->form->fields[index];
    const Value *value = &snapshot->record.values[index];
    const char *label = form_label(builder->form, builder->units, index);
    char text[VALUE_TEXT_SIZE];
    if (snapshot->facts.source[index] == SOURCE_TYPED) {
        value_format(text, field, value, true);
        if (field->unit_count && value->unit != NO_UNIT)
            label = field->units[value->unit].label;
    } else {
        value_format_number(text, field, canonical,
                            form_shown_unit(builder->form, builder->units, index), true);
    }
    json_put_text(&builder->json, object, "label", label);
    json_put_text(&builder->json, object, "text", text);
}

static void append_value(Builder *builder, json_t *values, const Snapshot *snapshot, int index)
{
    const Field *field = &builder->form->fields[index];
    const Facts *facts = &snapshot->facts;
    if (!is_reported(field, facts, index) || facts->source[index] == SOURCE_IMPLIED)
        return;
    json_t *value = json_append(&builder->json, values, json_object());
    json_put_text(&builder->json, value, "input", field->id);
    put_wording(builder, value, snapshot, index, facts_number(facts, index));
    put_time(builder, value, "observed_at", facts->observed_at[index]);
    json_put_flag(&builder->json, value, "estimated", facts->source[index] == SOURCE_ESTIMATED);
    Value timed = {VALUE_OK, .observed_at = facts->observed_at[index]};
    json_put_flag(&builder->json, value, "stale",
                  timeline_is_stale(field, &timed, builder->assessment->at));
}

/* The admission values, and those latest ones that came after them. */
static void put_values(Builder *builder, json_t *report)
{
    const Snapshot *admission = &builder->assessment->admission;
    const Snapshot *latest = &builder->assessment->latest;
    json_t *values = json_put(&builder->json, report, "values", json_array());
    for (int i = 0; i < builder->form->typed_count; i++)
        append_value(builder, values, admission, i);
    for (int i = 0; i < builder->form->typed_count; i++)
        if (latest->facts.observed_at[i] != admission->facts.observed_at[i])
            append_value(builder, values, latest, i);
}

static void put_band(Builder *builder, json_t *object, const Band *band)
{
    if (!band)
        return;
    json_put_text(&builder->json, object, "band", band->name);
    json_put_number(&builder->json, object, "band_observed", band->observed);
    json_put_text(&builder->json, object, "band_note", band->note);
}

static void put_fitted(Builder *builder, json_t *object, const Result *result)
{
    const Model *model = result->model;
    json_put_number(&builder->json, object, "baseline", result->baseline);
    put_range(builder, object, result->risk_low, result->risk_high);
    json_put_flag(&builder->json, object, "spans_categories", result->spans_categories);
    put_fields(builder, object, "missing", &result->missing);
    json_put_number(&builder->json, object, "raw", result->raw);
    json_put_number(&builder->json, object, "raw_baseline", fitted_baseline(model));
    if (model->paper.link != PAPER_NONE) {
        json_t *paper = json_put(&builder->json, object, "paper", json_object());
        json_put_text(&builder->json, paper, "name", model->paper.name);
        json_put_number(&builder->json, paper, "output", result->paper_output);
        put_band(builder, paper, result->band);
    }
    json_t *bars =
        result->explained ? json_put(&builder->json, object, "contributions", json_array()) : NULL;
    for (const Bar *bar = result->bars; bar < result->bars + result->bar_count; bar++) {
        json_t *entry = json_append(&builder->json, bars, json_object());
        json_put_text(&builder->json, entry, "input", builder->form->fields[bar->field].id);
        json_put_number(&builder->json, entry, "shap", bar->shap);
        json_put_number(&builder->json, entry, "points", bar->points);
        put_wording(builder, entry, assessment_snapshot(builder->assessment, model), bar->field,
                    bar->value);
        json_put_text(&builder->json, entry, "note", bar->note);
    }
}

static void put_interval(Builder *builder, json_t *object, const char *key, Interval interval)
{
    if (interval.low == interval.high)
        json_put_number(&builder->json, object, key, interval.low);
    else
        put_range(builder, object, interval.low, interval.high);
}

static void put_published(Builder *builder, json_t *object, const Result *result)
{
    const Model *model = result->model;
    put_interval(builder, object, "total", result->total);
    put_band(builder, object, result->band);
    json_t *items = json_put(&builder->json, object, "items", json_array());
    for (size_t i = 0; i < model->item_count; i++) {
        json_t *item = json_append(&builder->json, items, json_object());
        json_put_text(&builder->json, item, "input", model->items[i].id);
        json_put_text(&builder->json, item, "label", model->items[i].label);
        put_interval(builder, item, "points", result->items[i]);
    }
}

static void put_identity(Builder *builder, json_t *object, int index)
{
    const Library *library = builder->assessment->library;
    const Model *model = library->models[index];
    json_put_text(&builder->json, object, "name", model->name);
    json_put_text(&builder->json, object, "kind", model_kind_words[model->kind]);
    json_put_text(&builder->json, object, "version", model->version);
    json_put_text(&builder->json, object, "outcome", model->outcome);
    json_put_text(&builder->json, object, "cohort", model->cohort);
    json_put_text(&builder->json, object, "reads", model_reads_words[model->reads]);
    json_put_text(&builder->json, object, "caveat", model->caveat);
    for (int i = 0; i < library->question_count; i++) {
        const Question *question = &library->questions[i];
        if (index < question->first || index >= question->first + question->count)
            continue;
        json_put_text(&builder->json, object, "question", question->label);
        json_put_flag(&builder->json, object, "leads",
                      index == assessment_lead(builder->assessment, i));
    }
}

static void put_result(Builder *builder, json_t *results, int index)
{
    static const char *const statuses[] = {"ok", "incomplete", "not_applicable"};
    const Result *result = &builder->assessment->results[index];
    json_t *object = json_put(&builder->json, results, result->model->id, json_object());
    json_put_text(&builder->json, object, "status", statuses[result->status]);
    json_put_text(&builder->json, object, "reason", result->reason);
    json_put_number(&builder->json, object, "risk", result->risk);
    json_put_text(&builder->json, object, "category", category_id(result->category));
    put_identity(builder, object, index);
    if (result->status == RESULT_NOT_APPLICABLE)
        return;
    if (result->status == RESULT_INCOMPLETE)
        put_fields(builder, object, "needs", &result->needs);
    if (!model_is_fitted(result->model))
        put_published(builder, object, result);
    else if (result->status == RESULT_OK)
        put_fitted(builder, object, result);
    if (result->status != RESULT_OK)
        return;
    json_put_text(&builder->json, object, "proviso", result->proviso);
    if (result->held.count)
        put_fields(builder, object, "held", &result->held);
    if (result->estimated.count)
        put_fields(builder, object, "estimated", &result->estimated);
    json_t *cautions =
        result->caution_count ? json_put(&builder->json, object, "cautions", json_array()) : NULL;
    for (size_t i = 0; i < result->caution_count; i++)
        json_append(&builder->json, cautions, json_string(result->cautions[i]));
}

static void put_unwell(Builder *builder, json_t *report, const char *key, const Unwell *unwell)
{
    if (!unwell->is_unwell)
        return;
    json_t *object = json_put(&builder->json, report, key, json_object());
    json_put_text(&builder->json, object, "reason", unwell->reason);
    put_time(builder, object, "observed_at", unwell->observed_at);
    json_put_flag(&builder->json, object, "stale", unwell->is_stale);
}

json_t *report_json(const Assessment *assessment, const Units *units)
{
    const Library *library = assessment->library;
    Builder builder = {assessment, library->form, units, json_object(), {0}};
    json_t *report = json_object();
    put_time(&builder, report, "at", assessment->at);
    put_time(&builder, report, "admitted_at", assessment->admitted_at);
    put_inputs(&builder, report, "inputs", &assessment->latest.facts);
    if (assessment->at != NO_TIME)
        put_inputs(&builder, report, "admission_inputs", &assessment->admission.facts);
    put_unwell(&builder, report, "acutely_unwell", &assessment->unwell);
    if (!assessment->unwell.is_unwell)
        put_unwell(&builder, report, "acutely_unwell_at_admission",
                   &assessment->unwell_at_admission);
    json_t *notices = json_put(&builder.json, report, "notices", json_array());
    for (size_t i = 0; i < assessment->notice_count; i++)
        json_append(&builder.json, notices, json_string(assessment->notices[i].text));
    json_t *results = json_put(&builder.json, report, "results", json_object());
    for (int i = 0; i < library->count; i++)
        if (i != library->news2 || !library->news2_is_extra)
            put_result(&builder, results, i);
    put_values(&builder, report);
    json_put(&builder.json, report, "labels", builder.labels);
    if (!builder.json.failed)
        return report;
    json_decref(report);
    return NULL;
}
