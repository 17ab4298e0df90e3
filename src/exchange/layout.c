#include "exchange/layout.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

enum { TITLE_ROWS_MAX = 50 };

/* Looking up a name is slow, and a row's first short words are enough to tell a header by. */
enum { LOOKUP_COUNT_MAX = 40, LOOKUP_LENGTH_MAX = 48 };

/* How much a row looks like the header: its known names count first, then its other words. */
typedef struct {
    int known, words, numbers;
} Likeness;

static Likeness measure_row(const Rows *rows, KnownName known, const void *context)
{
    Likeness row = {0};
    for (int i = 0; i < rows->filled_count; i++) {
        const char *cell = rows->cells[i];
        if (cell[strspn(cell, DIGITS ".,")] == '\0') {
            row.numbers += *cell != '\0';
        } else {
            row.words++;
            if (known && row.words <= LOOKUP_COUNT_MAX && strlen(cell) <= LOOKUP_LENGTH_MAX)
                row.known += known(cell, context);
        }
    }
    return row;
}

static void find_header(Rows *rows, KnownName known, const void *context, Layout *layout)
{
    Likeness best = {0};
    Error ignored;
    for (const char *separator = ",;\t"; *separator; separator++) {
        if (*separator != ',' && !strchr(rows->block, *separator))
            continue;
        rows_start(rows, *separator, true);
        for (int i = 0; i < TITLE_ROWS_MAX && rows_next(rows, &ignored) == ROW_OK; i++) {
            Likeness row = measure_row(rows, known, context);
            if (row.known > best.known || (row.known == best.known && row.words > best.words)) {
                best = row;
                layout->separator = *separator;
                layout->header_line = rows->line;
            } else if (row.numbers && best.known > 1 && layout->separator == *separator) {
                break; /* the data have begun */
            }
        }
    }
}

static const char *skip_bound(const char *cell)
{
    return cell + strspn(cell, "<>= -");
}

bool layout_may_be_grouped(const char *cell, char mark)
{
    cell = skip_bound(cell);
    size_t whole = strspn(cell, DIGITS);
    if (whole < 1 || whole > 3 || *cell == '0' || cell[whole] != mark)
        return false;
    const char *rest = cell + whole + 1;
    return strspn(rest, DIGITS) == 3 && rest[3] != ',' && rest[3] != '.';
}

/* Whether the cell begins with a number in which `mark` can only be the decimal mark. */
static bool shows_decimal(const char *cell, char mark)
{
    const char *at = skip_bound(cell);
    size_t whole = strspn(at, DIGITS);
    if (!whole || at[whole] != mark || !isdigit((unsigned char)at[whole + 1]))
        return false;
    at += whole + 1;
    at += strspn(at, DIGITS);
    return *at != ',' && *at != '.' && !layout_may_be_grouped(cell, mark);
}

/* Evidence that points both ways settles nothing. Decimal points alone never make "1,200" twelve
 * hundred either: a column that was typed by hand need not follow the others. */
static void find_habits(Rows *rows, Layout *layout)
{
    bool point = false;
    bool comma = false;
    bool orders[MONTH_FIRST + 1] = {false};
    Error ignored;
    layout->row_width = -1;
    rows_start(rows, layout->separator, true);
    while (rows_next(rows, &ignored) < ROW_END) {
        if (rows->line <= layout->header_line)
            continue;
        bool same_width = layout->row_width < 0 || layout->row_width == rows->count;
        layout->row_width = same_width ? rows->count : 0;
        for (int i = 0; i < rows->filled_count; i++) {
            point |= shows_decimal(rows->cells[i], '.');
            comma |= shows_decimal(rows->cells[i], ',');
            if (strpbrk(rows->cells[i], "/-"))
                orders[clock_order_shown(rows->cells[i])] = true;
        }
    }
    if (comma && !point && layout->separator != ',')
        layout->decimal = DECIMAL_COMMA;
    layout->point_may_group = comma || (layout->separator == ';' && !point);
    if (orders[DAY_FIRST] != orders[MONTH_FIRST])
        layout->date_order = orders[DAY_FIRST] ? DAY_FIRST : MONTH_FIRST;
}

Layout layout_find(Rows *rows, KnownName known, const void *context)
{
    Layout layout = {.separator = ','};
    find_header(rows, known, context, &layout);
    find_habits(rows, &layout);
    return layout;
}
