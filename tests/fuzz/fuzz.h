/* Shared by the libFuzzer entry points, which `make fuzz` runs from the top of the checkout. */
#ifndef BEDSIDE_TESTS_FUZZ_H
#define BEDSIDE_TESTS_FUZZ_H

#include "base/text.h"
#include "form/form.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken promise is a crash, which is what the fuzzer looks for. */
static inline void fuzz_expect(bool promise)
{
    if (!promise)
        abort();
}

/* The shipped form. */
static inline const Form *fuzz_form(void)
{
    static Form *form;
    Error error;
    if (!form)
        form = form_load("forms", &error);
    fuzz_expect(form != NULL);
    return form;
}

/* The input up to its first NUL, for the caller to free. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    fuzz_expect(text != NULL);
    return text;
}

#endif
