/* A plot on the screen: one line, with one point picked out. */
#ifndef BEDSIDE_UI_GRAPH_H
#define BEDSIDE_UI_GRAPH_H

#include "stats/plot.h"
#include "ui/widget/pen.h"

typedef struct {
    const double *x, *y;
    size_t count;
    bool marks_points, shows_zero;
    double picked_x, picked_y; /* or NAN */
    PlotAxis x_axis, y_axis;
} Graph;

void graph_draw(const Graph *graph, Box box);

#endif
