/* Calling one driver without the loader, where the loader cannot be told to leave the others out.
 */
#include "probes/opencl/opencl.h"

#include <CL/cl_icd.h>

#include "linker/library.h"

static clIcdGetPlatformIDsKHR_fn list_platforms;
static void *(CL_API_CALL *find_for_platform)(cl_platform_id platform, const char *name);

/* Every object of an installable driver starts with its table of functions. From version 2 of that
 * interface, a driver gives them by name, and may leave the table empty. */
static void *function_of(cl_platform_id platform, const char *name, void *in_table)
{
    void *named = find_for_platform ? find_for_platform(platform, name) : NULL;
    return named ? named : in_table;
}

static cl_int CL_API_CALL get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    cl_int code =
        list_platforms ? list_platforms(room, platforms, count) : CL_PLATFORM_NOT_FOUND_KHR;
    if (code != CL_SUCCESS || !*count)
        return code;
    const cl_icd_dispatch *table = *(const cl_icd_dispatch *const *)platforms[0];
#define TAKE(name) cl.name = function_of(platforms[0], #name, (void *)table->name);
    OPENCL_CALLS(TAKE)
    cl.clGetPlatformIDs = get_platforms;
    return code;
}

void opencl_use_driver(void *(*find)(const char *name))
{
    list_platforms = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    find_for_platform = find ? find("clIcdGetFunctionAddressForPlatformKHR") : NULL;
    cl.clGetPlatformIDs = get_platforms;
}

void opencl_bypass_loader(const char *driver)
{
    AUTO_FREE char *error = NULL;
    void *library = library_open(driver, true, &error);
    opencl_use_driver(library ? library_symbol(library, "clGetExtensionFunctionAddress") : NULL);
}
