/* One value for each typed field: a patient at one moment. All zeros is an empty record. */
#ifndef BEDSIDE_FORM_RECORD_H
#define BEDSIDE_FORM_RECORD_H

#include "form/value.h"

typedef struct {
    Value values[FIELD_MAX];
} Record;

/* Empties the record, faster than zeroing it. */
void record_clear(const Form *form, Record *record);

/* Parses `text` into the ref's field, or both fields of a pair. A refused value replaces the one
 * that was there. */
bool record_enter(const Form *form, Record *record, FieldRef ref, const char *text,
                  const Dialect *dialect, Refusal *refusal);

/* Stores an edited value. Changing a field that `clears` others (the oxygen device) empties them.
 */
void record_put(const Form *form, Record *record, int field, const Value *value);

/* Enters FIELD=VALUE words, as the command line and quick entry take them. A word without '='
 * continues the value before it ("crp=12 mg/dL"). Giving a field two different values is refused.
 * Start from an empty record; on false, discard it. */
bool record_enter_words(const Form *form, Record *record, const char *line, const Dialect *dialect,
                        Refusal *refusal);

#endif
