/* A model's header (probes/model/model.h). Sizes are in bytes. */
#pragma once

#include "report/record.h"

#define MODEL_FIELDS(FIELD)                                                                        \
    FIELD(string, path)                                                                            \
    FIELD(string, format)                                                                          \
    FIELD(integer, files)                                                                          \
    FIELD(json, damage)                                                                            \
    FIELD(integer, context) /* of --ctx */                                                         \
    FIELD(integer, trained_context)                                                                \
    FIELD(flag, architecture_known)                                                                \
    FIELD(number, weights)                                                                         \
    FIELD(number, input)                                                                           \
    FIELD(number, output)                                                                          \
    FIELD(number, tied)                                                                            \
    FIELD(number, read_per_token)                                                                  \
    FIELD(json, fixed) /* cache and working, if no setting changes them */                         \
    FIELD(json, layers)                                                                            \
    FIELD(json, widths)                                                                            \
    FIELD(json, types)                                                                             \
    FIELD(json, rows)                                                                              \
    FIELD(json, largest_tensor)

struct model {
    const json_t *json; /* null if there is no model */
    MODEL_FIELDS(RECORD_MEMBER)
};

struct model model_of(const json_t *json);
