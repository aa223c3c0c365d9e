// A Vulkan driver that presents the real one in the setting `backend` as a GPU, with the settings
// vendor, integrated, driver_id, storage_16_bit, fp16 and shared_memory. Its stage is context.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <cstdio>
#include <cstring>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

PFN_vkGetPhysicalDeviceProperties real_properties;
PFN_vkGetPhysicalDeviceProperties2 real_properties2;
PFN_vkGetPhysicalDeviceFeatures2 real_features;
PFN_vkCreateDevice real_create_device;

template <typename Function> Function from_backend(const char *name)
{
    static void *const backend = dlopen(setting("backend").c_str(), RTLD_NOW);
    return reinterpret_cast<Function>(dlsym(backend, name));
}

template <typename Value> void override_with(Value &value, const char *name)
{
    value = static_cast<Value>(number_setting(name, value));
}

template <typename Structure> Structure *in_chain(void *chain, VkStructureType type)
{
    auto *link = static_cast<VkBaseOutStructure *>(chain);
    while (link && link->sType != type)
        link = link->pNext;
    return reinterpret_cast<Structure *>(link);
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    real_properties(device, properties);
    std::snprintf(properties->deviceName, sizeof properties->deviceName, "Test GPU");
    properties->deviceType = number_setting("integrated", 0)
                                 ? VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU
                                 : VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    override_with(properties->vendorID, "vendor");
    override_with(properties->limits.maxComputeSharedMemorySize, "shared_memory");
}

void get_properties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *all)
{
    real_properties2(device, all);
    get_properties(device, &all->properties);
    if (auto *driver = in_chain<VkPhysicalDeviceDriverProperties>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES))
        override_with(driver->driverID, "driver_id");
    if (auto *identity = in_chain<VkPhysicalDeviceIDProperties>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES))
        std::memcpy(identity->deviceUUID, &all->properties.vendorID, sizeof(uint32_t));
}

void get_features(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *all)
{
    real_features(device, all);
    if (auto *core = in_chain<VkPhysicalDeviceVulkan11Features>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES))
        override_with(core->storageBuffer16BitAccess, "storage_16_bit");
    if (auto *core = in_chain<VkPhysicalDeviceVulkan12Features>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES))
        override_with(core->shaderFloat16, "fp16");
    if (auto *halves = in_chain<VkPhysicalDeviceShaderFloat16Int8Features>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES))
        override_with(halves->shaderFloat16, "fp16");
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *creation,
                       const VkAllocationCallbacks *allocator, VkDevice *device)
{
    const auto code = static_cast<VkResult>(error_at("context"));
    return code ? code : real_create_device(physical, creation, allocator, device);
}

template <typename Function>
PFN_vkVoidFunction wrap(Function &real, PFN_vkVoidFunction found, Function wrapper)
{
    real = reinterpret_cast<Function>(found);
    return reinterpret_cast<PFN_vkVoidFunction>(wrapper);
}

} // namespace

EXPORTED VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version)
{
    return from_backend<VkResult (*)(uint32_t *)>(__func__)(version);
}

EXPORTED PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name)
{
    const auto found = from_backend<PFN_vkGetInstanceProcAddr>(__func__)(instance, name);
    const std::string call = found ? name : "";
    if (call == "vkGetPhysicalDeviceProperties")
        return wrap(real_properties, found, get_properties);
    if (call.rfind("vkGetPhysicalDeviceProperties2", 0) == 0)
        return wrap(real_properties2, found, get_properties2);
    if (call.rfind("vkGetPhysicalDeviceFeatures2", 0) == 0)
        return wrap(real_features, found, get_features);
    return call == "vkCreateDevice" ? wrap(real_create_device, found, create_device) : found;
}
