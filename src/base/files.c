#include "base/files.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

static bool system_error(Error *error, const char *path)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool read_rest(FILE *stream, const char *name, size_t limit, char **bytes, size_t *size,
                      Error *error)
{
    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
                     (size_t)status.st_size > limit;
    for (size_t capacity = 0; !too_large; too_large = *size > limit) {
        char *moved = array_reserve(*bytes, &capacity, *size + READ_SIZE + 1, 1);
        if (!moved)
            return error_no_memory(error);
        *bytes = moved;
        size_t count = fread(moved + *size, 1, READ_SIZE, stream);
        *size += count;
        moved[*size] = '\0';
        if (ferror(stream))
            return system_error(error, name);
        if (count == 0)
            return true;
    }
    return error_set(error, "%s: larger than the limit of %zu MiB", name, limit >> 20);
}

char *files_read_stream(FILE *stream, const char *name, size_t limit, size_t *size, Error *error)
{
    char *bytes = NULL;
    *size = 0;
    if (read_rest(stream, name, limit, &bytes, size, error))
        return bytes;
    free(bytes);
    return NULL;
}

char *files_read(const char *path, size_t limit, size_t *size, Error *error)
{
    FILE *stream = fopen(path, "re");
    if (!stream) {
        system_error(error, path);
        return NULL;
    }
    char *bytes = files_read_stream(stream, path, limit, size, error);
    fclose(stream);
    return bytes;
}

bool files_join(char out[PATH_MAX], const char *folder, const char *name, Error *error)
{
    out[0] = '\0';
    return text_append(out, PATH_MAX, "%s/%s", folder, name) ||
           error_set(error, "path too long: %s", folder);
}

bool files_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool files_make_parents(const char *path, Error *error)
{
    char folder[PATH_MAX];
    if (!text_copy(folder, sizeof folder, path))
        return error_set(error, "path too long: %s", path);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0700) != 0 && errno != EEXIST)
            return system_error(error, folder);
        *slash = '/';
    }
    return true;
}

bool new_file_open(NewFile *file, const char *path, mode_t mode, Error *error)
{
    *file = (NewFile){0};
    struct stat status;
    /* Renaming over a device such as /dev/null would destroy it. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "%s: not an ordinary file", path);
    if (!realpath(path, file->path))
        text_copy(file->path, PATH_MAX, path);
    if (!text_append(file->temporary, PATH_MAX, "%s.XXXXXX", file->path))
        return error_set(error, "path too long: %s", path);
    int descriptor = mkstemp(file->temporary);
    if (descriptor < 0)
        return system_error(error, path);
    if (fchmod(descriptor, mode) == 0 && (file->stream = fdopen(descriptor, "w")))
        return true;
    system_error(error, path);
    close(descriptor);
    unlink(file->temporary);
    return false;
}

bool new_file_commit(NewFile *file, Error *error)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) || fsync(fileno(file->stream)) != 0 ||
        rename(file->temporary, file->path) != 0) {
        system_error(error, file->path);
        new_file_abandon(file);
        return false;
    }
    fclose(file->stream);
    file->stream = NULL;
    return true;
}

void new_file_abandon(NewFile *file)
{
    if (!file->stream)
        return;
    fclose(file->stream);
    file->stream = NULL;
    unlink(file->temporary);
}
