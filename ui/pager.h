/* Screens that are read and scrolled. */
#ifndef BEDSIDE_UI_PAGER_H
#define BEDSIDE_UI_PAGER_H

#include "ui/ui.h"

typedef struct {
    Scope scope;
    const char *title;
    /* The content is what `write` draws or, if that is NULL, the lines of `text`. */
    void (*write)(Ui *ui, void *context, Pen *pen);
    void *context;
    const char *text;
    void (*opener)(Ui *ui); /* as in View */
    bool is_about_another;  /* the title takes the place of the patient's banner */
    int scroll, height;
    Verb verb;
} Pager;

/* Returns the verb that was none of the pager's own, or DO_BACK. Call it again to carry on. */
Verb pager_show(Ui *ui, Pager *pager);

/* Text written to a stream, for a pager. */
typedef struct {
    FILE *stream;
    char *text; /* the caller frees it */
    size_t size;
} Document;

/* These tell the user when memory runs out. */
bool document_open(Ui *ui, Document *document);
bool document_close(Ui *ui, Document *document);

#endif
