/* Physiology outranks prognosis: a patient is acutely unwell when NEWS2 is at least 5, any of its
 * parameters scores 3, or the ESI level is 1 or 2. */
#ifndef BEDSIDE_MODEL_UNWELL_H
#define BEDSIDE_MODEL_UNWELL_H

#include "form/facts.h"
#include "model/model.h"

typedef struct {
    bool is_unwell;
    char reason[256];    /* "NEWS2 10: respiratory rate 28, SpO2 91%, on oxygen; ESI 2" */
    Instant observed_at; /* of the newest vital sign, or NO_TIME */
    bool is_stale;       /* it rests on values too old to call current: say when they were taken */
} Unwell;

typedef struct {
    Record record;
    Facts facts;
} Snapshot;

/* Counts the points that the values in hand are sure to score, even where NEWS2 itself does not
 * apply (pregnancy); the reason then names no total. Leaves the times to the caller. */
Unwell unwell_check(const Model *news2, const Snapshot *values, bool counts_esi);

#endif
