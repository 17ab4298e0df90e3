/* Builds stays for tests. */
#ifndef BEDSIDE_TESTS_STAY_H
#define BEDSIDE_TESTS_STAY_H

#include "form/timeline.h"

enum { TEST_ADMITTED = 1798882800 }; /* 02-Jan-2027 09:40 UTC */

/* Adds FIELD=VALUE words, observed that many hours after TEST_ADMITTED, which it also sets. */
void test_observe(Timeline *timeline, double hours, const char *words);

#endif
