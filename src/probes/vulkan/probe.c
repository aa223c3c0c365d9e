/* Loading Vulkan and listing its devices. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include "knowledge/codes.h"
#include "linker/library.h"
#include "probes/compute/listing.h"
#include "probes/vulkan/vulkan.h"
#include "worker/reply.h"

#define MOST_EXTENSIONS 1024

struct vulkan_calls vk;

json_t *vulkan_failure(const char *call, VkResult code)
{
    if (code >= VK_SUCCESS)
        return NULL;
    json_t *failure = reply_failure(call, code, code_name(CODE_VULKAN, code), NULL);
    bool contended = code == VK_ERROR_OUT_OF_DEVICE_MEMORY || code == VK_ERROR_OUT_OF_HOST_MEMORY ||
                     code == VK_ERROR_INITIALIZATION_FAILED;
    return contended ? failure_mark_contention(failure, false) : failure;
}

static struct strings extensions_of(VkPhysicalDevice handle)
{
    struct strings names = {0};
    AUTO_FREE VkExtensionProperties *extensions = must_alloc(MOST_EXTENSIONS, sizeof *extensions);
    uint32_t count = MOST_EXTENSIONS;
    if (vk.vkEnumerateDeviceExtensionProperties(handle, NULL, &count, extensions) >= VK_SUCCESS)
        for (uint32_t i = 0; i < count && i < MOST_EXTENSIONS; i++)
            strings_add_owned(
                &names, must_copy_bytes(extensions[i].extensionName, VK_MAX_EXTENSION_NAME_SIZE));
    return names;
}

static void describe_memory(json_t *device, VkPhysicalDevice handle, bool has_budget)
{
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 memory = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
        .pNext = has_budget ? &budget : NULL};
    vk.vkGetPhysicalDeviceMemoryProperties2(handle, &memory);
    uint64_t all = 0;
    for (uint32_t i = 0; i < memory.memoryProperties.memoryHeapCount && i < VK_MAX_MEMORY_HEAPS;
         i++) {
        const VkMemoryHeap *heap = &memory.memoryProperties.memoryHeaps[i];
        all += heap->size;
        if (!(heap->flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) ||
            (long long)heap->size <= get_integer(device, "memory_total"))
            continue;
        set_integer(device, "memory_total", (long long)heap->size);
        if (has_budget && budget.heapBudget[i] >= budget.heapUsage[i])
            listing_set_free_memory(device, budget.heapBudget[i] - budget.heapUsage[i]);
    }
    uint64_t others = all - (uint64_t)get_integer(device, "memory_total");
    if (get_flag(device, "integrated") && others)
        set_integer(device, "other_heaps", (long long)(others & INT64_MAX >> 1));
}

/* These structures need Vulkan 1.1, and some of them an extension too. */
static void describe_details(json_t *device, VkPhysicalDevice handle, uint32_t version)
{
    AUTO_STRINGS struct strings extensions = extensions_of(handle);
    /* A driver need not list what has become part of its version. */
    if (version >= VK_API_VERSION_1_2) {
        strings_add(&extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME);
        strings_add(&extensions, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME);
    }
    VkPhysicalDeviceIDProperties identity = {.sType =
                                                 VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties groups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, .pNext = &identity};
    VkPhysicalDeviceMaintenance3Properties limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES, .pNext = &groups};
    VkPhysicalDevicePCIBusInfoPropertiesEXT bus = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT, .pNext = &limits};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    driver.pNext =
        strings_contain(&extensions, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME) ? (void *)&bus : bus.pNext;
    all.pNext = strings_contain(&extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)
                    ? (void *)&driver
                    : driver.pNext;
    vk.vkGetPhysicalDeviceProperties2(handle, &all);
    listing_set_pci(device, bus.pciDomain, bus.pciBus, bus.pciDevice, bus.pciFunction);
    listing_set_uuid(device, identity.deviceUUID);
    set_format(device, "platform", "%.*s", (int)VK_MAX_DRIVER_NAME_SIZE, driver.driverName);
    set_format(device, "driver_version", "%.*s", (int)VK_MAX_DRIVER_INFO_SIZE, driver.driverInfo);
    set_integer(device, "largest_allocation",
                (long long)(limits.maxMemoryAllocationSize & INT64_MAX));
    set_integer(device, "driver_id", driver.driverID);
    append(device, "sub_group_sizes", json_integer(groups.subgroupSize));

    VkPhysicalDeviceShaderFloat16Int8Features halves = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES};
    if (strings_contain(&extensions, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME))
        vk.vkGetPhysicalDeviceFeatures2(
            handle, &(VkPhysicalDeviceFeatures2){
                        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &halves});
    set_flag(device, "fp16", halves.shaderFloat16);
    describe_memory(device, handle,
                    strings_contain(&extensions, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME));
}

/* ggml asks through this structure even where the device is older than it, and so does doctor. */
static bool has_16_bit_storage(VkPhysicalDevice handle)
{
    VkPhysicalDeviceVulkan11Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
    vk.vkGetPhysicalDeviceFeatures2(
        handle, &(VkPhysicalDeviceFeatures2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                             .pNext = &features});
    return features.storageBuffer16BitAccess;
}

static void report_instance_version(void *loader)
{
    PFN_vkEnumerateInstanceVersion ask = library_symbol(loader, "vkEnumerateInstanceVersion");
    uint32_t version = VK_API_VERSION_1_0;
    if (!ask || ask(&version) == VK_SUCCESS)
        reply_set("instance_version", json_sprintf("%u.%u", VK_API_VERSION_MAJOR(version),
                                                   VK_API_VERSION_MINOR(version)));
}

static json_t *describe(VkPhysicalDevice handle)
{
    VkPhysicalDeviceProperties properties = {0};
    vk.vkGetPhysicalDeviceProperties(handle, &properties);
    VkPhysicalDeviceType type = properties.deviceType;
    json_t *device = json_pack("{ss}", "type",
                               type == VK_PHYSICAL_DEVICE_TYPE_CPU     ? "cpu"
                               : type == VK_PHYSICAL_DEVICE_TYPE_OTHER ? "accelerator"
                                                                       : "gpu");
    listing_set_name(device, properties.deviceName, sizeof properties.deviceName);
    listing_set_id(device, "vendor_id", properties.vendorID);
    listing_set_id(device, "device_id", properties.deviceID);
    set_flag(device, "integrated", type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
    set_format(device, "api_version", "%u.%u", VK_API_VERSION_MAJOR(properties.apiVersion),
               VK_API_VERSION_MINOR(properties.apiVersion));
    set_integer(device, "largest_work_group", properties.limits.maxComputeWorkGroupInvocations);
    set_integer(device, "shared_memory", properties.limits.maxComputeSharedMemorySize);
    set_flag(device, "storage_16_bit",
             properties.apiVersion >= VK_API_VERSION_1_1 && has_16_bit_storage(handle));
    if (properties.apiVersion >= VK_API_VERSION_1_1)
        describe_details(device, handle, properties.apiVersion);
    return device;
}

static void list(const char *only_driver)
{
#define LOADER_TABLE vk
    static const struct loader_symbol symbols[] = {VULKAN_CALLS(LOADER_REQUIRED)};
    void *loader = loader_open(VULKAN_LOADER, symbols, COUNT_OF(symbols));
    if (!loader)
        return;
    reply_step("load", only_driver);
    report_instance_version(loader);
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "doctor",
                                           .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo creation = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice devices[MOST_LISTED];
    uint32_t count = MOST_LISTED;
    json_t *failure = VULKAN_CALL(vkCreateInstance, &creation, NULL, &instance);
    if (!failure) {
        reply_step("enumerate", NULL);
        failure = VULKAN_CALL(vkEnumeratePhysicalDevices, instance, &count, devices);
    }
    if (failure) {
        reply_set("init_error", failure);
        loader_explain_driver(only_driver);
        return;
    }
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++)
        listing_add(describe(devices[i]), devices[i]);
}

/* Mesa alone registers about ten drivers, so they run alone only in experiments. */
const struct api_probe vulkan_probe = {
    .id = API_VULKAN,
    .discover = vulkan_discover,
    .restrict_to = vulkan_restrict_to,
    .propose = vulkan_propose,
    .list = list,
    .open = vulkan_open,
};
