// A Vulkan driver that presents the real one in the setting `backend` as a GPU, with the settings
// vendor, integrated, driver_id, storage_16_bit, fp16 and shared_memory. Its stage is context.
// With `memory` it has a heap of that size, of which a process can get `free`, and a `host_heap`.
#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

PFN_vkGetPhysicalDeviceProperties real_properties;
PFN_vkGetPhysicalDeviceProperties2 real_properties2;
PFN_vkGetPhysicalDeviceFeatures2 real_features;
PFN_vkCreateDevice real_create_device;
PFN_vkGetPhysicalDeviceMemoryProperties real_memory;
PFN_vkGetPhysicalDeviceMemoryProperties2 real_memory2;
PFN_vkEnumerateDeviceExtensionProperties real_extensions;
PFN_vkGetDeviceProcAddr real_device_call;
PFN_vkGetBufferMemoryRequirements real_requirements;
PFN_vkAllocateMemory real_allocate;
PFN_vkFreeMemory real_free;

std::mutex heap_lock;
std::map<VkDeviceMemory, VkDeviceSize> allocations;
VkDeviceSize heap_usage;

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

VkDeviceSize size_setting(const char *name, long fallback)
{
    return static_cast<VkDeviceSize>(number_setting(name, fallback));
}

VkDeviceSize heap_budget()
{
    return size_setting("free", number_setting("memory", 0));
}

void get_memory(VkPhysicalDevice /*device*/, VkPhysicalDeviceMemoryProperties *memory)
{
    *memory = {};
    memory->memoryHeapCount = memory->memoryTypeCount = 2;
    memory->memoryHeaps[0] = {size_setting("memory", 0), VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
    memory->memoryHeaps[1] = {size_setting("host_heap", 8L << 30), 0};
    memory->memoryTypes[0] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0};
    memory->memoryTypes[1] = {VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                                  VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                              1};
}

void get_memory2(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties2 *all)
{
    get_memory(device, &all->memoryProperties);
    if (auto *budget = in_chain<VkPhysicalDeviceMemoryBudgetPropertiesEXT>(
            all, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT)) {
        budget->heapBudget[0] = heap_budget();
        budget->heapUsage[0] = heap_usage;
        budget->heapBudget[1] = all->memoryProperties.memoryHeaps[1].size;
        budget->heapUsage[1] = 0;
    }
}

VkResult list_extensions(VkPhysicalDevice device, const char *layer, uint32_t *count,
                         VkExtensionProperties *extensions)
{
    const uint32_t room = *count;
    const VkResult result = real_extensions(device, layer, count, extensions);
    if (!extensions)
        ++*count;
    else if (*count < room)
        extensions[(*count)++] = {VK_EXT_MEMORY_BUDGET_EXTENSION_NAME, 1};
    return result;
}

void get_requirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *requirements)
{
    real_requirements(device, buffer, requirements);
    requirements->memoryTypeBits = 3;
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *wanted,
                  const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    const std::lock_guard<std::mutex> held(heap_lock);
    const VkDeviceSize size = wanted->memoryTypeIndex ? 0 : wanted->allocationSize;
    if (heap_usage + size > heap_budget())
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo real = *wanted;
    real.memoryTypeIndex = 0;
    const VkResult result = real_allocate(device, &real, allocator, memory);
    if (result == VK_SUCCESS)
        heap_usage += allocations[*memory] = size;
    return result;
}

void release(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator)
{
    const std::lock_guard<std::mutex> held(heap_lock);
    heap_usage -= allocations[memory];
    allocations.erase(memory);
    real_free(device, memory, allocator);
}

template <typename Function>
PFN_vkVoidFunction wrap(Function &real, PFN_vkVoidFunction found, Function wrapper)
{
    real = reinterpret_cast<Function>(found);
    return reinterpret_cast<PFN_vkVoidFunction>(wrapper);
}

PFN_vkVoidFunction find_device_call(VkDevice device, const char *name)
{
    const auto found = real_device_call(device, name);
    const std::string call = found ? name : "";
    if (call == "vkGetBufferMemoryRequirements")
        return wrap(real_requirements, found, get_requirements);
    if (call == "vkAllocateMemory")
        return wrap(real_allocate, found, allocate);
    return call == "vkFreeMemory" ? wrap(real_free, found, release) : found;
}

PFN_vkVoidFunction with_own_heaps(const std::string &call, PFN_vkVoidFunction found)
{
    if (call == "vkGetPhysicalDeviceMemoryProperties")
        return wrap(real_memory, found, get_memory);
    if (call.rfind("vkGetPhysicalDeviceMemoryProperties2", 0) == 0)
        return wrap(real_memory2, found, get_memory2);
    if (call == "vkEnumerateDeviceExtensionProperties")
        return wrap(real_extensions, found, list_extensions);
    return call == "vkGetDeviceProcAddr" ? wrap(real_device_call, found, find_device_call) : found;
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
    if (call == "vkCreateDevice")
        return wrap(real_create_device, found, create_device);
    return number_setting("memory", 0) ? with_own_heaps(call, found) : found;
}
