/* From the names that people and files use to fields. */
#include "base/text.h"
#include "form/rules.h"

#include <ctype.h>
#include <string.h>

enum { NAME_SIZE = 160 };

int form_field(const Form *form, const char *id)
{
    for (int i = 0; i < form->field_count; i++)
        if (strcmp(form->fields[i].id, id) == 0)
            return i;
    return NO_FIELD;
}

FieldRef form_ref(int field)
{
    return (FieldRef){field, NO_FIELD, NO_UNIT, ""};
}

static bool found(FieldRef *ref, int field, int second, const char *variant)
{
    *ref = (FieldRef){field, second, NO_UNIT, variant};
    return true;
}

bool form_lookup_code(const Form *form, const char *code, FieldRef *ref)
{
    for (int i = 0; i < form->typed_count; i++)
        for (size_t c = 0; c < form->fields[i].code_count; c++)
            if (strcmp(form->fields[i].codes[c].text, code) == 0)
                return found(ref, i, NO_FIELD, form->fields[i].codes[c].variant);
    return false;
}

static bool lookup_name(const Form *form, const char *name, FieldRef *ref)
{
    for (int i = 0; i < form->typed_count; i++) {
        const Field *field = &form->fields[i];
        if (text_same_name(field->id, name) || text_same_name(field->label, name))
            return found(ref, i, NO_FIELD, field->variant);
        for (size_t n = 0; n < field->name_count; n++)
            if (text_same_name(field->names[n].text, name))
                return found(ref, i, NO_FIELD, field->names[n].variant);
    }
    for (size_t i = 0; i < form->rules->pair_count; i++) {
        const Pair *pair = &form->rules->pairs[i];
        for (const char *const *other = pair->names; *other; other++)
            if (text_same_name(*other, name))
                return found(ref, pair->first, pair->second, "");
    }
    return form_lookup_code(form, name, ref);
}

/* Levenshtein's distance, in any letter case. */
static size_t edit_distance(const char *typed, const char *id)
{
    size_t length = strlen(typed), row[NAME_SIZE];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *id; id++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (tolower((unsigned char)typed[i - 1]) != *id);
            size_t skipped = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[length];
}

static Lookup unknown(const Form *form, const char *name, Error *error)
{
    size_t least = strlen(name) > 5 ? 3 : 2;
    error_write(error, "unknown field '%s'", name);
    for (int i = 0; i < form->typed_count; i++) {
        size_t distance = edit_distance(name, form->fields[i].id);
        if (distance < least) {
            least = distance;
            error_write(error, "unknown field '%s'; did you mean %s?", name, form->fields[i].id);
        }
    }
    int derived = form_field(form, name);
    if (derived != NO_FIELD)
        error_write(error, "%s is worked out from other fields, and is never typed", name);
    return LOOKUP_UNKNOWN;
}

Lookup form_lookup(const Form *form, const char *name, const Units *units, FieldRef *ref,
                   Error *error)
{
    char copy[NAME_SIZE];
    text_copy(copy, sizeof copy, name);
    char *whole = text_trim(copy);
    if (lookup_name(form, whole, ref))
        return LOOKUP_FOUND;

    /* A name and then a unit: "crp (mg/L)", "CRP, mg/L", "crp_mg_L". The longest name wins. */
    for (size_t cut = strlen(whole); cut-- > 1;) {
        if (!strchr("([ _,%", whole[cut]))
            continue;
        char head[NAME_SIZE], tail[NAME_SIZE];
        text_copy(head, cut + 1, whole);
        text_copy(tail, sizeof tail, whole + cut + (whole[cut] != '%'));
        if (!lookup_name(form, text_trim(head), ref))
            continue;
        bool in_brackets = whole[cut] == '(' || whole[cut] == '[';
        char *last = *tail ? tail + strlen(tail) - 1 : tail;
        if (in_brackets && (*last == ')' || *last == ']'))
            *last = '\0';
        /* "Diabetes (Y/N)": the brackets of a field that is no number hold a reminder. */
        if (in_brackets && form->fields[ref->field].kind != FIELD_NUMBER)
            return LOOKUP_FOUND;
        if (!in_brackets && !form->fields[ref->field].unit_count)
            continue;
        if (form_lookup_unit(form, text_trim(tail), units, ref, error))
            return LOOKUP_FOUND;
        if (in_brackets)
            return LOOKUP_BAD_UNIT;
    }
    return unknown(form, whole, error);
}
