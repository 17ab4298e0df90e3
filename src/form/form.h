/* The catalogue of fields, read from forms/ (see bedside-form(5)). Constant once loaded.
 *
 * A field is named by its index. Typed fields come first, in page order; derived ones follow. Every
 * value is a number in the canonical unit: a choice is its index, and yes/no is 1/0. */
#ifndef BEDSIDE_FORM_FORM_H
#define BEDSIDE_FORM_FORM_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

enum { FIELD_MAX = 128, PAGE_MAX = 12, NO_FIELD = -1, NO_UNIT = -1 };

typedef enum { FIELD_NUMBER, FIELD_YES_NO, FIELD_CHOICE, FIELD_TEXT, FIELD_DATE } FieldKind;

/* A fixed field has one value for the stay. Vitals and labs have one for each time. */
typedef enum { TIMING_FIXED, TIMING_VITAL, TIMING_LAB } FieldTiming;

typedef enum { SYSTEM_NONE, SYSTEM_SI, SYSTEM_US } UnitSystem;

/* Lists of texts are NULL-ended and never NULL. */
typedef struct {
    const char *id;    /* "high_flow"; for a numbered level, "2" */
    const char *label; /* "high flow"; "emergent" */
    const char *help;  /* or "" */
    const char *const *spellings;
    char key; /* answers it with one keystroke */
} Choice;

/* canonical = (typed + offset) * times / divide */
typedef struct {
    const char *name;             /* unique in its field */
    const char *label;            /* the field's label in this unit: "Urea" or "BUN" */
    const char *variant;          /* what is measured ("urea", "DDU"), or "" */
    const char *const *spellings; /* folded: see form_lookup_unit */
    double offset, times, divide;
    double bare_below; /* a bare number under this is in this unit (FiO2 0.4) */
    int percent_of;    /* the field that this is a percentage of, or NO_FIELD */
    int decimals;      /* to show after converting */
    bool si, us;
} Unit;

/* Another name for a field, or a LOINC code, with the variant that it implies (or ""). */
typedef struct {
    const char *text;
    const char *variant;
} FieldName;

typedef struct {
    const char *id, *label, *help;
    const char *variant; /* that the id and label imply, or "" */
    FieldKind kind;
    FieldTiming timing;
    int page; /* -1 if derived */
    /* A number field with choices (ESI) has one for each whole value from `min`. */
    const Choice *choices;
    size_t choice_count;
    Unit *units; /* the first is canonical; a field may have none */
    size_t unit_count;
    FieldName *names, *codes; /* the first code is the one to write out */
    size_t name_count, code_count;
    bool confusable; /* a bare number is refused unless the unit is configured */
    bool whole;
    double min, max;                /* beyond these a value is refused */
    double least_nonzero;           /* so is one between zero and this */
    double normal_low, normal_high; /* beyond these it is flagged; infinite if not set */
    double ask_above;               /* above this the screen asks which unit was meant */
    const char *hint;               /* added to a refusal, or "" */
    int decimals;                   /* for a field with no units */
    int *clears, *outdates;         /* NO_FIELD-ended: see record_put and timeline_latest */
    int same_set_as;                /* admission values take this with that field, or NO_FIELD */
    struct Expression *formula;     /* if derived */
} Field;

typedef struct {
    const char *id, *label;
    int first, count; /* its fields */
} Page;

typedef struct {
    Arena arena;
    Field fields[FIELD_MAX];
    int typed_count, field_count;
    Page pages[PAGE_MAX];
    int page_count;
    struct Rules *rules;
} Form;

/* What a column header, a quick-entry word or a LOINC code stands for. */
typedef struct {
    int field;
    int second;          /* the field after the slash of a pair (bp=128/74), or NO_FIELD */
    int unit;            /* or NO_UNIT */
    const char *variant; /* or "" */
} FieldRef;

/* The unit of a bare number in each field, or NO_UNIT where none has been chosen. */
typedef struct {
    int unit[FIELD_MAX];
} Units;

/* NULL on failure. */
Form *form_load(const char *folder, Error *error);
void form_free(Form *form);

/* By exact id, derived fields included; NO_FIELD if there is none. */
int form_field(const Form *form, const char *id);

/* A plain reference to a field. */
FieldRef form_ref(int field);

typedef enum { LOOKUP_FOUND, LOOKUP_UNKNOWN, LOOKUP_BAD_UNIT } Lookup;

/* Finds a typed field by id, label, alias or LOINC code in any letter case and spacing, with an
 * optional unit in round or square brackets. Unless found, `error` says why and what is near.
 * `units`, which may be NULL, settles a unit that names no variant (D-dimer in ng/mL). */
Lookup form_lookup(const Form *form, const char *name, const Units *units, FieldRef *ref,
                   Error *error);
/* By LOINC code alone. */
bool form_lookup_code(const Form *form, const char *code, FieldRef *ref);
/* Sets ref->unit from its spelling, within ref->variant. */
bool form_lookup_unit(const Form *form, const char *spelling, const Units *units, FieldRef *ref,
                      Error *error);

/* The units of a system; SYSTEM_NONE chooses none. */
Units form_units(const Form *form, UnitSystem system);

/* The unit to show a field in: the chosen one, else canonical; NO_UNIT if the field has none.
 * `units` may be NULL. */
int form_shown_unit(const Form *form, const Units *units, int field);
/* The label that goes with that unit. */
const char *form_label(const Form *form, const Units *units, int field);

double unit_to_canonical(const Unit *unit, double number);
double unit_from_canonical(const Unit *unit, double canonical);

#endif
