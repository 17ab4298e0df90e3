/* One line of text being typed. All zeros is an empty editor. */
#ifndef BEDSIDE_UI_EDITOR_H
#define BEDSIDE_UI_EDITOR_H

#include "ui/widget/pen.h"

enum { EDITOR_SIZE = 1024 };

typedef struct {
    char text[EDITOR_SIZE];
    size_t cursor; /* a byte offset, at the start of a character */
} Editor;

/* Replaces the text and puts the cursor at its end. */
void editor_set(Editor *editor, const char *text);
/* Inserts at the cursor, if there is room. */
void editor_insert(Editor *editor, const char *text);

/* False if the key does not edit or move. */
bool editor_key(Editor *editor, Key key);

/* Takes `width` columns, and slides the text to keep the cursor in them. */
void editor_draw(const Editor *editor, Pen *pen, int width, Style style);

#endif
