#include "site/site.h"

#include "base/files.h"
#include "base/text.h"
#include "site/config.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_IDLE_SECONDS = 5 * 60 };

/* Installed, the data is in PREFIX/share/bedside; in a checkout, it is above build/. */
static bool find_data(char data[PATH_MAX], Error *error)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return error_set(error, "cannot find the program's own folder: %s", strerror(errno));
    const char *prefix = dirname(dirname(program));
    if (!files_join(data, prefix, "share/bedside", error))
        return false;
    if (access(data, F_OK) != 0)
        text_copy(data, PATH_MAX, prefix);
    return true;
}

bool site_open(Site *site, const SiteOptions *options, Error *error)
{
    *site = (Site){.idle_seconds = DEFAULT_IDLE_SECONDS, .only_models = options->models};
    char forms[PATH_MAX];
    if (!find_data(site->data, error) || !files_join(forms, site->data, "forms", error))
        return false;
    site->form = form_load(forms, error);
    if (!site->form)
        return false;
    site->units = form_units(site->form, SYSTEM_NONE);
    if (!config_read(site, error))
        return false;

    if (options->units != SYSTEM_NONE) {
        site->units = form_units(site->form, options->units);
        site->has_units = true;
    }
    if (options->database && !*options->database)
        return error_set(error, "--db needs the name of a file");
    if (options->database && !text_copy(site->database, PATH_MAX, options->database))
        return error_set(error, "path too long: %s", options->database);
    return true;
}

bool site_load_models(Site *site, const char *const *only, Error *error)
{
    char shipped[PATH_MAX];
    if (!files_join(shipped, site->data, "models", error))
        return false;
    const char *folders[] = {site->only_models ? site->only_models : shipped, NULL, NULL};
    /* A folder that is there but unreadable must fail, or the wrong models would answer. */
    if (!site->only_models && (access(site->local_models, F_OK) == 0 || errno != ENOENT))
        folders[1] = site->local_models;
    library_free(site->library);
    site->library = library_load(site->form, &(LibrarySource){shipped, folders, only}, error);
    return site->library != NULL;
}

void site_close(Site *site)
{
    library_free(site->library);
    form_free(site->form);
    site->library = NULL;
    site->form = NULL;
}
