#include "fit/fields.h"

#include "form/expression.h"

bool field_is_discrete(const Field *field)
{
    return field->kind != FIELD_NUMBER || field->choice_count > 0;
}

bool field_reads(const Form *form, int field, int source)
{
    const Expression *formula = form->fields[field].formula;
    for (size_t i = 0; formula && formula->fields[i] != NO_FIELD; i++)
        if (field_reads(form, formula->fields[i], source))
            return true;
    return field == source;
}

bool field_is_vital(const Form *form, int field)
{
    for (int source = 0; source < form->typed_count; source++)
        if (form->fields[source].timing != TIMING_VITAL && field_reads(form, field, source))
            return false;
    return true;
}
