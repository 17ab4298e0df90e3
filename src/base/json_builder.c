#include "base/json_builder.h"

#include <math.h>

json_t *json_put(JsonBuilder *builder, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return value;
    builder->failed = true;
    return NULL;
}

json_t *json_append(JsonBuilder *builder, json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return value;
    builder->failed = true;
    return NULL;
}

json_t *json_from_number(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

void json_put_text(JsonBuilder *builder, json_t *object, const char *key, const char *text)
{
    if (*text)
        json_put(builder, object, key, json_string(text));
}

void json_put_number(JsonBuilder *builder, json_t *object, const char *key, double number)
{
    if (isfinite(number))
        json_put(builder, object, key, json_from_number(number));
}

void json_put_flag(JsonBuilder *builder, json_t *object, const char *key, bool flag)
{
    if (flag)
        json_put(builder, object, key, json_true());
}
