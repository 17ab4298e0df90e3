/* Plain text on the screen: the note, a model's facts, and what was saved. */
#ifndef BEDSIDE_UI_VIEW_DOCUMENTS_H
#define BEDSIDE_UI_VIEW_DOCUMENTS_H

#include "ui/ui.h"

void show_note(Ui *ui);
void show_facts(Ui *ui);
void show_saved(Ui *ui);

/* The patient's assessment with all its bars, for the caller to release. NULL after a message. */
json_t *make_report(Ui *ui);

#endif
