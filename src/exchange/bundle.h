/* The resources of a FHIR file as one flat list, and the references between them. For fhir.h. */
#ifndef BEDSIDE_EXCHANGE_BUNDLE_H
#define BEDSIDE_EXCHANGE_BUNDLE_H

#include "exchange/findings.h"

enum { BUNDLE_DEPTH_MAX = 8 };

typedef struct Resource {
    struct Resource *next;
    json_t *json;
    const char *type, *id, *url;
    size_t container; /* the same for a resource and those that it contains */
    /* Set by fhir.c: */
    Person *person;
    Visit *visit;
    const struct Resource *parent; /* the report or panel that lists it */
} Resource;

typedef struct {
    Findings *findings;
    json_t *documents;
    Resource *first, *last;
    size_t container_count;
} Bundle;

/* Reads one JSON document or several in a row (NDJSON): bundles, which may nest, or single
 * resources. Call bundle_free whether or not it succeeds. */
bool bundle_load(Bundle *bundle, Findings *findings, const char *text, size_t size, Error *error);
void bundle_free(Bundle *bundle);

/* The resource of that type to which a Reference in `from` leads; NULL if the file lacks it. */
Resource *bundle_follow(const Bundle *bundle, const Resource *from, json_t *reference,
                        const char *type);
/* What a Reference calls its target: the id or the identifier, else all its text, else "". */
const char *bundle_target_name(const Bundle *bundle, json_t *reference, const char *type);

/* An object's string member, or "". */
const char *member_text(const json_t *object, const char *key);
bool member_is(const json_t *object, const char *key, const char *text);

json_t *resource_member(const Resource *resource, const char *key);
/* The resource, or else the nearest report or panel above it, that has this member; or NULL. */
const Resource *resource_with(const Resource *resource, const char *key);

/* A copy, as findings_text makes. */
const char *bundle_text(const Bundle *bundle, const char *text);
bool concept_has_code(json_t *concept, const char *code);
/* NO_TIME if it is absent or unreadable. */
Instant fhir_time(const char *text, bool *has_time);

bool is_one_of(const char *word, const char *const *words);
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

#endif
