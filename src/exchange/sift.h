/* Decides which of a person's results are taken into a stay, and why the others are not. */
#ifndef BEDSIDE_EXCHANGE_SIFT_H
#define BEDSIDE_EXCHANGE_SIFT_H

#include "exchange/episode.h"
#include "form/record.h"

typedef struct {
    const Finding *finding;
    size_t position;    /* in the file */
    int field;          /* the second of a pair has a verdict of its own */
    Value value;        /* with its observed_at; VALUE_OK if it could be read */
    const char *reason; /* NULL if it is taken */
    bool is_unrelated;  /* see ExtractLine */
    bool withdraws;     /* a stored copy of the value is to be removed */
} Verdict;

/* The verdicts in order of time, for the caller to free; NULL when out of memory. Their reasons
 * last as long as the arena. */
Verdict *sift(const Form *form, const Units *units, const Person *person, const Episode *episode,
              Arena *arena, size_t *count);

#endif
