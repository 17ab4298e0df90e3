/* Reads typed values out of the tree. */
#include "base/yaml.h"

#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void yaml_fail(Yaml *yaml, const YamlNode *node, const char *format, ...)
{
    if (yaml->failed)
        return;
    char reason[sizeof yaml->problem.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    yaml->failed = true;
    error_write(&yaml->problem, "%s:%d: %s", yaml->name, node ? node->line : 1, reason);
}

static void refuse_unused(Yaml *yaml, const YamlNode *parent)
{
    for (const YamlNode *child = parent->first; child; child = child->next) {
        if (child->key && !child->used)
            yaml_fail(yaml, child, "unknown key '%s'", child->key);
        refuse_unused(yaml, child);
    }
}

bool yaml_finish(Yaml *yaml, Error *error)
{
    refuse_unused(yaml, yaml->root);
    if (yaml->failed)
        *error = yaml->problem;
    return !yaml->failed;
}

void *yaml_array(Yaml *yaml, size_t count, size_t size)
{
    void *array = arena_array(yaml->arena, count, size);
    if (!array)
        yaml_fail(yaml, NULL, "out of memory");
    return array;
}

static const char *name_of(const YamlNode *node)
{
    return node->key ? node->key : "an item";
}

YamlNode *yaml_find(Yaml *yaml, YamlNode *map, const char *key)
{
    if (!map || !key)
        return map;
    if (map->kind != NODE_MAP) {
        yaml_fail(yaml, map, "%s must hold keys, such as '%s'", name_of(map), key);
        return NULL;
    }
    for (YamlNode *child = map->first; child; child = child->next)
        if (strcmp(child->key, key) == 0) {
            child->used = true;
            return child;
        }
    return NULL;
}

YamlNode *yaml_need(Yaml *yaml, YamlNode *map, const char *key)
{
    YamlNode *node = yaml_find(yaml, map, key);
    if (!node)
        yaml_fail(yaml, map, "'%s' is missing", key ? key : "a value");
    return node;
}

YamlNode *yaml_items(Yaml *yaml, YamlNode *map, const char *key, size_t limit, size_t *count)
{
    YamlNode *list = yaml_find(yaml, map, key);
    *count = 0;
    if (list && list->kind != NODE_LIST)
        yaml_fail(yaml, list, "%s must be a list", name_of(list));
    if (list && list->count > limit)
        yaml_fail(yaml, list, "%s has more than %zu items", name_of(list), limit);
    if (!list || yaml->failed)
        return NULL;
    *count = list->count;
    return list->first;
}

const char *yaml_text_or(Yaml *yaml, YamlNode *map, const char *key, const char *fallback)
{
    const YamlNode *node = yaml_find(yaml, map, key);
    if (!node)
        return fallback;
    if (node->kind == NODE_TEXT && text_is_plain(node->text))
        return node->text;
    yaml_fail(yaml, node, "%s must be text without control characters", name_of(node));
    return "";
}

const char *yaml_text(Yaml *yaml, YamlNode *map, const char *key)
{
    return yaml_text_or(yaml, yaml_need(yaml, map, key), NULL, "");
}

double yaml_number_or(Yaml *yaml, YamlNode *map, const char *key, double fallback)
{
    const YamlNode *node = yaml_find(yaml, map, key);
    if (!node)
        return fallback;
    char *end;
    double number = strtod(node->text, &end);
    if (end != node->text && !*end && isfinite(number))
        return number;
    yaml_fail(yaml, node, "%s must be a number, not '%.40s'", name_of(node), node->text);
    return fallback;
}

double yaml_number(Yaml *yaml, YamlNode *map, const char *key)
{
    return yaml_number_or(yaml, yaml_need(yaml, map, key), NULL, 0);
}

int yaml_int_or(Yaml *yaml, YamlNode *map, const char *key, int min, int max, int fallback)
{
    YamlNode *node = yaml_find(yaml, map, key);
    if (!node)
        return fallback;
    double number = yaml_number(yaml, node, NULL);
    if (number >= min && number <= max && number == floor(number))
        return (int)number;
    yaml_fail(yaml, node, "%s must be a whole number from %d to %d", name_of(node), min, max);
    return fallback;
}

int yaml_int(Yaml *yaml, YamlNode *map, const char *key, int min, int max)
{
    return yaml_int_or(yaml, yaml_need(yaml, map, key), NULL, min, max, min);
}

int yaml_word(Yaml *yaml, YamlNode *map, const char *key, const char *const *words, int fallback)
{
    const YamlNode *node = fallback < 0 ? yaml_need(yaml, map, key) : yaml_find(yaml, map, key);
    if (!node)
        return fallback < 0 ? 0 : fallback;
    char choices[256] = "";
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], node->text) == 0)
            return i;
        text_append(choices, sizeof choices, "%s%s", i ? ", " : "", words[i]);
    }
    yaml_fail(yaml, node, "%s must be one of %s, not '%.40s'", name_of(node), choices, node->text);
    return 0;
}

bool yaml_flag(Yaml *yaml, YamlNode *map, const char *key)
{
    return yaml_word(yaml, map, key, (const char *const[]){"false", "true", NULL}, 0);
}

const char *const *yaml_texts(Yaml *yaml, YamlNode *map, const char *key)
{
    static const char *const none[] = {NULL};
    size_t count;
    YamlNode *item = yaml_items(yaml, map, key, YAML_MAX_NODES, &count);
    const char **texts = item ? yaml_array(yaml, count + 1, sizeof *texts) : NULL;
    if (!texts)
        return none;
    for (size_t i = 0; item; item = item->next)
        texts[i++] = yaml_text(yaml, item, NULL);
    return texts;
}

double *yaml_numbers(Yaml *yaml, YamlNode *map, const char *key, size_t *count)
{
    const YamlNode *node = yaml_need(yaml, map, key);
    *count = 0;
    if (!node)
        return NULL;
    if (node->kind != NODE_TEXT) {
        yaml_fail(yaml, node, "%s must be numbers parted by spaces", name_of(node));
        return NULL;
    }
    size_t room = 1;
    for (const char *at = node->text; *at; at++)
        room += (*at == ' ' || *at == '\n') && at[1] > ' ';
    double *numbers = yaml_array(yaml, room, sizeof *numbers);
    size_t found = 0;
    for (const char *at = node->text; numbers && *(at += strspn(at, " \n")); found++) {
        char *end;
        double number = strtod(at, &end);
        if (end == at || !strchr(" \n", *end) || !isfinite(number) || found == room) {
            yaml_fail(yaml, node, "item %zu of %s is not a number: '%.*s'", found + 1,
                      name_of(node), (int)strcspn(at, " \n"), at);
            return NULL;
        }
        numbers[found] = number;
        at = end;
    }
    *count = found;
    return numbers;
}
