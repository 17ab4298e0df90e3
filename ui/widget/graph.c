#include "ui/widget/graph.h"

enum { MOST_COLUMNS = 160, MOST_ROWS = 40 };

void graph_draw(const Graph *graph, Box box)
{
    static const Style styles[] = {STYLE_LOWERS, STYLE_WARNING, STYLE_PLAIN};
    bool unicode = terminal_is_unicode();
    wchar_t point = unicode ? L'•' : L'o';
    const PlotSeries series[] = {
        {graph->x, graph->y, graph->count, PLOT_LINE, .mark = graph->marks_points ? point : 0},
        {&graph->picked_x, &graph->picked_y, 1, PLOT_POINTS, .mark = unicode ? L'●' : L'@'},
        {graph->x, &(double){0}, graph->shows_zero, PLOT_POINTS, .mark = 0},
    };
    const Plot plot = {series, COUNT_OF(series), graph->x_axis, graph->y_axis, unicode};
    int columns = clamp_int(box.width, 0, MOST_COLUMNS), rows = clamp_int(box.height, 0, MOST_ROWS);
    PlotCell cells[MOST_COLUMNS * MOST_ROWS];
    plot_draw(&plot, cells, columns, rows);
    for (Pen pen = pen_in(box); pen.row < rows; pen_newline(&pen)) {
        for (int column = 0; column < columns; column++) {
            const PlotCell *cell = &cells[pen.row * columns + column];
            pen_text(&pen, cell->series == PLOT_FRAME ? STYLE_FAINT : styles[cell->series], "%lc",
                     (wint_t)cell->character);
        }
    }
}
