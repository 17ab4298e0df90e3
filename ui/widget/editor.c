#include "ui/widget/editor.h"

#include "base/text.h"

#include <string.h>

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && continues_character(text[--at])) {
    }
    return at;
}

static size_t after(const char *text, size_t at)
{
    while (text[at] && continues_character(text[++at])) {
    }
    return at;
}

static void cut(Editor *editor, size_t from, size_t to)
{
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->cursor = from;
}

void editor_set(Editor *editor, const char *text)
{
    text_copy(editor->text, sizeof editor->text, text);
    editor->cursor = strlen(editor->text);
}

void editor_insert(Editor *editor, const char *text)
{
    size_t size = strlen(text);
    char *at = editor->text + editor->cursor;
    if (strlen(editor->text) + size >= sizeof editor->text)
        return;
    memmove(at + size, at, strlen(at) + 1);
    for (; *text; text++)
        editor->text[editor->cursor++] = *text;
}

bool editor_key(Editor *editor, Key key)
{
    switch (key.code) {
    case KEY_BACKSPACE:
        cut(editor, before(editor->text, editor->cursor), editor->cursor);
        return true;
    case KEY_DC:
        cut(editor, editor->cursor, after(editor->text, editor->cursor));
        return true;
    case KEY_LEFT:
        editor->cursor = before(editor->text, editor->cursor);
        return true;
    case KEY_RIGHT:
        editor->cursor = after(editor->text, editor->cursor);
        return true;
    case KEY_HOME:
        editor->cursor = 0;
        return true;
    case KEY_END:
        editor->cursor = strlen(editor->text);
        return true;
    default:
        editor_insert(editor, key.text);
        return *key.text;
    }
}

void editor_draw(const Editor *editor, Pen *pen, int width, Style style)
{
    char typed[EDITOR_SIZE];
    text_copy(typed, editor->cursor + 1, editor->text);
    size_t first = 0;
    int columns = text_columns(typed);
    for (; columns >= width && typed[first]; columns = text_columns(typed + first))
        first = after(typed, first);

    Pen cursor = *pen;
    cursor.column += columns;
    pen_cell(pen, width, style, "%s", editor->text + first);
    pen_place_cursor(&cursor);
}
