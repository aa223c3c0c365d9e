/* What a model (model/parts.h) needs, and how much of it fits. docs/reference/models.md has the
 * arithmetic.
 */
#pragma once

#include "diagnose/situation/model_room.h"

/* llama.cpp rounds a context up to a multiple of this. */
#define CONTEXT_STEP 256

/* Sizes are in bytes, and are doubles because a header's numbers can multiply to anything. */
struct model_needs {
    double weights, cache, working, total;
    double largest_cache_tensor;
};

/* The most layers that can go to GPUs with the rest on the host, or -1 if nothing works. A host of
 * unknown size takes anything. */
long long model_layers_that_fit(const struct model *model, long long context,
                                const struct model_room *room);

/* The longest context below `context` at which at least `layers` fit, or 0. */
long long model_context_that_fits(const struct model *model, long long context,
                                  const struct model_room *room, long long layers);

/* A size as a report can hold it. */
long long whole_bytes(double bytes);

/* How the diagnosis's model, which is sound, fits at the context that it would get. */
struct fit {
    const struct model *model;
    long long context;
    struct model_needs needs;
    struct model_room room;
    long long layers, all_layers; /* on GPUs; all are none where there is no GPU */
    enum { FITS, FITS_PARTLY, DOES_NOT_FIT, FIT_UNKNOWN } outcome;
};

struct fit model_fit(const struct diagnosis *diagnosis);
