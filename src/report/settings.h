/* How a program runs a model: `facts.model.settings` (probes/model/settings.h). */
#pragma once

#include "report/record.h"

#define RUNNER_LLAMA_CPP "llama.cpp"
#define RUNNER_OLLAMA "ollama"
#define RUNNER_PYTHON "llama-cpp-python"
#define RUNNER_WHISPER "whisper.cpp"

#define ALL_LAYERS (-1)
#define USUAL_CONTEXT 4096

#define SETTINGS_FIELDS(FIELD)                                                                     \
    FIELD(string, runner) /* one of those above, or empty */                                       \
    FIELD(string, model)                                                                           \
    FIELD(string, projector)                                                                       \
    FIELD(integer, projector_bytes)                                                                \
    FIELD(integer, context)    /* of all slots, but for ollama of each; 0 is the trained one */    \
    FIELD(integer, gpu_layers) /* or ALL_LAYERS */                                                 \
    FIELD(string, devices)     /* as in "CUDA0,CUDA1" or "none"; empty for the app's choice */     \
    FIELD(string, split_mode)                                                                      \
    FIELD(string, tensor_split)                                                                    \
    FIELD(integer, main_gpu)                                                                       \
    FIELD(integer, cpu_experts)     /* the layers whose experts stay on the host, or ALL_LAYERS */ \
    FIELD(string, tensor_overrides) /* as in "PATTERN=CPU,PATTERN=CUDA0" */                        \
    FIELD(integer, slots)                                                                          \
    FIELD(flag, shared_cache) /* the slots have one cache between them */                          \
    FIELD(string, key_type)                                                                        \
    FIELD(string, value_type)                                                                      \
    FIELD(flag, cache_on_host)                                                                     \
    FIELD(flag, full_windows)    /* a sliding window caches the whole context */                   \
    FIELD(integer, prompt_cache) /* the MiB on the host that a server keeps old prompts in */      \
    FIELD(integer, batch)                                                                          \
    FIELD(integer, ubatch)                                                                         \
    FIELD(string, flash_attention) /* "on", "off" or "auto" */                                     \
    FIELD(integer, threads)        /* 0 for the app's choice */                                    \
    FIELD(flag, no_mmap)                                                                           \
    FIELD(flag, no_repack)                                                                         \
    FIELD(flag, embeddings)                                                                        \
    FIELD(flag, can_fit)           /* it can adjust to the memory what the user has left open */   \
    FIELD(flag, fit)               /* and it will */                                               \
    FIELD(flag, fits_host)         /* even without a GPU */                                        \
    FIELD(integer, fit_margin)     /* the MiB that it then leaves free on each device */           \
    FIELD(integer, fit_context)    /* the least that it shortens the context to */                 \
    FIELD(flag, context_by_memory) /* ollama picks the context by the GPUs' size */                \
    FIELD(json, from) /* {field: the option or variable that set it}; the rest are defaults */

struct settings {
    const json_t *json;
    SETTINGS_FIELDS(RECORD_MEMBER)
};

struct settings settings_of(const json_t *json);

/* What doctor takes for the defaults where it knows no app. The caller owns the result. */
json_t *settings_assumed(void);

/* Sets the context as --ctx does, unless it is 0. */
void settings_force_context(json_t *settings, long long context);

/* How many caches divide the context among them. */
long long settings_caches(const struct settings *settings);

/* A plan: the same settings with nothing left to work out. Its context is that of all slots. The
 * caller owns it. */
json_t *settings_plan(const struct settings *settings, long long context, long long gpu_layers);
