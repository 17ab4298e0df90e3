#include "tests/support/support.h"

#include "base/rng.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static void cutting_keeps_whole_characters(void **state)
{
    (void)state;
    char out[3];
    assert_false(text_copy(out, sizeof out, "Müller"));
    assert_string_equal(out, "M");
    assert_false(text_append(out, sizeof out, "%s", "ü"));
    assert_string_equal(out, "M");
    assert_true(text_copy(out, sizeof out, "ü"));
}

static void escapes_and_broken_bytes_are_made_harmless(void **state)
{
    (void)state;
    char text[] = "a\x1b[2J\xc2\x9b\xff\xc0\x80 Müller";
    assert_false(text_is_plain(text));
    text_make_plain(text);
    assert_string_equal(text, "a?[2J????? Müller");
    assert_true(text_is_plain(text));
}

static void numbers_print_as_printf_rounds_them(void **state)
{
    (void)state;
    Rng rng = {1};
    char text[NUMBER_TEXT_SIZE], expected[64];
    for (int i = 0; i < 20000; i++) {
        double number = rng_normal(&rng) * pow(10, (double)rng_below(&rng, 7) - 3);
        int decimals = (int)rng_below(&rng, 7);
        snprintf(expected, sizeof expected, "%.*f", decimals, number);
        assert_near(strtod(text_number(text, number, decimals), NULL), strtod(expected, NULL), 0);
    }
    assert_string_equal(text_number(text, 0.5, 3), "0.5");
    assert_string_equal(text_number(text, 120, 2), "120");
    assert_string_equal(text_number(text, -0.0001, 2), "0");
    assert_string_equal(text_number(text, 1e300, 2), "1e+300");
}

static void every_character_is_decoded_as_it_was_encoded(void **state)
{
    (void)state;
    char text[CHARACTER_SIZE], folded[8];
    uint32_t read;
    for (uint32_t character = 1; character < 0x120000; character += 1 + character / 64) {
        bool exists = character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
        size_t length = text_decode(text_encode(text, character), &read);
        assert_int_equal(length > 0 && read == character && !text[length], exists);
    }
    /* Cut short, overlong, and a surrogate. */
    assert_int_equal(text_decode("\xC3", &read) + text_decode("\xC0\x9B", &read) +
                         text_decode("\xED\xA0\x80", &read),
                     0);
    text_fold(folded, sizeof folded, "MÜΩÉÉ");
    assert_string_equal(folded, "müωé");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_is_decoded_as_it_was_encoded),
        cmocka_unit_test(cutting_keeps_whole_characters),
        cmocka_unit_test(escapes_and_broken_bytes_are_made_harmless),
        cmocka_unit_test(numbers_print_as_printf_rounds_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
