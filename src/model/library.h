/* The installed models, in the order that questions.yaml lists them. */
#ifndef BEDSIDE_MODEL_LIBRARY_H
#define BEDSIDE_MODEL_LIBRARY_H

#include "model/model.h"

enum { LIBRARY_MAX = 48, QUESTION_MAX = 12, NO_MODEL = -1 };

typedef struct {
    const char *id, *label; /* "death", "Death" */
    int first, count;       /* its models, in the order in which they lead */
} Question;

typedef struct {
    Arena arena;
    const Form *form;
    Model *models[LIBRARY_MAX]; /* question after question, then those that answer none */
    int count;
    Question questions[QUESTION_MAX];
    int question_count;
    int news2;           /* always loaded: the "Acutely unwell" rule needs it */
    bool news2_is_extra; /* it is there for that alone, and was not asked for */
} Library;

/* Where models come from. A later folder's model replaces an earlier one of the same id. */
typedef struct {
    const char *shipped;        /* gives questions.yaml and news2 if no folder does */
    const char *const *folders; /* NULL-ended; each ID.yaml in them is a model */
    const char *const *only;    /* NULL-ended ids to load (an unknown one fails), or NULL for all */
} LibrarySource;

/* NULL on failure. */
Library *library_load(const Form *form, const LibrarySource *source, Error *error);
void library_free(Library *library);

/* The model's index, or NO_MODEL. */
int library_find(const Library *library, const char *id);

#endif
