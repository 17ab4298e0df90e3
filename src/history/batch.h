/* Private to this folder: long reads, a few stays at a time, so that other terminals can write in
 * between and no lock is held while the stays are used. */
#ifndef BEDSIDE_HISTORY_BATCH_H
#define BEDSIDE_HISTORY_BATCH_H

#include "form/timeline.h"
#include "history/stay.h"
#include "history/store.h"

enum { BATCH_MAX = 32 };

/* Stays in order of admission. Set `from` and `until`, and leave the rest zero. */
typedef struct {
    Instant from, until; /* both included */
    StayId after;        /* among those admitted at exactly `from` */
    Stay stays[BATCH_MAX];
    Timeline timelines[BATCH_MAX];
    size_t count; /* 0 at the end */
} Batch;

bool batch_next(History *history, Batch *batch, Access access, Error *error);
void batch_free(Batch *batch);

typedef bool (*StayVisitor)(void *context, const Stay *stay, const Timeline *timeline,
                            Error *error);

/* Visits the stays admitted up to `until`, and stops at the first false. */
bool batch_visit(History *history, Instant until, StayVisitor visit, void *context, Error *error);

#endif
