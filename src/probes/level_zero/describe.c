/* A Level Zero device's properties. A query that fails leaves its members out. */
#include "probes/compute/listing.h"
#include "probes/level_zero/level_zero.h"
#include "worker/reply.h"

#define MOST_MEMORIES 32
#define NEWEST_SPIRV_MINOR 16

/* The loader wraps handles when there are several drivers, and an extension's function does not go
 * through it. Null if the handle cannot be unwrapped. */
static ze_driver_handle_t drivers_own_handle(ze_driver_handle_t driver)
{
    void *own = driver;
    return ze.zelLoaderTranslateHandle &&
                   ze.zelLoaderTranslateHandle(ZEL_HANDLE_DRIVER, driver, &own) == ZE_RESULT_SUCCESS
               ? own
               : NULL;
}

static void describe_driver(json_t *device, ze_driver_handle_t driver)
{
    ze_api_version_t api = 0;
    if (ze.zeDriverGetApiVersion(driver, &api) == ZE_RESULT_SUCCESS)
        set_format(device, "api_version", "%u.%u", (unsigned)api >> 16, (unsigned)api & 0xFFFF);
    ze_driver_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES};
    if (ze.zeDriverGetProperties(driver, &properties) == ZE_RESULT_SUCCESS)
        set_format(device, "driver_version", "%u.%u.%u", properties.driverVersion >> 24,
                   properties.driverVersion >> 16 & 0xFF, properties.driverVersion & 0xFFFF);

    /* Intel's number always starts with 1.3; this extension has the real one, with its hotfix. */
    ze_result_t (*version_string)(ze_driver_handle_t, char *, size_t *) = NULL;
    char text[256] = "";
    size_t size = 0;
    if (!ze.zeDriverGetExtensionFunctionAddress ||
        ze.zeDriverGetExtensionFunctionAddress(driver, "zeIntelGetDriverVersionString",
                                               (void **)&version_string) != ZE_RESULT_SUCCESS ||
        !version_string)
        return;
    ze_driver_handle_t own = drivers_own_handle(driver);
    if (own && version_string(own, NULL, &size) == ZE_RESULT_SUCCESS && size < sizeof text &&
        version_string(own, text, &size) == ZE_RESULT_SUCCESS)
        set_string(device, "driver_version", text);
}

/* Sysman counts out of all of a card's memory, of which `total` leaves out a reserve. */
static void set_free_memory(json_t *device, const zes_mem_state_t *state, uint64_t total)
{
    set_integer(device, "memory_free", (long long)(state->free < total ? state->free : total));
    set_flag(device, "memory_free_measured", state->free < total || state->free < state->size);
}

static void describe_memory(json_t *device, ze_device_handle_t handle, const ze_device_uuid_t *uuid)
{
    ze_device_memory_properties_t memories[MOST_MEMORIES];
    for (size_t i = 0; i < MOST_MEMORIES; i++)
        memories[i] =
            (ze_device_memory_properties_t){.stype = ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES};
    uint32_t count = 0;
    if (ze.zeDeviceGetMemoryProperties(handle, &count, NULL) != ZE_RESULT_SUCCESS || !count ||
        count > MOST_MEMORIES ||
        ze.zeDeviceGetMemoryProperties(handle, &count, memories) != ZE_RESULT_SUCCESS)
        return;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count && i < MOST_MEMORIES; i++)
        total += memories[i].totalSize;
    set_integer(device, "memory_total", (long long)total);
    zes_mem_state_t state;
    if (sysman_memory_state(handle, uuid, &state))
        set_free_memory(device, &state, total);
}

static void describe_kernel_support(json_t *device, ze_device_handle_t handle)
{
    ze_device_compute_properties_t compute = {.stype = ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES};
    if (ze.zeDeviceGetComputeProperties(handle, &compute) == ZE_RESULT_SUCCESS) {
        set_integer(device, "largest_work_group", compute.maxTotalGroupSize);
        for (uint32_t i = 0; i < compute.numSubGroupSizes && i < ZE_SUBGROUPSIZE_COUNT; i++)
            append(device, "sub_group_sizes", json_integer(compute.subGroupSizes[i]));
    }
    ze_device_module_properties_t module = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES};
    if (ze.zeDeviceGetModuleProperties(handle, &module) != ZE_RESULT_SUCCESS)
        return;
    set_flag(device, "fp16", module.flags & ZE_DEVICE_MODULE_FLAG_FP16);
    json_t *versions = set(device, "spirv_versions", json_array());
    uint32_t newest = module.spirvVersionSupported;
    for (uint32_t minor = 0; newest && minor <= (newest & 0xFFFF) && minor <= NEWEST_SPIRV_MINOR;
         minor++)
        json_array_append_new(versions, json_sprintf("%u.%u", newest >> 16, minor));
}

json_t *level_zero_describe(const struct level_zero_handle *handle)
{
    ze_device_properties_t properties = {.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    json_t *failure = ZE_CALL(zeDeviceGetProperties, handle->device, &properties);
    if (failure) {
        reply_append("listing_errors", failure);
        return NULL;
    }
    json_t *device = json_object();
    set_string(device, "type",
               properties.type == ZE_DEVICE_TYPE_GPU   ? "gpu"
               : properties.type == ZE_DEVICE_TYPE_CPU ? "cpu"
                                                       : "accelerator");
    listing_set_name(device, properties.name, sizeof properties.name);
    listing_set_id(device, "vendor_id", properties.vendorId);
    listing_set_id(device, "device_id", properties.deviceId);
    listing_set_uuid(device, properties.uuid.id);
    set_flag(device, "integrated", properties.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED);
    set_integer(device, "largest_allocation", (long long)properties.maxMemAllocSize);
    ze_pci_ext_properties_t pci = {.stype = ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES};
    if (ze.zeDevicePciGetPropertiesExt &&
        ze.zeDevicePciGetPropertiesExt(handle->device, &pci) == ZE_RESULT_SUCCESS)
        listing_set_pci(device, pci.address.domain, pci.address.bus, pci.address.device,
                        pci.address.function);
    describe_driver(device, handle->driver);
    describe_memory(device, handle->device, &properties.uuid);
    describe_kernel_support(device, handle->device);
    if (properties.type == ZE_DEVICE_TYPE_VPU)
        set_string(device, "cannot_run_kernels", "an NPU runs whole graphs, and no kernels");
    else if (string_is(device, "type", "accelerator") && has(device, "spirv_versions") &&
             !get_count(device, "spirv_versions"))
        set_string(device, "cannot_run_kernels", "it takes no SPIR-V");
    return device;
}
