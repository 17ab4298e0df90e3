#include "ui/view/bars.h"

#include "base/text.h"
#include "ui/wording.h"

#include <math.h>
#include <string.h>

enum { LEAST_BAR_COLUMNS = 10, LEAST_PERCENTAGE_POINTS = 5, LEAST_SCORE_POINTS = 4 };

void bars_append_signed(BarRow *row, double number, int decimals)
{
    if (fabs(number) * pow(10, decimals) < 0.5)
        text_append(row->figures, sizeof row->figures, "%*s", decimals ? 4 + decimals : 1, "0");
    else
        text_append(row->figures, sizeof row->figures, "%+*.*f", decimals ? 4 + decimals : 1,
                    decimals, number);
}

BarRow *bars_add(BarTable *table, const char *label, double length)
{
    BarRow *row = &table->rows[table->count++];
    *row = (BarRow){.length = length};
    text_copy(row->label, sizeof row->label, label);
    return row;
}

/* By insertion, so that equal bars keep their order. */
void bars_sort(BarTable *table)
{
    for (int i = 1; i < table->count; i++) {
        BarRow row = table->rows[i];
        int place = i;
        for (; place > 0 && fabs(table->rows[place - 1].length) < fabs(row.length); place--)
            table->rows[place] = table->rows[place - 1];
        table->rows[place] = row;
    }
}

void bars_keep_largest(BarTable *table, int limit, int decimals)
{
    if (table->count <= limit || limit < 1)
        return;
    int others = table->count - (limit - 1);
    double rest = 0;
    while (table->count >= limit)
        rest += table->rows[--table->count].length;
    BarRow *row = bars_add(table, "", rest);
    snprintf(row->label, sizeof row->label, "%d others", others);
    bars_append_signed(row, rest, decimals);
}

void bars_draw(const BarTable *table, Pen *pen)
{
    int words = 0, figures = 0;
    double below = 0, above = 0;
    for (const BarRow *row = table->rows; row < table->rows + table->count; row++) {
        words = max_int(words, text_columns(row->label) + 1 + text_columns(row->value));
        figures = max_int(figures, text_columns(row->figures) + 1);
        below = fmax(below, -row->length);
        above = fmax(above, row->length);
    }
    words = min_int(words, pen_room(pen) - figures - LEAST_BAR_COLUMNS);
    int columns = pen_room(pen) - words - figures - 2;
    double scale = (columns - 1) / fmax(below + above, table->least_scale);
    int left = (int)ceil(below * scale);

    for (const BarRow *row = table->rows; row < table->rows + table->count; row++) {
        /* The label gives way, never the value. */
        int start = pen->column, value = min_int(text_columns(row->value), words - 4);
        pen_cell(pen, min_int(text_columns(row->label), words - value - 1), STYLE_PLAIN, "%s",
                 row->label);
        pen_cell(pen, start + words - pen->column, STYLE_STRONG, " %s", row->value);
        pen->column++;
        pen_bar(pen, left, columns - left, row->length * scale);
        pen_cell(pen, -figures, STYLE_PLAIN, "%s", row->figures);
        pen_newline(pen);
    }
}

static const Bar *find_bar(const Result *result, int field)
{
    for (size_t i = 0; result->explained && i < result->bar_count; i++)
        if (result->bars[i].field == field)
            return &result->bars[i];
    return NULL;
}

static bool lists(const FieldList *list, int field)
{
    return memchr(list->fields, field, list->count) != NULL;
}

static void add_bar(BarTable *table, Patient *patient, const Result *result, const Result *before,
                    const Bar *bar)
{
    Units units = patient_units(patient);
    char value[VALUE_TEXT_SIZE];
    BarRow *row = bars_add(table, form_label(patient->form, &units, bar->field), bar->points);
    snprintf(row->value, sizeof row->value, "%s%s%s",
             lists(&result->estimated, bar->field) ? "~" : "",
             word_value(value, patient, bar->field, bar->value, true),
             lists(&result->held, bar->field) ? "!" : "");
    if (*bar->note)
        text_append(row->value, sizeof row->value, "*");
    if (before) {
        const Bar *old = find_bar(before, bar->field);
        bars_append_signed(row, old ? old->points : 0, 1);
        text_append(row->figures, sizeof row->figures, "→");
    }
    bars_append_signed(row, bar->points, 1);
}

static void add_bars(BarTable *table, Patient *patient, const Result *result, const Result *before,
                     int limit, bool in_full)
{
    table->least_scale = LEAST_PERCENTAGE_POINTS;
    for (size_t i = 0; result->explained && i < result->bar_count; i++) {
        add_bar(table, patient, result, before, &result->bars[i]);
        if (in_full)
            text_append(table->rows[i].figures, sizeof table->rows->figures, " %+9.4f",
                        result->bars[i].shap);
    }
    bars_keep_largest(table, limit, 1);
}

static void add_items(BarTable *table, Patient *patient, const Result *result, const Result *before,
                      int limit)
{
    const Model *model = result->model;
    int decimals = is_points_score(model) ? model->decimals : 2;
    const Facts *facts = &assessment_snapshot(patient_assessment(patient), model)->facts;
    char points[PHRASE_SIZE];
    table->least_scale = LEAST_SCORE_POINTS;
    for (size_t i = 0; i < model->item_count; i++) {
        Interval item = result->items[i];
        bool is_known = item.low == item.high;
        int field = form_field(patient->form, model->items[i].id);
        BarRow *row = bars_add(table, model->items[i].label, is_known ? item.low : 0);
        text_copy(row->value, sizeof row->value, is_known ? "" : "?");
        if (field != NO_FIELD && facts_known(facts, field)) {
            Units units = patient_units(patient);
            text_copy(row->label, sizeof row->label, form_label(patient->form, &units, field));
            word_value(row->value, patient, field, facts_number(facts, field), true);
        }
        if (before)
            text_append(row->figures, sizeof row->figures, "%s → ",
                        word_interval(points, before->items[i], decimals, "–"));
        text_append(row->figures, sizeof row->figures, "%s",
                    word_interval(points, item, decimals, item.low < 0 ? " to " : "–"));
    }
    if (table->count > limit)
        bars_sort(table);
    bars_keep_largest(table, limit, decimals);
}

void bars_of_result(BarTable *table, Patient *patient, int model, int limit, bool in_full)
{
    const Result *result = &patient_assessment(patient)->results[model];
    const Result *before = patient->before ? &patient->before->results[model] : NULL;
    char figure[PHRASE_SIZE];
    table->count = 0;
    if (limit < 2 || !*word_figure(figure, result))
        return;
    if (before && !*word_figure(figure, before))
        before = NULL;
    if (model_is_fitted(result->model))
        add_bars(table, patient, result, before, limit, in_full);
    else
        add_items(table, patient, result, before, limit);
}
