#include "ui/widget/pen.h"

#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { PEN_TEXT_SIZE = 2048 };

#define FORMAT_TEXT(text, format)                                                                  \
    char text[PEN_TEXT_SIZE];                                                                      \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(text, sizeof(text), format, arguments);                                              \
    va_end(arguments)

/* Where the terminal's one cursor is to be left. */
static struct {
    bool is_shown;
    int row, column;
} cursor;

/* One column for one, so that the layout is the same in every locale. */
static wchar_t without_unicode(wchar_t character)
{
    static const wchar_t fancy[] = L"─│┌┐└┘┤┬█▉▊▋▌▐▍▎▏▕·•●○…–−→←↑↓°µ×≥≤†";
    static const wchar_t plain[] = L"-|++++++######:::::*o.~--><^v ux><+";
    const wchar_t *found = wcschr(fancy, character);
    if (found)
        return plain[found - fancy];
    return wctob((wint_t)character) == EOF ? L'?' : character;
}

/* The next character as it will be drawn. Returns its bytes. */
static size_t next_character(const char *text, wchar_t *shown)
{
    uint32_t character = 0;
    size_t size = text_decode(text, &character);
    *shown = size ? (wchar_t)character : L'?';
    if (!terminal_is_unicode())
        *shown = without_unicode(*shown);
    if (wcwidth(*shown) < 0)
        *shown = L'?';
    return size ? size : 1;
}

/* The bytes of the longest start of the text that fits `limit` columns, and its columns. */
static size_t fit(const char *text, int limit, int *columns)
{
    size_t size = 0;
    *columns = 0;
    while (text[size]) {
        wchar_t shown;
        size_t step = next_character(text + size, &shown);
        if (*columns + wcwidth(shown) > limit)
            break;
        *columns += wcwidth(shown);
        size += step;
    }
    return size;
}

int text_columns(const char *text)
{
    int columns;
    fit(text, PEN_TEXT_SIZE, &columns);
    return columns;
}

static bool move_to(const Pen *pen)
{
    int row = pen->row - pen->scroll;
    return row >= 0 && row < pen->box.height && pen_room(pen) > 0 &&
           move(pen->box.top + row, pen->box.left + pen->column) == OK;
}

/* Draws `size` bytes, which must fit. */
static void put(Pen *pen, Style style, const char *text, size_t size)
{
    bool visible = move_to(pen);
    attrset((int)terminal_attributes(style));
    for (const char *end = text + size; text < end;) {
        wchar_t shown;
        text += next_character(text, &shown);
        if (visible)
            addnwstr(&shown, 1);
        pen->column += wcwidth(shown);
    }
}

static void put_within(Pen *pen, int limit, Style style, const char *text)
{
    int columns;
    size_t size = fit(text, limit, &columns);
    if (text[size] && limit > 0) {
        put(pen, style, text, fit(text, limit - 1, &columns));
        put(pen, style, "…", strlen("…"));
    } else {
        put(pen, style, text, size);
    }
}

Pen pen_in(Box box)
{
    return (Pen){.box = box};
}

Pen pen_measuring(int width)
{
    return pen_in((Box){.width = width});
}

int pen_room(const Pen *pen)
{
    return pen->box.width - pen->column;
}

void pen_newline(Pen *pen)
{
    pen->row++;
    pen->column = 0;
}

void pen_repeat(Pen *pen, int count, Style style, const char *character)
{
    for (int i = min_int(count, pen_room(pen)); i > 0; i--)
        put(pen, style, character, strlen(character));
}

void pen_text(Pen *pen, Style style, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    put_within(pen, pen_room(pen), style, text);
}

void pen_cell(Pen *pen, int width, Style style, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    int end = pen->column + min_int(abs(width), pen_room(pen));
    if (width < 0)
        pen_repeat(pen, end - pen->column - text_columns(text), style, " ");
    put_within(pen, end - pen->column, style, text);
    pen_repeat(pen, end - pen->column, style, " ");
}

void pen_line(Pen *pen, Style style, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    put_within(pen, pen_room(pen), style, text);
    pen_newline(pen);
}

void pen_wrap(Pen *pen, Style style, const char *format, ...)
{
    FORMAT_TEXT(text, format);
    int indent = pen->column;
    const char *rest = text;
    do {
        int columns;
        pen->column = indent;
        size_t size = fit(rest, pen_room(pen), &columns);
        const char *space = rest[size] ? memrchr(rest, ' ', size + 1) : NULL;
        if (space)
            size = (size_t)(space - rest);
        put(pen, style, rest, size);
        pen_newline(pen);
        if (size == 0)
            break;
        rest += size + strspn(rest + size, " ");
    } while (*rest);
}

void pen_rule(Pen *pen, Style style, const char *title)
{
    if (*title) {
        pen_text(pen, STYLE_FAINT, "─");
        pen_text(pen, style, " %s ", title);
    }
    pen_repeat(pen, pen_room(pen), STYLE_FAINT, "─");
    pen_newline(pen);
}

void pen_bar(Pen *pen, int left, int right, double length)
{
    /* Unicode has every eighth growing rightwards, but only these two growing leftwards. */
    static const char *const rightwards[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    static const char *const leftwards[] = {"", "▕", "▕", "▐", "▐", "▐", "▐", "█"};
    int eighths = (int)lround(8 * fmin(fabs(length), length < 0 ? left : right));
    int axis = pen->column + left;
    if (length < 0) {
        pen->column = axis - (eighths + 7) / 8;
        pen_text(pen, STYLE_LOWERS, "%s", leftwards[eighths % 8]);
        pen_repeat(pen, eighths / 8, STYLE_LOWERS, "█");
    }
    pen->column = axis;
    pen_text(pen, STYLE_FAINT, "│");
    if (length > 0) {
        pen_repeat(pen, eighths / 8, STYLE_RAISES, "█");
        pen_text(pen, STYLE_RAISES, "%s", rightwards[eighths % 8]);
    }
    pen->column = axis + 1 + right;
}

void pen_place_cursor(const Pen *pen)
{
    cursor.is_shown = move_to(pen);
    getyx(stdscr, cursor.row, cursor.column);
}

void screen_hide_cursor(void)
{
    cursor.is_shown = false;
}

void screen_show(void)
{
    leaveok(stdscr, !cursor.is_shown);
    move(cursor.row, cursor.column);
    refresh();
    curs_set(cursor.is_shown);
}

void box_fill(Box box, Style style)
{
    for (Pen pen = pen_in(box); pen.row < box.height; pen_newline(&pen))
        pen_repeat(&pen, box.width, style, " ");
}

Box box_frame(Box box, const char *title)
{
    Pen pen = pen_in(box);
    for (int row = 0; row < box.height; row++) {
        bool first = row == 0, last = row == box.height - 1;
        pen_text(&pen, STYLE_HEADING, "%s", first ? "┌─" : last ? "└" : "│");
        if (first)
            pen_text(&pen, STYLE_STRONG, " %s ", title);
        pen_repeat(&pen, pen_room(&pen) - 1, STYLE_HEADING, first || last ? "─" : " ");
        pen_line(&pen, STYLE_HEADING, "%s", first ? "┐" : last ? "┘" : "│");
    }
    return (Box){box.top + 1, box.left + 2, box.height - 2, box.width - 4};
}
