/* The requests that a worker answers.
 *
 *   {}                                            runs the machine probes that may block
 *   {api, only_driver?}                           lists the API's devices
 *   {api, measure_memory: true}                   lists them with their free memory
 *   {api, explain: library}                       lists, and says why that driver does not load
 *   {api, check: {index, name, level, seed}}      checks one, listing first if it has not yet
 *   {usage: true}                                 says how cards are being used, as `cards`
 *   {msvc_runtime: libraries}                     locks a mutex (msvc/runtime.h)
 *
 * A request to an API may have `setup`, the member of that name in the facts of the API or, for a
 * lone driver, of that driver. Its `preload` lists libraries that the app would have loaded first.
 */
#pragma once

#include "base/json.h"

void serve_request(const json_t *request);

/* The `setup` of the request that is being answered, or null. */
const json_t *serve_setup(void);

/* Its `check`, which may also have ops[], types[] and case to narrow the plan, and a model's rows[]
 * (model/model.h) to add to it. A worker that carries on from another starts at the case
 * `resume_at`, and leaves out the kernels in abandoned[]. With `rare_shapes`, only those run
 * (ggml/rare_shapes.h). */
const json_t *serve_order(void);
