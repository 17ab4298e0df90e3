#include "tests/support/extracts.h"

#include "exchange/account.h"

#include <time.h>

static void write_values(FILE *stream, const Extract *extract)
{
    const Field *fields = test_form()->fields;
    for (size_t i = 0; i < extract->timeline.count; i++) {
        const Observation *item = &extract->timeline.items[i];
        char when[CLOCK_TEXT_SIZE];
        fprintf(stream, "%s=%g", fields[item->field].id, item->value.number);
        if (fields[item->field].timing != TIMING_FIXED)
            fprintf(stream, "@%s", clock_date_time(when, item->value.observed_at));
        fputc(' ', stream);
    }
    for (size_t i = 0; i < extract->withdrawn.count; i++)
        fprintf(stream, "-%s ", fields[extract->withdrawn.items[i].field].id);
    fputc('\n', stream);
}

const char *test_extract(const char *path, const ExtractChoice *choice)
{
    setenv("TZ", "UTC", 1);
    tzset();
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream);
    Extract extract;
    Error error;
    if (extract_read(&extract, test_form(), path, choice ? choice : &(ExtractChoice){0}, &error)) {
        write_values(stream, &extract);
        account_write(stream, &extract, true);
    } else {
        fprintf(stream, "refused: %s", error.message);
    }
    extract_free(&extract);
    fclose(stream);
    const char *kept = test_format("%s", text);
    free(text);
    return kept;
}
