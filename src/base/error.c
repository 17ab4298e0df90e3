#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_write(Error *error, const char *format, ...)
{
    /* An argument may be the old message, so it is not overwritten until the end. */
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    text_make_plain(fresh.message);
    *error = fresh;
}

void error_write_prefix(Error *error, const char *format, ...)
{
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_write(error, "%s: %s", context, error->message);
}
