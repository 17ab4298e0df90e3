#include "form/facts.h"

#include "form/number.h"
#include "form/rules.h"

#include <math.h>
#include <stdlib.h>

/* A percentage and a white count this close in time are taken to be of one sample. */
enum { ONE_SAMPLE_WITHIN = HOUR };

bool facts_known(const Facts *facts, int field)
{
    return facts->range[field].low == facts->range[field].high;
}

double facts_number(const Facts *facts, int field)
{
    return facts_known(facts, field) ? facts->range[field].low : NAN;
}

static void forget(const Form *form, Facts *facts, int field, Source source)
{
    facts->range[field] = (Interval){form->fields[field].min, form->fields[field].max};
    facts->source[field] = (uint8_t)source;
    facts->observed_at[field] = NO_TIME;
}

/* The typed value in the canonical unit, or NAN for a percentage that has no total. */
static double typed_number(const Field *field, const Record *record, const Value *value)
{
    if (!value_is_percentage(field, value))
        return value->number;
    const Value *total = &record->values[field->units[value->unit].percent_of];
    if (total->state != VALUE_OK ||
        llabs(total->observed_at - value->observed_at) > ONE_SAMPLE_WITHIN)
        return NAN;
    return number_round(value->number / 100 * total->number);
}

static void take_typed(const Form *form, const Record *record, Facts *facts)
{
    for (int i = 0; i < form->typed_count; i++) {
        const Value *value = &record->values[i];
        double number =
            value->state == VALUE_OK ? typed_number(&form->fields[i], record, value) : NAN;
        facts->conflict[i] = NULL;
        if (isnan(number)) {
            forget(form, facts, i, value->state == VALUE_REFUSED ? SOURCE_REFUSED : SOURCE_MISSING);
            continue;
        }
        facts->range[i] = (Interval){number, number};
        facts->source[i] = SOURCE_TYPED;
        facts->observed_at[i] =
            form->fields[i].timing == TIMING_FIXED ? NO_TIME : value->observed_at;
    }
}

static void apply_refusal(const Form *form, const Rule *rule, Facts *facts)
{
    if (facts->source[rule->field] != SOURCE_TYPED || !expression_holds(rule->when, facts))
        return;
    int oldest = rule->field;
    bool simultaneous = true;
    for (const int *field = rule->when->fields; *field != NO_FIELD; field++) {
        Instant when = facts->observed_at[*field];
        if (when == NO_TIME)
            continue;
        simultaneous &= when == facts->observed_at[rule->field];
        if (when < facts->observed_at[oldest])
            oldest = *field;
    }
    forget(form, facts, oldest, simultaneous ? SOURCE_REFUSED : SOURCE_MISSING);
    if (simultaneous)
        facts->conflict[oldest] = rule->text;
}

/* A value that follows from others is as old, and as rough, as they are. */
static void inherit(Facts *facts, int field, const Expression *from)
{
    for (const int *parent = from->fields; *parent != NO_FIELD; parent++) {
        Instant when = facts->observed_at[*parent];
        if (when != NO_TIME &&
            (facts->observed_at[field] == NO_TIME || when < facts->observed_at[field]))
            facts->observed_at[field] = when;
        if (facts->source[*parent] == SOURCE_ESTIMATED)
            facts->source[field] = SOURCE_ESTIMATED;
    }
}

static void apply_implication(const Rule *rule, Facts *facts)
{
    if (facts->source[rule->field] != SOURCE_MISSING || !expression_holds(rule->when, facts))
        return;
    facts->range[rule->field] = (Interval){number_round(expression_range(rule->low, facts).low),
                                           number_round(expression_range(rule->high, facts).high)};
    facts->source[rule->field] = rule->is_estimate ? SOURCE_ESTIMATED : SOURCE_IMPLIED;
    inherit(facts, rule->field, rule->when);
}

static void derive(const Form *form, int field, Facts *facts)
{
    const Expression *formula = form->fields[field].formula;
    forget(form, facts, field, SOURCE_MISSING);
    facts->conflict[field] = NULL;
    if (!formula)
        return;
    Interval range = expression_range(formula, facts);
    facts->range[field] = range;
    if (range.low == range.high) {
        facts->range[field].low = facts->range[field].high = number_round(range.low);
        facts->source[field] = SOURCE_IMPLIED;
        inherit(facts, field, formula);
    }
}

void facts_resolve(const Form *form, const Record *record, Facts *facts)
{
    const Rules *rules = form->rules;
    take_typed(form, record, facts);
    for (size_t i = 0; i < rules->refusals.count; i++)
        apply_refusal(form, &rules->refusals.items[i], facts);
    for (size_t i = 0; i < rules->implications.count; i++)
        apply_implication(&rules->implications.items[i], facts);
    for (int i = form->typed_count; i < form->field_count; i++)
        derive(form, i, facts);
}

bool facts_refusal(const Form *form, const Facts *facts, Error *error)
{
    for (int i = 0; i < form->typed_count; i++)
        if (facts->conflict[i]) {
            error_write(error, "%s: %s", form->fields[i].label, facts->conflict[i]);
            return true;
        }
    return false;
}

size_t facts_notices(const Form *form, const Facts *admission, const Facts *current,
                     Notice notices[NOTICE_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < form->rules->notices.count && count < NOTICE_MAX; i++) {
        const Rule *rule = &form->rules->notices.items[i];
        if (expression_holds(rule->when, rule->at_admission ? admission : current))
            notices[count++] = (Notice){rule->field, rule->text};
    }
    return count;
}
