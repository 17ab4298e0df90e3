/* How what is typed becomes a value: at which time, in which unit, and what is asked first. */
#ifndef BEDSIDE_UI_FLOW_TYPING_H
#define BEDSIDE_UI_FLOW_TYPING_H

#include "ui/ui.h"

/* Call before changing the field. It asks, where that is in doubt, whether this is another patient
 * or a new observation, and prepares for the answer. False if the user goes back. */
bool typing_may_change(Ui *ui, int field);
/* The same before emptying it, which can only be a correction. */
bool typing_may_empty(Ui *ui, int field);

/* Parses the text and puts it in force, accepted or refused, at the time that the field is due. */
void typing_answer(Ui *ui, int field, const char *text);

/* The focused field, key by key: each update is in force at once. */
void typing_begin(Ui *ui);
void typing_update(Ui *ui, const char *text);
void typing_undo(Ui *ui);
/* False if the user went back from a question about the value; the typing then goes on. */
bool typing_confirm(Ui *ui);

/* Asks which unit was meant, if the field's value calls for that. False if the user goes back. */
bool typing_settle_unit(Ui *ui, int field);

/* True, with the reason, if the field's value is refused, alone or beside the others. */
bool typing_refusal(Patient *patient, int field, Refusal *refusal);

#endif
