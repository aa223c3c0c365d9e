/* Keeping a root's drivers out of other people's caches. What root creates there, the folder's
 * owner can neither fill nor remove, and PoCL then builds nothing for them. */
#pragma once

#include "base/json.h"

/* A new object with `changes` to the environment (os/environment.h), and those that move each such
 * cache into `scratch`. Where that is null, the driver gets a folder that cannot be made. */
json_t *caches_kept_apart(const json_t *changes, const char *scratch);
