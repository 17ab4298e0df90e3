/* In a what-if: the selected result across one input's range, with all else held. */
#ifndef BEDSIDE_UI_VIEW_SWEEP_H
#define BEDSIDE_UI_VIEW_SWEEP_H

#include "ui/ui.h"

void show_sweep(Ui *ui);

#endif
