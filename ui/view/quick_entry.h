/* A line of FIELD=VALUE words, as `bedside score` takes them, with completion. */
#ifndef BEDSIDE_UI_VIEW_QUICK_ENTRY_H
#define BEDSIDE_UI_VIEW_QUICK_ENTRY_H

#include "ui/ui.h"

void show_quick_entry(Ui *ui);

#endif
