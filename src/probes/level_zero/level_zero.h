/* What the files of the Level Zero probe share. */
#pragma once

#include <level_zero/loader/ze_loader.h>
#include <level_zero/ze_api.h>
#include <level_zero/zes_api.h>

#include "base/platform.h"
#include "probes/compute/device.h"
#include "probes/compute/loader.h"

#define LEVEL_ZERO_LOADER BY_SYSTEM("libze_loader.so.1", "ze_loader.dll")
#define LEVEL_ZERO_REPLACEMENTS "ZE_ENABLE_ALT_DRIVERS"

#define LEVEL_ZERO_CALLS(REQUIRED, OPTIONAL)                                                       \
    REQUIRED(zeInit)                                                                               \
    REQUIRED(zeDriverGet)                                                                          \
    REQUIRED(zeDriverGetProperties)                                                                \
    REQUIRED(zeDriverGetApiVersion)                                                                \
    REQUIRED(zeDeviceGet)                                                                          \
    REQUIRED(zeDeviceGetProperties)                                                                \
    REQUIRED(zeDeviceGetComputeProperties)                                                         \
    REQUIRED(zeDeviceGetModuleProperties)                                                          \
    REQUIRED(zeDeviceGetMemoryProperties)                                                          \
    REQUIRED(zeDeviceGetCommandQueueGroupProperties)                                               \
    REQUIRED(zeContextCreate)                                                                      \
    REQUIRED(zeContextDestroy)                                                                     \
    REQUIRED(zeCommandQueueCreate)                                                                 \
    REQUIRED(zeCommandQueueDestroy)                                                                \
    REQUIRED(zeCommandQueueExecuteCommandLists)                                                    \
    REQUIRED(zeCommandQueueSynchronize)                                                            \
    REQUIRED(zeCommandListCreate)                                                                  \
    REQUIRED(zeCommandListDestroy)                                                                 \
    REQUIRED(zeCommandListClose)                                                                   \
    REQUIRED(zeCommandListReset)                                                                   \
    REQUIRED(zeCommandListAppendMemoryCopy)                                                        \
    REQUIRED(zeCommandListAppendLaunchKernel)                                                      \
    REQUIRED(zeModuleCreate)                                                                       \
    REQUIRED(zeModuleDestroy)                                                                      \
    REQUIRED(zeModuleBuildLogGetString)                                                            \
    REQUIRED(zeModuleBuildLogDestroy)                                                              \
    REQUIRED(zeKernelCreate)                                                                       \
    REQUIRED(zeKernelDestroy)                                                                      \
    REQUIRED(zeKernelSetGroupSize)                                                                 \
    REQUIRED(zeKernelSetArgumentValue)                                                             \
    REQUIRED(zeMemAllocDevice)                                                                     \
    REQUIRED(zeMemFree)                                                                            \
    OPTIONAL(zeDeviceCanAccessPeer)                                                                \
    OPTIONAL(zeDriverGetExtensionFunctionAddress)                                                  \
    OPTIONAL(zeDevicePciGetPropertiesExt)                                                          \
    OPTIONAL(zesDeviceGetProperties)                                                               \
    OPTIONAL(zesDeviceEnumMemoryModules)                                                           \
    OPTIONAL(zesMemoryGetState)                                                                    \
    OPTIONAL(zelLoaderTranslateHandle)                                                             \
    OPTIONAL(zelLoaderGetVersions)

/* This, and the calls spelt out below, are newer than the oldest headers that doctor builds with.
 */
struct init_drivers_description {
    uint32_t stype;
    const void *next;
    uint32_t flags;
};

extern struct level_zero_calls {
    LEVEL_ZERO_CALLS(LOADER_POINTER, LOADER_POINTER)
    ze_result_t (*zeInitDrivers)(uint32_t *count, ze_driver_handle_t *drivers,
                                 struct init_drivers_description *description);
    ze_result_t (*zesInit)(uint32_t flags);
    ze_result_t (*zesDriverGet)(uint32_t *count, zes_driver_handle_t *drivers);
    ze_result_t (*zesDeviceGet)(zes_driver_handle_t driver, uint32_t *count,
                                zes_device_handle_t *devices);
} ze;

struct level_zero_handle {
    ze_driver_handle_t driver;
    ze_device_handle_t device;
};

/* Lowers a count to `room`, and returns it. A list takes two calls, and the second may answer with
 * a new total, although it fills no more than it was asked for. */
static inline uint32_t cut_count(uint32_t *count, uint32_t room)
{
    return *count = *count < room ? *count : room;
}

/* Null for ZE_RESULT_SUCCESS. */
json_t *level_zero_failure(const char *call, ze_result_t code);
#define ZE_CALL(function, ...) level_zero_failure(#function, ze.function(__VA_ARGS__))

json_t *level_zero_discover(const json_t *environment);
/* The change of environment that selects these drivers, and `extra` unless it is null. */
json_t *level_zero_choose(const json_t *drivers, const char *extra);
json_t *level_zero_restrict_to(const json_t *facts, const json_t *drivers, const char *folder);

struct proposals;
void level_zero_propose(struct proposals *proposals, const json_t *facts);

/* Null, with the failure reported, if the device does not even say what it is. */
json_t *level_zero_describe(const struct level_zero_handle *handle);

/* Sysman, the management API, is the only source of free memory. Until it is enabled, the other
 * functions do nothing. The mode must be chosen before zeInit, and Sysman begun after it. */
void sysman_enable(void);
void sysman_choose_mode(void);
void sysman_begin(void);
/* Sums `free` and `size` over the device's memory. `size` may be 0. */
bool sysman_memory_state(ze_device_handle_t device, const ze_device_uuid_t *uuid,
                         zes_mem_state_t *sum_ret);

json_t *level_zero_open(void *handle, struct compute_device **device_ret);
