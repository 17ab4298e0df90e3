/* Questions put in a box over the screen. Each call returns when it has been answered or left. */
#ifndef BEDSIDE_UI_DIALOG_H
#define BEDSIDE_UI_DIALOG_H

#include "ui/ui.h"
#include "ui/widget/editor.h"

enum { DIALOG_OPTION_MAX = 64, NO_ANSWER = -1 };

/* Set the title, then add to it. */
typedef struct {
    const char *title;
    char text[2048]; /* paragraphs, each ended by a newline */
    struct {
        char key;
        char label[160];
    } options[DIALOG_OPTION_MAX];
    int count;
    /* The option that Enter takes. With NO_ANSWER, keys typed ahead cannot answer by accident. */
    int chosen;
} Dialog;

void dialog_say(Dialog *dialog, const char *format, ...) PRINTF_LIKE(2, 3);
/* A `key` of 0 numbers the option. */
void dialog_offer(Dialog *dialog, char key, const char *format, ...) PRINTF_LIKE(3, 4);

/* The index of the option taken, or NO_ANSWER. */
int dialog_choose(Ui *ui, Dialog *dialog);

/* Asks for a line of text, starting from what the editor holds. `problem` (or "") says what was
 * wrong with the last try. False if the user goes back. */
bool dialog_type(Ui *ui, Dialog *dialog, const char *problem, Editor *editor);

#endif
