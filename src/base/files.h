/* Whole files: read under a size limit, and replaced all at once or not at all. */
#ifndef BEDSIDE_BASE_FILES_H
#define BEDSIDE_BASE_FILES_H

#include "base/error.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

/* The rest of the stream, with a NUL added, for the caller to free. `name` is for messages. */
char *files_read_stream(FILE *stream, const char *name, size_t limit, size_t *size, Error *error);
char *files_read(const char *path, size_t limit, size_t *size, Error *error);

bool files_join(char out[PATH_MAX], const char *folder, const char *name, Error *error);

/* Whether both paths lead to one existing file. */
bool files_same(const char *a, const char *b);

/* Makes the missing folders above `path`, private to the user. */
bool files_make_parents(const char *path, Error *error);

/* A file being written beside its final name. Write to `stream`, then commit or abandon. */
typedef struct {
    FILE *stream;
    char path[PATH_MAX];
    char temporary[PATH_MAX];
} NewFile;

enum { FILE_PRIVATE = 0600, FILE_PUBLIC = 0644 };

bool new_file_open(NewFile *file, const char *path, mode_t mode, Error *error);
/* Syncs and renames. On failure the old file, if any, is untouched. */
bool new_file_commit(NewFile *file, Error *error);
void new_file_abandon(NewFile *file);

#endif
