/* What this installation uses: its form, units, models and history file. The command line overrides
 * the user's configuration, which overrides the site's (see bedside-config(5)). */
#ifndef BEDSIDE_SITE_SITE_H
#define BEDSIDE_SITE_SITE_H

#include "model/library.h"

#include <limits.h>

/* --db, --models and --units; NULL or SYSTEM_NONE where not given. */
typedef struct {
    const char *database, *models;
    UnitSystem units;
} SiteOptions;

typedef struct {
    Form *form;
    Library *library; /* NULL until site_load_models */
    Units units;
    bool has_units;      /* false at the first start, when the screen asks */
    int idle_seconds;    /* before the screen hides the patient */
    char data[PATH_MAX]; /* holds the shipped forms/ and models/ */
    char database[PATH_MAX];
    char local_models[PATH_MAX]; /* models installed here replace the shipped ones */
    const char *only_models;     /* --models: this folder alone; or NULL */
} Site;

/* Reads the configuration and the form. Call site_close whether or not it succeeds. */
bool site_open(Site *site, const SiteOptions *options, Error *error);
/* `only` is a NULL-ended list of ids, or NULL for every model. */
bool site_load_models(Site *site, const char *const *only, Error *error);
void site_close(Site *site);

/* Stores site->units in the user's configuration, keeping its other settings. */
bool site_save_units(const Site *site, Error *error);

#endif
