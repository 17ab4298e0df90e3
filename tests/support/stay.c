#include "tests/support/stay.h"

#include "tests/support/support.h"

void test_observe(Timeline *timeline, double hours, const char *words)
{
    const Record *record = test_record(words);
    timeline->admitted_at = TEST_ADMITTED;
    for (int i = 0; i < test_form()->typed_count; i++) {
        Value value = record->values[i];
        Error error;
        value.observed_at = TEST_ADMITTED + (Instant)(hours * HOUR);
        require(value.state == VALUE_EMPTY || timeline_add(timeline, i, &value, &error));
    }
}
