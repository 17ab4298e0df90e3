/* Putting a model into use, and going back. No model file is ever destroyed.
 *
 * The folder is the site's local_models, or the one that --models names. It holds ID.yaml for each
 * model in use, earlier/ID.N.yaml for those replaced, and withdrawn/ID.N.yaml for those reverted.
 */
#ifndef BEDSIDE_SITE_LOCAL_MODELS_H
#define BEDSIDE_SITE_LOCAL_MODELS_H

#include "site/site.h"

typedef struct {
    char id[NAME_MAX];
    char version[NAME_MAX]; /* now in use; "" if there is none */
    char kept[PATH_MAX];    /* where the file that was in use now is; "" if it was a shipped one */
    int damaged;            /* earlier versions that had to be passed over */
} ModelChange;

/* Both replace the site's library. On false, the same model is in use as before. */

/* Refuses a damaged file, the version already in use, and a change of the model's outcome. */
bool local_models_install(Site *site, const char *path, ModelChange *change, Error *error);
/* Undoes the last installation of that model, even if its file is now damaged. */
bool local_models_revert(Site *site, const char *id, ModelChange *change, Error *error);

/* False if a new model written to `path` would replace the history, or land where it would be in
 * use at once: among the local models, in the folder of --models, or beside `in_use` (or NULL). */
bool local_models_allow_output(const Site *site, const char *path, const Model *in_use,
                               Error *error);

#endif
