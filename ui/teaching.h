/* The invented patients of forms/teaching.yaml (see bedside-screen(7)). No curses here. */
#ifndef BEDSIDE_UI_TEACHING_H
#define BEDSIDE_UI_TEACHING_H

#include "form/timeline.h"

enum { TEACHING_CASE_MAX = 20 };

typedef struct {
    const char *title, *story, *lesson;
    Timeline timeline; /* its last set is at the time of loading */
} TeachingCase;

/* All zeros is empty. */
typedef struct {
    Arena arena;
    TeachingCase cases[TEACHING_CASE_MAX];
    size_t count;
} Teaching;

/* Call teaching_free whether or not it succeeds. */
bool teaching_load(Teaching *teaching, const Form *form, const char *data_folder, Instant now,
                   Error *error);
void teaching_free(Teaching *teaching);

#endif
