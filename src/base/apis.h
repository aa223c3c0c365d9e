/* The traits of each API, and of the ggml backend that is named after it. */
#pragma once

#include <stdbool.h>

/* The ids, as in reports and selectors. A backend has the id of its API. */
#define API_OPENCL "opencl"
#define API_LEVEL_ZERO "level_zero"
#define API_CUDA "cuda"
#define API_VULKAN "vulkan"
#define API_HIP "hip"
#define API_SYCL "sycl"
#define API_GGML "ggml" /* an app's own ggml, whose drivers are its backends */

struct api_traits {
    const char *id, *title;
    const char *vendor;    /* the one maker whose GPUs it reaches; null for any */
    const char *card_mask; /* the variable that picks that maker's cards by number, or null */

    /* A card's memory is tested through the API of the highest rank. 0 has no such kernels. */
    int memory_rank;
    bool copies_between_cards;
    bool is_timed;

    bool has_cpu_drivers; /* some of its usual drivers compute on the CPU */

    struct {
        const char *apis; /* that its work passes through, between spaces; null without a backend */
        const char *vendor; /* the one maker whose GPUs it uses, if the API reaches more */
        bool is_cuda_code;  /* it is compiled from the sources of the CUDA backend */
    } backend;
};

/* In the order of the report, and ended by a row without an id. */
extern const struct api_traits all_api_traits[];

/* Never null: an unknown id gives a row in which every member is null, false or 0. */
const struct api_traits *api_traits(const char *id);

/* "OpenCL" for "opencl". An unknown id is returned as it is. */
const char *api_title(const char *id);

/* Whether the API can reach this maker's GPUs at all. */
bool api_serves_vendor(const char *api, const char *vendor);

bool api_has_backend(const char *api);

/* As api_title(), and also for the backends that have no API, such as "cpu". */
const char *backend_title(const char *backend);

/* Whether the backend's work passes through this API. */
bool backend_uses_api(const char *backend, const char *api);

/* Whether the backend is for this maker's GPUs. */
bool backend_serves_vendor(const char *backend, const char *vendor);

/* "GPU" for the type of device "gpu". */
const char *type_title(const char *type);
