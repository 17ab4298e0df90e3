/* Sorting indexes by a number. */
#ifndef BEDSIDE_FIT_RANKED_H
#define BEDSIDE_FIT_RANKED_H

#include <stddef.h>

typedef struct {
    double key;
    size_t index;
} Ranked;

/* Lowest key first, then lowest index, so that the order is the same with every C library. */
void ranked_sort(Ranked *items, size_t count);

#endif
