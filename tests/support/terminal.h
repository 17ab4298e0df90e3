/* Drives the real program in tmux, on a socket in the scratch folder. Nothing here sleeps for a set
 * time: each wait watches the screen, and fails the test with a picture of it if it never comes. */
#ifndef BEDSIDE_TESTS_TERMINAL_H
#define BEDSIDE_TESTS_TERMINAL_H

#include "tests/support/support.h"

typedef struct {
    int number;
} Term;

/* Runs a shell command in a new 80x24 terminal, in test_run's environment. */
Term term_start(const char *format, ...) PRINTF_LIKE(1, 2);
/* Runs bedside in SI units on the scratch history `database`, and waits for the empty form. */
Term term_bedside(const char *database);

/* Keys by their tmux names, parted by spaces: "F2", "Down Down Enter", "C-u". */
void term_press(Term term, const char *keys);
/* Text as it is, with \r for Enter. */
void term_type(Term term, const char *text);
/* Applies a line of quick entry. */
void term_enter(Term term, const char *words);
void term_resize(Term term, int columns, int rows);

/* Runs of spaces match any run of spaces. These return the screen. */
const char *term_wait(Term term, const char *text);
const char *term_wait_gone(Term term, const char *text);
/* What tmux prints for a command that is given this terminal as its target. */
const char *term_tmux(Term term, const char *command);

/* Waits for the program to end, checks that it printed no error, and returns its status. */
int term_wait_exit(Term term);
int term_kill(Term term, int signal);
/* Ends the program as a dropped connection would, and checks that it ended well. */
void term_stop(Term term);
/* Once it has ended: whether the terminal's modes are as they were before. */
bool term_is_restored(Term term);

#endif
