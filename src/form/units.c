#include "base/text.h"
#include "form/rules.h"

#include <ctype.h>
#include <string.h>

/* The ASCII that stands for a character in a unit, or 0 to leave it out. */
static char fold_character(uint32_t character)
{
    switch (character) {
    case 0xB5:  /* micro sign */
    case 0x3BC: /* mu */
        return 'u';
    case 0xB3:
        return '3';
    case 0x2079:
        return '9';
    case 0xD7:
        return 'x';
    case 0x2103:
        return 'c';
    case 0x2109:
        return 'f';
    case 0xA0: /* no-break spaces */
    case 0x202F:
    case 0xB0: /* the degree sign, and the ordinal typed for it */
    case 0xBA:
        return 0;
    default:
        if (character >= 0x80)
            return '?';
        return strchr(" /_^*()[]{}", (int)character) ? 0 : (char)tolower((int)character);
    }
}

const char *unit_fold(char out[SPELLING_SIZE], const char *spelling)
{
    size_t count = 0;
    while (*spelling && count + 1 < SPELLING_SIZE) {
        uint32_t character;
        size_t length = text_decode(spelling, &character);
        char folded = fold_character(length ? character : '?');
        spelling += length ? length : 1;
        bool is_times_sign = folded == 'x' && count == 0;
        if (folded && !is_times_sign)
            out[count++] = folded;
    }
    out[count] = '\0';
    return out;
}

bool unit_fits(const Unit *unit, const char *variant)
{
    return !*variant || !*unit->variant || strcmp(unit->variant, variant) == 0;
}

void unit_list(char *out, size_t size, const Field *field, const char *variant)
{
    size_t left = 0;
    for (size_t i = 0; i < field->unit_count; i++)
        left += unit_fits(&field->units[i], variant);
    for (size_t i = 0; i < field->unit_count; i++)
        if (unit_fits(&field->units[i], variant)) {
            left--;
            const char *joint = left > 1 ? ", " : left ? " or " : "";
            text_append(out, size, "%s%s", field->units[i].name, joint);
        }
}

static bool is_listed(const char *const *list, const char *text)
{
    for (; *list; list++)
        if (strcmp(*list, text) == 0)
            return true;
    return false;
}

/* Takes a variant's name out of a folded unit ("ngmlfeu") and returns it, or "". */
static const char *take_variant(const Field *field, char *folded)
{
    size_t length = strlen(folded);
    for (size_t i = 0; i < field->unit_count; i++) {
        char variant[SPELLING_SIZE];
        size_t count = strlen(unit_fold(variant, field->units[i].variant));
        char *at = count && count < length ? strstr(folded, variant) : NULL;
        if (at) {
            memmove(at, at + count, strlen(at + count) + 1);
            return field->units[i].variant;
        }
    }
    return "";
}

/* How many units have that spelling and fit the variant; `*found` is the first. */
static size_t match_units(const Field *field, const char *folded, const char *variant, int *found)
{
    size_t count = 0;
    for (size_t i = 0; i < field->unit_count; i++) {
        const Unit *unit = &field->units[i];
        if (unit_fits(unit, variant) && is_listed(unit->spellings, folded) && count++ == 0)
            *found = (int)i;
    }
    return count;
}

/* Units that differ only in variant: the configured one's settles it or, with none configured, a
 * unit whose whole name was given. */
static bool settle_variant(const Field *field, const char *folded, int configured, int *found)
{
    if (configured != NO_UNIT)
        return match_units(field, folded, field->units[configured].variant, found) == 1;
    char name[SPELLING_SIZE];
    return is_listed(field->units[*found].spellings, unit_fold(name, field->units[*found].name));
}

static bool refuse_variants(const Field *field, const char *spelling, const char *folded,
                            Error *error)
{
    char choices[128] = "";
    for (size_t i = 0; i < field->unit_count; i++)
        if (is_listed(field->units[i].spellings, folded))
            text_append(choices, sizeof choices, "%s%s %s", *choices ? " or " : "", spelling,
                        field->units[i].variant);
    return error_set(error, "%s: say whether it is %s", field->label, choices);
}

bool form_lookup_unit(const Form *form, const char *spelling, const Units *units, FieldRef *ref,
                      Error *error)
{
    const Field *field = &form->fields[ref->field];
    char folded[SPELLING_SIZE];
    unit_fold(folded, spelling);
    if (!field->unit_count)
        return is_listed(form->rules->unitless, folded) ||
               error_set(error, "%s takes no unit, but '%s' was given", field->label, spelling);

    int found = NO_UNIT;
    const char *named = match_units(field, folded, "", &found) ? "" : take_variant(field, folded);
    /* A field's own id implies its usual variant only until a unit names another. */
    if (*named && *ref->variant && ref->variant != field->variant &&
        strcmp(named, ref->variant) != 0)
        return error_set(error, "%s: '%s' contradicts %s", field->label, spelling, ref->variant);
    size_t count = match_units(field, folded, *named ? named : ref->variant, &found);
    if (count == 0) {
        char choices[256] = "";
        unit_list(choices, sizeof choices, field, ref->variant);
        return error_set(error, "%s: unknown unit '%s'; use %s", field->label, spelling, choices);
    }
    if (count > 1 &&
        !settle_variant(field, folded, units ? units->unit[ref->field] : NO_UNIT, &found))
        return refuse_variants(field, spelling, folded, error);
    ref->unit = found;
    return true;
}

Units form_units(const Form *form, UnitSystem system)
{
    Units units;
    for (int i = 0; i < FIELD_MAX; i++) {
        const Field *field = &form->fields[i];
        units.unit[i] = NO_UNIT;
        for (size_t u = 0; u < field->unit_count; u++)
            if ((system == SYSTEM_SI && field->units[u].si) ||
                (system == SYSTEM_US && field->units[u].us))
                units.unit[i] = (int)u;
    }
    return units;
}

int form_shown_unit(const Form *form, const Units *units, int field)
{
    if (!form->fields[field].unit_count)
        return NO_UNIT;
    return units && units->unit[field] != NO_UNIT ? units->unit[field] : 0;
}

const char *form_label(const Form *form, const Units *units, int field)
{
    int unit = form_shown_unit(form, units, field);
    return unit == NO_UNIT ? form->fields[field].label : form->fields[field].units[unit].label;
}

double unit_to_canonical(const Unit *unit, double number)
{
    return (number + unit->offset) * unit->times / unit->divide;
}

double unit_from_canonical(const Unit *unit, double canonical)
{
    return canonical * unit->divide / unit->times - unit->offset;
}
