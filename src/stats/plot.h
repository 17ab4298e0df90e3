/* Line plots in a grid of characters, for the screen and for standard output. Allocates nothing. */
#ifndef BEDSIDE_STATS_PLOT_H
#define BEDSIDE_STATS_PLOT_H

#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

typedef enum {
    PLOT_LINE,
    PLOT_STEPS,  /* each value holds until the next */
    PLOT_POINTS, /* the marks alone */
} PlotStyle;

/* A point with a NAN is a gap. One beyond an axis is drawn at its edge. */
typedef struct {
    const double *x, *y;
    size_t count;
    PlotStyle style;
    wchar_t stroke; /* draws the line; 0 for a fine one: Braille dots, or '.' in ASCII */
    wchar_t mark;   /* drawn at each point; 0 for none */
} PlotSeries;

typedef struct {
    double min, max;  /* if equal, round numbers that hold all the points are chosen */
    const char *unit; /* ASCII, after each tick's number ("%", " h"); or NULL */
} PlotAxis;

typedef struct {
    const PlotSeries *series; /* later ones are drawn over earlier ones */
    size_t series_count;
    PlotAxis x, y;
    bool utf8;
} Plot;

enum { PLOT_FRAME = -1, PLOT_MARGIN = 7, PLOT_MIN_COLUMNS = 16, PLOT_MIN_ROWS = 4 };

typedef struct {
    wchar_t character; /* one column wide */
    int series;        /* to colour it by; PLOT_FRAME for axes, labels and blanks */
} PlotCell;

/* Fills cells[row * columns + column], top row first. The axes and their labels take the first
 * PLOT_MARGIN columns and the last two rows. A grid under the minimum size is left blank. */
void plot_draw(const Plot *plot, PlotCell *cells, int columns, int rows);

/* Writes a drawn grid as lines in the locale's encoding. */
void plot_write(FILE *stream, const PlotCell *cells, int columns, int rows);

/* The least of 1, 2 or 5 times a power of ten that reaches `wanted`. */
double plot_round_step(double wanted);

/* Whether the locale can show more than ASCII. */
bool plot_locale_is_utf8(void);

#endif
