/* The one table of what the keys do. It yields the bindings, the key bar, the menu and the help. */
#ifndef BEDSIDE_UI_ACTIONS_H
#define BEDSIDE_UI_ACTIONS_H

#include "ui/widget/pen.h"

typedef struct Ui Ui;

/* Where an action applies: one bit for each kind of view. */
typedef enum {
    IN_FORM = 1 << 0,
    IN_WHAT_IF = 1 << 1,
    IN_TEACHING = 1 << 2,
    IN_EXPLANATION = 1 << 3,
    IN_TIMELINE = 1 << 4,
    IN_SWEEP = 1 << 5,
    IN_WARD = 1 << 6,
    IN_NOTE = 1 << 7,
    IN_IMPORT = 1 << 8,
    IN_TEXT = 1 << 9,
    IN_QUICK_ENTRY = 1 << 10,
    IN_DIALOG = 1 << 11,
    IN_HELP = 1 << 12,
} Scope;

/* The actions that a view carries out itself. */
typedef enum {
    DO_NOTHING,
    DO_BACK,
    DO_ACCEPT,
    DO_UP,
    DO_DOWN,
    DO_LEFT,
    DO_RIGHT,
    DO_PAGE_UP,
    DO_PAGE_DOWN,
    DO_FIRST,
    DO_LAST,
    DO_REMOVE,
    DO_UNIT,
    DO_REST_NO,
    DO_COMPLETE,
    DO_SAVE,
    DO_SORT,
    DO_CLOSED_STAYS,
    DO_OUTCOME,
    DO_OPEN_AND_PASS_ON,
    DO_RETIME,
    DO_COPY,
    DO_OTHER_STAY,
} Verb;

typedef struct {
    unsigned scopes;
    int keys[3];       /* 0-ended unless full; the first is the one that the key bar names */
    const char *label; /* in the key bar, or NULL to stay out of it */
    const char *help;
    void (*run)(Ui *ui); /* or NULL, and the view is given `verb` */
    Verb verb;
    char letter;       /* in the menu, or 0 to stay out of it */
    bool keeps_typing; /* a half-typed field is left as it is, not confirmed first */
} Action;

/* The scope's actions in order: start from NULL, until NULL. */
const Action *action_next(const Action *previous, Scope scope);
/* NULL if the key has none there. */
const Action *action_of_key(int code, Scope scope);

/* "F2, Ctrl-S": at most `limit` of the action's keys. Returns `out`. */
enum { KEY_NAMES_SIZE = 48 };
const char *action_keys(char out[KEY_NAMES_SIZE], const Action *action, size_t limit);

/* Moves a place in a list, perhaps far past its end. False if the verb is not one of moving. */
bool verb_moves(Verb verb, int *place, int page);

void actions_draw_bar(Pen *pen, Scope scope);

#endif
