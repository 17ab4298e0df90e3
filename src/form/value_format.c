#include "base/text.h"
#include "form/value.h"

#include <ctype.h>
#include <math.h>

enum { STORED_DECIMALS = 6 };

Flag value_flag(const Field *field, double canonical)
{
    if (canonical < field->normal_low)
        return FLAG_LOW;
    return canonical > field->normal_high ? FLAG_HIGH : FLAG_NONE;
}

void value_append_unit(char out[VALUE_TEXT_SIZE], const char *unit)
{
    const char *gap = *unit == '%' || !*unit ? "" : isdigit((unsigned char)*unit) ? " x" : " ";
    text_append(out, VALUE_TEXT_SIZE, "%s%s", gap, unit);
}

static const char *append_number(char *out, const Field *field, double canonical, int unit,
                                 int decimals, bool with_unit)
{
    char digits[NUMBER_TEXT_SIZE];
    double number =
        unit == NO_UNIT ? canonical : unit_from_canonical(&field->units[unit], canonical);
    /* A small result must not read as zero. */
    while (decimals < STORED_DECIMALS && number != 0 && fabs(number) * pow(10, decimals) < 1)
        decimals++;
    text_append(out, VALUE_TEXT_SIZE, "%s", text_number(digits, number, decimals));
    if (with_unit && unit != NO_UNIT)
        value_append_unit(out, field->units[unit].name);
    return out;
}

const char *value_format_number(char out[VALUE_TEXT_SIZE], const Field *field, double canonical,
                                int unit, bool with_unit)
{
    out[0] = '\0';
    if (field->kind == FIELD_DATE) {
        clock_date(out, (Instant)canonical);
        return out;
    }
    if (field->kind != FIELD_NUMBER) {
        if (canonical >= 0 && canonical < (double)field->choice_count)
            text_copy(out, VALUE_TEXT_SIZE, field->choices[(size_t)canonical].label);
        return out;
    }
    /* A count cannot be shown as a percentage without the total. */
    if (field->unit_count && (unit == NO_UNIT || field->units[unit].percent_of != NO_FIELD))
        unit = 0;
    int decimals = unit == NO_UNIT ? field->decimals : field->units[unit].decimals;
    return append_number(out, field, canonical, unit, decimals, with_unit);
}

const char *value_format(char out[VALUE_TEXT_SIZE], const Field *field, const Value *value,
                         bool with_unit)
{
    if (value->state != VALUE_OK || field->kind == FIELD_TEXT) {
        text_copy(out, VALUE_TEXT_SIZE, value->typed);
        return out;
    }
    if (field->kind != FIELD_NUMBER)
        return value_format_number(out, field, value->number, NO_UNIT, with_unit);
    int unit = field->unit_count ? value->unit : NO_UNIT;
    if (field->unit_count && (unit == NO_UNIT || field->units[unit].bare_below > 0))
        unit = 0;
    /* Converting back magnifies the rounding of the stored value, so those places are left off. */
    double magnified = unit == NO_UNIT ? 1 : field->units[unit].divide / field->units[unit].times;
    int decimals = STORED_DECIMALS - (int)fmin(STORED_DECIMALS, fmax(0, ceil(log10(magnified))));
    out[0] = value->bound;
    out[1] = '\0';
    return append_number(out, field, value->number, unit, decimals, with_unit);
}
