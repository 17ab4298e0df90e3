/* Patients who are not real, and can never be saved: what-ifs and the teaching cases. */
#ifndef BEDSIDE_UI_FLOW_TRAINING_H
#define BEDSIDE_UI_FLOW_TRAINING_H

#include "ui/ui.h"

void try_what_if(Ui *ui);
void choose_teaching_case(Ui *ui);
void tell_teaching_case(Ui *ui);

#endif
