/* The help screen and the menu, both made from the table of actions. */
#ifndef BEDSIDE_UI_VIEW_HELP_H
#define BEDSIDE_UI_VIEW_HELP_H

#include "ui/ui.h"

void show_help(Ui *ui);
void show_menu(Ui *ui);

#endif
