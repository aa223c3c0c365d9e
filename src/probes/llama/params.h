/* libllama's parameters, whose fields move between releases. Each is found by the pattern of the
 * defaults around it. */
#pragma once

#include "probes/llama/library.h"

/* Whether the defaults have the patterns that the functions below rely on. */
bool llama_params_are_known(void);

/* Whether the library can load a model, and make a context, without allocating or reading. */
bool llama_can_load_dry(void);

struct llama_override {
    const char *pattern; /* of tensors' names; null ends a list */
    void *buffer_type;
};

#define SPLIT_BY_LAYER 1

struct llama_model_choices {
    void **devices; /* ended by a null pointer; null for the library's choice */
    const struct llama_override *overrides;
    const float *shares; /* of each device; null for the library's choice */
    int32_t gpu_layers, split_mode, main_gpu;
    bool avoids_mapping;
    bool is_dry;       /* it then maps nothing, and allocates nothing if it can */
    bool keeps_layout; /* of the file's weights, which the CPU would otherwise repack in a copy */
    bool (*progress)(float share, void *unused);
};

struct llama_params llama_model_params(const struct llama_model_choices *choices);

/* `plan` is as in llama/session.h. `watch` is the scheduler's callback for each node, or null. */
struct llama_params llama_context_params(const json_t *plan, bool embeddings,
                                         bool (*watch)(void *node, bool is_asking, void *unused));
