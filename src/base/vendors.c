#include "base/vendors.h"

#include "base/text.h"

#define ANOTHER_MAKER "other"

const char *vendor_name(const char *vendor)
{
    if (same(vendor, VENDOR_INTEL))
        return "Intel";
    return same(vendor, VENDOR_NVIDIA) ? "NVIDIA" : same(vendor, VENDOR_AMD) ? "AMD" : "";
}

const char *vendors_of_driver(const char *library)
{
    static const struct {
        const char *name_part, *vendors;
    } drivers[] = {
        {"nvidia", VENDOR_NVIDIA},
        {"nouveau", VENDOR_NVIDIA},
        {"libcuda", VENDOR_NVIDIA},
        {"igdrcl", VENDOR_INTEL},
        {"ze_intel_gpu", VENDOR_INTEL},
        {"vulkan_intel", VENDOR_INTEL},
        {"amdocl", VENDOR_AMD},
        {"amdvlk", VENDOR_AMD},
        {"amdhip", VENDOR_AMD},
        {"vulkan_radeon", VENDOR_AMD},
        {"MesaOpenCL", VENDOR_AMD},
        {"RusticlOpenCL", VENDOR_AMD " " VENDOR_INTEL},
        {"nvopencl", VENDOR_NVIDIA},
        {"nvoglv", VENDOR_NVIDIA},
        {"nvcuda", VENDOR_NVIDIA},
        {"IntelOpenCL", VENDOR_INTEL},
        {"igvk", VENDOR_INTEL},
        {"OpenCLOn12", ANOTHER_MAKER},
        {"vulkan_dzn", ANOTHER_MAKER},
        {"npu_level_zero", ANOTHER_MAKER},
        {"pocl.dll", ""},
        {"libpocl", ""},
        {"intelocl", ""},
        {"oclgrind", ""},
        {"vulkan_lvp", ""},
        {"swiftshader", ""},
        {"ze_intel_", ANOTHER_MAKER},
        {"libvulkan_", ANOTHER_MAKER},
    };
    for (size_t i = 0; i < COUNT_OF(drivers); i++)
        if (contains_ignoring_case(base_name(library), drivers[i].name_part))
            return drivers[i].vendors;
    return NULL;
}

bool driver_serves_vendor(const char *library, const char *vendor)
{
    const char *vendors = vendors_of_driver(library);
    return vendors && contains_word(vendors, vendor);
}

bool driver_is_makers_own(const char *library, const char *vendor)
{
    return driver_serves_vendor(library, vendor) && !contains(base_name(library), "OpenCL.so");
}

bool device_is_layered(const json_t *device)
{
    return contains(get_string(device, "platform"), "OpenCLOn12") ||
           starts_with(get_string(device, "name"), "Microsoft Direct3D12");
}
