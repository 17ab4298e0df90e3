/* Writes CSV that is safe to open in a spreadsheet or print in a terminal: `Sheet sheet =
 * {stream};` The caller checks the stream once, at the end. */
#ifndef BEDSIDE_EXCHANGE_SHEET_H
#define BEDSIDE_EXCHANGE_SHEET_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    size_t cells; /* in the row so far */
} Sheet;

/* Text that would start a formula gets an apostrophe before it, which table.h takes off again.
 * Control characters become '?'. NULL is an empty cell. */
void sheet_text(Sheet *sheet, const char *text);
/* At most `decimals` places. NAN is an empty cell. */
void sheet_number(Sheet *sheet, double number, int decimals);
void sheet_end_row(Sheet *sheet);

/* Whether a spreadsheet could take the text for a formula. */
bool sheet_is_formula(const char *text);

#endif
