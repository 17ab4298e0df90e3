#include "form/record.h"

#include "base/text.h"

#include <string.h>

enum { WORD_SIZE = 2 * VALUE_TEXT_SIZE };

static void empty(Value *value)
{
    value->state = VALUE_EMPTY;
    value->observed_at = NO_TIME;
    value->typed[0] = '\0';
}

void record_clear(const Form *form, Record *record)
{
    for (int i = 0; i < form->typed_count; i++)
        empty(&record->values[i]);
}

static bool enter_pair(const Form *form, Record *record, FieldRef ref, const char *text,
                       const Dialect *dialect, Refusal *refusal)
{
    char copy[WORD_SIZE];
    bool fits = text_copy(copy, sizeof copy, text);
    char *first = text_trim(copy), *slash = strchr(first, '/');
    const char *second = "";
    bool is_blank = value_is_blank(first);
    if (slash && fits && !is_blank) {
        *slash = '\0';
        second = slash + 1;
    }
    Value *values = record->values;
    FieldRef second_ref = {ref.second, NO_FIELD, ref.unit, ""};
    Refusal other;
    bool second_ok = value_parse(form, second_ref, second, dialect, &values[ref.second], &other);
    bool first_ok =
        value_parse(form, ref, fits ? first : text, dialect, &values[ref.field], refusal);
    if (first_ok && !second_ok)
        refusal->error = other.error;
    refusal->offer_count = 0;
    return first_ok && second_ok;
}

bool record_enter(const Form *form, Record *record, FieldRef ref, const char *text,
                  const Dialect *dialect, Refusal *refusal)
{
    if (ref.second != NO_FIELD)
        return enter_pair(form, record, ref, text, dialect, refusal);
    return value_parse(form, ref, text, dialect, &record->values[ref.field], refusal);
}

void record_put(const Form *form, Record *record, int field, const Value *value)
{
    Value *old = &record->values[field];
    if (old->state != VALUE_EMPTY && !value_same(&form->fields[field], old, value))
        for (const int *cleared = form->fields[field].clears; *cleared != NO_FIELD; cleared++)
            empty(&record->values[*cleared]);
    *old = *value;
}

/* The next '=' that is not part of "<=" or ">=", or NULL. */
static const char *next_equals(const char *line, const char *from)
{
    for (; (from = strchr(from, '=')); from++)
        if (from == line || (from[-1] != '<' && from[-1] != '>'))
            return from;
    return NULL;
}

/* Where the name before `equals` begins: one word, and a unit in brackets if it has one. */
static const char *name_start(const char *from, const char *equals)
{
    const char *at = equals;
    while (at > from && at[-1] == ' ')
        at--;
    if (at > from && (at[-1] == ')' || at[-1] == ']')) {
        while (at > from && *at != '(' && *at != '[')
            at--;
        while (at > from && at[-1] == ' ')
            at--;
    }
    while (at > from && at[-1] != ' ')
        at--;
    return at;
}

static bool copy_span(char out[WORD_SIZE], const char *from, const char *to, Error *error)
{
    while (to > from && strchr(" ,;", to[-1]))
        to--;
    size_t length = (size_t)(to - from);
    if (length >= WORD_SIZE)
        return error_set(error, "'%.30s...' is too long", from);
    memcpy(out, from, length);
    out[length] = '\0';
    return true;
}

static bool enter_word(const Form *form, Record *record, const char *name, const char *text,
                       const Dialect *dialect, Refusal *refusal)
{
    FieldRef ref;
    if (form_lookup(form, name, dialect->units, &ref, &refusal->error) != LOOKUP_FOUND)
        return false;
    const int fields[] = {ref.field, ref.second == NO_FIELD ? ref.field : ref.second};
    const Value before[] = {record->values[fields[0]], record->values[fields[1]]};
    if (!record_enter(form, record, ref, text, dialect, refusal))
        return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Field *field = &form->fields[fields[i]];
        if (before[i].state == VALUE_OK &&
            !value_same(field, &before[i], &record->values[fields[i]]))
            return error_set(&refusal->error, "%s is given twice, with different values",
                             field->label);
    }
    return true;
}

bool record_enter_words(const Form *form, Record *record, const char *line, const Dialect *dialect,
                        Refusal *refusal)
{
    refusal->offer_count = 0;
    for (const char *at = line + strspn(line, " "); *at;) {
        const char *equals = next_equals(at, at);
        if (!equals)
            return error_set(&refusal->error, "expected FIELD=VALUE, not '%s'", at);
        const char *next = next_equals(at, equals + 1);
        const char *end = next ? name_start(equals + 1, next) : equals + strlen(equals);
        if (next && end == equals + 1)
            return error_set(&refusal->error, "expected a space between the words of '%s'", at);
        char name[WORD_SIZE], text[WORD_SIZE];
        if (!copy_span(name, at, equals, &refusal->error) ||
            !copy_span(text, equals + 1, end, &refusal->error) ||
            !enter_word(form, record, name, text, dialect, refusal))
            return false;
        at = end;
    }
    return true;
}
