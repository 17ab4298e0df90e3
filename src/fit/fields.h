/* What fitting needs to know about the form's fields. */
#ifndef BEDSIDE_FIT_FIELDS_H
#define BEDSIDE_FIT_FIELDS_H

#include "form/form.h"

/* Whether its values are answers or levels, with nothing between them. */
bool field_is_discrete(const Field *field);

/* Whether the field is `source`, or is derived from it. */
bool field_reads(const Form *form, int field, int source);

/* Whether it is a vital sign, or is derived from vital signs alone. */
bool field_is_vital(const Form *form, int field);

#endif
