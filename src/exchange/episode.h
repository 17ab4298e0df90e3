/* A stay in hospital, put together from the encounters that follow one another in a file. */
#ifndef BEDSIDE_EXCHANGE_EPISODE_H
#define BEDSIDE_EXCHANGE_EPISODE_H

#include "exchange/findings.h"

typedef struct {
    Instant start;       /* NO_TIME if the file has neither an encounter nor a timed result */
    Instant end;         /* no result is later; or NO_TIME */
    bool is_stated;      /* else it is only the span of some results */
    bool has_encounters; /* so that a result of any other encounter is not part of it */
    Setting setting;     /* SETTING_OTHER if it has none, or is one visit that was asked for */
    const Visit *first;  /* or NULL */
    Instant left_at;     /* discharge or death, where the file shows one; else NO_TIME */
    bool died;
    size_t choice_count; /* stays in the file */
} Episode;

/* The stay that `wanted` names by an encounter's id or a date, or with NULL the latest. Where there
 * are no encounters, results a week or more apart belong to different stays. */
bool episode_choose(const Findings *findings, const Person *person, const char *wanted,
                    Episode *episode, Error *error);

/* Whether the result is from this stay. */
bool episode_holds(const Episode *episode, const Finding *finding);

#endif
