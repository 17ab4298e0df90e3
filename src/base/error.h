/* How the library reports failure: a function returns false (or NULL) and leaves one sentence for
 * the user in the caller's Error. The library never prints and never exits. */
#ifndef BEDSIDE_BASE_ERROR_H
#define BEDSIDE_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    char message[512];
} Error;

/* Control characters in the message are made harmless, so it may quote any input. */
void error_write(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts context and ": " before the message that is there. */
void error_write_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return error_set(...)`. Macros, so that the analyser sees the false. */
#define error_set(...) (error_write(__VA_ARGS__), error_false())
#define error_prefix(...) (error_write_prefix(__VA_ARGS__), error_false())
#define error_no_memory(error) error_set(error, "out of memory")

static inline bool error_false(void)
{
    return false;
}

#endif
