#include "ui/widget/terminal.h"

#include "base/text.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termcap.h>
#include <termios.h>
#include <unistd.h>
#include <wctype.h>

enum { ESCAPE_DELAY_MS = 25, DEFAULT_COLOUR = -1 };

/* Of 256 colours, mid-tones that can be read on a dark background and on a light one. */
enum { GREY = 244, TEAL = 37, GREEN = 34, AMBER = 172, RED = 203 };

static const struct {
    short ink, ink_of_eight, paper;
    attr_t with_colour, without;
} palette[STYLE_COUNT] = {
    [STYLE_PLAIN] = {DEFAULT_COLOUR, DEFAULT_COLOUR, DEFAULT_COLOUR, A_NORMAL, A_NORMAL},
    [STYLE_STRONG] = {DEFAULT_COLOUR, DEFAULT_COLOUR, DEFAULT_COLOUR, A_BOLD, A_BOLD},
    [STYLE_FAINT] = {GREY, DEFAULT_COLOUR, DEFAULT_COLOUR, A_NORMAL, A_NORMAL},
    [STYLE_HEADING] = {TEAL, COLOR_CYAN, DEFAULT_COLOUR, A_BOLD, A_BOLD},
    [STYLE_BANNER] = {COLOR_WHITE, COLOR_WHITE, COLOR_BLUE, A_BOLD, A_REVERSE},
    [STYLE_FOCUS] = {COLOR_BLACK, COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_REVERSE},
    [STYLE_KEY] = {TEAL, COLOR_CYAN, DEFAULT_COLOUR, A_BOLD, A_BOLD},
    [STYLE_GOOD] = {GREEN, COLOR_GREEN, DEFAULT_COLOUR, A_NORMAL, A_NORMAL},
    [STYLE_WARNING] = {AMBER, COLOR_YELLOW, DEFAULT_COLOUR, A_BOLD, A_BOLD},
    [STYLE_DANGER] = {RED, COLOR_RED, DEFAULT_COLOUR, A_BOLD, A_BOLD},
    [STYLE_ALARM] = {COLOR_WHITE, COLOR_WHITE, COLOR_RED, A_BOLD, A_REVERSE | A_BOLD},
    [STYLE_PRETEND] = {COLOR_WHITE, COLOR_WHITE, COLOR_MAGENTA, A_BOLD, A_REVERSE | A_BOLD},
    [STYLE_RAISES] = {RED, COLOR_RED, DEFAULT_COLOUR, A_NORMAL, A_NORMAL},
    [STYLE_LOWERS] = {TEAL, COLOR_CYAN, DEFAULT_COLOUR, A_NORMAL, A_NORMAL},
};

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static const int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

static struct {
    SCREEN *screen;
    bool unicode, colour;
    volatile sig_atomic_t ended;
    /* Prepared at the start, since a signal handler may not call curses. */
    struct termios modes;
    char farewell[256];
    size_t farewell_size;
} terminal;

/* "" if the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text ? text : "";
}

static void on_ending_signal(int number)
{
    (void)number;
    terminal.ended = 1;
}

static void on_crash(int number)
{
    ssize_t written = write(STDOUT_FILENO, terminal.farewell, terminal.farewell_size);
    (void)written;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.modes);
    (void)raise(number);
}

static void catch_signals(void)
{
    const struct sigaction ending = {.sa_handler = on_ending_signal};
    const struct sigaction crash = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &ending, NULL);
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &crash, NULL);
}

static int add_to_farewell(int byte)
{
    if (terminal.farewell_size < sizeof terminal.farewell)
        terminal.farewell[terminal.farewell_size++] = (char)byte;
    return byte;
}

/* A terminal with no alternate screen may keep what was cleared, so its scrollback is erased. */
static const char *scrollback_eraser(void)
{
    return *capability("rmcup") ? "" : capability("E3");
}

static void prepare_farewell(void)
{
    const char *const steps[] = {capability("sgr0"),  capability("clear"), scrollback_eraser(),
                                 capability("cnorm"), capability("rmkx"),  capability("rmcup")};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        tputs(steps[i], 1, add_to_farewell);
}

/* In the C locale the keyboard nearly always sends UTF-8 all the same, so it is read as that, while
 * only ASCII is drawn. */
static void choose_locale(void)
{
    (void)setlocale(LC_CTYPE, "");
    terminal.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (strcmp(nl_langinfo(CODESET), "ANSI_X3.4-1968") == 0)
        (void)setlocale(LC_CTYPE, "C.UTF-8");
}

static void choose_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    terminal.colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                      use_default_colors() == OK;
    for (short style = 1; terminal.colour && style < STYLE_COUNT; style++) {
        short ink = palette[style].ink;
        init_pair(style, ink < COLORS ? ink : palette[style].ink_of_eight, palette[style].paper);
    }
}

bool terminal_start(Error *error)
{
    if (tcgetattr(STDIN_FILENO, &terminal.modes) != 0 || !isatty(STDOUT_FILENO))
        return error_set(error, "the screen needs a terminal; for scripts, see `bedside --help`");
    choose_locale();
    catch_signals();
    terminal.screen = newterm(NULL, stdout, stdin);
    if (!terminal.screen || !*capability("cup")) {
        if (terminal.screen)
            endwin();
        return error_set(error, "this kind of terminal cannot show the screen; check TERM");
    }
    prepare_farewell();
    raw(); /* so that Ctrl-S reaches the program and freezes nothing */
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    choose_colours();
    return true;
}

void terminal_stop(void)
{
    erase();
    refresh();
    endwin();
    putp(scrollback_eraser());
    delscreen(terminal.screen);
}

static Key key_of(int kind, wint_t input)
{
    if (kind == KEY_CODE_YES)
        return (Key){.code = input == KEY_ENTER ? KEY_RETURN : (int)input};
    if (input == '\b' || input == 127)
        return (Key){.code = KEY_BACKSPACE};
    if (input == '\n')
        return (Key){.code = KEY_RETURN};
    Key key = {.code = input < 0x80 ? (int)input : KEY_NON_ASCII};
    if (iswprint(input))
        text_encode(key.text, input);
    return key;
}

static int poll_input(int wait_ms)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, wait_ms) > 0 ? input.revents : 0;
}

Key terminal_read(int wait_ms)
{
    wint_t input = 0;
    int kind = terminal.ended ? ERR : get_wch(&input);
    if (kind == ERR && !terminal.ended) {
        if (poll_input(wait_ms) & (POLLHUP | POLLERR | POLLNVAL))
            terminal.ended = 1;
        else
            kind = get_wch(&input);
    }
    if (kind != ERR)
        return key_of(kind, input);
    return (Key){.code = terminal.ended ? KEY_HANGUP : KEY_TIMEOUT};
}

bool terminal_has_input(void)
{
    return poll_input(0) != 0;
}

attr_t terminal_attributes(Style style)
{
    if (!terminal.colour)
        return palette[style].without;
    return palette[style].with_colour | (attr_t)COLOR_PAIR(style);
}

bool terminal_is_unicode(void)
{
    return terminal.unicode;
}

static char *base64(const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = strlen(text);
    char *coded = calloc(size / 3 + 2, 4);
    for (size_t i = 0; coded && i < size; i += 3) {
        unsigned group = 0;
        for (size_t j = i; j < i + 3; j++)
            group = group << 8 | (j < size ? (unsigned char)text[j] : 0U);
        for (size_t j = 0; j < 4; j++)
            coded[i / 3 * 4 + j] = i + j <= size ? digits[group >> (18 - 6 * j) & 63] : '=';
    }
    return coded;
}

bool terminal_copy(const char *text)
{
    char *coded = *capability("Ms") ? base64(text) : NULL;
    bool sent = coded && putp(tiparm(capability("Ms"), "c", coded)) == OK && fflush(stdout) == 0;
    free(coded);
    return sent;
}
