/* Sysman has two modes, which must not be mixed: the legacy one, chosen by a variable, in which a
 * device's handle serves both APIs, and zesInit, which has handles of its own. */
#include <string.h>

#include "os/environment.h"
#include "probes/compute/listing.h"
#include "probes/level_zero/level_zero.h"
#include "worker/reply.h"

#define LEGACY_VARIABLE "ZES_ENABLE_SYSMAN"
#define MOST_MEMORY_MODULES 32

/* From version 1.7, which is newer than the oldest headers, the UUID in `core` is deprecated for
 * this one. */
struct extended_properties {
    uint32_t stype;
    void *next;
    ze_device_uuid_t uuid;
    uint32_t type, flags;
};
#define EXTENDED_PROPERTIES_STYPE 0x2D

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

static void add_devices_of(zes_driver_handle_t driver)
{
    uint32_t count = 0;
    if (ze.zesDeviceGet(driver, &count, NULL) != ZE_RESULT_SUCCESS)
        return;
    uint32_t room = cut_count(&count, MOST_LISTED - device_count);
    if (room && ze.zesDeviceGet(driver, &count, devices + device_count) == ZE_RESULT_SUCCESS)
        device_count += cut_count(&count, room);
}

static bool begin_with_own_handles(void)
{
    zes_driver_handle_t drivers[MOST_LISTED];
    uint32_t driver_count = 0;
    if (!ze.zesInit || !ze.zesDriverGet || !ze.zesDeviceGet || ze.zesInit(0) != ZE_RESULT_SUCCESS ||
        ze.zesDriverGet(&driver_count, NULL) != ZE_RESULT_SUCCESS)
        return false;
    uint32_t room = cut_count(&driver_count, MOST_LISTED);
    if (ze.zesDriverGet(&driver_count, drivers) != ZE_RESULT_SUCCESS)
        return false;
    cut_count(&driver_count, room);
    for (uint32_t i = 0; i < driver_count; i++)
        add_devices_of(drivers[i]);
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
    /* Zeros would match a member that a driver leaves unset. */
    if (!ze.zesDeviceGetProperties || memcmp(uuid, &(ze_device_uuid_t){0}, sizeof *uuid) == 0)
        return NULL;
    for (uint32_t i = 0; i < device_count; i++) {
        struct extended_properties extended = {.stype = EXTENDED_PROPERTIES_STYPE};
        zes_device_properties_t properties = {.stype = ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES,
                                              .pNext = &extended,
                                              .core.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
        if (ze.zesDeviceGetProperties(devices[i], &properties) == ZE_RESULT_SUCCESS &&
            (memcmp(&extended.uuid, uuid, sizeof *uuid) == 0 ||
             memcmp(&properties.core.uuid, uuid, sizeof *uuid) == 0))
            return devices[i];
    }
    return NULL;
}

bool sysman_memory_state(ze_device_handle_t device, const ze_device_uuid_t *uuid,
                         zes_mem_state_t *sum_ret)
{
    zes_device_handle_t handle = legacy_mode ? (zes_device_handle_t)device : handle_with_uuid(uuid);
    zes_mem_handle_t modules[MOST_MEMORY_MODULES];
    uint32_t count = 0;
    if (!handle || !ze.zesDeviceEnumMemoryModules || !ze.zesMemoryGetState ||
        ze.zesDeviceEnumMemoryModules(handle, &count, NULL) != ZE_RESULT_SUCCESS)
        return false;
    uint32_t room = cut_count(&count, MOST_MEMORY_MODULES);
    if (!room || ze.zesDeviceEnumMemoryModules(handle, &count, modules) != ZE_RESULT_SUCCESS ||
        !cut_count(&count, room))
        return false;
    *sum_ret = (zes_mem_state_t){0};
    for (uint32_t i = 0; i < count; i++) {
        zes_mem_state_t state = {.stype = ZES_STRUCTURE_TYPE_MEM_STATE};
        if (ze.zesMemoryGetState(modules[i], &state) != ZE_RESULT_SUCCESS)
            return false;
        sum_ret->free += state.free;
        sum_ret->size += state.size;
    }
    return true;
}
