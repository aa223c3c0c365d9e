/* In a worker: how the app's ggml was built. */
#pragma once

#include "base/json.h"

/* {features[], unoptimised}, with the features as ggml names them, such as "AVX2"; or null if the
 * app has no backend for the CPU. The caller owns it. */
json_t *load_describe_cpu_backend(void);
