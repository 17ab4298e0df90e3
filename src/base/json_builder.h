/* Builds JSON without a check at every step. jansson takes a NULL object or value as a failure, so
 * one flag, read at the end, catches every failed allocation. */
#ifndef BEDSIDE_BASE_JSON_BUILDER_H
#define BEDSIDE_BASE_JSON_BUILDER_H

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    bool failed;
} JsonBuilder;

/* These take the value over and return it, or NULL. */
json_t *json_put(JsonBuilder *builder, json_t *object, const char *key, json_t *value);
json_t *json_append(JsonBuilder *builder, json_t *array, json_t *value);

/* These leave the key out for "", for a number that is not finite, and for false. */
void json_put_text(JsonBuilder *builder, json_t *object, const char *key, const char *text);
void json_put_number(JsonBuilder *builder, json_t *object, const char *key, double number);
void json_put_flag(JsonBuilder *builder, json_t *object, const char *key, bool flag);

/* An integer if the number is whole. */
json_t *json_from_number(double number);

#endif
