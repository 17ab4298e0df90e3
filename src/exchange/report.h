/* An assessment as JSON, and that JSON as text to paste into the notes. The JSON stands alone, so
 * a saved one reads the same whatever forms and models are installed later. */
#ifndef BEDSIDE_EXCHANGE_REPORT_H
#define BEDSIDE_EXCHANGE_REPORT_H

#include "model/assessment.h"

#include <jansson.h>

/* The object that bedside-score(1) documents, with the bars that have been computed. `units` (may
 * be NULL) words the labels. The caller releases it; NULL when out of memory. */
json_t *report_json(const Assessment *assessment, const Units *units);

typedef enum {
    REPORT_NOTE, /* inputs, each risk, and each lead's main drivers and missing inputs */
    REPORT_FULL, /* also every bar and every score's items */
} ReportDepth;

/* Plain lines of at most 78 columns. */
void report_write(FILE *stream, json_t *report, ReportDepth depth);

/* What must be said of every fitted model and score. */
extern const char REPORT_DISCLAIMER[];

/* A model's facts on one page, in the same style. */
void report_write_facts(FILE *stream, const Model *model);

#endif
