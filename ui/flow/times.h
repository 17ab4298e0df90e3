/* The times that the user types: of admission, and of each set of observations. */
#ifndef BEDSIDE_UI_FLOW_TIMES_H
#define BEDSIDE_UI_FLOW_TIMES_H

#include "ui/ui.h"

#include "ui/dialog.h"

/* Asks until the time can be read and, if it is doubtful, has been insisted on. False if the
 * user goes back. A date alone will do. */
bool ask_outcome_time(Ui *ui, Dialog *dialog, const Stay *stay, Outcome outcome, Instant *when);

void start_new_set(Ui *ui);
void change_admission(Ui *ui);
/* Corrects the time of the set observed at `from`. */
void change_set_time(Ui *ui, Instant from);

#endif
