/* The times that the user types: of admission, and of each set of observations. */
#ifndef BEDSIDE_UI_FLOW_TIMES_H
#define BEDSIDE_UI_FLOW_TIMES_H

#include "ui/ui.h"

#include "ui/dialog.h"

/* Asks until the time can be read and, if it is in the future or before `admitted_at` (which may be
 * NO_TIME), has been insisted on. A date alone is taken only with `takes_date`. */
bool ask_time(Ui *ui, Dialog *dialog, Instant admitted_at, bool takes_date, Instant *when);

void start_new_set(Ui *ui);
void change_admission(Ui *ui);
/* Corrects the time of the set observed at `from`. */
void change_set_time(Ui *ui, Instant from);

#endif
