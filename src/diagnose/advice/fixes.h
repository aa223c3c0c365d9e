/* Fixes as commands for the distribution at hand. */
#pragma once

#include "diagnose/situation/diagnosis.h"

enum software {
    SOFTWARE_INTEL_OPENCL,
    SOFTWARE_INTEL_LEVEL_ZERO,
    SOFTWARE_INTEL_LEGACY,
    SOFTWARE_INTEL_COMPILER,
    SOFTWARE_INTEL_VULKAN,
    SOFTWARE_AMD_VULKAN,
    SOFTWARE_AMD_OPENCL,
    SOFTWARE_NVIDIA_DRIVER,
    SOFTWARE_NVIDIA_OPENCL,
    SOFTWARE_NVIDIA_VULKAN,
    SOFTWARE_VULKAN_LOADER,
    SOFTWARE_FIRMWARE,
    SOFTWARE_LINK_FILES,
    SOFTWARE_COUNT
};

/* Adds a fix with this text, and with the command that installs the software if one is known. */
void fix_by_installing(const struct diagnosis *diagnosis, struct finding *finding,
                       enum software software, const char *text);

/* The same for whichever package has a library. */
void fix_by_installing_library(const struct diagnosis *diagnosis, struct finding *finding,
                               const char *library);

/* Adds a fix that changes variables (os/environment.h), and returns it. PATH may hold an edit
 * (base/path_list.h). */
struct fix *fix_by_environment(struct finding *finding, const json_t *changes, const char *text);

/* The same for one variable, which a null value unsets. */
struct fix *fix_by_variable(struct finding *finding, const char *name, const char *value,
                            const char *text);

/* The finding's fix that has this command, or null. */
struct fix *fix_with_command(const struct finding *finding, const char *command);

/* Adds the fix of renaming a driver's vendor file or manifest, or of disabling its value in the
 * registry, and returns it; null if something else registers it. */
struct fix *fix_by_unregistering(const struct diagnosis *diagnosis, struct finding *finding,
                                 const json_t *driver);

/* "sudo ", unless doctor runs as root in a container. */
const char *as_root(const struct diagnosis *diagnosis);
