/* Sysman has two modes, which must not be mixed: the legacy one, chosen by a variable, in which a
 * device's handle serves both APIs, and zesInit, which has handles of its own. */
#include <string.h>

#include "compute/listing.h"
#include "level_zero/level_zero.h"
#include "os/environment.h"
#include "worker/reply.h"

#define LEGACY_VARIABLE "ZES_ENABLE_SYSMAN"
#define MOST_MEMORY_MODULES 32

static bool enabled, legacy_mode;
static zes_device_handle_t devices[MOST_LISTED];
static uint32_t device_count;

void sysman_enable(void)
{
    enabled = true;
}

void sysman_choose_mode(void)
{
    if (!enabled)
        return;
    if (!ze.zesInit && !environment_get(NULL, LEGACY_VARIABLE))
        environment_set(LEGACY_VARIABLE, "1");
    const char *setting = environment_get(NULL, LEGACY_VARIABLE);
    legacy_mode = setting && same(setting, "1");
}

static bool begin_with_own_handles(void)
{
    zes_driver_handle_t drivers[MOST_LISTED];
    uint32_t driver_count = 0;
    if (!ze.zesInit || !ze.zesDriverGet || !ze.zesDeviceGet || ze.zesInit(0) != ZE_RESULT_SUCCESS ||
        ze.zesDriverGet(&driver_count, NULL) != ZE_RESULT_SUCCESS || driver_count > MOST_LISTED ||
        ze.zesDriverGet(&driver_count, drivers) != ZE_RESULT_SUCCESS)
        return false;
    for (uint32_t i = 0; i < driver_count && i < MOST_LISTED; i++) {
        uint32_t count = 0;
        uint32_t room = MOST_LISTED - device_count;
        if (ze.zesDeviceGet(drivers[i], &count, NULL) == ZE_RESULT_SUCCESS && count &&
            count <= room &&
            ze.zesDeviceGet(drivers[i], &count, devices + device_count) == ZE_RESULT_SUCCESS &&
            count <= room)
            device_count += count;
    }
    return true;
}

void sysman_begin(void)
{
    if (!enabled)
        return;
    reply_set("sysman", json_string(legacy_mode                ? "legacy"
                                    : begin_with_own_handles() ? "zesInit"
                                                               : "none"));
}

static zes_device_handle_t handle_with_uuid(const ze_device_uuid_t *uuid)
{
    for (uint32_t i = 0; i < device_count && ze.zesDeviceGetProperties; i++) {
        zes_device_properties_t properties = {.stype = ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
        if (ze.zesDeviceGetProperties(devices[i], &properties) == ZE_RESULT_SUCCESS &&
            memcmp(&properties.core.uuid, uuid, sizeof *uuid) == 0)
            return devices[i];
    }
    return NULL;
}

bool sysman_free_memory(ze_device_handle_t device, const ze_device_uuid_t *uuid,
                        uint64_t *bytes_ret)
{
    zes_device_handle_t handle = legacy_mode ? (zes_device_handle_t)device : handle_with_uuid(uuid);
    zes_mem_handle_t modules[MOST_MEMORY_MODULES];
    uint32_t count = 0;
    if (!handle || !ze.zesDeviceEnumMemoryModules || !ze.zesMemoryGetState ||
        ze.zesDeviceEnumMemoryModules(handle, &count, NULL) != ZE_RESULT_SUCCESS || !count ||
        count > MOST_MEMORY_MODULES ||
        ze.zesDeviceEnumMemoryModules(handle, &count, modules) != ZE_RESULT_SUCCESS)
        return false;
    *bytes_ret = 0;
    for (uint32_t i = 0; i < count && i < MOST_MEMORY_MODULES; i++) {
        zes_mem_state_t state = {.stype = ZES_STRUCTURE_TYPE_MEM_STATE};
        if (ze.zesMemoryGetState(modules[i], &state) != ZE_RESULT_SUCCESS)
            return false;
        *bytes_ret += state.free;
    }
    return true;
}
