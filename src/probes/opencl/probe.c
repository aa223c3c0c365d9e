/* Loading OpenCL and walking its platforms. */
#include "probes/common/probe.h"
#include "base/apis.h"

#include "knowledge/codes.h"
#include "linker/library.h"
#include "probes/compute/listing.h"
#include "probes/compute/request.h"
#include "probes/opencl/opencl.h"
#include "worker/reply.h"

struct opencl_calls cl;

json_t *opencl_failure(const char *call, cl_int code)
{
    if (code == CL_SUCCESS)
        return NULL;
    json_t *failure = reply_failure(call, code, code_name(CODE_OPENCL, code), NULL);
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
