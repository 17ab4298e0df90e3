#include "form/value.h"

#include "base/text.h"
#include "form/number.h"
#include "form/rules.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* One number being read into one field. */
typedef struct {
    const Field *field;
    Value *value;
    Refusal *refusal;
    double number; /* as typed */
} Reading;

static bool is_one_of(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (strcasecmp(text, *words) == 0)
            return true;
    return false;
}

bool value_is_blank(const char *text)
{
    static const char *const blanks[] = {"",        "-",      "--",     "NA",   "N/A",
                                         "#N/A",    "\u2013", "\u2014", "N.A.", "pending",
                                         "unknown", "NULL",   NULL};
    return (*text < '0' || *text > '9') && is_one_of(text, blanks);
}

bool value_parse_yes_no(const char *text, bool *yes)
{
    *yes = is_one_of(text, (const char *const[]){"1", "yes", "y", "true", "t", "1.0", "1,0", NULL});
    return *yes ||
           is_one_of(text, (const char *const[]){"0", "no", "n", "false", "f", "0.0", "0,0", NULL});
}

static bool refuse_number(const char *text, Number read, Error *error)
{
    if (read.status != NUMBER_AMBIGUOUS)
        return error_set(error, "'%s' is not a number", text);
    char small[NUMBER_TEXT_SIZE], large[NUMBER_TEXT_SIZE];
    return error_set(error, "'%s' is ambiguous: write %s or %s", text,
                     text_number(large, read.number * 1000, 0), text_number(small, read.number, 3));
}

bool value_parse_number(const char *text, DecimalMark decimal, double *number, Error *error)
{
    Number read = number_read(text, decimal);
    *number = read.number;
    return (read.status == NUMBER_OK && !*read.rest) || refuse_number(text, read, error);
}

/* Adds text that the parser would accept, and returns it; "" when there is no room. */
static const char *offer(const Reading *reading, double number, const char *unit,
                         const char *variant)
{
    Refusal *refusal = reading->refusal;
    if (refusal->offer_count == OFFER_MAX)
        return "";
    char *text = refusal->offers[refusal->offer_count++], digits[NUMBER_TEXT_SIZE];
    text[0] = reading->value->bound;
    text[1] = '\0';
    text_append(text, VALUE_TEXT_SIZE, "%s", text_number(digits, number, 6));
    value_append_unit(text, unit);
    if (*variant)
        text_append(text, VALUE_TEXT_SIZE, " %s", variant);
    return text;
}

/* Names the variant too where the unit's name alone would be ambiguous. */
static const char *offer_in(const Reading *reading, double number, const Unit *unit)
{
    bool has_twin = false;
    for (size_t i = 0; i < reading->field->unit_count; i++) {
        const Unit *other = &reading->field->units[i];
        has_twin |= other != unit && strstr(other->name, unit->name) == other->name;
    }
    return offer(reading, number, unit->name, has_twin ? unit->variant : "");
}

static double canonical_in(const Field *field, int unit, double number)
{
    return number_round(unit == NO_UNIT ? number : unit_to_canonical(&field->units[unit], number));
}

static bool is_percentage(const Field *field, int unit)
{
    return unit != NO_UNIT && field->units[unit].percent_of != NO_FIELD;
}

bool value_is_percentage(const Field *field, const Value *value)
{
    return field->unit_count && is_percentage(field, value->unit);
}

bool value_same(const Field *field, const Value *a, const Value *b)
{
    if (a->state != b->state || a->state == VALUE_EMPTY)
        return a->state == b->state;
    if (a->state == VALUE_REFUSED || field->kind == FIELD_TEXT)
        return strcmp(a->typed, b->typed) == 0;
    return a->number == b->number && a->bound == b->bound &&
           value_is_percentage(field, a) == value_is_percentage(field, b);
}

static bool is_possible(const Field *field, int unit, double number)
{
    double canonical = canonical_in(field, unit, number);
    if (is_percentage(field, unit))
        return canonical >= 0 && canonical <= 100;
    return number >= 0 && canonical >= field->min && canonical <= field->max &&
           (canonical == 0 || canonical >= field->least_nonzero);
}

/* Offers the typed number in each other unit in which it is possible. */
static void suggest_units(const Reading *reading, int unit, const char *variant)
{
    const Field *field = reading->field;
    Error *error = &reading->refusal->error;
    size_t count = 0;
    for (int i = 0; i < (int)field->unit_count && count < OFFER_MAX; i++) {
        const Unit *other = &field->units[i];
        if (i == unit || !unit_fits(other, variant) || !is_possible(field, i, reading->number))
            continue;
        double canonical = canonical_in(field, i, reading->number);
        const char *text = other->bare_below > 0 ? offer_in(reading, canonical, field->units)
                                                 : offer_in(reading, reading->number, other);
        text_append(error->message, sizeof error->message, "%s%s",
                    count++ ? " or " : ". Did you mean ", text);
        char converted[VALUE_TEXT_SIZE];
        if (other->bare_below == 0 && !is_percentage(field, i) && !is_percentage(field, unit))
            text_append(error->message, sizeof error->message, " (%s)",
                        value_format_number(converted, field, canonical, unit, true));
    }
    text_append(error->message, sizeof error->message, count ? "?" : ".");
}

static bool refuse_impossible(const Reading *reading, int unit, const char *variant)
{
    const Field *field = reading->field;
    Error *error = &reading->refusal->error;
    char typed[VALUE_TEXT_SIZE], low[VALUE_TEXT_SIZE] = "0", high[VALUE_TEXT_SIZE] = "100%";
    text_number(typed, reading->number, 6);
    if (unit != NO_UNIT)
        value_append_unit(typed, field->units[unit].name);
    if (!is_percentage(field, unit)) {
        value_format_number(low, field, fmax(field->min, field->least_nonzero), unit, false);
        value_format_number(high, field, field->max, unit, true);
    }
    error_write(error, "%s: %s is outside %s to %s",
                unit == NO_UNIT ? field->label : field->units[unit].label, typed, low, high);
    suggest_units(reading, unit, variant);

    const char *gap = strstr(field->hint, "{}");
    if (gap && reading->number < field->min)
        text_append(error->message, sizeof error->message, " %.*s%s%s", (int)(gap - field->hint),
                    field->hint, text_number(typed, reading->number, 6), gap + 2);
    else if (!gap && *field->hint)
        text_append(error->message, sizeof error->message, " %s", field->hint);
    return false;
}

/* Offers the typed number in each unit that could be meant. */
static void offer_units(const Reading *reading, const char *variant)
{
    for (int i = 0; i < (int)reading->field->unit_count; i++)
        if (unit_fits(&reading->field->units[i], variant) &&
            is_possible(reading->field, i, reading->number))
            offer_in(reading, reading->number, &reading->field->units[i]);
}

/* Chooses the unit of a number that names none. */
static bool choose_unit(const Reading *reading, const Units *units, FieldRef *ref)
{
    const Field *field = reading->field;
    int configured = units ? units->unit[ref->field] : NO_UNIT, fitting = 0;
    for (int i = 0; i < (int)field->unit_count; i++) {
        if (reading->number < field->units[i].bare_below &&
            is_possible(field, i, reading->number)) {
            ref->unit = i;
            return true;
        }
        if (unit_fits(&field->units[i], ref->variant) && fitting++ == 0)
            ref->unit = i;
    }
    if (configured != NO_UNIT && unit_fits(&field->units[configured], ref->variant)) {
        /* Units that cannot be confused do not overlap: 38.4 is Celsius at a Fahrenheit site. */
        if (field->confusable || is_possible(field, configured, reading->number) ||
            !is_possible(field, ref->unit, reading->number))
            ref->unit = configured;
        return true;
    }
    if (!field->confusable || fitting == 1)
        return true;
    char choices[256] = "";
    unit_list(choices, sizeof choices, field, ref->variant);
    offer_units(reading, ref->variant);
    bool has_own_name = *field->variant && *ref->variant;
    return error_set(&reading->refusal->error, "%s needs a unit: %s",
                     has_own_name ? ref->variant : field->label, choices);
}

static const char *read_bound(const char *text, char *bound)
{
    if (*text == '<' || *text == '>') {
        *bound = *text;
        text += 1 + (text[1] == '=');
    } else if (strncmp(text, "\u2264", 3) == 0 || strncmp(text, "\u2265", 3) == 0) {
        *bound = strncmp(text, "\u2264", 3) == 0 ? '<' : '>';
        text += 3;
    }
    while (*text == ' ')
        text++;
    return text;
}

static bool parse_number(const Form *form, FieldRef ref, const Dialect *dialect, Value *value,
                         Refusal *refusal)
{
    const Field *field = &form->fields[ref.field];
    Number read = number_read(read_bound(value->typed, &value->bound), dialect->decimal);
    Reading reading = {field, value, refusal, read.number};
    if (read.status == NUMBER_AMBIGUOUS) {
        offer(&reading, read.number * 1000, read.rest, "");
        offer(&reading, read.number, read.rest, "");
    }
    bool has_unit = *read.rest != '\0';
    bool unit_has_letters = read.rest[strspn(read.rest, "0123456789 .,/-+^*")] != '\0';
    if (read.status != NUMBER_OK || (has_unit && !unit_has_letters) ||
        (value->bound && field->choice_count)) {
        refuse_number(value->typed, read, &refusal->error);
        return error_prefix(&refusal->error, "%s", field->label);
    }

    if (has_unit && ref.unit != NO_UNIT && !*ref.variant && !is_percentage(field, ref.unit))
        ref.variant = field->units[ref.unit].variant;
    if (has_unit && !form_lookup_unit(form, read.rest, dialect->units, &ref, &refusal->error))
        return false;
    if (ref.unit == NO_UNIT && field->unit_count && !choose_unit(&reading, dialect->units, &ref))
        return false;
    if (!is_possible(field, ref.unit, read.number))
        return refuse_impossible(&reading, ref.unit, ref.variant);
    value->unit = ref.unit;
    value->number = canonical_in(field, ref.unit, read.number);
    if (field->whole && value->number != floor(value->number))
        return error_set(&refusal->error, "%s must be a whole number, not %s", field->label,
                         value->typed);
    return true;
}

static bool names_choice(const Choice *choice, const char *text)
{
    for (const char *const *spelling = choice->spellings; *spelling; spelling++)
        if (text_same_name(*spelling, text))
            return true;
    return text_same_name(choice->id, text) || text_same_name(choice->label, text);
}

static bool parse_choice(const Field *field, Value *value, Error *error)
{
    bool yes;
    if (field->kind == FIELD_YES_NO && value_parse_yes_no(value->typed, &yes)) {
        value->number = yes;
        return true;
    }
    for (size_t i = 0; i < field->choice_count; i++)
        if (names_choice(&field->choices[i], value->typed)) {
            value->number = (double)i;
            return true;
        }
    char choices[256] = "";
    for (size_t i = 0; i < field->choice_count; i++) {
        const char *joint = i == 0 ? "" : i + 1 < field->choice_count ? ", " : " or ";
        text_append(choices, sizeof choices, "%s%s", joint, field->choices[i].id);
    }
    return error_set(error, "%s must be %s, not '%s'", field->label, choices, value->typed);
}

static bool parse_date(const Field *field, DateOrder order, Value *value, Error *error)
{
    Instant when;
    if (!clock_parse(value->typed, order, &when, NULL, error))
        return error_prefix(error, "%s", field->label);
    value->number = (double)when;
    return true;
}

static bool parse_typed(const Form *form, FieldRef ref, const Dialect *dialect, Value *value,
                        Refusal *refusal)
{
    const Field *field = &form->fields[ref.field];
    switch (field->kind) {
    case FIELD_NUMBER:
        return parse_number(form, ref, dialect, value, refusal);
    case FIELD_DATE:
        return parse_date(field, dialect->date_order, value, &refusal->error);
    case FIELD_TEXT:
        return true;
    default:
        return parse_choice(field, value, &refusal->error);
    }
}

bool value_parse(const Form *form, FieldRef ref, const char *text, const Dialect *dialect,
                 Value *value, Refusal *refusal)
{
    const Field *field = &form->fields[ref.field];
    char copy[2 * VALUE_TEXT_SIZE];
    bool fits = text_copy(copy, sizeof copy, text);
    *value = (Value){.state = VALUE_REFUSED, .unit = NO_UNIT};
    fits &= text_copy(value->typed, sizeof value->typed, text_trim(copy));
    refusal->offer_count = 0;
    if (!text_is_plain(value->typed)) {
        text_make_plain(value->typed);
        return error_set(&refusal->error, "%s: '%s' holds a control character or is not UTF-8",
                         field->label, value->typed);
    }
    if (!fits)
        return error_set(&refusal->error, "%s: longer than %d bytes", field->label,
                         VALUE_TEXT_SIZE - 1);
    /* Na is somebody's name. */
    if (field->kind == FIELD_TEXT ? !*value->typed : value_is_blank(value->typed)) {
        *value = (Value){.unit = NO_UNIT};
        return true;
    }
    if (!parse_typed(form, ref, dialect, value, refusal))
        return false;
    value->state = VALUE_OK;
    return true;
}

Value value_from_number(const Form *form, int field, double canonical)
{
    Value value = {VALUE_OK, canonical, .unit = form_shown_unit(form, NULL, field)};
    char text[VALUE_TEXT_SIZE];
    text_copy(value.typed, sizeof value.typed,
              value_format(text, &form->fields[field], &value, false));
    return value;
}

bool value_needs_asking(const Form *form, int field, const Value *value, Refusal *question)
{
    const Field *asked = &form->fields[field];
    char bound;
    Number read = number_read(read_bound(value->typed, &bound), DECIMAL_UNKNOWN);
    if (value->state != VALUE_OK || value->unit != 0 || *read.rest ||
        value->number <= asked->ask_above)
        return false;
    Value typed = *value;
    Reading reading = {asked, &typed, question, value->number};
    question->offer_count = 0;
    offer_in(&reading, value->number, asked->units);
    for (int i = 0; i < (int)asked->unit_count; i++)
        if (is_percentage(asked, i) && is_possible(asked, i, value->number))
            offer_in(&reading, value->number, &asked->units[i]);
    error_write(&question->error, "%s: is %s a count or a percentage?", asked->label, value->typed);
    return question->offer_count > 1;
}
