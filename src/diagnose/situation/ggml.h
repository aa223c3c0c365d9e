/* What ggml's backends would choose from a device list, by their own rules.
 *
 * Each returns null if the API was not listed, and otherwise an object that the caller owns:
 *   platform?, devices[]   the ids that the backend would use, in its order
 *   failure?, message?     why it would not start, and its own words */
#pragma once

#include "base/json.h"

/* Failures: "no device", "filter", "no platform". */
json_t *ggml_sycl_choice(const json_t *sycl);

/* The failure "selection" is for variables that match nothing. `dropped` is [{device, reason}]. */
json_t *ggml_opencl_choice(const json_t *opencl, const json_t *variables);
