/* The architectures in CUDA's fat binaries, from their headers alone. */
#pragma once

#include "base/json.h"
#include "formats/span.h"

/* Takes the section .nv_fatbin, and appends to `targets` each distinct
 *   {target, format, ptx_version?}
 * where `target` is as in "sm_90a" and `format` is "cubin" or "PTX". Returns false if there may be
 * others. */
bool cuda_read_targets(struct span section, json_t *targets);
