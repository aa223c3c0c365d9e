/* NVIDIA's management library, which tells how a card is being used without making a context on it.
 */
#pragma once

#include "base/json.h"

/* In a worker: adds what is known of driver_version, memory_free and `held_exclusively` to a device
 * that has `pci` and `memory_total`. Does nothing where the library is absent. */
void nvml_describe(json_t *device);

/* In a worker: every card as {type, vendor_id, pci, other_processes}, with its memory if that is
 * known. Any process with a context counts, so ask before doctor makes one. */
json_t *nvml_usage(void);

/* The same with `busy_percent` for those that others use, for which it may wait a second. */
json_t *nvml_activity(void);

/* In a worker: every card as {pci, enabled}, or null if none is in MIG mode. */
json_t *nvml_mig_modes(void);
