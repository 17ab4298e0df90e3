/* YAML files as a tree that remembers lines, so that a damaged file is refused with file, line and
 * reason. Aliases, duplicate keys, deep nesting and large files are refused.
 *
 * The first problem is kept and later calls return harmless defaults, so a loader reads straight
 * through and asks once, at yaml_finish. That also refuses any key that was never asked for. */
#ifndef BEDSIDE_BASE_YAML_H
#define BEDSIDE_BASE_YAML_H

#include "base/error.h"
#include "base/memory.h"

enum { YAML_MAX_BYTES = 32 << 20, YAML_MAX_DEPTH = 16, YAML_MAX_NODES = 200000 };

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct YamlNode {
    NodeKind kind;
    int line;
    const char *key;  /* when the parent is a map */
    const char *text; /* "" unless NODE_TEXT */
    struct YamlNode *first, *next;
    size_t count; /* of children */
    bool used;
} YamlNode;

typedef struct {
    Arena *arena; /* the caller's: holds the tree, its texts and all that yaml_array returns */
    const char *name;
    YamlNode *root; /* a map */
    bool failed;
    Error problem;
} Yaml;

bool yaml_load(Yaml *yaml, Arena *arena, const char *path, Error *error);
bool yaml_load_text(Yaml *yaml, Arena *arena, const char *name, const char *text, size_t size,
                    Error *error);
bool yaml_finish(Yaml *yaml, Error *error);

/* Records a problem at the node's line (the first line if NULL). */
void yaml_fail(Yaml *yaml, const YamlNode *node, const char *format, ...) PRINTF_LIKE(3, 4);

/* A map's child, or NULL. `map` may be NULL here and below. yaml_need fails when there is none. */
YamlNode *yaml_find(Yaml *yaml, YamlNode *map, const char *key);
YamlNode *yaml_need(Yaml *yaml, YamlNode *map, const char *key);

/* The first item of an optional list of at most `limit` (else NULL); follow `next` from there. */
YamlNode *yaml_items(Yaml *yaml, YamlNode *map, const char *key, size_t limit, size_t *count);

/* A NULL `key` reads the node itself. The `_or` forms are for optional keys. Text is plain (see
 * text_is_plain) and numbers are finite. */
const char *yaml_text(Yaml *yaml, YamlNode *map, const char *key);
const char *yaml_text_or(Yaml *yaml, YamlNode *map, const char *key, const char *fallback);
double yaml_number(Yaml *yaml, YamlNode *map, const char *key);
double yaml_number_or(Yaml *yaml, YamlNode *map, const char *key, double fallback);
int yaml_int(Yaml *yaml, YamlNode *map, const char *key, int min, int max);
int yaml_int_or(Yaml *yaml, YamlNode *map, const char *key, int min, int max, int fallback);
bool yaml_flag(Yaml *yaml, YamlNode *map, const char *key); /* true or false; absent is false */
/* The word's index in the NULL-ended `words`. A negative `fallback` makes the key required. */
int yaml_word(Yaml *yaml, YamlNode *map, const char *key, const char *const *words, int fallback);

/* An optional list of texts, NULL-ended. Never NULL. */
const char *const *yaml_texts(Yaml *yaml, YamlNode *map, const char *key);
/* A required scalar of numbers parted by spaces. NULL, with a count of 0, on failure. */
double *yaml_numbers(Yaml *yaml, YamlNode *map, const char *key, size_t *count);

/* Zeroed memory from the arena, or NULL with the problem recorded. */
void *yaml_array(Yaml *yaml, size_t count, size_t size);

#endif
