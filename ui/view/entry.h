/* The main screen: the form beside the results, and what each key does to a field. */
#ifndef BEDSIDE_UI_VIEW_ENTRY_H
#define BEDSIDE_UI_VIEW_ENTRY_H

#include "ui/ui.h"

/* Shows ui->patient, real or not, until the user leaves. */
void show_entry(Ui *ui);

#endif
