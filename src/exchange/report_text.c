/* The JSON may come from a shared history file, so nothing in it is trusted to be there or plain.
 */
#include "exchange/report.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { PARAGRAPH_SIZE = 4096, MAIN_DRIVERS = 4, BAR_WIDTH = 14 };

const char REPORT_DISCLAIMER[] =
    "The fitted models apply published methods to public, mostly unvaccinated cohorts of 2020-21, "
    "and probably overstate risk today. Except for nocos-6 and the published scores, the weights "
    "are not the authors'. Bars describe the model, not causes. This is not a certified medical "
    "device, is not for rationing or withdrawing care, and a category is never advice to "
    "discharge.";

typedef struct {
    FILE *stream;
    json_t *report;
    ReportDepth depth;
    char paragraph[PARAGRAPH_SIZE];
} Writer;

#define say(writer, ...) text_append((writer)->paragraph, PARAGRAPH_SIZE, __VA_ARGS__)

static void end_paragraph(Writer *writer, int indent, int hang)
{
    text_make_plain(writer->paragraph);
    if (*writer->paragraph)
        text_wrap(writer->stream, indent, hang, writer->paragraph);
    writer->paragraph[0] = '\0';
}

static const char *as_text(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static const char *text_at(const json_t *object, const char *key)
{
    return as_text(json_object_get(object, key));
}

static bool has(const json_t *object, const char *key)
{
    return json_object_get(object, key) != NULL;
}

static bool is(const json_t *object, const char *key, const char *text)
{
    return strcmp(text_at(object, key), text) == 0;
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double range_end(const json_t *object, size_t end)
{
    return json_number_value(json_array_get(json_object_get(object, "range"), end));
}

/* Says `before` and the time, if there is one. */
static void say_time(Writer *writer, const char *before, const json_t *object, const char *key)
{
    Instant when;
    Error ignored;
    char text[CLOCK_TEXT_SIZE];
    if (clock_parse(text_at(object, key), DATE_ORDER_UNKNOWN, &when, NULL, &ignored))
        say(writer, "%s%s", before, clock_date_time(text, when));
}

/* Says the labels of a list of fields between two texts, if it is not empty. */
static void say_fields(Writer *writer, const char *before, const json_t *ids, const char *after)
{
    size_t count = json_array_size(ids);
    for (size_t i = 0; i < count; i++)
        say(writer, "%s%s%s",
            i == 0          ? before
            : i + 1 < count ? ", "
                            : " and ",
            text_at(json_object_get(writer->report, "labels"), as_text(json_array_get(ids, i))),
            i + 1 < count ? "" : after);
}

static void say_each(Writer *writer, const json_t *texts)
{
    for (size_t i = 0; i < json_array_size(texts); i++)
        say(writer, " %s", as_text(json_array_get(texts, i)));
}

static void write_heading(Writer *writer)
{
    const json_t *report = writer->report;
    say_time(writer, "Assessed ", report, "at");
    say_time(writer, "; admitted ", report, "admitted_at");
    end_paragraph(writer, 0, 2);
    const json_t *now = json_object_get(report, "acutely_unwell");
    const json_t *then = json_object_get(report, "acutely_unwell_at_admission");
    if (now || then) {
        say(writer, "%s", now ? "ACUTELY UNWELL" : "Acutely unwell at admission");
        if (has(now, "stale"))
            say_time(writer, " when last observed, ", now, "observed_at");
        say(writer, ". %s", text_at(now ? now : then, "reason"));
        end_paragraph(writer, 0, 2);
    }
    say_each(writer, json_object_get(report, "notices"));
    end_paragraph(writer, 0, 0);
}

static bool is_same_set(const json_t *a, const json_t *b)
{
    return is(a, "observed_at", text_at(b, "observed_at"));
}

/* The values observed with the one at `first`, the answers of "no" gathered at the end. */
static void write_set(Writer *writer, const json_t *values, size_t first)
{
    const json_t *leader = json_array_get(values, first);
    say_time(writer, "", leader, "observed_at");
    const char *joint = *writer->paragraph ? ": " : "";
    for (int denials = 0; denials < 2; denials++) {
        for (size_t i = first; i < json_array_size(values); i++) {
            const json_t *value = json_array_get(values, i);
            if (!is_same_set(value, leader) || is(value, "text", "no") != denials)
                continue;
            say(writer, "%s%s%s%s%s%s", joint, text_at(value, "label"), denials ? "" : " ",
                denials ? "" : text_at(value, "text"),
                has(value, "estimated") ? " (estimated)" : "", has(value, "stale") ? " (old)" : "");
            joint = "; ";
        }
        joint = *writer->paragraph ? ". No: " : "No: ";
    }
    end_paragraph(writer, 2, 4);
}

static void write_values(Writer *writer)
{
    const json_t *values = json_object_get(writer->report, "values");
    fputs(json_array_size(values) ? "Values\n" : "No values\n", writer->stream);
    for (size_t i = 0; i < json_array_size(values); i++) {
        size_t first = 0;
        while (!is_same_set(json_array_get(values, first), json_array_get(values, i)))
            first++;
        if (first == i)
            write_set(writer, values, i);
    }
}

static void say_risk(Writer *writer, const json_t *result)
{
    char percent[PERCENT_TEXT_SIZE];
    say(writer, "%s: %s", text_at(result, "outcome"),
        risk_percent(percent, number_at(result, "risk")));
    for (Category category = CATEGORY_LOW; category <= CATEGORY_ACUTELY_UNWELL; category++)
        if (is(result, "category", category_id(category)))
            say(writer, " (%s)", category_label(category));
    if (has(result, "proviso"))
        say(writer, " %s", text_at(result, "proviso"));
    say(writer, ".");
}

/* A score's total or an item's points, or their range. */
static void say_points(Writer *writer, const json_t *object, const char *key)
{
    char low[NUMBER_TEXT_SIZE], high[NUMBER_TEXT_SIZE];
    if (has(object, key))
        say(writer, "%s", text_number(low, number_at(object, key), 2));
    else
        say(writer, "%s to %s", text_number(low, range_end(object, 0), 2),
            text_number(high, range_end(object, 1), 2));
}

static void say_band(Writer *writer, const json_t *object)
{
    char percent[PERCENT_TEXT_SIZE];
    if (!has(object, "band"))
        return;
    say(writer, " (%s", text_at(object, "band"));
    if (has(object, "band_observed"))
        say(writer, "; %s of that band had the outcome",
            risk_percent(percent, number_at(object, "band_observed")));
    say(writer, ")");
}

static void say_answer(Writer *writer, const json_t *result)
{
    bool has_total = is(result, "kind", "points") && (has(result, "total") || has(result, "range"));
    if (has_total) {
        say_points(writer, result, "total");
        if (!has(result, "risk"))
            say_band(writer, result);
        say(writer, "%s", has(result, "needs") ? ", " : ". ");
    }
    if (has(result, "risk"))
        say_risk(writer, result);
    say_fields(writer, "needs ", json_object_get(result, "needs"), ".");
    if (has(result, "reason"))
        say(writer, "not applicable (%s).", text_at(result, "reason"));
}

/* A note keeps the drivers and the missing inputs for the model that leads each question. */
static bool is_told_in_full(const Writer *writer, const json_t *result)
{
    return writer->depth == REPORT_FULL || has(result, "leads") || !has(result, "question");
}

static void say_cautions(Writer *writer, const json_t *result)
{
    if (has(result, "caveat"))
        say(writer, " Note: %s.", text_at(result, "caveat"));
    say_each(writer, json_object_get(result, "cautions"));
}

static void say_grounds(Writer *writer, const json_t *result)
{
    char low[PERCENT_TEXT_SIZE], high[PERCENT_TEXT_SIZE];
    say(writer, "%s", text_at(result, "cohort"));
    if (has(result, "baseline"))
        say(writer, ", baseline %s", risk_percent(low, number_at(result, "baseline")));
    say(writer, "; version %s.", text_at(result, "version"));
    if (has(writer->report, "at") && is(result, "reads", "admission"))
        say(writer, " At admission.");
    else if (has(writer->report, "at") && has(result, "baseline"))
        say(writer, " On the latest values, but validated at admission only.");

    const json_t *missing = json_object_get(result, "missing");
    risk_percent(low, range_end(result, 0));
    risk_percent(high, range_end(result, 1));
    if (json_array_size(missing) && strcmp(low, high) != 0)
        say(writer, " Could be %s to %s%s with what is missing.", low, high,
            has(result, "spans_categories") ? ", which spans categories," : "");
    if (is_told_in_full(writer, result))
        say_fields(writer, " Missing: ", missing, ".");
    say_fields(writer, " Estimated: ", json_object_get(result, "estimated"), ".");
    say_fields(writer, " Held at the edge of the model's range: ", json_object_get(result, "held"),
               ".");
    say_cautions(writer, result);
}

static void write_drivers(Writer *writer, const json_t *bars)
{
    for (size_t i = 0; i < json_array_size(bars) && i < MAIN_DRIVERS; i++) {
        const json_t *bar = json_array_get(bars, i);
        double points = number_at(bar, "points");
        if (fabs(points) >= 0.05)
            say(writer, "%s%s %s %+.1f",
                i ? "; " : "Main drivers, in points: ", text_at(bar, "label"), text_at(bar, "text"),
                points);
    }
    end_paragraph(writer, 4, 6);
}

static void write_bars(Writer *writer, const json_t *bars)
{
    static const char fill[] = "##############";
    _Static_assert(sizeof fill == BAR_WIDTH + 1, "one mark for each column");
    double longest = fabs(number_at(json_array_get(bars, 0), "points"));
    for (size_t i = 0; i < json_array_size(bars); i++) {
        const json_t *bar = json_array_get(bars, i);
        double points = number_at(bar, "points");
        int length = longest > 0 ? (int)lround(fmin(1, fabs(points) / longest) * BAR_WIDTH) : 0;
        say(writer, "%s %s", text_at(bar, "label"), text_at(bar, "text"));
        text_make_plain(writer->paragraph);
        fprintf(writer->stream, "    %+6.1f %*.*s|%-*.*s %s\n", points, BAR_WIDTH,
                points < 0 ? length : 0, fill, BAR_WIDTH, points > 0 ? length : 0, fill,
                writer->paragraph);
        text_copy(writer->paragraph, PARAGRAPH_SIZE, text_at(bar, "note"));
        end_paragraph(writer, 6, 6);
    }
}

static void write_detail(Writer *writer, const json_t *result)
{
    const json_t *paper = json_object_get(result, "paper"),
                 *items = json_object_get(result, "items");
    write_bars(writer, json_object_get(result, "contributions"));
    if (paper) {
        say(writer, "%s: %.3f", text_at(paper, "name"), number_at(paper, "output"));
        say_band(writer, paper);
    }
    for (size_t i = 0; i < json_array_size(items); i++) {
        say(writer, "%s%s ", i ? "; " : "", text_at(json_array_get(items, i), "label"));
        say_points(writer, json_array_get(items, i), "points");
    }
    end_paragraph(writer, 4, 6);
}

static void write_result(Writer *writer, const char *id, const json_t *result)
{
    say(writer, "%s: ", is(result, "kind", "points") ? text_at(result, "name") : id);
    say_answer(writer, result);
    if (is(result, "status", "ok") && !has(result, "risk")) {
        say(writer, " %s", text_at(result, "band_note"));
        say_cautions(writer, result);
    }
    end_paragraph(writer, 2, 4);
    if (has(result, "risk"))
        say_grounds(writer, result);
    end_paragraph(writer, 4, 4);
    if (writer->depth == REPORT_FULL)
        write_detail(writer, result);
    else if (is_told_in_full(writer, result))
        write_drivers(writer, json_object_get(result, "contributions"));
}

void report_write(FILE *stream, json_t *report, ReportDepth depth)
{
    Writer writer = {stream, report, depth, ""};
    write_heading(&writer);
    write_values(&writer);
    const char *heading = NULL, *id;
    json_t *result;
    json_object_foreach (json_object_get(report, "results"), id, result) {
        const char *question = has(result, "question") ? text_at(result, "question") : "Scores";
        if (!heading || strcmp(heading, question) != 0) {
            fputc('\n', stream);
            say(&writer, "%s", heading = question);
            end_paragraph(&writer, 0, 0);
        }
        write_result(&writer, id, result);
    }
    fputc('\n', stream);
    text_wrap(stream, 0, 0, REPORT_DISCLAIMER);
}
