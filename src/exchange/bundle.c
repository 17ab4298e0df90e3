#include "exchange/bundle.h"

#include <string.h>

const char *member_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool member_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(member_text(object, key), text) == 0;
}

json_t *resource_member(const Resource *resource, const char *key)
{
    return json_object_get(resource->json, key);
}

const Resource *resource_with(const Resource *resource, const char *key)
{
    for (int i = 0; resource && i < BUNDLE_DEPTH_MAX; i++, resource = resource->parent)
        if (resource_member(resource, key))
            return resource;
    return NULL;
}

const char *bundle_text(const Bundle *bundle, const char *text)
{
    return findings_text(bundle->findings, "%s", text);
}

bool concept_has_code(json_t *concept, const char *code)
{
    size_t i;
    json_t *coding;
    json_array_foreach (json_object_get(concept, "coding"), i, coding) {
        if (member_is(coding, "code", code))
            return true;
    }
    return false;
}

bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

Instant fhir_time(const char *text, bool *has_time)
{
    Instant when;
    Error ignored;
    return *text && clock_parse(text, DATE_ORDER_UNKNOWN, &when, has_time, &ignored) ? when
                                                                                     : NO_TIME;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Keys begin with '#' for a contained resource and '=' for an identifier. */
static const char *contained_key(const Bundle *bundle, size_t container, const char *id)
{
    return findings_text(bundle->findings, "#%zu/%s", container, id);
}

static void index_resource(Bundle *bundle, Resource *resource, bool is_contained)
{
    Findings *findings = bundle->findings;
    const char *type = resource->type;
    if (is_contained) {
        findings_remember(findings, type, contained_key(bundle, resource->container, resource->id),
                          resource);
        resource->id = ""; /* it means nothing outside its container */
        return;
    }
    findings_remember(findings, type, resource->id, resource);
    findings_remember(findings, type, resource->url, resource);
    size_t i;
    json_t *identifier;
    json_array_foreach (json_object_get(resource->json, "identifier"), i, identifier) {
        const char *key = findings_text(findings, "=%s", member_text(identifier, "value"));
        findings_remember(findings, type, key, resource);
    }
}

static void add_resource(Bundle *bundle, json_t *json, const char *url, bool is_contained)
{
    static const char *const wanted[] = {"Patient", "Encounter", "DiagnosticReport", "Observation",
                                         "Procedure"};
    size_t type = 0;
    while (type < COUNT_OF(wanted) && !member_is(json, "resourceType", wanted[type]))
        type++;
    if (type == COUNT_OF(wanted))
        return;
    Resource *resource = arena_array(&bundle->findings->arena, 1, sizeof *resource);
    if (!resource) {
        bundle->findings->out_of_memory = true;
        return;
    }
    *resource = (Resource){.json = json,
                           .type = wanted[type],
                           .id = member_text(json, "id"),
                           .url = url,
                           .container = bundle->container_count};
    if (!*resource->id && starts_with(url, "urn:"))
        resource->id = strrchr(url, ':') + 1;
    *(bundle->last ? &bundle->last->next : &bundle->first) = resource;
    bundle->last = resource;
    index_resource(bundle, resource, is_contained);
}

static bool add_entry(Bundle *bundle, json_t *json, const char *url, int depth, Error *error)
{
    size_t i;
    json_t *item;
    if (!member_is(json, "resourceType", "Bundle")) {
        bundle->container_count++;
        add_resource(bundle, json, url, false);
        json_array_foreach (json_object_get(json, "contained"), i, item)
            add_resource(bundle, item, "", true);
        return true;
    }
    if (depth == BUNDLE_DEPTH_MAX)
        return error_set(error, "bundles nest deeper than the limit of %d", BUNDLE_DEPTH_MAX);
    json_array_foreach (json_object_get(json, "entry"), i, item) {
        if (!add_entry(bundle, json_object_get(item, "resource"), member_text(item, "fullUrl"),
                       depth + 1, error))
            return false;
    }
    return true;
}

static size_t line_of(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

bool bundle_load(Bundle *bundle, Findings *findings, const char *text, size_t size, Error *error)
{
    enum { FLAGS = JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL };
    *bundle = (Bundle){.findings = findings, .documents = json_array()};
    for (size_t at = 0; (at += strspn(text + at, " \t\r\n")) < size;) {
        json_error_t problem;
        json_t *document = json_loadb(text + at, size - at, FLAGS, &problem);
        if (!document)
            return error_set(error, "line %zu: not valid JSON: %s",
                             line_of(text, at + (size_t)problem.position), problem.text);
        if (json_array_append_new(bundle->documents, document) != 0)
            return error_no_memory(error);
        if (!*member_text(document, "resourceType"))
            return error_set(error, "line %zu: JSON with no resourceType is not FHIR",
                             line_of(text, at));
        if (!add_entry(bundle, document, "", 0, error))
            return false;
        at += (size_t)problem.position;
    }
    return true;
}

void bundle_free(Bundle *bundle)
{
    json_decref(bundle->documents);
}

/* The reference's URL without its version. */
static const char *reference_url(const Bundle *bundle, json_t *reference)
{
    const char *url = member_text(reference, "reference");
    const char *version = strstr(url, "/_history/");
    return version ? findings_text(bundle->findings, "%.*s", (int)(version - url), url) : url;
}

/* The id in urn:uuid:ID or .../TYPE/ID, else NULL. */
static const char *id_in_url(const char *url, const char *type)
{
    const char *slash = strrchr(url, '/');
    size_t length = strlen(type);
    if (starts_with(url, "urn:"))
        return strrchr(url, ':') + 1;
    bool has_type = slash && (size_t)(slash - url) >= length && starts_with(slash - length, type);
    return has_type ? slash + 1 : NULL;
}

/* From a logical reference, or from Patient?identifier=SYSTEM|VALUE; else "". */
static const char *identifier_in(json_t *reference)
{
    const char *search = strstr(member_text(reference, "reference"), "?identifier=");
    if (!search)
        return member_text(json_object_get(reference, "identifier"), "value");
    return strchr(search, '|') ? strchr(search, '|') + 1 : strchr(search, '=') + 1;
}

Resource *bundle_follow(const Bundle *bundle, const Resource *from, json_t *reference,
                        const char *type)
{
    Findings *findings = bundle->findings;
    const char *url = reference_url(bundle, reference);
    if (*url == '#')
        return findings_recall(findings, type, contained_key(bundle, from->container, url + 1));
    Resource *found = *url ? findings_recall(findings, type, url) : NULL;
    const char *id = id_in_url(url, type);
    if (!found && id && *id) {
        found = findings_recall(findings, type, id);
        /* The same id on another server is another resource. */
        if (found && starts_with(url, "http") && starts_with(found->url, "http"))
            return NULL;
    }
    const char *identifier = identifier_in(reference);
    if (!found && *identifier)
        found = findings_recall(findings, type, findings_text(findings, "=%s", identifier));
    return found;
}

const char *bundle_target_name(const Bundle *bundle, json_t *reference, const char *type)
{
    const char *url = reference_url(bundle, reference);
    const char *id = id_in_url(url, type);
    const char *identifier = identifier_in(reference);
    const char *name = *identifier ? identifier : id ? id : url;
    return findings_text(bundle->findings, "%s", *name ? name : member_text(reference, "display"));
}
