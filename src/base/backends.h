/* ggml's backends, by the names in their files: "cpu", "sycl", "vulkan". */
#pragma once

#include <stdbool.h>

/* "CUDA" for "cuda". An unknown name is returned as it is. */
const char *backend_title(const char *backend);

/* Whether an API has a backend, which then has the API's name. */
bool api_has_backend(const char *api);

/* Whether the backend's work passes through this API. */
bool backend_uses_api(const char *backend, const char *api);

/* Whether the backend is for this maker's GPUs. */
bool backend_serves_vendor(const char *backend, const char *vendor);
