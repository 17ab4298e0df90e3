#include "fit/origin.h"

#include "base/yaml.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static int year_of(Instant when)
{
    struct tm parts = {0};
    localtime_r(&(time_t){when}, &parts);
    return 1900 + parts.tm_year;
}

static const char *local_label(Cohort *cohort)
{
    if (cohort->first_admitted == NO_TIME)
        return "Local patients";
    int first = year_of(cohort->first_admitted), last = year_of(cohort->last_admitted);
    return first == last ? arena_format(&cohort->arena, "Local %d", first)
                         : arena_format(&cohort->arena, "Local %d-%02d", first, last % 100);
}

/* An item with no list of models is for all of them. */
static bool is_for(Yaml *yaml, YamlNode *item, const Model *model)
{
    const char *const *ids = yaml_texts(yaml, item, "models");
    bool found = !*ids;
    for (; *ids; ids++)
        found |= strcmp(*ids, model->id) == 0;
    return found;
}

static void read_lists(Origin *origin, Yaml *yaml, const Model *model)
{
    size_t count;
    for (YamlNode *item = yaml_items(yaml, yaml->root, "facts", ORIGIN_ITEM_MAX, &count); item;
         item = item->next) {
        ModelFact fact = {yaml_text(yaml, item, "heading"), yaml_text(yaml, item, "text")};
        if (is_for(yaml, item, model))
            origin->facts[origin->fact_count++] = fact;
    }
    const char *slash = strrchr(yaml->name, '/');
    int folder_length = slash ? (int)(slash + 1 - yaml->name) : 0;
    for (YamlNode *item = yaml_items(yaml, yaml->root, "tested_on", ORIGIN_ITEM_MAX, &count); item;
         item = item->next) {
        const char *path = arena_format(yaml->arena, "%.*s%s", folder_length, yaml->name,
                                        yaml_text(yaml, item, "file"));
        if (!path)
            yaml_fail(yaml, item, "out of memory");
        if (is_for(yaml, item, model))
            origin->tested_on[origin->tested_on_count++] = path;
    }
    for (YamlNode *item = yaml_items(yaml, yaml->root, "notes", ORIGIN_ITEM_MAX, &count); item;
         item = item->next) {
        const char *id = yaml_text(yaml, item, "field");
        int field = form_field(model->form, id);
        if (field == NO_FIELD)
            yaml_fail(yaml, item, "there is no field '%s'", id);
        else
            origin->notes[field] = yaml_text(yaml, item, "text");
    }
}

bool origin_load(Origin *origin, Cohort *cohort, const char *cohort_path, Error *error)
{
    const char *dot = strrchr(cohort_path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - cohort_path) : strlen(cohort_path);
    const char *path = arena_format(&cohort->arena, "%.*s.about.yaml", (int)stem, cohort_path);
    *origin = (Origin){.id = "local", .name = "Local cohort", .label = local_label(cohort)};
    if (!path || !origin->label)
        return error_no_memory(error);
    if (access(path, F_OK) != 0)
        return true;
    Yaml yaml;
    if (!yaml_load(&yaml, &cohort->arena, path, error))
        return false;
    origin->id = yaml_text(&yaml, yaml.root, "id");
    origin->name = yaml_text(&yaml, yaml.root, "name");
    origin->label = yaml_text(&yaml, yaml.root, "label");
    read_lists(origin, &yaml, cohort->recipe->description);
    return yaml_finish(&yaml, error);
}
