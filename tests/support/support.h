/* Shared by the test programs, which run from the top of the checkout. A helper that cannot do its
 * job fails the test. Include this in place of cmocka.h. */
#ifndef BEDSIDE_TESTS_SUPPORT_H
#define BEDSIDE_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "form/record.h"
#include "model/library.h"

#include <stdlib.h>

/* Unlike cmocka's own assertions, this tells the analyser that a failure does not return. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                   \
    support_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) support_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) support_contains(text, part, false, __FILE__, __LINE__)
void support_near(double actual, double expected, double tolerance, const char *file, int line);
void support_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* All that these return lasts until the program ends. */

/* The shipped form and models. */
const Form *test_form(void);
const Library *test_library(void);
const Model *test_model(const char *id);
int test_field(const char *id);
/* From FIELD=VALUE words, with no units configured. */
const Record *test_record(const char *words);

const char *test_format(const char *format, ...) PRINTF_LIKE(1, 2);
/* A path in this program's scratch folder, which is removed at exit. */
const char *test_path(const char *name);
/* Writes the scratch file and returns its path. */
const char *test_write(const char *name, const char *text);
const char *test_read(const char *path);
/* The path of a file under $SHARED; skips the test when it is absent. */
const char *test_shared(const char *name);

typedef struct {
    int status;
    const char *out, *err;
} Run;

/* Runs a shell command with the built programs first in PATH, TZ=UTC, LC_ALL=C.UTF-8, and HOME and
 * the XDG folders inside the scratch folder. */
Run test_run(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
