/* Histories and stays for tests. Whatever is not expected to fail fails the test if it does. */
#ifndef BEDSIDE_TESTS_STAYS_H
#define BEDSIDE_TESTS_STAYS_H

#include "tests/support/support.h"

#include "history/case_file.h"

#include <sys/types.h>

/* 01-Mar-2021 09:00 UTC. */
enum { ADMITTED = 1614589200 };

/* For a call whose last argument is the Error. */
#define must(function, ...)                                                                        \
    do {                                                                                           \
        Error must_error;                                                                          \
        if (!function(__VA_ARGS__, &must_error)) {                                                 \
            fail_msg("%s: %s", #function, must_error.message);                                     \
            abort();                                                                               \
        }                                                                                          \
    } while (0)
#define must_fail(message_part, function, ...)                                                     \
    do {                                                                                           \
        Error must_error = {0};                                                                    \
        assert_false(function(__VA_ARGS__, &must_error));                                          \
        assert_contains(must_error.message, message_part);                                         \
    } while (0)

/* How often SQLite has asked for its writes to reach the disk. */
extern int stays_syncs;

/* A terminal on the scratch file of that name. */
History *stays_open(const char *name);

/* Puts FIELD=VALUE words, observed at `when`. */
void stays_enter(Timeline *timeline, Instant when, const char *words);
void stays_remove(Timeline *timeline, Instant when, const char *field);

/* Saves a new stay whose values are observed on admission. */
StayId stays_admit(History *history, Instant admitted_at, const char *words);
/* Saves more values to a stay. */
void stays_add(History *history, StayId id, Instant when, const char *words);

/* The values as sorted words, each with its minutes since ADMITTED unless it is fixed:
 * "age=72 pulse@0=104 ". */
const char *stays_describe(const Timeline *timeline);
const char *stays_stored(History *history, StayId id);

/* Runs SQL on the scratch file, and returns the last row's first column or "". */
const char *stays_sql(const char *name, const char *sql);
/* Whether the text is anywhere in the scratch file's bytes. */
bool stays_file_holds(const char *name, const char *text);

/* Runs `work` in another process, where a failed assertion aborts. */
pid_t stays_fork(void (*work)(int), int argument);
/* Waits for it to succeed. */
void stays_join(pid_t child);

#endif
