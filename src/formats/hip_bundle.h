/* The architectures in HIP's offload bundles, from their headers alone. */
#pragma once

#include "base/json.h"
#include "formats/span.h"

/* Takes the section .hip_fatbin, and appends to `targets` each distinct {target}, such as
 * "gfx90a:xnack-", "gfx11-generic" or "amdgcnspirv". Returns false if there may be others. */
bool hip_read_targets(struct span section, json_t *targets);
