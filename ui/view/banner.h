/* The rows above every screen about a patient: who it is, and whether they are acutely unwell. */
#ifndef BEDSIDE_UI_VIEW_BANNER_H
#define BEDSIDE_UI_VIEW_BANNER_H

#include "ui/ui.h"

void banner_draw(Ui *ui, Pen *pen);

#endif
