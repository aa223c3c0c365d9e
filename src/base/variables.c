#include "base/variables.h"

#include <string.h>

#include "base/apis.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/vendors.h"

#define MASK(name, affected, maker)                                                                \
    {                                                                                              \
        .pattern = (name), .role = VARIABLE_MASK, .apis = (affected), .vendor = (maker)            \
    }
#define SETTING(name, affected)                                                                    \
    {                                                                                              \
        .pattern = (name), .role = VARIABLE_SETTING, .apis = (affected)                            \
    }
#define ORDER(name)                                                                                \
    {                                                                                              \
        .pattern = (name), .role = VARIABLE_ORDER, .apis = ""                                      \
    }
#define RECORDED(name)                                                                             \
    {                                                                                              \
        .pattern = (name), .role = VARIABLE_RECORDED, .apis = ""                                   \
    }

/* The first match counts. */
static const struct known_variable variables[] = {
    MASK("CUDA_VISIBLE_DEVICES", "cuda opencl hip sycl", VENDOR_NVIDIA),
    MASK("HIP_VISIBLE_DEVICES", "hip sycl", VENDOR_AMD),
    MASK("ROCR_VISIBLE_DEVICES", "hip opencl sycl", VENDOR_AMD),
    MASK("GPU_DEVICE_ORDINAL", "hip opencl", VENDOR_AMD),
    MASK("ZE_AFFINITY_MASK", "level_zero opencl sycl", VENDOR_INTEL),
    MASK("ONEAPI_DEVICE_SELECTOR", API_SYCL, NULL),
    MASK("SYCL_DEVICE_ALLOWLIST", API_SYCL, NULL),
    MASK("MESA_VK_DEVICE_SELECT", API_VULKAN, NULL),
    MASK("DRI_PRIME", API_VULKAN, NULL),
    MASK("GGML_VK_VISIBLE_DEVICES", API_GGML, NULL),
    ORDER("CUDA_DEVICE_ORDER"),
    ORDER("ZE_ENABLE_PCI_ID_DEVICE_ORDER"),
    ORDER("ZE_FLAT_DEVICE_HIERARCHY"),
    ORDER("ZEL_DRIVERS_ORDER"),
    SETTING("OCL_ICD_*", "opencl sycl"),
    SETTING("OPENCL_*", "opencl sycl"),
    SETTING("POCL_*", API_OPENCL),
    SETTING("RUSTICL_*", API_OPENCL),
    SETTING("NEOReadDebugKeys", "opencl level_zero sycl"),
    SETTING("IGC_*", "opencl level_zero"),
    SETTING("ZE_*", "level_zero sycl"),
    SETTING("ZEL_*", "level_zero sycl"),
    SETTING("ZES_*", "level_zero sycl"),
    SETTING("SYCL_*", API_SYCL),
    SETTING("UR_*", API_SYCL),
    SETTING("VK_*", API_VULKAN),
    SETTING("HSA_*", "hip opencl"),
    SETTING("CUDA_CACHE_*", API_CUDA),
    SETTING("CUDA_DISABLE_*", API_CUDA),
    SETTING("CUDA_MPS_*", API_CUDA),
    RECORDED("CUDA_HOME"),
    RECORDED("NVIDIA_VISIBLE_DEVICES"),
    RECORDED("NVIDIA_DRIVER_CAPABILITIES"),
    SETTING("GGML_*", API_GGML),
    RECORDED("LD_LIBRARY_PATH"),
    RECORDED("LD_PRELOAD"),
    RECORDED("OLLAMA_VULKAN"),
    RECORDED("OLLAMA_LLM_LIBRARY"),
    RECORDED("OLLAMA_IGPU_ENABLE"),
    RECORDED("JETSON_JETPACK"),
    RECORDED("ONEAPI_ROOT"),
    RECORDED("SETVARS_COMPLETED"),
    RECORDED("ROCM_PATH"),
    RECORDED("CONDA_PREFIX"),
    RECORDED("VIRTUAL_ENV"),
    RECORDED("SetCommandStreamReceiver"),
    RECORDED("ProductFamilyOverride"),
    RECORDED("OverrideGpuAddressSpace"),
    RECORDED("ForceZeDeviceCanAccessPerReturnValue"),
};

const struct known_variable *known_variable(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *pattern = variables[i].pattern;
        if (ends_with(pattern, "*") ? strncmp(name, pattern, strlen(pattern) - 1) == 0
                                    : BY_SYSTEM(same, same_ignoring_case)(name, pattern))
            return &variables[i];
    }
    return NULL;
}

bool variable_is_mask(const char *name)
{
    const struct known_variable *known = known_variable(name);
    return known && known->role == VARIABLE_MASK;
}

bool mask_governs(const struct known_variable *mask, const json_t *device)
{
    const char *library = get_string(device, has(device, "driver") ? "driver" : "library");
    const char *maker = get_string(device, "vendor_id");
    bool is_mesas = driver_serves_vendor(library, maker) && !driver_is_makers_own(library, maker);
    return contains_word(mask->apis, get_string(device, "api")) && !(mask->vendor && is_mesas);
}

bool variable_renumbers(const char *name)
{
    const struct known_variable *known = known_variable(name);
    return known && known->role == VARIABLE_ORDER;
}

bool variable_is_library_list(const char *name)
{
    return same(name, LIBRARY_PATH) || (!ON_WINDOWS && same(name, "LD_PRELOAD"));
}

char *ollama_setting(const char *value)
{
    AUTO_FREE char *trimmed = trim(must_copy(value ? value : ""));
    const char *start = trimmed + strspn(trimmed, "\"'");
    size_t length = strlen(start);
    while (length && strchr("\"'", start[length - 1]))
        length--;
    return must_copy_bytes(start, length);
}

bool ollama_switch_is_on(const char *value, bool by_default)
{
    AUTO_FREE char *setting = ollama_setting(value);
    return *setting ? !contains_word("0 f F false False FALSE", setting) : by_default;
}
