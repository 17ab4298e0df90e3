#include "site/config.h"

#include "base/files.h"
#include "base/text.h"
#include "base/yaml.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CONFIG_FORMAT = 1, IDLE_SECONDS_MAX = 86400 };

#define CONFIG_NAME "bedside/config.yaml"
/* The screen writes units to a file of their own, so that it never rewrites a person's comments. */
#define UNITS_NAME "bedside/units.yaml"

static bool user_path(char out[PATH_MAX], const char *variable, const char *below_home,
                      const char *name, Error *error)
{
    const char *folder = getenv(variable);
    if (folder && folder[0] == '/')
        return files_join(out, folder, name, error);
    const char *home = getenv("HOME");
    if (!home || !*home)
        home = "/nonexistent";
    char base[PATH_MAX];
    return files_join(base, home, below_home, error) && files_join(out, base, name, error);
}

static bool user_config_path(char out[PATH_MAX], const char *name, Error *error)
{
    return user_path(out, "XDG_CONFIG_HOME", ".config", name, error);
}

static void read_path(Yaml *yaml, const char *key, char out[PATH_MAX])
{
    YamlNode *node = yaml_find(yaml, yaml->root, key);
    if (!node)
        return;
    const char *path = yaml_text(yaml, node, NULL);
    if (path[0] != '/' || !text_copy(out, PATH_MAX, path))
        yaml_fail(yaml, node, "%s must be a full path, beginning with /", key);
}

static void read_field_unit(Site *site, Yaml *yaml, YamlNode *node)
{
    FieldRef ref;
    Error error;
    node->used = true;
    if (form_lookup(site->form, node->key, NULL, &ref, &error) == LOOKUP_FOUND &&
        form_lookup_unit(site->form, yaml_text(yaml, node, NULL), NULL, &ref, &error))
        site->units.unit[ref.field] = ref.unit;
    else
        yaml_fail(yaml, node, "%s", error.message);
}

static void read_units(Site *site, Yaml *yaml)
{
    static const char *const systems[] = {"none", "si", "us", NULL};
    YamlNode *system = yaml_find(yaml, yaml->root, "units");
    if (system) {
        site->units = form_units(site->form, (UnitSystem)yaml_word(yaml, system, NULL, systems, 0));
        site->has_units = true;
    }
    YamlNode *fields = yaml_find(yaml, yaml->root, "field_units");
    if (fields && fields->kind != NODE_MAP) {
        yaml_fail(yaml, fields, "field_units must hold lines such as 'crp: mg/L'");
        return;
    }
    for (YamlNode *node = fields ? fields->first : NULL; node; node = node->next) {
        read_field_unit(site, yaml, node);
        site->has_units = true;
    }
}

static bool read_file(Site *site, const char *path, Error *error)
{
    if (access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return true;
    Arena arena = {0};
    Yaml yaml;
    bool ok = yaml_load(&yaml, &arena, path, error);
    if (ok) {
        yaml_int_or(&yaml, yaml.root, "format", CONFIG_FORMAT, CONFIG_FORMAT, CONFIG_FORMAT);
        read_units(site, &yaml);
        read_path(&yaml, "database", site->database);
        read_path(&yaml, "local_models", site->local_models);
        site->idle_seconds =
            yaml_int_or(&yaml, yaml.root, "idle_seconds", 1, IDLE_SECONDS_MAX, site->idle_seconds);
        ok = yaml_finish(&yaml, error);
    }
    arena_free(&arena);
    return ok;
}

/* The first folder of the list matters most, so it is read last. */
static bool read_site_files(Site *site, Error *error)
{
    const char *listed = getenv("XDG_CONFIG_DIRS");
    char folders[PATH_MAX] = "";
    text_append(folders, sizeof folders, ":%s", listed && *listed ? listed : "/etc/xdg");
    for (char *colon; (colon = strrchr(folders, ':')); *colon = '\0') {
        char path[PATH_MAX];
        if (colon[1] == '/' &&
            !(files_join(path, colon + 1, CONFIG_NAME, error) && read_file(site, path, error)))
            return false;
    }
    return true;
}

bool config_read(Site *site, Error *error)
{
    char config[PATH_MAX], units[PATH_MAX];
    return user_path(site->database, "XDG_DATA_HOME", ".local/share", "bedside/history.db",
                     error) &&
           user_path(site->local_models, "XDG_DATA_HOME", ".local/share", "bedside/models",
                     error) &&
           user_config_path(config, CONFIG_NAME, error) &&
           user_config_path(units, UNITS_NAME, error) && read_site_files(site, error) &&
           read_file(site, units, error) && read_file(site, config, error);
}

bool site_save_units(const Site *site, Error *error)
{
    char path[PATH_MAX];
    NewFile file;
    if (!user_config_path(path, UNITS_NAME, error) || !files_make_parents(path, error) ||
        !new_file_open(&file, path, FILE_PRIVATE, error))
        return false;
    fprintf(file.stream, "# Written by the screen.\nformat: %d\nfield_units:\n", CONFIG_FORMAT);
    for (int i = 0; i < site->form->typed_count; i++) {
        const Field *field = &site->form->fields[i];
        int unit = site->units.unit[i];
        if (field->unit_count > 1 && unit != NO_UNIT)
            fprintf(file.stream, "  %s: \"%s\"\n", field->id, field->units[unit].name);
    }
    return new_file_commit(&file, error);
}
