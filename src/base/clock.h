/* Dates and times: read in the usual spellings, shown in one. Local time unless a zone is given. */
#ifndef BEDSIDE_BASE_CLOCK_H
#define BEDSIDE_BASE_CLOCK_H

#include "base/error.h"

#include <stdint.h>

/* Seconds since 1970 UTC. */
typedef int64_t Instant;
enum { NO_TIME = 0, MINUTE = 60, HOUR = 3600, DAY = 86400, CLOCK_TEXT_SIZE = 32 };

typedef enum { DATE_ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST } DateOrder;

Instant clock_now(void);

/* Reads a date with an optional time and zone. `order` settles 03/04/2021, which is otherwise
 * refused. `has_time` may be NULL; a date alone is its local midnight. */
bool clock_parse(const char *text, DateOrder order, Instant *out, bool *has_time, Error *error);

/* The order that a date can only be in (25/03/2021), else DATE_ORDER_UNKNOWN. */
DateOrder clock_order_shown(const char *text);

/* As clock_parse, and also what is typed at a keyboard: "now", "09:40" (today), "yesterday 22:00",
 * "-2h", "-30m", "-1d". */
bool clock_parse_typed(const char *text, Instant now, Instant *out, bool *has_time, Error *error);

/* Each returns `out`. */
const char *clock_date(char out[CLOCK_TEXT_SIZE], Instant when);      /* 02-Jan-2027 */
const char *clock_time(char out[CLOCK_TEXT_SIZE], Instant when);      /* 09:40 */
const char *clock_date_time(char out[CLOCK_TEXT_SIZE], Instant when); /* 02-Jan-2027 09:40 */
const char *clock_iso(char out[CLOCK_TEXT_SIZE], Instant when);       /* RFC 3339, with offset */
const char *clock_span(char out[CLOCK_TEXT_SIZE], int64_t seconds);   /* 35 min, 14 h, 3 d */

/* Completed years. */
int clock_age(Instant born, Instant when);

#endif
