/* One stay of one patient, read from a FHIR R4 or HL7 v2 file, with an account of every result. */
#ifndef BEDSIDE_EXCHANGE_CHART_H
#define BEDSIDE_EXCHANGE_CHART_H

#include "form/timeline.h"

#include <stdio.h>

enum { CHART_MAX_BYTES = 64 << 20 };

/* What to take from the file. All zeros is the latest stay of its only patient. */
typedef struct {
    const char *patient; /* any of the patient's identifiers; a file about others is refused */
    const char *stay;    /* an encounter's id or number, or a date within it */
    /* The stay that the results are to join, or NULL. It stands in for the two above: the file must
     * have its patient reference, and no other date of birth or sex; results from before its
     * admission are left out, as are fixed fields that it already has. */
    const Timeline *joining;
    Instant joining_ended_at; /* or NO_TIME while it is open */
    const Units *units;       /* settles a D-dimer that says neither FEU nor DDU; may be NULL */
} ChartChoice;

/* One result in the file. Texts are plain, and never NULL but for `reason`. */
typedef struct {
    const char *test;   /* the field's label, or the file's name for a test that has no field */
    const char *value;  /* with its unit, as the file gives it */
    Instant at;         /* or NO_TIME */
    int field;          /* or NO_FIELD */
    const char *reason; /* why it was left out; NULL if it was taken */
} ChartLine;

typedef struct {
    Arena arena;
    const char *reference; /* the record number if there is one; "" if the file names nobody */
    const char *name;      /* or "" */
    const char *stay;      /* which stay was chosen, and why, in one line */
    /* What was taken: vitals and labs at their times, and the fixed fields (patient, name,
     * birth_date, sex, and age at admission) at the time of admission. */
    Timeline timeline;
    Timeline withdrawn;    /* results that the file says were entered in error */
    bool states_admission; /* else timeline.admitted_at is only the time of the first result */
    Instant ended_at;      /* discharge or death, or NO_TIME */
    bool died;
    ChartLine *lines; /* those taken, then the others; each part in order of time */
    size_t line_count, taken_count;
} Chart;

/* Reads either format. Call chart_free whether or not it succeeds. */
bool chart_read(Chart *chart, const Form *form, const char *path, const ChartChoice *choice,
                Error *error);
void chart_free(Chart *chart);

#endif
