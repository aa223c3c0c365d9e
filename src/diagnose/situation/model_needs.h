/* The memory that a model takes: as the app counted it, or else by doctor's own arithmetic, which
 * docs/reference/memory.md gives. */
#pragma once

#include "diagnose/situation/model_room.h"
#include "tensor/maths.h"

/* llama.cpp rounds the context of each cache up to a multiple of this. */
#define CONTEXT_STEP 256

/* The two settings that advice changes. */
struct placement {
    long long context; /* of all slots */
    long long layers;  /* on GPUs, as -ngl counts them */
    bool avoids_gpus;  /* without this, a GPU that has no layer still works on prompts */
};

/* Sizes are in bytes, and are doubles because a header's numbers can multiply to anything. */
struct model_needs {
    double weights, cache, working, total;
    double on_host, on_gpus[MOST_MODEL_GPUS]; /* the GPUs are the room's */
    double host_weights, repacked;            /* parts of `on_host`, and of each other */
    double largest_cache_tensor;
    bool is_counted; /* by the app */
};

struct model_needs model_needs(const struct model *model, const struct model_room *room,
                               struct placement placement);

/* The model's settings with this placement. The caller owns the result. */
json_t *model_plan(const struct model *model, const struct model_room *room,
                   struct placement placement);

/* The app's answer for that plan, which may be a refusal; or null if it was not asked. */
const json_t *model_account(const struct model *model, const struct model_room *room,
                            struct placement placement);

/* A size as a report can hold it. */
long long whole_bytes(double bytes);
