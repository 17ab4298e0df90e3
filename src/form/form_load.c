#include "base/files.h"
#include "base/text.h"
#include "form/rules.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIST_MAX = 64, RULE_MAX = 256, DECIMALS_MAX = 6 };

typedef struct {
    Form *form;
    const char *folder;
    Yaml index, pages[PAGE_MAX];
    YamlNode *nodes[FIELD_MAX]; /* of the typed fields */
} Loader;

static const char *const no_texts[] = {NULL};

static int read_field_name(const Form *form, Yaml *yaml, YamlNode *map, const char *key)
{
    YamlNode *node = yaml_need(yaml, map, key);
    int field = form_field(form, yaml_text(yaml, node, NULL));
    if (field != NO_FIELD && field < form->typed_count)
        return field;
    yaml_fail(yaml, node, "'%s' is not a typed field", node ? node->text : "");
    return 0;
}

static int read_optional_field(const Form *form, Yaml *yaml, YamlNode *map, const char *key)
{
    return yaml_find(yaml, map, key) ? read_field_name(form, yaml, map, key) : NO_FIELD;
}

static int *read_field_list(const Form *form, Yaml *yaml, YamlNode *map, const char *key)
{
    size_t count;
    YamlNode *item = yaml_items(yaml, map, key, FIELD_MAX, &count);
    int *fields = yaml_array(yaml, count + 1, sizeof *fields);
    if (!fields)
        return NULL;
    for (size_t i = 0; item; item = item->next)
        fields[i++] = read_field_name(form, yaml, item, NULL);
    fields[count] = NO_FIELD;
    return fields;
}

/* `first`, if any, and then `rest`, each folded. */
static const char *const *fold_all(Yaml *yaml, const char *first, const char *const *rest)
{
    size_t count = 0;
    while (rest[count])
        count++;
    const char **folded = yaml_array(yaml, count + 2, sizeof *folded);
    char(*texts)[SPELLING_SIZE] = yaml_array(yaml, count + 1, sizeof *texts);
    if (!folded || !texts)
        return no_texts;
    for (size_t i = 0; i < count; i++)
        folded[i] = unit_fold(texts[i], rest[i]);
    if (first)
        folded[count] = unit_fold(texts[count], first);
    return folded;
}

static void read_unit(Loader *loader, Yaml *yaml, YamlNode *node, const Field *field, Unit *unit)
{
    static const char *const systems[] = {"neither", "si", "us", "both", NULL};
    Yaml *index = &loader->index;
    const char *base = yaml_text(yaml, node, "unit");
    unit->variant = yaml_text_or(yaml, node, "variant", "");
    unit->name = yaml_text_or(yaml, node, "name", base);
    unit->label = yaml_text_or(yaml, node, "label", field->label);
    unit->spellings =
        fold_all(yaml, base, yaml_texts(index, yaml_find(index, index->root, "spellings"), base));
    unit->offset = yaml_number_or(yaml, node, "offset", 0);
    unit->times = yaml_number_or(yaml, node, "times", 1);
    unit->divide = yaml_number_or(yaml, node, "divide", 1);
    unit->bare_below = yaml_number_or(yaml, node, "bare_below", 0);
    unit->percent_of = read_optional_field(loader->form, yaml, node, "percent_of");
    unit->decimals = yaml_int_or(yaml, node, "decimals", 0, DECIMALS_MAX, field->decimals);
    int system = yaml_word(yaml, node, "system", systems, 0);
    unit->si = system & SYSTEM_SI;
    unit->us = system & SYSTEM_US;
    if (unit->times <= 0 || unit->divide <= 0)
        yaml_fail(yaml, node, "times and divide must be above zero");
    if (unit == field->units &&
        (unit->offset != 0 || unit->times != unit->divide || unit->percent_of != NO_FIELD))
        yaml_fail(yaml, node, "the first unit is canonical, and takes no conversion");
}

static void read_units(Loader *loader, Yaml *yaml, YamlNode *node, Field *field)
{
    size_t count;
    YamlNode *item = yaml_items(yaml, node, "units", LIST_MAX, &count);
    field->units = yaml_array(yaml, count, sizeof *field->units);
    for (; item && field->units; item = item->next)
        read_unit(loader, yaml, item, field, &field->units[field->unit_count++]);
}

static void read_choices(Yaml *yaml, YamlNode *node, Field *field)
{
    static const Choice yes_no[] = {{"no", "no", "", no_texts, 'n'},
                                    {"yes", "yes", "", no_texts, 'y'}};
    size_t count;
    YamlNode *item = yaml_items(yaml, node, "choices", LIST_MAX, &count);
    Choice *choices = yaml_array(yaml, count, sizeof *choices);
    if (!choices)
        return;
    for (Choice *choice = choices; item; item = item->next, choice++) {
        choice->id = yaml_text(yaml, item, "id");
        choice->label = yaml_text_or(yaml, item, "label", choice->id);
        choice->help = yaml_text_or(yaml, item, "help", "");
        choice->spellings = yaml_texts(yaml, item, "spellings");
        choice->key = yaml_text_or(yaml, item, "key", choice->id)[0];
        for (const Choice *other = choices; other < choice; other++)
            if (other->key == choice->key)
                yaml_fail(yaml, item, "'%s' and '%s' share a key", other->id, choice->id);
    }
    field->choices = field->kind == FIELD_YES_NO ? yes_no : choices;
    field->choice_count = field->kind == FIELD_YES_NO ? COUNT_OF(yes_no) : count;
    if (field->kind == FIELD_CHOICE && count < 2)
        yaml_fail(yaml, node, "a choice field needs at least two choices");
}

/* Each item is a text, or a one-line map from the text to its variant. */
static FieldName *read_names(Yaml *yaml, YamlNode *node, const char *key, size_t *count)
{
    YamlNode *item = yaml_items(yaml, node, key, LIST_MAX, count);
    FieldName *names = yaml_array(yaml, *count, sizeof *names);
    for (FieldName *name = names; name && item; item = item->next, name++) {
        bool has_variant = item->kind == NODE_MAP && item->count == 1;
        name->text = has_variant ? item->first->key : yaml_text(yaml, item, NULL);
        name->variant = has_variant ? yaml_text(yaml, item, name->text) : "";
    }
    return names;
}

static void read_limits(Yaml *yaml, YamlNode *node, Field *field)
{
    field->normal_low = yaml_number_or(yaml, node, "normal_low", -INFINITY);
    field->normal_high = yaml_number_or(yaml, node, "normal_high", INFINITY);
    field->ask_above = yaml_number_or(yaml, node, "ask_above", INFINITY);
    field->least_nonzero = yaml_number_or(yaml, node, "least_nonzero", 0);
    field->whole = yaml_flag(yaml, node, "whole") || field->choice_count;
    if (field->kind != FIELD_NUMBER) {
        field->max = field->choice_count ? (double)field->choice_count - 1 : 1;
        return;
    }
    field->min = yaml_number(yaml, node, "min");
    field->max = yaml_number(yaml, node, "max");
    if (field->min >= field->max)
        yaml_fail(yaml, node, "min must be below max");
    if (field->choice_count && (double)field->choice_count != field->max - field->min + 1)
        yaml_fail(yaml, node, "there must be one choice for each number from min to max");
}

/* What typed and derived fields have in common. */
static void read_field(Loader *loader, Yaml *yaml, YamlNode *node, Field *field)
{
    static const char *const kinds[] = {"number", "yes_no", "choice", "text", "date", NULL};
    field->label = yaml_text(yaml, node, "label");
    field->help = yaml_text(yaml, node, "help");
    field->hint = yaml_text_or(yaml, node, "hint", "");
    field->variant = yaml_text_or(yaml, node, "variant", "");
    field->kind = (FieldKind)yaml_word(yaml, node, "kind", kinds, FIELD_NUMBER);
    field->decimals = yaml_int_or(yaml, node, "decimals", 0, DECIMALS_MAX, 0);
    field->clears = read_field_list(loader->form, yaml, node, "clears");
    field->outdates = read_field_list(loader->form, yaml, node, "outdates");
    field->same_set_as = read_optional_field(loader->form, yaml, node, "same_set_as");
    read_choices(yaml, node, field);
    read_limits(yaml, node, field);
    read_units(loader, yaml, node, field);
}

static void read_typed_field(Loader *loader, Yaml *yaml, YamlNode *node, Field *field)
{
    static const char *const timings[] = {"fixed", "vital", "lab", NULL};
    read_field(loader, yaml, node, field);
    int usual = yaml_word(yaml, yaml->root, "timing", timings, TIMING_FIXED);
    field->timing = (FieldTiming)yaml_word(yaml, node, "timing", timings, usual);
    field->confusable = yaml_flag(yaml, node, "confusable");
    field->names = read_names(yaml, node, "aliases", &field->name_count);
    field->codes = read_names(yaml, node, "loinc", &field->code_count);
}

/* Reads the id of the next field, which the caller then counts. NULL on failure. */
static Field *next_field(Form *form, Yaml *yaml, YamlNode *node, int page)
{
    const char *id = yaml_text(yaml, node, "id");
    if (!*id || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        yaml_fail(yaml, node, "an id is lower-case letters, digits and '_', not '%s'", id);
    if (form_field(form, id) != NO_FIELD)
        yaml_fail(yaml, node, "there is already a field '%s'", id);
    if (form->field_count == FIELD_MAX)
        yaml_fail(yaml, node, "more than %d fields", FIELD_MAX);
    if (yaml->failed)
        return NULL;
    form->fields[form->field_count] = (Field){.id = id, .page = page};
    return &form->fields[form->field_count];
}

static bool open_file(Loader *loader, const char *name, Yaml *yaml, Error *error)
{
    char path[PATH_MAX];
    return files_join(path, loader->folder, name, error) &&
           (text_append(path, sizeof path, ".yaml") || error_set(error, "path too long")) &&
           yaml_load(yaml, &loader->form->arena, path, error);
}

/* Fields may name later ones, so a page's ids are read before anything else. */
static bool list_page(Loader *loader, const char *id, Error *error)
{
    Form *form = loader->form;
    Yaml *yaml = &loader->pages[form->page_count];
    if (!open_file(loader, id, yaml, error))
        return false;
    Page *page = &form->pages[form->page_count];
    *page = (Page){id, yaml_text(yaml, yaml->root, "label"), form->field_count, 0};
    size_t count;
    YamlNode *node = yaml_items(yaml, yaml->root, "fields", FIELD_MAX, &count);
    for (; node && next_field(form, yaml, node, form->page_count); node = node->next, page->count++)
        loader->nodes[form->field_count++] = node;
    if (!page->count)
        yaml_fail(yaml, yaml->root, "a page needs fields");
    form->page_count++;
    return !yaml->failed || yaml_finish(yaml, error);
}

static bool read_pages(Loader *loader, Error *error)
{
    Form *form = loader->form;
    Yaml *index = &loader->index;
    size_t count;
    YamlNode *item = yaml_items(index, index->root, "pages", PAGE_MAX, &count);
    if (!item) {
        yaml_fail(index, index->root, "there are no pages");
        return yaml_finish(index, error);
    }
    for (; item; item = item->next)
        if (!list_page(loader, yaml_text(index, item, NULL), error))
            return false;
    form->typed_count = form->field_count;
    for (int i = 0; i < form->typed_count; i++) {
        Field *field = &form->fields[i];
        read_typed_field(loader, &loader->pages[field->page], loader->nodes[i], field);
    }
    for (int i = 0; i < form->page_count; i++)
        if (!yaml_finish(&loader->pages[i], error))
            return false;
    return true;
}

static bool read_derived(Loader *loader, Error *error)
{
    Form *form = loader->form;
    Yaml yaml;
    if (!open_file(loader, "derived", &yaml, error))
        return false;
    size_t count;
    YamlNode *node = yaml_items(&yaml, yaml.root, "fields", FIELD_MAX, &count);
    for (Field *field; node && (field = next_field(form, &yaml, node, -1)); node = node->next) {
        read_field(loader, &yaml, node, field);
        if (yaml_find(&yaml, node, "formula"))
            field->formula = expression_read(form, &yaml, node, "formula");
        form->field_count++;
    }
    return yaml_finish(&yaml, error);
}

static RuleList read_rule_list(const Form *form, Yaml *yaml, const char *key, bool implies)
{
    RuleList list;
    YamlNode *node = yaml_items(yaml, yaml->root, key, RULE_MAX, &list.count);
    list.items = yaml_array(yaml, list.count, sizeof *list.items);
    for (Rule *rule = list.items; rule && node; node = node->next, rule++) {
        rule->field = read_field_name(form, yaml, node, "field");
        rule->when = expression_read(form, yaml, node, "when");
        if (!implies) {
            rule->text = yaml_text(yaml, node, "text");
            rule->at_admission =
                strcmp(key, "notices") == 0 && yaml_flag(yaml, node, "at_admission");
            continue;
        }
        bool is_range = yaml_find(yaml, node, "from") != NULL;
        rule->low = expression_read(form, yaml, node, is_range ? "from" : "is");
        rule->high = is_range ? expression_read(form, yaml, node, "to") : rule->low;
        rule->is_estimate = yaml_flag(yaml, node, "estimate");
    }
    return list;
}

static bool read_rules(Loader *loader, Error *error)
{
    Rules *rules = loader->form->rules;
    Yaml yaml;
    if (!open_file(loader, "rules", &yaml, error))
        return false;
    rules->refusals = read_rule_list(loader->form, &yaml, "refusals", false);
    rules->implications = read_rule_list(loader->form, &yaml, "implications", true);
    rules->notices = read_rule_list(loader->form, &yaml, "notices", false);
    return yaml_finish(&yaml, error);
}

static bool finish_index(Loader *loader, Error *error)
{
    Rules *rules = loader->form->rules;
    Yaml *yaml = &loader->index;
    rules->unitless = fold_all(yaml, NULL, yaml_texts(yaml, yaml->root, "unitless"));
    YamlNode *node = yaml_items(yaml, yaml->root, "pairs", LIST_MAX, &rules->pair_count);
    rules->pairs = yaml_array(yaml, rules->pair_count, sizeof *rules->pairs);
    for (Pair *pair = rules->pairs; pair && node; node = node->next, pair++) {
        pair->names = yaml_texts(yaml, node, "names");
        pair->first = read_field_name(loader->form, yaml, node, "first");
        pair->second = read_field_name(loader->form, yaml, node, "second");
    }
    return yaml_finish(yaml, error);
}

Form *form_load(const char *folder, Error *error)
{
    Form *form = calloc(1, sizeof *form);
    Loader loader = {.form = form, .folder = folder};
    if (!form || !(form->rules = arena_array(&form->arena, 1, sizeof *form->rules)))
        error_write(error, "out of memory");
    else if (open_file(&loader, "form", &loader.index, error) && read_pages(&loader, error) &&
             read_derived(&loader, error) && read_rules(&loader, error) &&
             finish_index(&loader, error))
        return form;
    form_free(form);
    return NULL;
}

void form_free(Form *form)
{
    if (form)
        arena_free(&form->arena);
    free(form);
}
