/* One stay of one patient, taken from a FHIR R4 or HL7 v2 file, with an account of every result. */
#ifndef BEDSIDE_EXCHANGE_EXTRACT_H
#define BEDSIDE_EXCHANGE_EXTRACT_H

#include "form/timeline.h"

/* Emergency results are often timed a little before the admission to which they belong. */
enum { ARRIVAL_LEAD = 6 * HOUR };

/* What to take from the file. All zeros is the latest stay of its only patient. */
typedef struct {
    const char *patient; /* any of the patient's identifiers; a file about others is refused */
    const char *stay;    /* an encounter's id or number, or a date within it */
    /* The stay that the results are to join, or NULL. It stands in for the two above: the file must
     * have its patient reference and no other date of birth. Results from outside it are left out,
     * and its fixed fields stand. */
    const Timeline *joining;
    Instant joining_ended_at; /* or NO_TIME while it is open */
    const Units *units;       /* for a result that states none; may be NULL */
} ExtractChoice;

/* One result in the file. Texts are plain, and never NULL but for `reason`. */
typedef struct {
    const char *test;   /* the field's label, or the file's name for a test that has no field */
    const char *value;  /* with its unit, as the file gives it */
    Instant at;         /* or NO_TIME */
    int field;          /* or NO_FIELD */
    const char *reason; /* why it was left out; NULL if it was taken */
    /* Left out as a matter of course (another test, stay or patient): a count is enough to show. */
    bool is_unrelated;
} ExtractLine;

typedef struct {
    Arena arena;
    const char *reference; /* the record number if there is one; "" if the file names nobody */
    const char *name;      /* or "" */
    const char *stay;      /* which stay was chosen, in one line */
    /* What was taken: vitals and labs at their times, and the fixed fields (patient, name,
     * birth_date, sex, and age at admission) at the time of admission. */
    Timeline timeline;
    Timeline withdrawn;    /* values that the file says were cancelled or entered in error */
    bool states_admission; /* else timeline.admitted_at is only the time of the first result */
    Instant last_at;       /* of the last vital or lab taken, or NO_TIME */
    Instant ended_at;      /* discharge or death, or NO_TIME */
    bool died;
    Instant ventilated_at; /* when first invasively ventilated, or NO_TIME */
    ExtractLine *lines;    /* those taken, then the others; each part in order of time */
    size_t line_count, taken_count;
} Extract;

/* Reads either format. Call extract_free whether or not it succeeds. */
bool extract_read(Extract *extract, const Form *form, const char *path, const ExtractChoice *choice,
                  Error *error);
/* The same from a file that has been read already (findings.h), which it outlives. */
struct Findings;
bool extract_choose(Extract *extract, const struct Findings *findings, const ExtractChoice *choice,
                    Error *error);
void extract_free(Extract *extract);

#endif
