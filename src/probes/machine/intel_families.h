/* What the device id of an Intel GPU says about it. */
#pragma once

#include "base/json.h"

/* Sets `too_old` for graphics that no compute runtime supports, or else what is known of
 *   family, discrete, legacy (only the legacy1 runtime drives it), level_zero,
 *   first_kernel (without force_probe), first_runtime */
void intel_describe_family(json_t *gpu, unsigned device_id);
