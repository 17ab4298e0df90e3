#include "form/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GROUP_MAX = 8, DIGITS_MAX = 40, THOUSAND_DIGITS = 3 };

/* Runs of digits, each but the first after a mark: '.', ',' or ' ' for any other. */
typedef struct {
    struct {
        const char *digits;
        size_t length;
        char mark;
    } runs[GROUP_MAX];
    size_t count;
    const char *end;
} Runs;

static size_t digit_count(const char *text)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

/* The bytes of a space, no-break space or apostrophe, which can only part thousands. */
static size_t gap_length(const char *text)
{
    if (*text == ' ' || *text == '\'')
        return 1;
    if (*text != '\xC2' && *text != '\xE2')
        return 0;
    return strncmp(text, "\u00A0", 2) == 0 ? 2 : strncmp(text, "\u202F", 3) == 0 ? 3 : 0;
}

static void split_runs(const char *text, Runs *runs)
{
    runs->count = 0;
    for (char mark = 0;;) {
        size_t length = digit_count(text);
        /* In "0.810^9/L" the last two digits belong to the unit. */
        if (length > 2 && (text[length] == '^' || text[length] == '*') &&
            strncmp(text + length - 2, "10", 2) == 0)
            length -= 2;
        runs->runs[runs->count].digits = text;
        runs->runs[runs->count].length = length;
        runs->runs[runs->count++].mark = mark;
        runs->end = text += length;

        size_t gap = gap_length(text);
        if (runs->count == GROUP_MAX)
            return;
        if (*text == '.' || *text == ',')
            mark = *text++;
        else if (gap && digit_count(text + gap) == THOUSAND_DIGITS)
            mark = ' ', text += gap;
        else
            return;
    }
}

/* Whether the first `count` runs are a whole number with one kind of mark between thousands. */
static bool is_grouped(const Runs *runs, size_t count)
{
    size_t lead = runs->runs[0].length;
    if (lead == 0 || lead > THOUSAND_DIGITS || runs->runs[0].digits[0] == '0')
        return false;
    for (size_t i = 1; i < count; i++)
        if (runs->runs[i].length != THOUSAND_DIGITS || runs->runs[i].mark != runs->runs[1].mark)
            return false;
    return true;
}

/* Decides whether the last run is a fraction. */
static NumberStatus find_fraction(const Runs *runs, DecimalMark decimal, bool *has_fraction)
{
    char last = runs->runs[runs->count - 1].mark;
    *has_fraction = false;
    if (runs->count == 1)
        return NUMBER_OK;
    if (is_grouped(runs, runs->count)) {
        if (runs->count > 2 || last == ' ' || (last == ',' && decimal == DECIMAL_POINT))
            return NUMBER_OK;
        *has_fraction = true;
        return (last == ',') == (decimal == DECIMAL_COMMA) ? NUMBER_OK : NUMBER_AMBIGUOUS;
    }
    *has_fraction = true;
    bool whole_part_reads =
        runs->count == 2 || (is_grouped(runs, runs->count - 1) && runs->runs[1].mark != last);
    return last != ' ' && whole_part_reads ? NUMBER_OK : NUMBER_NONE;
}

static size_t exponent_length(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return 0;
    size_t sign = text[1] == '+' || text[1] == '-';
    size_t digits = digit_count(text + 1 + sign);
    return digits && digits <= 2 ? 1 + sign + digits : 0;
}

/* Up to 15 digits and their power of ten are exact in doubles, so one division rounds rightly. */
static double convert(const char *digits, size_t count, int exponent)
{
    double whole = 0, power = 1;
    for (size_t i = 0; i < count; i++)
        whole = whole * 10 + (digits[i] - '0');
    for (int i = 0; i < abs(exponent); i++)
        power *= 10;
    return exponent < 0 ? whole / power : whole * power;
}

Number number_read(const char *text, DecimalMark decimal)
{
    bool negative = *text == '-';
    Runs runs;
    split_runs(text + (negative || *text == '+'), &runs);
    bool has_fraction;
    Number read = {find_fraction(&runs, decimal, &has_fraction), 0, runs.end};

    char digits[DIGITS_MAX];
    size_t count = 0;
    for (size_t i = 0; i < runs.count; i++) {
        if (count + runs.runs[i].length > DIGITS_MAX)
            return (Number){NUMBER_NONE, 0, text};
        memcpy(digits + count, runs.runs[i].digits, runs.runs[i].length);
        count += runs.runs[i].length;
    }
    if (count == 0)
        return (Number){NUMBER_NONE, 0, text};
    int exponent = has_fraction ? -(int)runs.runs[runs.count - 1].length : 0;
    size_t length = exponent_length(read.rest);
    if (length)
        exponent += (int)strtol(read.rest + 1, NULL, 10);
    read.number = convert(digits, count, exponent);
    if (negative)
        read.number = 0 - read.number;
    for (read.rest += length; *read.rest != '\'' && gap_length(read.rest);)
        read.rest += gap_length(read.rest);
    return read;
}

double number_round(double number)
{
    return rint(number * 1e6) / 1e6;
}
