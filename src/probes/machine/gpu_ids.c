#include "probes/machine/gpu_ids.h"

#include "base/vendors.h"

/* A server's or a virtual machine's display chip comes from another maker, or is too old for any
 * compute runtime: AMD's before GCN stay on the radeon driver, and NVIDIA's before Kepler have
 * these ids. */
bool gpu_can_compute(const json_t *gpu, unsigned device_id)
{
    if (string_is(gpu, "vendor_id", VENDOR_AMD))
        return !string_is(gpu, "driver", "radeon") && (device_id < 0x4000 || device_id >= 0x6000);
    if (string_is(gpu, "vendor_id", VENDOR_NVIDIA))
        return device_id >= 0x0FC0 && !(device_id >= 0x1040 && device_id <= 0x10DF) &&
               device_id != 0x1140 && !(device_id >= 0x1200 && device_id <= 0x127F);
    return string_is(gpu, "vendor_id", VENDOR_INTEL) && !get_flag(gpu, "too_old");
}

/* AMD's cards have ids between those of its processors' GPUs. Intel's processors have theirs at one
 * address, which tells for a family that is newer than doctor. */
void gpu_note_if_integrated(json_t *gpu, unsigned device_id)
{
    bool is_amds =
        string_is(gpu, "vendor_id", VENDOR_AMD) && (device_id < 0x2000 || device_id >= 0x9800);
    bool is_intels =
        string_is(gpu, "vendor_id", VENDOR_INTEL) && string_is(gpu, "pci", "0000:00:02.0");
    if (!has(gpu, "discrete") && (is_amds || is_intels))
        set_flag(gpu, "discrete", false);
}
