/* What the `discover` functions of the API probes share. */
#pragma once

#include "base/json.h"

/* A new {loader: {name, path?, copies?}, drivers: []}. */
json_t *discovery_new(const char *loader_name, const json_t *environment);

/* Adds the driver that the loader would open as `library`, unless it is there already.
 * `source` is the file or variable that registers it, or null. Returns its object. */
json_t *discovery_add_driver(json_t *facts, const char *library, const char *source,
                             const json_t *environment);

/* Whether the file of the loader at `path` contains `text`, which shows what it knows of. */
bool discovery_loader_mentions(const char *path, const char *text);
