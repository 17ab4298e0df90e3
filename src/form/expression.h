/* The expressions of form and model files (see bedside-form(5)).
 *
 * They are evaluated on intervals, so a missing input gives the lowest and highest possible result
 * and is never taken for normal. A condition is 1 when sure to hold, 0 when sure not to, and spans
 * both while it is undecided. */
#ifndef BEDSIDE_FORM_EXPRESSION_H
#define BEDSIDE_FORM_EXPRESSION_H

#include "base/yaml.h"
#include "form/facts.h"

enum { EXPRESSION_TERM_MAX = 400, EXPRESSION_DEPTH_MAX = 40 };

typedef enum {
    OP_NUMBER,
    OP_FIELD,
    OP_KNOWN,
    OP_IF,
    OP_NOT,
    OP_LESS,
    OP_EQUAL,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MIN, /* also "and" */
    OP_MAX, /* also "or" */
    OP_CUBE,
    OP_CEIL,
    OP_ROUND,
} Operation;

typedef struct Term {
    Operation operation;
    int field;
    double number;
    const struct Term *a, *b, *c;
} Term;

typedef struct Expression {
    const Term *root;
    const int *fields; /* those that it names, NO_FIELD-ended */
} Expression;

/* NULL on failure. The second reads a required key and records a failure at its line. */
Expression *expression_compile(const Form *form, Arena *arena, const char *text, Error *error);
Expression *expression_read(const Form *form, Yaml *yaml, YamlNode *map, const char *key);

Interval expression_range(const Expression *expression, const Facts *facts);
bool expression_holds(const Expression *expression, const Facts *facts);

/* Marks the typed fields whose absence leaves the result open. */
void expression_needs(const Form *form, const Expression *expression, const Facts *facts,
                      bool needed[FIELD_MAX]);
/* The same for one field, typed or derived. */
void field_needs(const Form *form, int field, const Facts *facts, bool needed[FIELD_MAX]);

#endif
