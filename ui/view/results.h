/* The pane beside the form: the selected result with its bars, above every question's answer. */
#ifndef BEDSIDE_UI_VIEW_RESULTS_H
#define BEDSIDE_UI_VIEW_RESULTS_H

#include "ui/ui.h"

void results_draw(Ui *ui, Box box);

void select_next_model(Ui *ui);
void select_previous_model(Ui *ui);

#endif
