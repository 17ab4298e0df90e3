/* The configuration files and default paths, by the XDG base directory specification. */
#ifndef BEDSIDE_SITE_CONFIG_H
#define BEDSIDE_SITE_CONFIG_H

#include "site/site.h"

/* Sets the default paths, then applies the site's files and the user's. The form must be loaded. */
bool config_read(Site *site, Error *error);

#endif
