/* What a GPU's PCI ids say about it. */
#pragma once

#include "base/json.h"

/* `gpu` has its vendor_id, its driver, and what intel_families.h sets. */
bool gpu_can_compute(const json_t *gpu, unsigned device_id);

/* Sets `discrete` to false where the id or the address shows a GPU to be part of a processor. */
void gpu_note_if_integrated(json_t *gpu, unsigned device_id);
