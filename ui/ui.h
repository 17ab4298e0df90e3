/* The screen's state and its loop. A view is a table of callbacks; ui_run shows one until it
 * closes, so a question to the user reads as an ordinary function call. */
#ifndef BEDSIDE_UI_UI_H
#define BEDSIDE_UI_UI_H

#include "history/verdict.h"
#include "history/ward.h"
#include "site/site.h"
#include "ui/actions.h"
#include "ui/patient.h"

typedef struct View {
    Scope scope;
    void *state; /* given to each callback */
    void (*draw)(Ui *ui, void *state, Box body);
    /* Given each action's verb, and with DO_NOTHING each key that has no action. These two return
     * false to close the view. DO_BACK closes any view but a form. */
    bool (*handle)(Ui *ui, void *state, Verb verb, Key key);

    /* The rest are optional. */
    /* Sees each key first, with the action that it would start (or NULL). True if that is all. */
    bool (*intercept)(Ui *ui, void *state, const Action *action, Key key);
    /* A little work after painting, at least every second. True to be painted and called again. */
    bool (*work)(Ui *ui, void *state);
    void (*heading)(Ui *ui, void *state, Pen *pen); /* in place of the patient's banner */
    void (*start)(Ui *ui);                          /* runs once the view is up */
    void (*opener)(Ui *ui);                         /* the action whose key also closes it */
    bool is_overlay;                                /* drawn over the view beneath */
    struct View *beneath;
} View;

struct Ui {
    Site *site;
    const Form *form;
    const Library *library;
    History *history;
    Verdicts *verdicts;
    Ward ward;
    Patient *patient; /* the one on show: the real one, a what-if or a teaching case */
    Patient *real_patient;
    View *view;
    Key passed_on; /* a key that closed a view, for the view beneath; its code is 0 if none */
    char message[1024];
    Style message_style;
    Instant last_key_at;
    bool is_hidden, is_quitting;
};

/* Runs the screen until the user quits. The site has its models loaded. */
bool ui_main(Site *site, Error *error);

/* Shows the view until it closes. False if it was left rather than closed by `handle`. */
bool ui_run(Ui *ui, View *view);

/* A message that stays until the next key. ui_fail returns false. */
void ui_say(Ui *ui, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
bool ui_fail(Ui *ui, const Error *error);

/* Paints at once, before something slow. */
void ui_paint(Ui *ui);
void ui_redraw(Ui *ui);
/* Blanks the screen until the next key. */
void ui_hide(Ui *ui);

#endif
