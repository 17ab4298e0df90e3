/* Every model's answer for one patient: what the screen shows, the command line prints and the
 * history saves. It is large (about 600 kB), so allocate one and use it again. */
#ifndef BEDSIDE_MODEL_ASSESSMENT_H
#define BEDSIDE_MODEL_ASSESSMENT_H

#include "form/timeline.h"
#include "model/library.h"
#include "model/result.h"
#include "model/unwell.h"

typedef struct {
    const Library *library;
    Instant at, admitted_at; /* NO_TIME for a record with no times */
    Snapshot admission;
    Snapshot latest;            /* the last of everything, however old */
    Snapshot current;           /* the same without stale values: what READS_LATEST models see */
    Instant latest_vitals_at;   /* or NO_TIME */
    Instant previous_vitals_at; /* the set before, or NO_TIME; if there is one, NEWS2 leads */
    Interval previous_news2;    /* the total at that time */
    Unwell unwell, unwell_at_admission;
    Notice notices[NOTICE_MAX];
    size_t notice_count;
    Result results[LIBRARY_MAX]; /* one for each of the library's models, without bars */
} Assessment;

/* These allocate nothing. A record with no times serves as admission and current values alike. */
void assessment_of_record(Assessment *assessment, const Library *library, const Record *record);
/* The stay as it stood at `when`; later observations are not seen. `events` holds the Event bits
 * of the outcomes that had happened by then. */
void assessment_of_stay(Assessment *assessment, const Library *library, const Timeline *timeline,
                        unsigned events, Instant when);

/* Adds every model's bars. False when out of memory. */
bool assessment_explain(Assessment *assessment);

/* The first of the question's models that has a result, else its first model. */
int assessment_lead(const Assessment *assessment, int question);

/* The values that a model read. */
const Snapshot *assessment_snapshot(const Assessment *assessment, const Model *model);

#endif
