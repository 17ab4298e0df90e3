/* Keeping the patient: drafts, saving, and what is asked before unsaved values leave the screen. */
#ifndef BEDSIDE_UI_FLOW_SAVING_H
#define BEDSIDE_UI_FLOW_SAVING_H

#include "ui/ui.h"

/* Has the draft written once the screen is painted. */
void draft_is_due(Patient *patient);
void write_draft(Ui *ui);
/* Writes a draft that is due and takes in other terminals' saves. True if the screen must change.
 */
bool keep_in_step(Ui *ui);

/* Asks what to do with unsaved values, then empties the screen. False if the user goes back. */
bool start_new_patient(Ui *ui);

/* False after a message, or if the user goes back. The values stay on the screen. */
bool save_patient(Ui *ui);

/* Offers the drafts that were left behind, if there are any. */
void offer_drafts(Ui *ui);

void save_action(Ui *ui);
void refuse_to_save(Ui *ui);
void new_patient_action(Ui *ui);
void recover_action(Ui *ui);
void quit_action(Ui *ui);

#endif
