/* The parts of a form that only src/form reads. */
#ifndef BEDSIDE_FORM_RULES_H
#define BEDSIDE_FORM_RULES_H

#include "form/expression.h"

/* A refusal, an implication or a notice about one field. */
typedef struct {
    int field;
    const Expression *when;
    const char *text;
    const Expression *low, *high; /* what is implied */
    bool is_estimate;
    bool at_admission; /* a notice about the admission values */
} Rule;

typedef struct {
    Rule *items;
    size_t count;
} RuleList;

/* Two fields typed as one, parted by a slash. */
typedef struct {
    const char *const *names;
    int first, second;
} Pair;

typedef struct Rules {
    RuleList refusals, implications, notices;
    Pair *pairs;
    size_t pair_count;
    const char *const *unitless; /* folded words that may follow a number that has no unit */
} Rules;

enum { SPELLING_SIZE = 48 };

/* Reduces a unit to lower-case ASCII without punctuation, so that its spellings compare equal. */
const char *unit_fold(char out[SPELLING_SIZE], const char *spelling);

/* Whether the unit can measure that variant; "" fits all. */
bool unit_fits(const Unit *unit, const char *variant);

/* Appends the names of the field's units that fit the variant: "mg/L or mg/dL". */
void unit_list(char *out, size_t size, const Field *field, const char *variant);

#endif
