/* A model's header (probes/model/model.h). Sizes are in bytes. */
#pragma once

#include "report/settings.h"

/* Even a dry context keeps a record of each token, so the app is not asked about longer ones. */
#define LONGEST_DRY_CONTEXT (1 << 22)

#define MODEL_FIELDS(FIELD)                                                                        \
    FIELD(string, path)                                                                            \
    FIELD(string, format)                                                                          \
    FIELD(string, purpose)                                                                         \
    FIELD(integer, files)                                                                          \
    FIELD(json, sample) /* this and the next: probes/weights/weights.h */                          \
    FIELD(json, scan)                                                                              \
    FIELD(json, damage)                                                                            \
    FIELD(integer, context) /* of --ctx */                                                         \
    FIELD(integer, trained_context)                                                                \
    FIELD(flag, architecture_known)                                                                \
    FIELD(number, weights)                                                                         \
    FIELD(number, input)                                                                           \
    FIELD(number, output)                                                                          \
    FIELD(number, tied)                                                                            \
    FIELD(number, read_per_token)                                                                  \
    FIELD(json, fixed)    /* cache and working, if no setting changes them */                      \
    FIELD(json, accounts) /* the app's own sums (examine/model_accounts.h) */                      \
    FIELD(json, free_memory)                                                                       \
    FIELD(json, layers)                                                                            \
    FIELD(json, widths)                                                                            \
    FIELD(json, types)                                                                             \
    FIELD(json, rows)                                                                              \
    FIELD(json, largest_tensor)

struct model {
    const json_t *json; /* null if there is no model */
    MODEL_FIELDS(RECORD_MEMBER)
    struct settings settings;
};

struct model model_of(const json_t *json);

/* The layers, and the output, which -ngl counts as one more. */
long long model_layer_count(const struct model *model);

/* What the settings come to for this model, before memory is considered. The context is that of
 * all slots. */
long long model_asked_layers(const struct model *model);
long long model_asked_context(const struct model *model);

/* Those as a plan (report/settings.h) for a dry load of `facts.model`. The caller owns it. */
json_t *model_first_plan(const json_t *json);
