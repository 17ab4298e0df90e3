/* Seeded random numbers (SplitMix64): the same sequence on every machine. `Rng rng = {seed};` */
#ifndef BEDSIDE_BASE_RNG_H
#define BEDSIDE_BASE_RNG_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

uint64_t rng_next(Rng *rng);
double rng_uniform(Rng *rng); /* in [0, 1) */
double rng_normal(Rng *rng);
size_t rng_below(Rng *rng, size_t limit);
void rng_shuffle(Rng *rng, size_t *items, size_t count);

#endif
