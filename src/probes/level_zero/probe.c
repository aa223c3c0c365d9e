/* Loading Level Zero and walking its drivers. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include "knowledge/codes.h"
#include "probes/compute/listing.h"
#include "probes/level_zero/level_zero.h"
#include "worker/reply.h"

enum {
    INIT_DRIVERS_STYPE = 0x20021,
    INIT_GPUS_AND_NPUS = 1 | 2,
    MOST_COMPONENTS = 16,
};

struct level_zero_calls ze;

json_t *level_zero_failure(const char *call, ze_result_t code)
{
    if (code == ZE_RESULT_SUCCESS)
        return NULL;
    json_t *failure = reply_failure(call, code, code_name(CODE_LEVEL_ZERO, code), NULL);
    /* An integrated GPU's memory is the host's. */
    bool contended =
        code == ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY || code == ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
    return contended ? failure_mark_contention(failure, false) : failure;
}

struct driver_list {
    ze_driver_handle_t handles[MOST_LISTED];
    uint32_t count;
};

static json_t *ask_init_drivers(struct driver_list *list)
{
    struct init_drivers_description description = {.stype = INIT_DRIVERS_STYPE,
                                                   .flags = INIT_GPUS_AND_NPUS};
    json_t *failure = ZE_CALL(zeInitDrivers, &list->count, NULL, &description);
    uint32_t room = cut_count(&list->count, MOST_LISTED);
    if (!failure && room)
        failure = ZE_CALL(zeInitDrivers, &list->count, list->handles, &description);
    cut_count(&list->count, failure ? 0 : room);
    return failure;
}

static json_t *ask_init(struct driver_list *list)
{
    json_t *failure = ZE_CALL(zeInit, 0);
    if (!failure)
        failure = ZE_CALL(zeDriverGet, &list->count, NULL);
    uint32_t room = cut_count(&list->count, MOST_LISTED);
    if (!failure && room)
        failure = ZE_CALL(zeDriverGet, &list->count, list->handles);
    cut_count(&list->count, failure ? 0 : room);
    return failure;
}

static void merge(struct driver_list *list, const struct driver_list *more)
{
    for (uint32_t i = 0; i < more->count && list->count < MOST_LISTED; i++) {
        bool known = false;
        for (uint32_t j = 0; j < list->count; j++)
            known |= list->handles[j] == more->handles[i];
        if (!known)
            list->handles[list->count++] = more->handles[i];
    }
}

/* Both ways are used, as SYCL does: zeInitDrivers skips old drivers, and zeInit hides every
 * driver's error behind one code. */
static void find_drivers(struct driver_list *list)
{
    struct driver_list newer = {0};
    json_auto_t *old_failure = ask_init(list);
    json_auto_t *new_failure = ze.zeInitDrivers ? ask_init_drivers(&newer) : NULL;
    reply_set("init_calls", json_pack("{sb sb}", "zeInit", !old_failure, "zeInitDrivers",
                                      ze.zeInitDrivers && !new_failure));
    merge(list, &newer);
    long long new_code = get_integer(new_failure, "code");
    bool newer_says_more = new_failure && new_code != ZE_RESULT_ERROR_UNINITIALIZED &&
                           new_code != ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
    if (!list->count && (old_failure || newer_says_more))
        reply_set("init_error", json_incref(newer_says_more ? new_failure : old_failure));
}

/* The loader, and the layers that it has loaded. */
static void report_components(void)
{
    zel_component_version_t components[MOST_COMPONENTS] = {0};
    size_t count = 0;
    if (!ze.zelLoaderGetVersions || ze.zelLoaderGetVersions(&count, NULL) != ZE_RESULT_SUCCESS ||
        count > MOST_COMPONENTS || ze.zelLoaderGetVersions(&count, components) != ZE_RESULT_SUCCESS)
        return;
    json_t *versions = json_object();
    for (size_t i = 0; i < count && i < MOST_COMPONENTS; i++) {
        const zel_version_t *version = &components[i].component_lib_version;
        set_format(versions, components[i].component_name, "%d.%d.%d", version->major,
                   version->minor, version->patch);
    }
    reply_set("components", versions);
}

static void list_driver(ze_driver_handle_t driver)
{
    reply_step("enumerate", NULL);
    ze_device_handle_t devices[MOST_LISTED];
    uint32_t count = 0;
    json_t *failure = ZE_CALL(zeDeviceGet, driver, &count, NULL);
    uint32_t room = cut_count(&count, MOST_LISTED);
    if (!failure && room)
        failure = ZE_CALL(zeDeviceGet, driver, &count, devices);
    cut_count(&count, room);
    if (failure) {
        reply_append("listing_errors", failure);
        return;
    }
    reply_append("platforms",
                 json_pack("{ss si}", "name", "Level Zero", "device_count", (int)count));
    for (uint32_t i = 0; i < count; i++) {
        struct level_zero_handle *handle = must_alloc(1, sizeof *handle);
        *handle = (struct level_zero_handle){driver, devices[i]};
        json_t *device = level_zero_describe(handle);
        if (device)
            listing_add(device, handle);
        else
            free(handle);
    }
}

static void list(const char *only_driver)
{
#define LOADER_TABLE ze
    static const struct loader_symbol symbols[] = {
        LEVEL_ZERO_CALLS(LOADER_REQUIRED, LOADER_OPTIONAL) LOADER_OPTIONAL(zeInitDrivers)
            LOADER_OPTIONAL(zesInit) LOADER_OPTIONAL(zesDriverGet) LOADER_OPTIONAL(zesDeviceGet)};
    if (!loader_open(LEVEL_ZERO_LOADER, symbols, COUNT_OF(symbols)))
        return;
    reply_step("load", only_driver);
    sysman_choose_mode();
    struct driver_list drivers = {0};
    find_drivers(&drivers);
    report_components();
    if (!drivers.count) {
        loader_explain_driver(only_driver);
        return;
    }
    sysman_begin();
    for (uint32_t i = 0; i < drivers.count; i++)
        list_driver(drivers.handles[i]);
}

const struct api_probe level_zero_probe = {
    .id = API_LEVEL_ZERO,
    .discover = level_zero_discover,
    .restrict_to = level_zero_restrict_to,
    .isolates_drivers = true,
    .propose = BY_SYSTEM(level_zero_propose, NULL),
    .measure_memory = sysman_enable,
    .list = list,
    .open = level_zero_open,
};
