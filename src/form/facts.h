/* What is known of a patient once the form's rules have run on a record: implied and derived values
 * are filled in, and values that are impossible together are refused. Models read only this. */
#ifndef BEDSIDE_FORM_FACTS_H
#define BEDSIDE_FORM_FACTS_H

#include "form/record.h"

/* A missing value spans its field's limits; a known one is a single point. */
typedef struct {
    double low, high;
} Interval;

typedef enum {
    SOURCE_MISSING,
    SOURCE_TYPED,
    SOURCE_IMPLIED,   /* follows from other values; may be a range (GCS under 15) */
    SOURCE_ESTIMATED, /* by a rule of thumb, which must be said where it is shown */
    SOURCE_REFUSED,   /* missing, and the user must be told: see facts_refusal */
} Source;

typedef struct {
    Interval range[FIELD_MAX];
    Instant observed_at[FIELD_MAX]; /* of the oldest value behind it, or NO_TIME */
    uint8_t source[FIELD_MAX];
    const char *conflict[FIELD_MAX]; /* why a rule refused it, else NULL */
} Facts;

enum { NOTICE_MAX = 24 };

/* Something to point out that blocks nothing. The text is the form's. */
typedef struct {
    int field;
    const char *text;
} Notice;

/* Allocates nothing. Of two conflicting values from different times, the older is left out without
 * a refusal. */
void facts_resolve(const Form *form, const Record *record, Facts *facts);

bool facts_known(const Facts *facts, int field);
/* The canonical value, or NAN. */
double facts_number(const Facts *facts, int field);

/* True, with the reason, if a rule refused any value. */
bool facts_refusal(const Form *form, const Facts *facts, Error *error);

/* Triage and clerking are compared with the admission values, and the rest with the current. */
size_t facts_notices(const Form *form, const Facts *admission, const Facts *current,
                     Notice notices[NOTICE_MAX]);

#endif
