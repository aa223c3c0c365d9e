/* The advice that WSL2 and Jetson boards get in place of what suits other Linux machines. Their
 * GPU's driver comes from Windows or with Jetson Linux, and a distribution's would displace it. */
#pragma once

#include "diagnose/advice/fixes.h"

/* Each of these is null where the usual advice holds. */
const char *platform_remedy(const struct diagnosis *diagnosis, enum finding_kind kind);
const char *platform_source_of(const struct diagnosis *diagnosis, enum software software);

/* Adds the fix `usual`, which says to update or reinstall a driver, or else how that is done here.
 */
void fix_by_updating_driver(const struct diagnosis *diagnosis, struct finding *finding,
                            const char *usual);

/* The options that give a container this card. */
const char *container_options_for(const struct diagnosis *diagnosis, const char *vendor);
