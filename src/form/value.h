/* The one parser of typed values, for the screen, the command line and files. */
#ifndef BEDSIDE_FORM_VALUE_H
#define BEDSIDE_FORM_VALUE_H

#include "base/clock.h"
#include "form/form.h"

enum { VALUE_TEXT_SIZE = 96, OFFER_MAX = 3 };

typedef enum { VALUE_EMPTY, VALUE_OK, VALUE_REFUSED } ValueState;

typedef struct {
    ValueState state;
    /* Canonical, to six places; but a percentage in a unit with `percent_of`, which facts_resolve
     * converts. A date is an Instant. */
    double number;
    int unit;                    /* as typed, or NO_UNIT */
    char bound;                  /* '<', '>' or 0 */
    Instant observed_at;         /* or NO_TIME */
    char typed[VALUE_TEXT_SIZE]; /* trimmed and plain; the content of a text field */
} Value;

/* Why a value was refused, and texts that would be accepted in its place ("88 umol/L"). */
typedef struct {
    Error error; /* begins with the field's label */
    char offers[OFFER_MAX][VALUE_TEXT_SIZE];
    size_t offer_count;
} Refusal;

typedef enum { DECIMAL_UNKNOWN, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

/* What is known about how the text was written. All zeros is "nothing". */
typedef struct {
    const Units *units;
    DecimalMark decimal; /* settles "1,200" */
    DateOrder date_order;
} Dialect;

/* Reads `text`, which may carry a bound and a unit (">20 mg/L"). The unit is the text's, else the
 * ref's, else the dialect's, else canonical unless the field is confusable. Blank, "NA", "N/A" and
 * "-" give VALUE_EMPTY. On false the value is VALUE_REFUSED and keeps the typed text. */
bool value_parse(const Form *form, FieldRef ref, const char *text, const Dialect *dialect,
                 Value *value, Refusal *refusal);

/* Whether the text is one of the spellings of "no value". */
bool value_is_blank(const char *text);

/* A number alone, by the same rules, for columns that are not fields. */
bool value_parse_number(const char *text, DecimalMark decimal, double *number, Error *error);
/* Y, yes, TRUE, 1 and their opposites, for columns that are not fields. */
bool value_parse_yes_no(const char *text, bool *yes);

/* A value from a canonical number, unchecked. */
Value value_from_number(const Form *form, int field, double canonical);

/* Whether a possible value is so unusual that the screen should ask which unit was meant. */
bool value_needs_asking(const Form *form, int field, const Value *value, Refusal *question);

/* Whether two values say the same, whatever their units and times. */
bool value_same(const Field *field, const Value *a, const Value *b);
/* Whether `number` is a percentage of another field. */
bool value_is_percentage(const Field *field, const Value *value);

typedef enum { FLAG_NONE, FLAG_LOW, FLAG_HIGH } Flag;
Flag value_flag(const Field *field, double canonical);

/* These return `out`. The first gives the value in the unit it was typed in ("<0.01 ng/mL",
 * "mask"); the second gives a canonical number in `unit` (NO_UNIT: canonical). */
const char *value_format(char out[VALUE_TEXT_SIZE], const Field *field, const Value *value,
                         bool with_unit);
const char *value_format_number(char out[VALUE_TEXT_SIZE], const Field *field, double canonical,
                                int unit, bool with_unit);
/* Adds a unit's name after a number. */
void value_append_unit(char out[VALUE_TEXT_SIZE], const char *unit);

#endif
