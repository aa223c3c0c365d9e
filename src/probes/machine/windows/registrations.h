/* Where the APIs' loaders find their drivers on Windows. Each function appends {path, source,
 * value?, disabled?} to `found`, with the path as doctor writes it. */
#pragma once

#include "base/json.h"

/* From the value `name` of the adapters and their software components. As the loaders do, it passes
 * over devices that are disabled or await a restart. */
void registrations_of_adapters(json_t *found, const char *name);

/* From a key under SOFTWARE\Khronos, whose values are named after files. Any data but 0 disables.
 */
void registrations_of_key(json_t *found, const char *subkey, bool of_user);

/* From a list in a variable. */
void registrations_of_variable(json_t *found, const char *name, const char *separator,
                               const json_t *environment);

/* From the folder of Microsoft's OpenCL, OpenGL and Vulkan Compatibility Pack, if this user has it:
 * the files that match `pattern`. */
void registrations_of_compatibility_pack(json_t *found, const char *pattern);

/* That folder, or null. The caller frees it. */
char *compatibility_pack_folder(void);

/* Adds what was found to an API's `drivers`, or if it is disabled to its `disabled_drivers`. */
void registrations_add_drivers(json_t *facts, const json_t *found, const json_t *environment);

/* Whether the loader is Wine's own, which asks the host's loader and reads no registry. It is then
 * marked as of that `kind`. */
bool loader_passes_to_host(json_t *facts);

/* Whether this process runs above medium integrity, as an administrator's or a service's does.
 * Khronos's loaders then ignore the variables that name libraries. */
bool process_is_elevated(void);
