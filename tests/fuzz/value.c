/* Typed values and times, in every field. */
#include "tests/fuzz/fuzz.h"

#include "form/value.h"

static void check_field(int index, const char *text, const Dialect *dialect)
{
    const Field *field = &fuzz_form()->fields[index];
    Value value, offered;
    Refusal refusal, again;
    char shown[VALUE_TEXT_SIZE];
    if (!value_parse(fuzz_form(), form_ref(index), text, dialect, &value, &refusal)) {
        fuzz_expect(value.state == VALUE_REFUSED && text_is_plain(refusal.error.message));
        for (size_t i = 0; i < refusal.offer_count; i++)
            value_parse(fuzz_form(), form_ref(index), refusal.offers[i], dialect, &offered, &again);
    } else if (value.state == VALUE_OK && field->kind < FIELD_TEXT) {
        double max = value_is_percentage(field, &value) ? 100 : field->max;
        fuzz_expect(value.number >= field->min && value.number <= max);
    }
    fuzz_expect(text_is_plain(value_format(shown, field, &value, true)));
    value_needs_asking(fuzz_form(), index, &value, &refusal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    Units units = form_units(fuzz_form(), (UnitSystem)(size % 3));
    Dialect dialect = {&units, (DecimalMark)(size / 3 % 3), (DateOrder)(size / 9 % 3)};
    for (int i = 0; i < fuzz_form()->typed_count; i++)
        check_field(i, text, &dialect);
    Instant when;
    Error error;
    clock_parse_typed(text, (Instant)20000 * DAY, &when, NULL, &error);
    free(text);
    return 0;
}
