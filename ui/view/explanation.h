/* One result on the whole screen: every bar, the paper's own output and overall importance. */
#ifndef BEDSIDE_UI_VIEW_EXPLANATION_H
#define BEDSIDE_UI_VIEW_EXPLANATION_H

#include "ui/ui.h"

void show_explanation(Ui *ui);

#endif
