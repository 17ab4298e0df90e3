/* Writing in a rectangle of the screen. A pen never draws outside its box, takes UTF-8 whatever the
 * locale, and shows no control character. A box with no height measures without drawing. */
#ifndef BEDSIDE_UI_PEN_H
#define BEDSIDE_UI_PEN_H

#include "ui/widget/terminal.h"

typedef struct {
    int top, left, height, width;
} Box;

typedef struct {
    Box box;
    int row, column; /* of the next character, from the start of the content */
    int scroll;      /* rows of content above the box */
} Pen;

Pen pen_in(Box box);
/* A pen that only counts rows. */
Pen pen_measuring(int width);

/* Columns left on this row. */
int pen_room(const Pen *pen);
void pen_newline(Pen *pen);

/* Text that does not fit ends in an ellipsis. */
void pen_text(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Exactly |width| columns: aligned left, or right if `width` is negative. */
void pen_cell(Pen *pen, int width, Style style, const char *format, ...) PRINTF_LIKE(4, 5);
/* Text, then a new row. */
void pen_line(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Wraps at spaces, under the column where it began, and ends with a new row. */
void pen_wrap(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
void pen_repeat(Pen *pen, int count, Style style, const char *character);

/* A line across the rest of the row with a title (or ""), then a new row. */
void pen_rule(Pen *pen, Style style, const char *title);

/* An axis with `left` and `right` columns beside it, and a bar of `length` columns to the right or,
 * if negative, to the left. */
void pen_bar(Pen *pen, int left, int right, double length);

/* Shows the terminal's cursor at the pen's place. */
void pen_place_cursor(const Pen *pen);
void screen_hide_cursor(void);
/* Sends the terminal what differs from the last time. */
void screen_show(void);

void box_fill(Box box, Style style);
/* Blanks the box, draws a frame on its edge, and returns the inside. */
Box box_frame(Box box, const char *title);

int text_columns(const char *text);

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins when the limits cross. */
static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* The first of `count` rows to show in `height` so that `chosen` is among them, moving `first` as
 * little as will do. */
static inline int scroll_to_show(int first, int chosen, int count, int height)
{
    return clamp_int(clamp_int(first, chosen - height + 1, chosen), 0, count - height);
}

#endif
