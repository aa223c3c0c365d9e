/* Where a model would go, and how much memory is really there. */
#pragma once

#include "diagnose/situation/diagnosis.h"

#define MOST_MODEL_GPUS 16

struct model_gpu {
    const struct device *device;
    const struct device
        *claim; /* a view of the card that gives a free figure without measuring, or null */
    long long total;
    long long available;          /* less a reserve for the driver */
    long long largest_allocation; /* 0 for no known limit */
    bool is_measured, shares_host;
};

struct model_room {
    long long host;       /* 0 if it is not known */
    bool host_is_limited; /* by a cgroup */
    bool has_unknown_gpu; /* one with memory of its own may be used, and nothing tells how much */
    size_t gpu_count;
    struct model_gpu gpus[MOST_MODEL_GPUS];
};

/* The app's own GPUs, or without one the cards that are ready, each once. */
struct model_room model_room_find(const struct diagnosis *diagnosis);

/* "on 2 GPUs". The caller frees it. */
char *describe_room(const struct model_room *room);
