#include "probes/machine/intel_families.h"

#include "knowledge/gpus.h"

/* Haswell, Cherry Trail and everything before them. */
static bool is_too_old(unsigned id)
{
    return id < 0x1000 || (id >= 0x2200 && id < 0x2F00) || (id >= 0xA001 && id <= 0xA012);
}

void intel_describe_family(json_t *gpu, unsigned device_id)
{
    for (size_t i = 0; i < intel_family_count; i++) {
        const struct intel_family *family = &intel_families[i];
        if (device_id < family->first_id || device_id > family->last_id)
            continue;
        set_string(gpu, "family", family->name);
        set_flag(gpu, "discrete", family->discrete);
        set_flag(gpu, "legacy", family->legacy);
        set_flag(gpu, "level_zero", !family->opencl_only);
        set_string(gpu, "first_kernel", family->first_kernel);
        set_string(gpu, "first_runtime", family->first_runtime);
        return;
    }
    /* Any other id is newer than the knowledge base. */
    set_flag(gpu, is_too_old(device_id) ? "too_old" : "level_zero", true);
}
