/* Quick entry, and all that follows from it: the rules, every model and the report. */
#include "tests/fuzz/fuzz.h"

#include "exchange/report.h"

#include <math.h>

static void assess(const Record *record)
{
    static const Library *library;
    static Assessment assessment;
    Error error;
    if (!library)
        library = library_load(
            fuzz_form(), &(LibrarySource){"models", (const char *const[]){"models", NULL}, NULL},
            &error);
    fuzz_expect(library != NULL);
    assessment_of_record(&assessment, library, record);
    for (const Result *result = assessment.results; result < assessment.results + library->count;
         result++) {
        fuzz_expect(isnan(result->risk) ||
                    (result->status == RESULT_OK && result->risk >= 0 && result->risk < 1));
        fuzz_expect(!assessment.unwell.is_unwell || result->category != CATEGORY_LOW);
    }
    json_t *report = report_json(&assessment, NULL);
    fuzz_expect(report != NULL);
    json_decref(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Record record;
    char *text = fuzz_text(data, size);
    Units units = form_units(fuzz_form(), (UnitSystem)(size % 3));
    Refusal refusal;
    record_clear(fuzz_form(), &record);
    if (record_enter_words(fuzz_form(), &record, text, &(Dialect){.units = &units}, &refusal))
        assess(&record);
    else
        fuzz_expect(text_is_plain(refusal.error.message));
    free(text);
    return 0;
}
