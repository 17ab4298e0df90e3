/* Two ways to own memory: an arena, freed all at once, and an array that grows. */
#ifndef BEDSIDE_BASE_MEMORY_H
#define BEDSIDE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is an empty arena. */
typedef struct {
    struct ArenaBlock *blocks;
} Arena;

/* These return NULL when memory runs out. The array is zeroed; a count of 0 is allowed. */
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_text(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
void arena_free(Arena *arena);

/* Returns `items`, moved if need be, with room for `needed` (at least 1) of `size` bytes. On NULL
 * the old array is still the caller's. Release it with free(). */
void *array_reserve(void *items, size_t *capacity, size_t needed, size_t size);

#endif
