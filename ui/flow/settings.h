/* The questions about this site and this user. */
#ifndef BEDSIDE_UI_FLOW_SETTINGS_H
#define BEDSIDE_UI_FLOW_SETTINGS_H

#include "ui/ui.h"

/* Asks for the laboratory's units, and stores them in the user's configuration. */
void ask_units(Ui *ui);
void ask_initials(Ui *ui);

#endif
