#include "exchange/report.h"

#include "model/model_file.h"

#include <math.h>

/* jansson takes a NULL object or value as a failure, so one flag catches every allocation. */
typedef struct {
    const Assessment *assessment;
    const Form *form;
    const Units *units;
    json_t *labels;
    bool failed;
} Builder;

/* Returns the value, now owned by the object, or NULL. */
static json_t *put(Builder *builder, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return value;
    builder->failed = true;
    return NULL;
}

static json_t *append(Builder *builder, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return value;
    builder->failed = true;
    return NULL;
}

/* These leave the key out when there is nothing to say. */

static void put_text(Builder *builder, json_t *object, const char *key, const char *text)
{
    if (*text)
        put(builder, object, key, json_string(text));
}

static json_t *number_json(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static void put_number(Builder *builder, json_t *object, const char *key, double number)
{
    if (isfinite(number))
        put(builder, object, key, number_json(number));
}

static void put_range(Builder *builder, json_t *object, double low, double high)
{
    if (!isfinite(low) || !isfinite(high))
        return;
    json_t *range = put(builder, object, "range", json_array());
    append(builder, range, number_json(low));
    append(builder, range, number_json(high));
}

static void put_flag(Builder *builder, json_t *object, const char *key, bool flag)
{
    if (flag)
        put(builder, object, key, json_true());
}

static void put_time(Builder *builder, json_t *object, const char *key, Instant when)
{
    char text[CLOCK_TEXT_SIZE];
    if (when != NO_TIME)
        put_text(builder, object, key, clock_iso(text, when));
}

static void put_fields(Builder *builder, json_t *object, const char *key, const FieldList *list)
{
    json_t *ids = put(builder, object, key, json_array());
    for (size_t i = 0; i < list->count; i++) {
        const char *id = builder->form->fields[list->fields[i]].id;
        append(builder, ids, json_string(id));
        put_text(builder, builder->labels, id,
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
    json_t *inputs = put(builder, report, key, json_object());
    for (int i = 0; i < builder->form->typed_count; i++) {
        const Field *field = &builder->form->fields[i];
        double number = facts_number(facts, i);
        if (!is_reported(field, facts, i))
            continue;
        if (field->kind == FIELD_NUMBER)
            put_number(builder, inputs, field->id, number);
        else
            put_text(builder, inputs, field->id, field->choices[(size_t)number].id);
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
    put_text(builder, object, "label", label);
    put_text(builder, object, "text", text);
}

static void append_value(Builder *builder, json_t *values, const Snapshot *snapshot, int index)
{
    const Field *field = &builder->form->fields[index];
    const Facts *facts = &snapshot->facts;
    if (!is_reported(field, facts, index) || facts->source[index] == SOURCE_IMPLIED)
        return;
    json_t *value = append(builder, values, json_object());
    put_text(builder, value, "input", field->id);
    put_wording(builder, value, snapshot, index, facts_number(facts, index));
    put_time(builder, value, "observed_at", facts->observed_at[index]);
    put_flag(builder, value, "estimated", facts->source[index] == SOURCE_ESTIMATED);
    Value timed = {VALUE_OK, .observed_at = facts->observed_at[index]};
    put_flag(builder, value, "stale", timeline_is_stale(field, &timed, builder->assessment->at));
}

/* The admission values, and those latest ones that came after them. */
static void put_values(Builder *builder, json_t *report)
{
    const Snapshot *admission = &builder->assessment->admission;
    const Snapshot *latest = &builder->assessment->latest;
    json_t *values = put(builder, report, "values", json_array());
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
    put_text(builder, object, "band", band->name);
    put_number(builder, object, "band_observed", band->observed);
    put_text(builder, object, "band_note", band->note);
}

static void put_fitted(Builder *builder, json_t *object, const Result *result)
{
    const Model *model = result->model;
    put_number(builder, object, "baseline", result->baseline);
    put_range(builder, object, result->risk_low, result->risk_high);
    put_flag(builder, object, "spans_categories", result->spans_categories);
    put_fields(builder, object, "missing", &result->missing);
    put_number(builder, object, "raw", result->raw);
    put_number(builder, object, "raw_baseline", fitted_baseline(model));
    if (model->paper.link != PAPER_NONE) {
        json_t *paper = put(builder, object, "paper", json_object());
        put_text(builder, paper, "name", model->paper.name);
        put_number(builder, paper, "output", result->paper_output);
        put_band(builder, paper, result->band);
    }
    json_t *bars = result->explained ? put(builder, object, "contributions", json_array()) : NULL;
    for (const Bar *bar = result->bars; bar < result->bars + result->bar_count; bar++) {
        json_t *entry = append(builder, bars, json_object());
        put_text(builder, entry, "input", builder->form->fields[bar->field].id);
        put_number(builder, entry, "shap", bar->shap);
        put_number(builder, entry, "points", bar->points);
        put_wording(builder, entry, assessment_snapshot(builder->assessment, model), bar->field,
                    bar->value);
        put_text(builder, entry, "note", bar->note);
    }
}

static void put_interval(Builder *builder, json_t *object, const char *key, Interval interval)
{
    if (interval.low == interval.high)
        put_number(builder, object, key, interval.low);
    else
        put_range(builder, object, interval.low, interval.high);
}

static void put_published(Builder *builder, json_t *object, const Result *result)
{
    const Model *model = result->model;
    put_interval(builder, object, "total", result->total);
    put_band(builder, object, result->band);
    json_t *items = put(builder, object, "items", json_array());
    for (size_t i = 0; i < model->item_count; i++) {
        json_t *item = append(builder, items, json_object());
        put_text(builder, item, "input", model->items[i].id);
        put_text(builder, item, "label", model->items[i].label);
        put_interval(builder, item, "points", result->items[i]);
    }
}

static void put_identity(Builder *builder, json_t *object, int index)
{
    const Library *library = builder->assessment->library;
    const Model *model = library->models[index];
    put_text(builder, object, "name", model->name);
    put_text(builder, object, "kind", model_kind_words[model->kind]);
    put_text(builder, object, "version", model->version);
    put_text(builder, object, "outcome", model->outcome);
    put_text(builder, object, "cohort", model->cohort);
    put_text(builder, object, "reads", model_reads_words[model->reads]);
    put_text(builder, object, "caveat", model->caveat);
    for (int i = 0; i < library->question_count; i++) {
        const Question *question = &library->questions[i];
        if (index < question->first || index >= question->first + question->count)
            continue;
        put_text(builder, object, "question", question->label);
        put_flag(builder, object, "leads", index == assessment_lead(builder->assessment, i));
    }
}

static void put_result(Builder *builder, json_t *results, int index)
{
    static const char *const statuses[] = {"ok", "incomplete", "not_applicable"};
    const Result *result = &builder->assessment->results[index];
    json_t *object = put(builder, results, result->model->id, json_object());
    put_text(builder, object, "status", statuses[result->status]);
    put_text(builder, object, "reason", result->reason);
    put_number(builder, object, "risk", result->risk);
    put_text(builder, object, "category", category_id(result->category));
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
    put_text(builder, object, "proviso", result->proviso);
    if (result->held.count)
        put_fields(builder, object, "held", &result->held);
    if (result->estimated.count)
        put_fields(builder, object, "estimated", &result->estimated);
    json_t *cautions =
        result->caution_count ? put(builder, object, "cautions", json_array()) : NULL;
    for (size_t i = 0; i < result->caution_count; i++)
        append(builder, cautions, json_string(result->cautions[i]));
}

static void put_unwell(Builder *builder, json_t *report, const char *key, const Unwell *unwell)
{
    if (!unwell->is_unwell)
        return;
    json_t *object = put(builder, report, key, json_object());
    put_text(builder, object, "reason", unwell->reason);
    put_time(builder, object, "observed_at", unwell->observed_at);
    put_flag(builder, object, "stale", unwell->is_stale);
}

json_t *report_json(const Assessment *assessment, const Units *units)
{
    const Library *library = assessment->library;
    Builder builder = {assessment, library->form, units, json_object(), false};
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
    json_t *notices = put(&builder, report, "notices", json_array());
    for (size_t i = 0; i < assessment->notice_count; i++)
        append(&builder, notices, json_string(assessment->notices[i].text));
    json_t *results = put(&builder, report, "results", json_object());
    for (int i = 0; i < library->count; i++)
        if (i != library->news2 || !library->news2_is_extra)
            put_result(&builder, results, i);
    put_values(&builder, report);
    put(&builder, report, "labels", builder.labels);
    if (!builder.failed)
        return report;
    json_decref(report);
    return NULL;
}
