/* What a model (model/layout.h) needs, and how much of it fits.
 * docs/reference/models.md has the arithmetic.
 */
#pragma once

#include "diagnose/model_room.h"

/* llama.cpp rounds a context up to a multiple of this. */
#define CONTEXT_STEP 256

/* Sizes are in bytes, and are doubles because a header's numbers can multiply to anything. */
struct model_needs {
    double weights, cache, working, total;
    double largest_cache_tensor;
};

struct model_needs model_needs_at(const json_t *model, long long context);

/* The layers, and the output, which -ngl counts as one more. */
long long model_layer_count(const json_t *model);

/* The most layers that can go to GPUs with the rest on the host, or -1 if nothing works. A host of
 * unknown size takes anything. */
long long model_layers_that_fit(const json_t *model, long long context,
                                const struct model_room *room);

/* The longest context below `context` at which at least `layers` fit, or 0. */
long long model_context_that_fits(const json_t *model, long long context,
                                  const struct model_room *room, long long layers);

/* A size as a report can hold it. */
long long whole_bytes(double bytes);
