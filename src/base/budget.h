/* A limit on work that is done between keys. */
#ifndef BEDSIDE_BASE_BUDGET_H
#define BEDSIDE_BASE_BUDGET_H

#include <stdbool.h>
#include <time.h>

typedef struct {
    double ends_at;
} Budget;

static inline Budget budget_of(double milliseconds)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Budget){(double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6 + milliseconds};
}

static inline bool budget_is_spent(Budget budget)
{
    return budget_of(0).ends_at >= budget.ends_at;
}

#endif
