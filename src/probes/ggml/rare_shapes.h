/* Shapes that usual models do not have, and that a backend's source accepts and then mishandles.
 * They run after the check, and what fails among them is a note. */
#pragma once

#include "base/json.h"
#include "tensor/cases.h"

/* `rows` are the given model's (model/model.h), whose shapes are never rare; it may be null. For a
 * rare shape, `stand_in_ret` is the nearest usual one, or has no type if there is none. */
bool ggml_shape_is_rare(const char *backend, const struct tensor_case *shape, const json_t *rows,
                        struct tensor_case *stand_in_ret);
