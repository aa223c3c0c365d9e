// Stands in for vulkan-1.dll, and lists one GPU on which nothing can run. Its stage is init.
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <cstdio>

#include "faults.hpp"
#include "probes/vulkan/calls.h"

namespace
{

VkResult answer(const std::string &call, void *second, void *third)
{
    if (call == "vkCreateInstance")
        return static_cast<VkResult>(error_at("init"));
    if (call == "vkEnumeratePhysicalDevices") {
        *static_cast<uint32_t *>(second) = 1;
        *static_cast<void **>(third) = third;
        return VK_SUCCESS;
    }
    if (call != "vkGetPhysicalDeviceProperties")
        return VK_ERROR_FEATURE_NOT_PRESENT;
    auto *properties = static_cast<VkPhysicalDeviceProperties *>(second);
    properties->apiVersion = VK_API_VERSION_1_0;
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties->vendorID = static_cast<uint32_t>(number_setting("vendor", 0));
    std::snprintf(properties->deviceName, sizeof properties->deviceName, "%s",
                  setting("name").c_str());
    return VK_SUCCESS;
}

} // namespace

#define EXPORT(name)                                                                               \
    extern "C" VkResult name(void *, void *second, void *third)                                    \
    {                                                                                              \
        return answer(#name, second, third);                                                       \
    }
VULKAN_CALLS(EXPORT)
