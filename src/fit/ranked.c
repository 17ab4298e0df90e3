#include "fit/ranked.h"

#include <stdlib.h>

static int compare(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void ranked_sort(Ranked *items, size_t count)
{
    qsort(items, count, sizeof *items, compare);
}
