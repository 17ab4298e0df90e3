#include "site/local_models.h"

#include "base/files.h"
#include "base/text.h"
#include "base/yaml.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* One model's files, with the folder locked against another installation. */
typedef struct {
    const char *id;
    char in_use[PATH_MAX], earlier[PATH_MAX], withdrawn[PATH_MAX];
    int lock;
} Shelf;

static bool system_error(Error *error, const char *path)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

/* Open to others, as far as the umask allows: a site's models serve all its users. */
static bool make_folder(const char *path, Error *error)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST || system_error(error, path);
}

/* On true, close the lock when done. */
static bool shelf_open(Shelf *shelf, const Site *site, const char *id, Error *error)
{
    const char *folder = site->only_models ? site->only_models : site->local_models;
    *shelf = (Shelf){.id = id};
    if (!text_append(shelf->in_use, PATH_MAX, "%s/%s.yaml", folder, id))
        return error_set(error, "path too long: %s", folder);
    if (!files_join(shelf->earlier, folder, "earlier", error) ||
        !files_join(shelf->withdrawn, folder, "withdrawn", error) ||
        !files_make_parents(folder, error) || !make_folder(folder, error))
        return false;
    shelf->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (shelf->lock < 0)
        return system_error(error, folder);
    if (flock(shelf->lock, LOCK_EX) == 0)
        return true;
    system_error(error, folder);
    close(shelf->lock);
    return false;
}

/* The greatest N of the folder's ID.N.yaml, or 0. */
static bool last_number(const char *folder, const char *id, long *last, Error *error)
{
    *last = 0;
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || system_error(error, folder);
    size_t length = strlen(id);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, id, length) != 0 || entry->d_name[length] != '.')
            continue;
        const char *digits = entry->d_name + length + 1;
        char *end;
        long number = strtol(digits, &end, 10);
        if (strcmp(end, ".yaml") == 0 && *digits >= '1' && number > *last && number < INT_MAX)
            *last = number;
    }
    closedir(listing);
    return true;
}

static bool numbered_path(char path[PATH_MAX], const char *folder, const char *id, long number,
                          Error *error)
{
    path[0] = '\0';
    return text_append(path, PATH_MAX, "%s/%s.%ld.yaml", folder, id, number) ||
           error_set(error, "path too long: %s", folder);
}

static bool next_path(char path[PATH_MAX], const char *folder, const char *id, Error *error)
{
    long last;
    return make_folder(folder, error) && last_number(folder, id, &last, error) &&
           numbered_path(path, folder, id, last + 1, error);
}

static bool write_file(const char *path, const char *bytes, size_t size, Error *error)
{
    NewFile file;
    if (!new_file_open(&file, path, FILE_PUBLIC, error))
        return false;
    fwrite(bytes, 1, size, file.stream);
    return new_file_commit(&file, error);
}

/* A copy, not a move, so that there is no moment without a model in use. */
static bool keep_copy(const Shelf *shelf, const char *folder, char kept[PATH_MAX], Error *error)
{
    size_t size;
    char *bytes = files_read(shelf->in_use, YAML_MAX_BYTES, &size, error);
    bool ok =
        bytes && next_path(kept, folder, shelf->id, error) && write_file(kept, bytes, size, error);
    free(bytes);
    return ok;
}

/* NULL if there is none that loads. */
static const Model *model_in_use(Site *site, const char *id)
{
    Error ignored;
    if (!site_load_models(site, (const char *const[]){id, NULL}, &ignored))
        return NULL;
    return site->library->models[library_find(site->library, id)];
}

static bool may_replace(const Model *old, const Model *model, Error *error)
{
    if (old && strcmp(old->version, model->version) == 0)
        return error_set(error, "version %s of %s is already in use", model->version, model->id);
    if (old && (old->events != model->events || old->within_hours != model->within_hours))
        return error_set(error,
                         "%s predicts '%s', but this file predicts '%s': give it an id of its own",
                         model->id, old->outcome, model->outcome);
    return true;
}

static bool put_in_use(Site *site, const Shelf *shelf, const char *bytes, size_t size,
                       ModelChange *change, Error *error)
{
    bool replaces = access(shelf->in_use, F_OK) == 0;
    if (replaces && !keep_copy(shelf, shelf->earlier, change->kept, error))
        return false;
    /* A file that is sound alone may still not fit in: another may have its id. */
    if (write_file(shelf->in_use, bytes, size, error) && site_load_models(site, NULL, error))
        return true;
    if ((replaces ? rename(change->kept, shelf->in_use) : unlink(shelf->in_use)) != 0 &&
        errno != ENOENT)
        return error_prefix(error, "run 'bedside models revert %s', as it could not be undone",
                            shelf->id);
    return error_prefix(error, "not installed");
}

bool local_models_install(Site *site, const char *path, ModelChange *change, Error *error)
{
    *change = (ModelChange){0};
    size_t size;
    char *bytes = files_read(path, YAML_MAX_BYTES, &size, error);
    Model *model = bytes ? model_load_text(site->form, path, bytes, size, error) : NULL;
    Shelf shelf;
    bool ok = model && shelf_open(&shelf, site, model->id, error);
    if (ok) {
        text_copy(change->id, sizeof change->id, model->id);
        text_copy(change->version, sizeof change->version, model->version);
        ok = may_replace(model_in_use(site, model->id), model, error) &&
             put_in_use(site, &shelf, bytes, size, change, error);
        close(shelf.lock);
    }
    model_free(model);
    free(bytes);
    return ok;
}

/* Leaves `path` empty if there is none. Damaged ones are withdrawn on the way. */
static bool find_sound_earlier(const Form *form, const Shelf *shelf, char path[PATH_MAX],
                               int *damaged, Error *error)
{
    for (long last;; ++*damaged) {
        path[0] = '\0';
        if (!last_number(shelf->earlier, shelf->id, &last, error))
            return false;
        if (last == 0)
            return true;
        if (!numbered_path(path, shelf->earlier, shelf->id, last, error))
            return false;
        Model *model = model_load(form, path, error);
        bool sound = model && strcmp(model->id, shelf->id) == 0;
        model_free(model);
        if (sound)
            return true;
        char aside[PATH_MAX];
        if (!next_path(aside, shelf->withdrawn, shelf->id, error))
            return false;
        if (rename(path, aside) != 0)
            return system_error(error, path);
    }
}

static bool step_back(const Site *site, const Shelf *shelf, ModelChange *change, Error *error)
{
    char earlier[PATH_MAX];
    if (access(shelf->in_use, F_OK) != 0)
        return error_set(
            error, "no version of %s has been installed here, so there is none to undo", shelf->id);
    if (!find_sound_earlier(site->form, shelf, earlier, &change->damaged, error))
        return false;
    /* With --models there is no shipped version to fall back on. */
    if (!*earlier && site->only_models)
        return error_set(error, "%s holds no earlier version of %s", site->only_models, shelf->id);
    if (!keep_copy(shelf, shelf->withdrawn, change->kept, error))
        return false;
    return (*earlier ? rename(earlier, shelf->in_use) : unlink(shelf->in_use)) == 0 ||
           system_error(error, shelf->in_use);
}

bool local_models_revert(Site *site, const char *id, ModelChange *change, Error *error)
{
    *change = (ModelChange){0};
    if (!*id || strpbrk(id, "/.") || strcmp(id, "questions") == 0 || !text_is_plain(id))
        return error_set(error, "'%s' is not a model's id; 'bedside models' lists them", id);
    Shelf shelf;
    if (!shelf_open(&shelf, site, id, error))
        return false;
    bool ok = step_back(site, &shelf, change, error);
    close(shelf.lock);
    const Model *model = ok ? model_in_use(site, id) : NULL;
    text_copy(change->id, sizeof change->id, id);
    text_copy(change->version, sizeof change->version, model ? model->version : "");
    return ok;
}

static const char *folder_of(char folder[PATH_MAX], const char *path)
{
    text_copy(folder, PATH_MAX, path);
    return dirname(folder);
}

bool local_models_allow_output(const Site *site, const char *path, const Model *in_use,
                               Error *error)
{
    char own[PATH_MAX], other[PATH_MAX];
    const char *folder = folder_of(own, path);
    if (files_same(path, site->database))
        return error_set(error, "%s holds the patients: write the model to another file", path);
    if (files_same(folder, site->local_models) ||
        (site->only_models && files_same(folder, site->only_models)) ||
        (in_use && files_same(folder, folder_of(other, in_use->path))))
        return error_set(error,
                         "%s would be in use at once: write it to another folder, then run "
                         "'bedside models install'",
                         path);
    return true;
}
