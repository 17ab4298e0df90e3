#include "tests/support/support.h"

#include "base/yaml.h"

#include <string.h>

/* The complaint about a file that should hold just the number `a`, or "". */
static const char *complaint(const char *text)
{
    Arena arena = {0};
    Yaml yaml;
    Error error = {""};
    if (yaml_load_text(&yaml, &arena, "f.yaml", text, strlen(text), &error)) {
        yaml_number(&yaml, yaml.root, "a");
        yaml_finish(&yaml, &error);
    }
    arena_free(&arena);
    return test_format("%s", error.message);
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    assert_string_equal(complaint("a: 1\n"), "");
    assert_string_equal(complaint(""), "f.yaml:1: 'a' is missing");
    assert_string_equal(complaint("a: 1\nb: 2\n"), "f.yaml:2: unknown key 'b'");
    assert_string_equal(complaint("a: 1\na: 2\n"), "f.yaml:2: 'a' is given twice");
    assert_string_equal(complaint("\na: nan\n"), "f.yaml:2: a must be a number, not 'nan'");
    assert_string_equal(complaint("a: &x 1\nb: *x\n"), "f.yaml:2: aliases are not allowed");
    assert_string_equal(complaint("a: 1\n---\na: 2\n"), "f.yaml:3: more than one document");
    assert_contains(complaint("a: 1\nb: \xff\n"), "f.yaml:2: invalid");
    assert_contains(complaint("a: 1\nb: [\n"), "f.yaml:3: ");
}

static void deep_nesting_is_refused(void **state)
{
    (void)state;
    static char text[100000] = "a: ";
    memset(text + 3, '[', sizeof text - 4);
    assert_contains(complaint(text), "nested more than 16 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(deep_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
