/* Where a model would go, and how much memory is really there. */
#pragma once

#include "diagnose/situation/diagnosis.h"

#define MOST_MODEL_GPUS 16

struct model_gpu {
    const struct device *device;
    const char *label;          /* as the app calls it; empty without one */
    const struct device *claim; /* a view that gives a free figure without measuring, or null */
    long long total;
    long long available;          /* for a model's buffers */
    long long believed;           /* what the app takes to be free */
    long long driver;             /* about what a process takes beside its buffers */
    long long set_aside;          /* what an integrated GPU has free that is not the host's */
    long long largest_allocation; /* 0 for no known limit */
    double share;                 /* of the layers, in proportion to the others' */
    bool is_measured, shares_host;
};

struct model_room {
    long long host, host_total; /* 0 if they are not known */
    long long address_limit;    /* of `ulimit -v`, or 0 */
    bool host_is_limited;       /* by a cgroup */
    bool has_unknown_gpu;  /* one with memory of its own may be used, and nothing tells how much */
    bool leaves_out_a_gpu; /* that the app would take, but that failed, is busy or was not chosen */
    size_t gpu_count;
    struct model_gpu gpus[MOST_MODEL_GPUS];
};

/* The app's own GPUs, or without one the cards that are ready, each once, as far as the model's
 * settings admit them. */
struct model_room model_room_find(const struct diagnosis *diagnosis);

/* Null if it has none of that label. */
const struct model_gpu *room_gpu_labelled(const struct model_room *room, const char *label);
