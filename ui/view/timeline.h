/* The stay over time: a table of observations and results, a plot of one row, and what moved it. */
#ifndef BEDSIDE_UI_VIEW_TIMELINE_H
#define BEDSIDE_UI_VIEW_TIMELINE_H

#include "ui/ui.h"

void show_timeline(Ui *ui);

#endif
