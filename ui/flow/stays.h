/* What is done to a saved stay, from its form or from the ward list. */
#ifndef BEDSIDE_UI_FLOW_STAYS_H
#define BEDSIDE_UI_FLOW_STAYS_H

#include "ui/ui.h"

/* Puts the stay on the screen in place of the patient there. False if it is not. */
bool open_stay(Ui *ui, StayId id);

typedef enum { SECOND_STAY_UNDECIDED = -1, SECOND_STAY_SEPARATE, SECOND_STAY_JOIN } SecondStay;
/* Asks what to do with values whose reference already has this open stay. */
SecondStay ask_about_second_stay(Ui *ui, StayId open, bool can_join);

void record_outcome(Ui *ui, StayId id);
/* After asking. */
void delete_stay(Ui *ui, const Stay *stay);

void outcome_action(Ui *ui);
void delete_action(Ui *ui);

#endif
