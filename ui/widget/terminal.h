/* The terminal: taken over, read, and given back on every exit, crashes included. Curses and signal
 * handlers are global by nature, so there is one terminal in a process. */
#ifndef BEDSIDE_UI_TERMINAL_H
#define BEDSIDE_UI_TERMINAL_H

#include "base/error.h"

#include <curses.h>

#define CONTROL(letter) ((letter)&0x1f)

/* Codes besides curses' own. Every spelling of erase arrives as KEY_BACKSPACE. */
enum {
    KEY_TAB = '\t',
    KEY_RETURN = '\r',
    KEY_ESCAPE = 27,
    KEY_NON_ASCII = 0x80, /* a printable character beyond ASCII: see `text` */
    KEY_TIMEOUT = -1,
    KEY_HANGUP = -2, /* the terminal has gone, or a signal asks for the end; it then repeats */
};

typedef struct {
    int code;
    char text[8]; /* UTF-8 if the key is a printable character, else "" */
} Key;

/* Named by role. No meaning rests on colour alone. */
typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_HEADING,
    STYLE_BANNER,
    STYLE_FOCUS,
    STYLE_KEY,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_DANGER,
    STYLE_ALARM,
    STYLE_PRETEND,
    STYLE_RAISES,
    STYLE_LOWERS,
    STYLE_COUNT
} Style;

bool terminal_start(Error *error);
void terminal_stop(void);

Key terminal_read(int wait_ms);
bool terminal_has_input(void);

attr_t terminal_attributes(Style style);
bool terminal_is_unicode(void);

/* Offers the text to the terminal's clipboard. False if it has none, or memory runs out. */
bool terminal_copy(const char *text);

#endif
