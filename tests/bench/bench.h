/* Shared by the benchmark programs, which `make bench` runs from the top of the checkout. */
#ifndef BEDSIDE_TESTS_BENCH_H
#define BEDSIDE_TESTS_BENCH_H

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void bench_check(bool ok, const Error *error)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

static inline double bench_milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
