#include "form/expression.h"

#include <math.h>

/* Numbers compare as if rounded to six places: in doubles, 39.2 / 2.8 is more than 14. */
static const double HALF_A_MILLIONTH = 5e-7;

static const Interval ANYTHING = {-INFINITY, INFINITY};

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static Interval hull(Interval a, Interval b)
{
    return (Interval){smaller(a.low, b.low), larger(a.high, b.high)};
}

static Interval span(double a, double b)
{
    return a <= b ? (Interval){a, b} : b < a ? (Interval){b, a} : ANYTHING;
}

static bool is_less(double a, double b)
{
    return a < b - HALF_A_MILLIONTH;
}

static Interval equal(Interval a, Interval b)
{
    bool may_be = !is_less(a.high, b.low) && !is_less(b.high, a.low);
    bool may_not_be = is_less(a.low, b.high) || is_less(b.low, a.high);
    return (Interval){!may_not_be, may_be};
}

static double round_to(double number, double places)
{
    double scale = pow(10, places);
    return floor((number + HALF_A_MILLIONTH) * scale + 0.5) / scale;
}

static Interval combine(Operation operation, Interval a, Interval b)
{
    switch (operation) {
    case OP_LESS:
        return (Interval){is_less(a.high, b.low), is_less(a.low, b.high)};
    case OP_EQUAL:
        return equal(a, b);
    case OP_ADD:
        return span(a.low + b.low, a.high + b.high);
    case OP_SUBTRACT:
        return span(a.low - b.high, a.high - b.low);
    case OP_MULTIPLY:
        return hull(span(a.low * b.low, a.low * b.high), span(a.high * b.low, a.high * b.high));
    case OP_DIVIDE:
        if (b.low <= 0 && b.high >= 0)
            return ANYTHING;
        return hull(span(a.low / b.low, a.low / b.high), span(a.high / b.low, a.high / b.high));
    case OP_MIN:
        return (Interval){smaller(a.low, b.low), smaller(a.high, b.high)};
    case OP_MAX:
        return (Interval){larger(a.low, b.low), larger(a.high, b.high)};
    default:
        return span(round_to(a.low, b.low), round_to(a.high, b.low));
    }
}

static Interval evaluate_operator(const Term *term, const Facts *facts);

/* Half of all terms are leaves, and are spared the call. */
static inline Interval evaluate(const Term *term, const Facts *facts)
{
    if (term->operation == OP_NUMBER)
        return (Interval){term->number, term->number};
    if (term->operation == OP_FIELD)
        return facts->range[term->field];
    return evaluate_operator(term, facts);
}

static Interval evaluate_operator(const Term *term, const Facts *facts)
{
    Interval a = evaluate(term->a, facts);
    switch (term->operation) {
    case OP_KNOWN: {
        double known = facts_known(facts, term->a->field);
        return (Interval){known, known};
    }
    case OP_IF:
        if (a.low > 0 || a.high <= 0)
            return evaluate(a.low > 0 ? term->b : term->c, facts);
        return hull(evaluate(term->b, facts), evaluate(term->c, facts));
    case OP_NOT:
        return (Interval){a.high <= 0, a.low <= 0};
    case OP_CUBE:
        return (Interval){a.low * a.low * a.low, a.high * a.high * a.high};
    case OP_CEIL:
        return (Interval){ceil(a.low), ceil(a.high)};
    default:
        return combine(term->operation, a, evaluate(term->b, facts));
    }
}

Interval expression_range(const Expression *expression, const Facts *facts)
{
    return evaluate(expression->root, facts);
}

bool expression_holds(const Expression *expression, const Facts *facts)
{
    return expression_range(expression, facts).low > 0;
}

/* Descends only into undecided terms, so that a branch not taken asks for nothing. */
static void term_needs(const Form *form, const Term *term, const Facts *facts, bool *needed)
{
    if (!term)
        return;
    Interval range = evaluate(term, facts);
    if (range.low == range.high)
        return;
    if (term->operation == OP_FIELD) {
        field_needs(form, term->field, facts, needed);
        return;
    }
    Interval test = term->operation == OP_IF ? evaluate(term->a, facts) : (Interval){0, 1};
    term_needs(form, term->a, facts, needed);
    if (test.high > 0)
        term_needs(form, term->b, facts, needed);
    if (test.low <= 0)
        term_needs(form, term->c, facts, needed);
}

void expression_needs(const Form *form, const Expression *expression, const Facts *facts,
                      bool needed[FIELD_MAX])
{
    term_needs(form, expression->root, facts, needed);
}

void field_needs(const Form *form, int field, const Facts *facts, bool needed[FIELD_MAX])
{
    if (field < form->typed_count)
        needed[field] = true;
    else if (form->fields[field].formula)
        expression_needs(form, form->fields[field].formula, facts, needed);
}
