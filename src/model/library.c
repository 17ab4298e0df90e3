#include "model/library.h"

#include "base/files.h"
#include "base/text.h"
#include "base/yaml.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define QUESTIONS_FILE "questions.yaml"
#define NEWS2_ID "news2"

int library_find(const Library *library, const char *id)
{
    for (int i = 0; i < library->count; i++)
        if (strcmp(library->models[i]->id, id) == 0)
            return i;
    return NO_MODEL;
}

static bool is_wanted(const char *const *only, const char *id)
{
    for (const char *const *wanted = only; wanted && *wanted; wanted++)
        if (strcmp(*wanted, id) == 0)
            return true;
    return !only;
}

static bool is_in_folder(const Model *model, const char *folder)
{
    return strncmp(model->path, folder, strlen(folder)) == 0 &&
           model->path + strlen(folder) == strrchr(model->path, '/');
}

static bool load_file(Library *library, const char *folder, const char *name,
                      const char *const *only, Error *error)
{
    char path[PATH_MAX];
    Model *model =
        files_join(path, folder, name, error) ? model_load(library->form, path, error) : NULL;
    if (!model)
        return false;
    int at = library_find(library, model->id);
    bool ok = true;
    if (at != NO_MODEL && is_in_folder(library->models[at], folder) &&
        strcmp(library->models[at]->path, path) != 0)
        ok =
            error_set(error, "%s and %s are both '%s'", library->models[at]->path, path, model->id);
    else if (at == NO_MODEL && library->count == LIBRARY_MAX)
        ok = error_set(error, "%s: more than %d models", folder, LIBRARY_MAX);
    if (!ok || (!is_wanted(only, model->id) && strcmp(model->id, NEWS2_ID) != 0)) {
        model_free(model);
        return ok;
    }
    if (at == NO_MODEL)
        at = library->count++;
    model_free(library->models[at]);
    library->models[at] = model;
    return true;
}

static int is_model_file(const struct dirent *entry)
{
    return fnmatch("*.yaml", entry->d_name, FNM_PERIOD) == 0 &&
           strcmp(entry->d_name, QUESTIONS_FILE) != 0;
}

static bool is_named_for(const struct dirent *entry, const char *id)
{
    return strncmp(entry->d_name, id, strlen(id)) == 0 &&
           strcmp(entry->d_name + strlen(id), ".yaml") == 0;
}

/* Whether each wanted model has a file of its own name, so that the rest need not be read. */
static bool mark_named(struct dirent **entries, int count, const char *const *only, bool *named)
{
    bool all_named = only != NULL;
    for (; only && *only; only++) {
        bool found = false;
        for (int i = 0; i < count; i++)
            if (is_named_for(entries[i], *only))
                found = named[i] = true;
        all_named &= found;
    }
    return all_named;
}

static bool load_folder(Library *library, const char *folder, const char *const *only, Error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_model_file, alphasort);
    if (count < 0)
        return error_set(error, "%s: %s", folder, strerror(errno));
    bool named[LIBRARY_MAX] = {0};
    bool ok =
        count <= LIBRARY_MAX || error_set(error, "%s: more than %d models", folder, LIBRARY_MAX);
    bool named_suffice = ok && mark_named(entries, count, only, named);
    for (int i = 0; i < count; i++) {
        if (ok && (!named_suffice || named[i] || is_named_for(entries[i], NEWS2_ID)))
            ok = load_file(library, folder, entries[i]->d_name, only, error);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

/* Moves a model to the end of those that are in order, keeping the order of the rest. */
static void place(Library *library, int *placed, int at)
{
    Model *model = library->models[at];
    for (; at > *placed; at--)
        library->models[at] = library->models[at - 1];
    library->models[(*placed)++] = model;
}

static void place_listed(Library *library, int *placed, const char *const *ids)
{
    for (; *ids; ids++) {
        int at = library_find(library, *ids);
        if (at >= *placed)
            place(library, placed, at);
    }
}

static bool put_in_order(Library *library, const char *path, Error *error)
{
    Yaml yaml;
    if (!yaml_load(&yaml, &library->arena, path, error))
        return false;
    int placed = 0;
    size_t count;
    YamlNode *node = yaml_items(&yaml, yaml.root, "questions", QUESTION_MAX, &count);
    for (; node; node = node->next) {
        Question question = {yaml_text(&yaml, node, "id"), yaml_text(&yaml, node, "label"), placed,
                             0};
        place_listed(library, &placed, yaml_texts(&yaml, node, "models"));
        for (int i = placed; i < library->count; i++)
            if (strcmp(library->models[i]->question, question.id) == 0)
                place(library, &placed, i);
        question.count = placed - question.first;
        if (question.count)
            library->questions[library->question_count++] = question;
    }
    place_listed(library, &placed, yaml_texts(&yaml, yaml.root, "scores"));
    return yaml_finish(&yaml, error);
}

static bool load_all(Library *library, const LibrarySource *source, Error *error)
{
    char questions[PATH_MAX], path[PATH_MAX];
    if (!files_join(questions, source->shipped, QUESTIONS_FILE, error))
        return false;
    for (const char *const *folder = source->folders; *folder; folder++) {
        if (!load_folder(library, *folder, source->only, error) ||
            !files_join(path, *folder, QUESTIONS_FILE, error))
            return false;
        if (access(path, F_OK) == 0)
            text_copy(questions, sizeof questions, path);
    }
    for (const char *const *id = source->only; id && *id; id++)
        if (library_find(library, *id) == NO_MODEL)
            return error_set(error, "unknown model '%s'; 'bedside models' lists them", *id);
    if (!library->count)
        return error_set(error, "%s holds no model", source->folders[0]);

    bool has_news2 = library_find(library, NEWS2_ID) != NO_MODEL;
    library->news2_is_extra = !has_news2 || !is_wanted(source->only, NEWS2_ID);
    if ((!has_news2 && !load_file(library, source->shipped, NEWS2_ID ".yaml", NULL, error)) ||
        !put_in_order(library, questions, error))
        return false;
    library->news2 = library_find(library, NEWS2_ID);
    return (library->news2 != NO_MODEL && library->models[library->news2]->kind == MODEL_POINTS) ||
           error_set(error, "the model '" NEWS2_ID "' must be a points score");
}

Library *library_load(const Form *form, const LibrarySource *source, Error *error)
{
    Library *library = calloc(1, sizeof *library);
    if (!library) {
        error_write(error, "out of memory");
        return NULL;
    }
    library->form = form;
    if (load_all(library, source, error))
        return library;
    library_free(library);
    return NULL;
}

void library_free(Library *library)
{
    if (!library)
        return;
    for (int i = 0; i < library->count; i++)
        model_free(library->models[i]);
    arena_free(&library->arena);
    free(library);
}
