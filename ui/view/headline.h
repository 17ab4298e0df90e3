/* One result in words: the figure, and all that must be said beside it. */
#ifndef BEDSIDE_UI_VIEW_HEADLINE_H
#define BEDSIDE_UI_VIEW_HEADLINE_H

#include "ui/ui.h"

/* `in_full` names every field where the form's narrow pane names the first few. */
void headline_draw(Ui *ui, Pen *pen, int model, bool in_full);

#endif
