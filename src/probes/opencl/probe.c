/* Loading OpenCL and walking its platforms. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include "linker/library.h"
#include "probes/code_names.h"
#include "probes/compute/listing.h"
#include "probes/compute/request.h"
#include "probes/opencl/opencl.h"
#include "worker/reply.h"

struct opencl_calls cl;

static const struct code_name code_names[] = {
    CODE_NAME(CL_DEVICE_NOT_FOUND),
    CODE_NAME(CL_DEVICE_NOT_AVAILABLE),
    CODE_NAME(CL_COMPILER_NOT_AVAILABLE),
    CODE_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    CODE_NAME(CL_OUT_OF_RESOURCES),
    CODE_NAME(CL_OUT_OF_HOST_MEMORY),
    CODE_NAME(CL_MEM_COPY_OVERLAP),
    CODE_NAME(CL_BUILD_PROGRAM_FAILURE),
    CODE_NAME(CL_MAP_FAILURE),
    CODE_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET),
    CODE_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    CODE_NAME(CL_INVALID_VALUE),
    CODE_NAME(CL_INVALID_DEVICE_TYPE),
    CODE_NAME(CL_INVALID_PLATFORM),
    CODE_NAME(CL_INVALID_DEVICE),
    CODE_NAME(CL_INVALID_CONTEXT),
    CODE_NAME(CL_INVALID_QUEUE_PROPERTIES),
    CODE_NAME(CL_INVALID_COMMAND_QUEUE),
    CODE_NAME(CL_INVALID_HOST_PTR),
    CODE_NAME(CL_INVALID_MEM_OBJECT),
    CODE_NAME(CL_INVALID_BINARY),
    CODE_NAME(CL_INVALID_BUILD_OPTIONS),
    CODE_NAME(CL_INVALID_PROGRAM),
    CODE_NAME(CL_INVALID_PROGRAM_EXECUTABLE),
    CODE_NAME(CL_INVALID_KERNEL_NAME),
    CODE_NAME(CL_INVALID_KERNEL_DEFINITION),
    CODE_NAME(CL_INVALID_KERNEL),
    CODE_NAME(CL_INVALID_ARG_INDEX),
    CODE_NAME(CL_INVALID_ARG_VALUE),
    CODE_NAME(CL_INVALID_ARG_SIZE),
    CODE_NAME(CL_INVALID_KERNEL_ARGS),
    CODE_NAME(CL_INVALID_WORK_DIMENSION),
    CODE_NAME(CL_INVALID_WORK_GROUP_SIZE),
    CODE_NAME(CL_INVALID_WORK_ITEM_SIZE),
    CODE_NAME(CL_INVALID_GLOBAL_OFFSET),
    CODE_NAME(CL_INVALID_EVENT_WAIT_LIST),
    CODE_NAME(CL_INVALID_EVENT),
    CODE_NAME(CL_INVALID_OPERATION),
    CODE_NAME(CL_INVALID_BUFFER_SIZE),
    CODE_NAME(CL_INVALID_GLOBAL_WORK_SIZE),
    CODE_NAME(CL_INVALID_PROPERTY),
    CODE_NAME(CL_PLATFORM_NOT_FOUND_KHR),
};

const char *opencl_code_name(long long code)
{
    return code_name_in(code_names, COUNT_OF(code_names), code);
}

json_t *opencl_failure(const char *call, cl_int code)
{
    if (code == CL_SUCCESS)
        return NULL;
    json_t *failure = reply_failure(call, code, opencl_code_name(code), NULL);
    bool contended = code == CL_DEVICE_NOT_AVAILABLE || code == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                     code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY;
    return contended ? failure_mark_contention(failure, code == CL_DEVICE_NOT_AVAILABLE) : failure;
}

static char *platform_text(cl_platform_id id, cl_platform_info query)
{
    char *text = must_alloc(OPENCL_LONGEST_TEXT + 1, 1);
    if (cl.clGetPlatformInfo(id, query, OPENCL_LONGEST_TEXT, text, NULL) != CL_SUCCESS)
        *text = '\0';
    return trim(text);
}

static void set_platform_text(json_t *platform, const char *key, cl_platform_id id,
                              cl_platform_info query)
{
    AUTO_FREE char *text = platform_text(id, query);
    set_string(platform, key, text);
}

/* Every object of an installable driver starts with its table of functions, whose second entry is
 * clGetPlatformInfo. Some makers ship their driver as libOpenCL itself, and it may have none. */
static const char *library_behind(cl_platform_id id)
{
    AUTO_FREE char *extensions = platform_text(id, CL_PLATFORM_EXTENSIONS);
    if (!contains_word(extensions, "cl_khr_icd"))
        return NULL;
    void *const *table = *(void *const *const *)id;
    return table ? library_at(table[1]) : NULL;
}

static void list_platform(cl_platform_id id, size_t position, bool through_loader)
{
    json_auto_t *platform = json_object();
    set_string(platform, "library", through_loader ? library_behind(id) : NULL);
    set_platform_text(platform, "name", id, CL_PLATFORM_NAME);
    set_platform_text(platform, "vendor", id, CL_PLATFORM_VENDOR);
    set_platform_text(platform, "version", id, CL_PLATFORM_VERSION);
    reply_step("enumerate", get_string(platform, "name"));

    cl_device_id devices[MOST_LISTED];
    cl_uint count = 0;
    cl_int code = cl.clGetDeviceIDs(id, CL_DEVICE_TYPE_ALL, MOST_LISTED, devices, &count);
    count = code != CL_SUCCESS ? 0 : count < MOST_LISTED ? count : MOST_LISTED;
    if (code != CL_SUCCESS && code != CL_DEVICE_NOT_FOUND)
        reply_append("listing_errors", opencl_failure("clGetDeviceIDs", code));
    set_integer(platform, "device_count", count);
    reply_append("platforms", json_incref(platform));
    for (cl_uint i = 0; i < count; i++) {
        json_t *device = opencl_describe(devices[i]);
        set_string(device, "platform", get_string(platform, "name"));
        set_integer(device, "platform_index", (long long)position);
        set_from(device, "library", platform);
        listing_add(device, devices[i]);
    }
}

static void list(const char *only_driver)
{
#define LOADER_TABLE cl
    static const struct loader_symbol symbols[] = {OPENCL_CALLS(LOADER_REQUIRED)};
    if (!loader_open(OPENCL_LOADER, symbols, COUNT_OF(symbols)))
        return;
    reply_step("load", only_driver);
    if (has(request_setup(), "driver"))
        opencl_bypass_loader(get_string(request_setup(), "driver"));
    cl_platform_id platforms[MOST_LISTED];
    cl_uint count = 0;
    cl_int code = cl.clGetPlatformIDs(MOST_LISTED, platforms, &count);
    if (code != CL_SUCCESS)
        reply_set("init_error", opencl_failure("clGetPlatformIDs", code));
    if (code != CL_SUCCESS || !count) {
        loader_explain_driver(only_driver);
        return;
    }
    for (cl_uint i = 0; i < count && i < MOST_LISTED; i++)
        list_platform(platforms[i], i, !loader_is_bypassed());
}

const struct api_probe opencl_probe = {
    .id = API_OPENCL,
    .discover = opencl_discover,
    .restrict_to = BY_SYSTEM(opencl_restrict_to, NULL),
    .isolates_drivers = true,
    .propose = BY_SYSTEM(opencl_propose, NULL),
    .list = list,
    .open = opencl_open,
};
