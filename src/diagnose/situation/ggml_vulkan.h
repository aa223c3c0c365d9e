/* What ggml's Vulkan backend makes of a device list, by its own rules. */
#pragma once

#include "base/json.h"

/* As in diagnose/situation/ggml.h. `dropped` has the devices that the backend cannot compute on,
 * whether it leaves them out or takes them and throws. The failures are "selection" and "device".
 */
json_t *ggml_vulkan_choice(const json_t *facts);

/* Whether the loader is too old for the backend. */
bool vulkan_loader_is_old(const json_t *vulkan);
