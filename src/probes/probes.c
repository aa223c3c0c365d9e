#include "probes/probe.h"

extern const struct api_probe opencl_probe, level_zero_probe, cuda_probe, vulkan_probe, hip_probe,
    sycl_probe, ggml_probe;

const struct api_probe *const api_probes[] = {
    &opencl_probe,
#if DOCTOR_LEVEL_ZERO
    &level_zero_probe,
#endif
    &cuda_probe,       &vulkan_probe, &hip_probe, &sycl_probe, &ggml_probe, NULL,
};

const struct api_probe *api_probe_named(const char *id)
{
    for (const struct api_probe *const *api = api_probes; *api; api++)
        if (same((*api)->id, id))
            return *api;
    return NULL;
}
