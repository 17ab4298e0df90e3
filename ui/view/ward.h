/* The current patients, and the search through every stay. */
#ifndef BEDSIDE_UI_VIEW_WARD_H
#define BEDSIDE_UI_VIEW_WARD_H

#include "ui/ui.h"

void show_ward(Ui *ui);

#endif
