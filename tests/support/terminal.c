#include "tests/support/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 10000 };

static int started;

static const char *tmux(const char *arguments)
{
    Run run = test_run("tmux -u -f /dev/null -S '%s' %s", test_path("tmux"), arguments);
    if (run.status != 0)
        fail_msg("tmux %s: %s", arguments, run.err);
    return run.out;
}

static void stop_server(void)
{
    test_run("tmux -S '%s' kill-server", test_path("tmux"));
}

static const char *file_of(Term term, const char *kind)
{
    return test_path(test_format("term%d.%s", term.number, kind));
}

const char *term_tmux(Term term, const char *command)
{
    int name = (int)strcspn(command, " ");
    return tmux(test_format("%.*s -t =t%d:%s", name, command, term.number, command + name));
}

Term term_start(const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    Term term = {++started};
    const char *stem = file_of(term, "");
    test_write(test_format("term%d.run", term.number),
               test_format("echo $$ >'%spid'\nexec env %s 2>'%serr'\n", stem, command, stem));
    /* The terminal outlives the program, to show what it left behind. */
    test_write(
        test_format("term%d.sh", term.number),
        test_format("at='%s'\nstty -g >\"${at}before\"\nsh \"${at}run\"\nstatus=$?\n"
                    "stty -g >\"${at}after\"\necho \"ended with $status.\"\nexec sleep 600\n",
                    stem));
    tmux(test_format(
        "start-server \\; set -s exit-empty off \\; new-session -d -s t%d -x 80 -y 24 sh '%ssh'",
        term.number, stem));
    if (started == 1)
        atexit(stop_server);
    return term;
}

Term term_bedside(const char *database)
{
    Term term = term_start("bedside --units si --db '%s'", test_path(database));
    term_wait(term, "New patient");
    return term;
}

void term_press(Term term, const char *keys)
{
    term_tmux(term, test_format("send-keys %s", keys));
}

void term_type(Term term, const char *text)
{
    const char *bytes = "";
    for (; *text; text++)
        bytes = test_format("%s %02x", bytes, (unsigned char)*text);
    term_tmux(term, test_format("send-keys -H%s", bytes));
}

void term_enter(Term term, const char *words)
{
    term_type(term, test_format("\x05%s\r", words));
}

void term_resize(Term term, int columns, int rows)
{
    term_tmux(term, test_format("resize-window -x %d -y %d", columns, rows));
}

static bool starts_with(const char *screen, const char *text)
{
    for (; *text && *screen == *text; screen++, text++) {
        if (*text == ' ') {
            screen += strspn(screen, " ") - 1;
            text += strspn(text, " ") - 1;
        }
    }
    return !*text;
}

static bool shows(const char *screen, const char *text)
{
    while (*screen && !starts_with(screen, text))
        screen++;
    return *screen;
}

static const char *wait_for(Term term, const char *text, bool wanted)
{
    time_t deadline = time(NULL) + PATIENCE_SECONDS;
    for (;; usleep(POLL_MICROSECONDS)) {
        const char *screen = term_tmux(term, "capture-pane -p");
        if (shows(screen, text) == wanted)
            return screen;
        if (time(NULL) > deadline || shows(screen, "ended with")) {
            fprintf(stderr, "%s%s", screen, test_read(file_of(term, "err")));
            fail_msg("the screen %s \"%s\"", wanted ? "never showed" : "still shows", text);
        }
    }
}

const char *term_wait(Term term, const char *text)
{
    return wait_for(term, text, true);
}

const char *term_wait_gone(Term term, const char *text)
{
    return wait_for(term, text, false);
}

int term_wait_exit(Term term)
{
    const char *ending = strstr(term_wait(term, "ended with"), "ended with");
    assert_string_equal(test_read(file_of(term, "err")), "");
    return (int)strtol(ending + strlen("ended with"), NULL, 10);
}

int term_kill(Term term, int signal)
{
    pid_t pid = (pid_t)strtol(test_read(file_of(term, "pid")), NULL, 10);
    require(pid > 1 && kill(pid, signal) == 0);
    return term_wait_exit(term);
}

void term_stop(Term term)
{
    assert_int_equal(term_kill(term, SIGHUP), 0);
    term_tmux(term, "kill-session");
}

bool term_is_restored(Term term)
{
    const char *modes = term_tmux(term, "display-message -p '#{alternate_on}#{cursor_flag}'");
    return strcmp(modes, "01\n") == 0 &&
           strcmp(test_read(file_of(term, "before")), test_read(file_of(term, "after"))) == 0;
}
