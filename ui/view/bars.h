/* Tables of signed bars: a model's Shapley values, a score's points, or what has changed. */
#ifndef BEDSIDE_UI_VIEW_BARS_H
#define BEDSIDE_UI_VIEW_BARS_H

#include "ui/ui.h"

typedef struct {
    char label[VALUE_TEXT_SIZE], value[2 * VALUE_TEXT_SIZE];
    char figures[48]; /* to the right of the bar */
    double length;
} BarRow;

/* All zeros is empty. */
typedef struct {
    BarRow rows[MODEL_FIELD_MAX];
    int count;
    double least_scale; /* the length that fills the room when no bar is longer */
} BarTable;

/* A new row, with its label. The table must have room. */
BarRow *bars_add(BarTable *table, const char *label, double length);
void bars_append_signed(BarRow *row, double number, int decimals);
/* Longest first. */
void bars_sort(BarTable *table);
/* Of sorted rows, gathers those beyond `limit` into the last. */
void bars_keep_largest(BarTable *table, int limit, int decimals);
void bars_draw(const BarTable *table, Pen *pen);

/* The result's bars or points in at most `limit` rows, the smallest gathered into the last. With
 * `in_full` each bar also has its unscaled value. Nothing, while the bars are still to come. */
void bars_of_result(BarTable *table, Patient *patient, int model, int limit, bool in_full);

#endif
