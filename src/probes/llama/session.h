/* A model and its contexts in libllama. A plan is a record of settings (report/settings.h). */
#pragma once

#include "probes/llama/library.h"

enum llama_loading {
    LOAD_DRY, /* only if llama_can_load_dry() */
    LOAD_PLANNED,
    LOAD_PLAIN_CPU, /* straight from the file's pages, whatever the plan */
};

/* Null if it is refused. */
void *llama_open_model(const json_t *order, const json_t *plan, enum llama_loading loading);

/* For a library that cannot load dry: checks all but the weights' values, and keeps nothing. */
bool llama_would_open_model(const json_t *order);

/* Null if it is refused. `watch` is as in llama/params.h. */
void *llama_open_context(void *model, const json_t *plan,
                         bool (*watch)(void *node, bool is_asking, void *unused));

/* As `work` in load/load.h: "text", "embeddings", "scores", "translation" or "diffusion". */
const char *llama_work_of(void *model);

/* Reports `accepted`, `work`, and the flag `lacks_tokenizer` for a text model that has none. */
void llama_report_acceptance(void *model);

/* Makes the context forget its tokens. */
void llama_forget(void *context);

/* `buffers` (load/load.h) of a context and its model. For a dry one they are what it would take.
 * For a real one, call this after opening both, as the first in the worker. The caller owns the
 * array. */
json_t *llama_buffers(void *context, bool is_dry);
