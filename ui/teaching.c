#include "ui/teaching.h"

#include "base/files.h"
#include "base/yaml.h"

enum { SET_MAX = 50, LONGEST_CASE_HOURS = 1000 };

static void read_set(Yaml *yaml, const Form *form, YamlNode *node, Timeline *timeline)
{
    Instant when =
        timeline->admitted_at + (Instant)yaml_int(yaml, node, "hour", 0, LONGEST_CASE_HOURS) * HOUR;
    Record record = {0};
    Refusal refusal;
    bool ok =
        record_enter_words(form, &record, yaml_text(yaml, node, "values"), &(Dialect){0}, &refusal);
    for (int field = 0; ok && field < form->typed_count; field++) {
        record.values[field].observed_at = when;
        if (record.values[field].state == VALUE_OK)
            ok = timeline_put(form, timeline, field, &record.values[field], &refusal.error);
    }
    if (!ok)
        yaml_fail(yaml, node, "%s", refusal.error.message);
}

static void read_case(Yaml *yaml, const Form *form, YamlNode *node, Instant now, TeachingCase *out)
{
    size_t count;
    int hours = 0;
    out->title = yaml_text(yaml, node, "title");
    out->story = yaml_text(yaml, node, "story");
    out->lesson = yaml_text(yaml, node, "lesson");
    YamlNode *first = yaml_items(yaml, node, "sets", SET_MAX, &count);
    for (YamlNode *set = first; set; set = set->next)
        hours = yaml_int(yaml, set, "hour", hours, LONGEST_CASE_HOURS);
    out->timeline.admitted_at = now / MINUTE * MINUTE - (Instant)hours * HOUR;
    for (YamlNode *set = first; set; set = set->next)
        read_set(yaml, form, set, &out->timeline);
}

bool teaching_load(Teaching *teaching, const Form *form, const char *data_folder, Instant now,
                   Error *error)
{
    char path[PATH_MAX];
    Yaml yaml;
    size_t count;
    if (!files_join(path, data_folder, "forms/teaching.yaml", error) ||
        !yaml_load(&yaml, &teaching->arena, path, error))
        return false;
    for (YamlNode *node = yaml_items(&yaml, yaml.root, "cases", TEACHING_CASE_MAX, &count); node;
         node = node->next)
        read_case(&yaml, form, node, now, &teaching->cases[teaching->count++]);
    if (teaching->count == 0)
        yaml_fail(&yaml, NULL, "there are no cases");
    return yaml_finish(&yaml, error);
}

void teaching_free(Teaching *teaching)
{
    for (size_t i = 0; i < teaching->count; i++)
        timeline_free(&teaching->cases[i].timeline);
    arena_free(&teaching->arena);
}
