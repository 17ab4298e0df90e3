/* The ward list: the open stays, each scored by the installed models as it stands now. */
#ifndef BEDSIDE_HISTORY_WARD_H
#define BEDSIDE_HISTORY_WARD_H

#include "history/stay.h"
#include "model/assessment.h"

enum { WARD_MAX = 1000 };

/* One model's answer, as in Result. */
typedef struct {
    ResultStatus status;
    Category category;
    double risk;    /* or NAN */
    Interval total; /* of a published score */
    const char *proviso;
} WardResult;

typedef struct {
    Stay stay;
    bool is_scored;  /* until then, only `stay` is to be shown */
    double age;      /* or NAN */
    const char *sex; /* the choice's label, or "" */
    Unwell unwell;
    Instant vitals_at, labs_at; /* of the latest, or NO_TIME */
    bool has_news2;             /* current, and applicable: its total is in results[] */
    bool has_trend;             /* there is an earlier set to compare with */
    Interval previous_news2;
    int trend;         /* +1 if NEWS2 has certainly risen since, -1 if fallen, else 0 */
    FieldList pending; /* typed fields that the fitted models still need, the most wanted first */
    int leads[QUESTION_MAX];         /* assessment_lead for each question */
    WardResult results[LIBRARY_MAX]; /* one for each of the library's models */
    Instant scored_at, good_until;
} WardRow;

typedef enum {
    WARD_BY_URGENCY,      /* the acutely unwell, then NEWS2 */
    WARD_BY_MODEL,        /* worst first, by the model `index`: any risk or score, NEWS2 too */
    WARD_BY_QUESTION,     /* by the risk of whichever model leads the question `index` */
    WARD_BY_OBSERVATIONS, /* longest without vitals first */
    WARD_BY_ADMISSION,    /* latest first */
    WARD_BY_REFERENCE,
} WardOrder;

/* All zeros is an empty list in order of urgency. Keep it between showings, so that only what has
 * changed is scored again. Rows move: remember a selection by its stay's id. */
typedef struct {
    WardRow **rows;
    size_t count;
    size_t open_count; /* beyond WARD_MAX, `rows` has only those saved most recently: say so */
    size_t waiting;    /* rows still to be scored: refresh again as soon as no key is waiting */
    WardOrder order;
    int index;
    const Library *library;
    int64_t stamp;
    Assessment *assessment;
} Ward;

/* Picks up any terminal's saves and the passing of time, scores for a few milliseconds and sorts.
 * It never waits, and is cheap enough to call every second. On failure the rows stay usable. */
bool ward_refresh(Ward *ward, History *history, const Library *library, Instant now, bool *changed,
                  Error *error);
/* Rows with no value to sort by come last. */
void ward_sort(Ward *ward, WardOrder order, int index);
void ward_free(Ward *ward);

#endif
