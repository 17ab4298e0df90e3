/* Reads the input as a timed CSV file, which goes through every layer of the CSV reader. */
#include "exchange/timed.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *stream = size ? fmemopen((void *)data, size, "r") : NULL;
    if (!stream)
        return 0;
    Timed timed;
    Error error;
    if (timed_open(&timed, fuzz_form(), stream, "input", NULL, &error))
        while (timed_next(&timed, &error) < ROW_END)
            continue;
    timed_close(&timed);
    fclose(stream);
    return 0;
}
