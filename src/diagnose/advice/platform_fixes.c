#include "diagnose/advice/platform_fixes.h"

#define RESTART_WSL "run `wsl --update` and `wsl --shutdown` there"
#define FROM_WINDOWS(maker)                                                                        \
    "Under WSL2 the GPU's driver comes from Windows: update " maker                                \
    " graphics driver in Windows, and " RESTART_WSL "."
#define ON_WSL2                                                                                    \
    FROM_WINDOWS("the")                                                                            \
    " Inside Linux, renew only runtimes, such as Intel's compute runtime, ROCm for WSL or PoCL."
#define FROM_JETPACK                                                                               \
    "On a Jetson the GPU's driver is part of Jetson Linux: renew the nvidia-l4t packages of your " \
    "JetPack release, such as nvidia-l4t-cuda, and take no other package's driver."
#define ON_JETSON FROM_JETPACK " A container's image must be for the same JetPack release."

/* The kinds whose usual remedy is to replace a driver, or to look after its kernel module. */
#define DRIVER_REMEDIES(WAY)                                                                       \
    [KERNEL_OR_FIRMWARE_TOO_OLD] = WAY, [KERNEL_DRIVER_MISSING] = WAY,                             \
    [DEVICE_NODE_MISSING] = WAY, [KERNEL_RUNTIME_MISMATCH] = WAY, [CUDA_DRIVER_MISSING] = WAY,     \
    [VULKAN_DRIVER_MISSING] = WAY, [OPENCL_ICD_MISSING] = WAY, [DRIVER_NOT_LOADABLE] = WAY,        \
    [ENUMERATION_FAILED] = WAY, [FREE_MEMORY_QUERY_FAILED] = WAY, [CONTEXT_FAILED] = WAY,          \
    [KERNEL_BUILD_FAILED] = WAY, [KERNEL_UNAVAILABLE] = WAY, [KERNEL_LAUNCH_FAILED] = WAY,         \
    [READ_BACK_FAILED] = WAY, [GPU_UNUSABLE] = WAY, [GPU_NOT_LISTED] = WAY, [NO_DEVICE] = WAY,     \
    [CUDA_DRIVER_MISMATCH] = "Keep stubs and compat folders off the library path. " WAY,           \
    [DRIVER_CRASH] = WAY " If it still fails, send this report to the driver's maker.",            \
    [DRIVER_HANG] = WAY " On a very slow machine, raise --timeout.",                               \
    [UPLOAD_FAILED] = "Check that the device has free memory. " WAY,                               \
    [WRONG_RESULTS] = "Do not run models on this device. " WAY " If the errors change from run "   \
                      "to run, suspect the card's memory, clocks or cooling.",                     \
    [OPENCL_FEATURE_BROKEN] = "Use another backend than OpenCL on this device. " WAY,              \
    [OPENCL_WRONG_PLATFORM] = "Choose another with GGML_OPENCL_PLATFORM. " WAY,                    \
    [BACKEND_SKIPPED] =                                                                            \
        "If you need this backend, install the whole of one release of the app. " WAY

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each string has its own index
static const char *const wsl2_remedies[FINDING_KIND_COUNT] = {DRIVER_REMEDIES(ON_WSL2)};
static const char *const jetson_remedies[FINDING_KIND_COUNT] = {DRIVER_REMEDIES(ON_JETSON)};

#define NO_VULKAN_ON_WSL2 "Under WSL2 the makers' Vulkan drivers do not reach the GPU. "
#define ROCM_FOR_WSL "AMD's ROCm for WSL, without its kernel module (--no-dkms)"

static const char *const wsl2_sources[SOFTWARE_COUNT] = {
    [SOFTWARE_NVIDIA_DRIVER] =
        FROM_WINDOWS("NVIDIA's") " It supplies libcuda in /usr/lib/wsl/lib, which a driver for "
                                 "Linux would displace.",
    [SOFTWARE_NVIDIA_OPENCL] = "Under WSL2 NVIDIA offers no OpenCL. Use CUDA.",
    [SOFTWARE_NVIDIA_VULKAN] = NO_VULKAN_ON_WSL2 "Use CUDA.",
    [SOFTWARE_INTEL_VULKAN] = NO_VULKAN_ON_WSL2 "Use Intel's compute runtime.",
    [SOFTWARE_AMD_VULKAN] = NO_VULKAN_ON_WSL2 "Use HIP, from " ROCM_FOR_WSL ".",
    [SOFTWARE_AMD_OPENCL] = FROM_WINDOWS("AMD's") " Inside Linux, install " ROCM_FOR_WSL ".",
    [SOFTWARE_FIRMWARE] = ON_WSL2,
};

static const char *const jetson_sources[SOFTWARE_COUNT] = {
    [SOFTWARE_NVIDIA_DRIVER] = FROM_JETPACK,
    [SOFTWARE_NVIDIA_OPENCL] = "On a Jetson NVIDIA offers no OpenCL. Use CUDA.",
    [SOFTWARE_NVIDIA_VULKAN] = "On a Jetson the Vulkan driver is in Jetson Linux's package "
                               "nvidia-l4t-3d-core.",
    [SOFTWARE_FIRMWARE] = FROM_JETPACK,
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const char *choose(const struct diagnosis *diagnosis, const char *on_wsl2,
                          const char *on_jetson)
{
    if (diagnosis->is_wsl2)
        return on_wsl2;
    return diagnosis->is_jetson ? on_jetson : NULL;
}

const char *platform_remedy(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    return choose(diagnosis, wsl2_remedies[kind], jetson_remedies[kind]);
}

const char *platform_source_of(const struct diagnosis *diagnosis, enum software software)
{
    return choose(diagnosis, wsl2_sources[software], jetson_sources[software]);
}

void fix_by_updating_driver(const struct diagnosis *diagnosis, struct finding *finding,
                            const char *usual)
{
    const char *way = choose(diagnosis, ON_WSL2, ON_JETSON);
    finding_fix(finding, NULL, "%s", way ? way : usual);
}

const char *container_options_for(const struct diagnosis *diagnosis, const char *vendor)
{
    if (same(vendor, VENDOR_NVIDIA))
        return diagnosis->is_jetson ? "--runtime nvidia" : "--gpus all";
    if (diagnosis->is_wsl2)
        return "--device /dev/dxg -v /usr/lib/wsl:/usr/lib/wsl";
    return same(vendor, VENDOR_AMD) ? "--device /dev/kfd --device /dev/dri" : "--device /dev/dri";
}
