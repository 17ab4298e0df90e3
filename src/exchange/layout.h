/* What the first block of a CSV file shows of how it was saved. For table.c. */
#ifndef BEDSIDE_EXCHANGE_LAYOUT_H
#define BEDSIDE_EXCHANGE_LAYOUT_H

#include "exchange/rows.h"

typedef struct {
    char separator;
    long header_line;
    int row_width; /* the number of cells, if every row below the header has the same; else 0 */
    DecimalMark decimal;
    DateOrder date_order;
    bool point_may_group; /* "1.200" could be twelve hundred */
} Layout;

Layout layout_find(Rows *rows, KnownName known, const void *context);

/* Whether the cell begins with a number such as 1.200, whose `mark` could part thousands. */
bool layout_may_be_grouped(const char *cell, char mark);

#endif
