#include "stats/plot.h"

#include <langinfo.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* A Braille character is a block of dots, and lines are traced at that resolution. */
enum { BRAILLE = 0x2800, DOTS_ACROSS = 2, DOTS_DOWN = 4 };
enum { COLUMNS_A_TICK = 9, ROWS_A_TICK = 2, LABEL_SIZE = 24 };

typedef struct {
    double min, max, step;
    const char *unit;
    int cells;
} Scale;

typedef struct {
    const Plot *plot;
    PlotCell *cells;
    int columns;
    Scale x, y;
} Canvas;

/* In dots from the bottom left of the area inside the axes. */
typedef struct {
    int x, y;
} Dot;

double plot_round_step(double wanted)
{
    double power = pow(10, floor(log10(wanted))), ratio = wanted / power - 1e-9;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static void find_extent(const Plot *plot, bool vertical, Scale *scale)
{
    double least = INFINITY, most = -INFINITY;
    for (const PlotSeries *s = plot->series; s < plot->series + plot->series_count; s++)
        for (size_t i = 0; i < s->count; i++)
            if (isfinite(s->x[i]) && isfinite(s->y[i])) {
                least = fmin(least, vertical ? s->y[i] : s->x[i]);
                most = fmax(most, vertical ? s->y[i] : s->x[i]);
            }
    scale->min = isfinite(least) ? least : 0;
    scale->max = most > least ? most : scale->min + fmax(1, fabs(scale->min) / 10);
}

static Scale choose_scale(const Plot *plot, bool vertical, int cells)
{
    const PlotAxis *axis = vertical ? &plot->y : &plot->x;
    Scale scale = {axis->min, axis->max, 0, axis->unit ? axis->unit : "", cells};
    bool automatic = !(axis->min < axis->max);
    if (automatic)
        find_extent(plot, vertical, &scale);
    int intervals = (cells - 1) / (vertical ? ROWS_A_TICK : COLUMNS_A_TICK);
    scale.step = plot_round_step((scale.max - scale.min) / fmin(fmax(intervals, 1), 8));
    if (automatic) {
        scale.min = floor(scale.min / scale.step) * scale.step;
        scale.max = ceil(scale.max / scale.step) * scale.step;
    }
    return scale;
}

static int to_dots(const Scale *scale, double value, int dots_a_cell)
{
    double share = fmin(fmax((value - scale->min) / (scale->max - scale->min), 0), 1);
    return (int)lround(share * (scale->cells * dots_a_cell - 1));
}

static PlotCell *cell_at(const Canvas *canvas, int column, int row)
{
    return &canvas->cells[(ptrdiff_t)row * canvas->columns + column];
}

static PlotCell *cell_of_dot(const Canvas *canvas, Dot dot)
{
    return cell_at(canvas, PLOT_MARGIN + dot.x / DOTS_ACROSS,
                   canvas->y.cells - 1 - dot.y / DOTS_DOWN);
}

static void put_text(const Canvas *canvas, int column, int row, const char *text)
{
    for (; *text && column < canvas->columns; text++)
        cell_at(canvas, column++, row)->character = (unsigned char)*text;
}

/* Gives the scale's nth tick and returns its label's length, or 0 past the last. */
static int find_tick(const Scale *scale, int nth, double *value, char label[LABEL_SIZE])
{
    *value = (ceil(scale->min / scale->step - 1e-9) + nth) * scale->step;
    if (nth > scale->cells || !(*value <= scale->max + scale->step * 1e-9))
        return 0;
    snprintf(label, LABEL_SIZE, "%g%s", *value, scale->unit);
    return (int)strlen(label);
}

static void draw_axes(const Canvas *canvas)
{
    enum { UPRIGHT, LEVEL, CORNER, Y_TICK, X_TICK };
    const wchar_t *pieces = canvas->plot->utf8 ? L"│─└┤┬" : L"|-+++";
    int left = PLOT_MARGIN - 1, bottom = canvas->y.cells;
    for (int row = 0; row < bottom; row++)
        cell_at(canvas, left, row)->character = pieces[UPRIGHT];
    for (int column = left; column < canvas->columns; column++)
        cell_at(canvas, column, bottom)->character = pieces[column == left ? CORNER : LEVEL];

    char label[LABEL_SIZE];
    double value;
    for (int nth = 0, length; (length = find_tick(&canvas->y, nth, &value, label)); nth++) {
        int row = bottom - 1 - to_dots(&canvas->y, value, DOTS_DOWN) / DOTS_DOWN;
        PlotCell *axis = cell_at(canvas, left, row);
        if (length <= left && axis->character == pieces[UPRIGHT] && axis[-1].character == L' ') {
            axis->character = pieces[Y_TICK];
            put_text(canvas, left - length, row, label);
        }
    }
    int free_from = 0;
    for (int nth = 0, length; (length = find_tick(&canvas->x, nth, &value, label)); nth++) {
        int column = PLOT_MARGIN + to_dots(&canvas->x, value, DOTS_ACROSS) / DOTS_ACROSS;
        int start = column - length / 2;
        if (start + length > canvas->columns)
            start = canvas->columns - length;
        if (start >= free_from) {
            cell_at(canvas, column, bottom)->character = pieces[X_TICK];
            put_text(canvas, start, bottom + 1, label);
            free_from = start + length + 1;
        }
    }
}

static void draw_dot(const Canvas *canvas, int series, Dot dot)
{
    static const wchar_t bits[DOTS_ACROSS][DOTS_DOWN] = {{0x40, 0x04, 0x02, 0x01},
                                                         {0x80, 0x20, 0x10, 0x08}};
    PlotCell *cell = cell_of_dot(canvas, dot);
    wchar_t stroke = canvas->plot->series[series].stroke;
    if (!stroke && canvas->plot->utf8)
        stroke = (cell->series == series ? cell->character : BRAILLE) |
                 bits[dot.x % DOTS_ACROSS][dot.y % DOTS_DOWN];
    *cell = (PlotCell){stroke ? stroke : L'.', series};
}

static void draw_segment(const Canvas *canvas, int series, Dot from, Dot to)
{
    int across = to.x - from.x, up = to.y - from.y;
    int steps = abs(across) > abs(up) ? abs(across) : abs(up);
    for (int step = 0; step <= steps; step++) {
        double along = steps ? (double)step / steps : 0;
        draw_dot(canvas, series,
                 (Dot){from.x + (int)lround(along * across), from.y + (int)lround(along * up)});
    }
}

static bool locate(const Canvas *canvas, const PlotSeries *series, size_t point, Dot *dot)
{
    if (isnan(series->x[point]) || isnan(series->y[point]))
        return false;
    *dot = (Dot){to_dots(&canvas->x, series->x[point], DOTS_ACROSS),
                 to_dots(&canvas->y, series->y[point], DOTS_DOWN)};
    return true;
}

static void draw_series(const Canvas *canvas, int index)
{
    const PlotSeries *series = &canvas->plot->series[index];
    Dot from, to;
    for (size_t i = 0; series->style != PLOT_POINTS && i < series->count; i++) {
        if (!locate(canvas, series, i, &to))
            continue;
        if (i == 0 || !locate(canvas, series, i - 1, &from))
            from = to;
        Dot turn = series->style == PLOT_STEPS ? (Dot){to.x, from.y} : from;
        draw_segment(canvas, index, from, turn);
        draw_segment(canvas, index, turn, to);
    }
    for (size_t i = 0; series->mark && i < series->count; i++)
        if (locate(canvas, series, i, &to))
            *cell_of_dot(canvas, to) = (PlotCell){series->mark, index};
}

void plot_draw(const Plot *plot, PlotCell *cells, int columns, int rows)
{
    for (int i = 0; columns > 0 && i < columns * rows; i++)
        cells[i] = (PlotCell){L' ', PLOT_FRAME};
    if (columns < PLOT_MIN_COLUMNS || rows < PLOT_MIN_ROWS)
        return;
    Canvas canvas = {plot, cells, columns, choose_scale(plot, false, columns - PLOT_MARGIN),
                     choose_scale(plot, true, rows - 2)};
    draw_axes(&canvas);
    for (size_t i = 0; i < plot->series_count; i++)
        draw_series(&canvas, (int)i);
}

void plot_write(FILE *stream, const PlotCell *cells, int columns, int rows)
{
    for (int row = 0; row < rows; row++, cells += columns) {
        int length = columns;
        while (length > 0 && cells[length - 1].character == L' ')
            length--;
        for (int column = 0; column < length; column++)
            fprintf(stream, "%lc", (wint_t)cells[column].character);
        fputc('\n', stream);
    }
}

bool plot_locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
