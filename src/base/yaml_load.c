/* Builds the tree from libyaml's events. */
#include "base/yaml.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { MAP_KEY_MAX = 256 };

typedef struct {
    Yaml *yaml;
    yaml_parser_t parser;
    const char *text;
    size_t node_count;
} Reader;

static void fail_at(Reader *reader, size_t line, const char *reason)
{
    yaml_fail(reader->yaml, &(YamlNode){.line = (int)line + 1}, "%s", reason);
}

static void fail_from_parser(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < parser->problem_offset; i++)
            line += reader->text[i] == '\n';
    fail_at(reader, line, parser->problem ? parser->problem : "out of memory");
}

static void copy_scalar(Reader *reader, const yaml_event_t *event, YamlNode *node)
{
    size_t length = event->data.scalar.length;
    char *text = yaml_array(reader->yaml, length + 1, 1);
    if (!text)
        return;
    memcpy(text, event->data.scalar.value, length);
    /* A folded paragraph ends with a line break that is not part of its text. */
    if (length && text[length - 1] == '\n')
        text[--length] = '\0';
    if (strlen(text) != length)
        yaml_fail(reader->yaml, node, "the text holds a NUL character");
    node->text = text;
}

static NodeKind kind_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return NODE_TEXT;
    return event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
}

/* The next node without its children, or NULL at the end of its parent or on failure. */
static YamlNode *read_start(Reader *reader)
{
    YamlNode *node = NULL;
    for (bool again = true; again && !reader->yaml->failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&reader->parser, &event)) {
            fail_from_parser(reader);
            break;
        }
        again = event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT ||
                event.type == YAML_DOCUMENT_END_EVENT;
        bool starts = event.type == YAML_SCALAR_EVENT || event.type == YAML_MAPPING_START_EVENT ||
                      event.type == YAML_SEQUENCE_START_EVENT;
        if (event.type == YAML_ALIAS_EVENT)
            fail_at(reader, event.start_mark.line, "aliases are not allowed");
        else if (starts && ++reader->node_count > YAML_MAX_NODES)
            fail_at(reader, event.start_mark.line, "more than the limit of 200,000 items");
        else if (starts && (node = yaml_array(reader->yaml, 1, sizeof *node))) {
            *node = (YamlNode){kind_of(&event), (int)event.start_mark.line + 1, .text = ""};
            if (node->kind == NODE_TEXT)
                copy_scalar(reader, &event, node);
        }
        yaml_event_delete(&event);
    }
    return reader->yaml->failed ? NULL : node;
}

static void check_key(Yaml *yaml, const YamlNode *map, const YamlNode *key)
{
    if (key->kind != NODE_TEXT)
        yaml_fail(yaml, key, "a key must be text");
    if (map->count >= MAP_KEY_MAX)
        yaml_fail(yaml, key, "more than %d keys", MAP_KEY_MAX);
    for (const YamlNode *child = map->first; child; child = child->next)
        if (strcmp(child->key, key->text) == 0)
            yaml_fail(yaml, key, "'%s' is given twice", key->text);
}

static YamlNode *read_node(Reader *reader, int depth)
{
    YamlNode *node = read_start(reader);
    if (!node || node->kind == NODE_TEXT)
        return node;
    if (depth >= YAML_MAX_DEPTH)
        yaml_fail(reader->yaml, node, "nested more than %d deep", YAML_MAX_DEPTH);
    for (YamlNode **link = &node->first;; link = &(*link)->next) {
        const YamlNode *key = NULL;
        if (node->kind == NODE_MAP) {
            key = read_start(reader);
            if (!key)
                return node;
            check_key(reader->yaml, node, key);
        }
        *link = read_node(reader, depth + 1);
        if (!*link)
            return node;
        if (key) {
            (*link)->key = key->text;
            (*link)->line = key->line;
        }
        node->count++;
    }
}

bool yaml_load_text(Yaml *yaml, Arena *arena, const char *name, const char *text, size_t size,
                    Error *error)
{
    *yaml = (Yaml){.arena = arena, .name = arena_text(arena, name)};
    Reader reader = {.yaml = yaml, .text = text};
    if (!yaml->name || !yaml_parser_initialize(&reader.parser))
        return error_no_memory(error);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, size);
    yaml->root = read_node(&reader, 0);
    const YamlNode *extra = yaml->root ? read_start(&reader) : NULL;
    yaml_parser_delete(&reader.parser);

    if (extra)
        yaml_fail(yaml, extra, "more than one document");
    if (!yaml->root && (yaml->root = yaml_array(yaml, 1, sizeof *yaml->root)))
        *yaml->root = (YamlNode){NODE_MAP, 1, .text = ""};
    if (yaml->root && yaml->root->kind != NODE_MAP)
        yaml_fail(yaml, yaml->root, "expected lines of 'key: value'");
    if (yaml->failed)
        *error = yaml->problem;
    return !yaml->failed;
}

bool yaml_load(Yaml *yaml, Arena *arena, const char *path, Error *error)
{
    size_t size;
    char *text = files_read(path, YAML_MAX_BYTES, &size, error);
    bool loaded = text && yaml_load_text(yaml, arena, path, text, size, error);
    free(text);
    return loaded;
}
