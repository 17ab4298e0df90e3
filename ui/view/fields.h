/* The form's pane: the pages' tabs, one page of fields, and help for the field in focus. */
#ifndef BEDSIDE_UI_VIEW_FIELDS_H
#define BEDSIDE_UI_VIEW_FIELDS_H

#include "ui/ui.h"
#include "ui/widget/editor.h"

typedef struct {
    Editor editor;    /* while the patient's `typing` is active */
    bool was_refused; /* Enter has been pressed on what the editor holds, in vain */
    int scroll;
} FieldPane;

void fields_draw(Ui *ui, FieldPane *pane, Box box);

/* Whether the focused field's refusal is on show. One that is only half typed is not. */
bool fields_show_refusal(Patient *patient, const FieldPane *pane, Refusal *refusal);

/* The field's value as the form shows it, without its unit; "" if none was typed. */
const char *fields_text(char out[VALUE_TEXT_SIZE], Patient *patient, int field);

/* Whether one key answers it. */
bool fields_has_choices(const Field *field);

#endif
