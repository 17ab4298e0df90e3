#include "base/rng.h"

#include <math.h>

uint64_t rng_next(Rng *rng)
{
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

double rng_uniform(Rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

/* Box and Muller's transform. */
double rng_normal(Rng *rng)
{
    double radius = sqrt(-2 * log(1 - rng_uniform(rng)));
    return radius * cos(2 * M_PI * rng_uniform(rng));
}

size_t rng_below(Rng *rng, size_t limit)
{
    return (size_t)(rng_uniform(rng) * (double)limit);
}

void rng_shuffle(Rng *rng, size_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        size_t chosen = rng_below(rng, left);
        size_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}
