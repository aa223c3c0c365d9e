/* The app's own count of a model's memory, for each configuration that the diagnosis weighs.
 *
 *   facts.model.accounts[]    context, gpu_layers and devices? of a plan; unless the app refused
 *                             it, buffers[] (probes/load/load.h) and address_space
 *   facts.model.free_memory   {label: bytes}, as the app finds its GPUs */
#pragma once

#include "worker/pool.h"

/* Keeps what a run of the task "accept" or "account" says about its plan. */
void model_accounts_add(json_t *facts, const json_t *plan, const json_t *run);

/* Asks until the diagnosis lacks nothing. `question` is a request for the task "account", without
 * a plan. `worker` may be null, or gone; another is started if there is need. */
void model_accounts_complete(struct pool *pool, struct worker *worker, json_t *question,
                             const json_t *request, json_t *facts);
