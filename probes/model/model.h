/* A model file's header. */
#pragma once

#include "base/json.h"

/* `facts.model`, or null with why the file cannot be opened at all, which the caller frees. Its
 * `rows` are the distinct [{type, k}] of its weights: a type's name as ggml spells it, and a row
 * length. `context` is that of --ctx, or 0. */
json_t *model_inspect(const char *path, uint64_t context, char **problem_ret);
