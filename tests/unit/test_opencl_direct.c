/* Calling an OpenCL driver without the loader, in both versions of the ICD interface. */
#include "probes/opencl/opencl.h"

#include <CL/cl_icd.h>

#include "unit.h"

enum { FROM_TABLE = 1, BY_NAME };

static cl_icd_dispatch table;
static cl_icd_dispatch *platform = &table;

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    assert_true(room > 0);
    *platforms = (cl_platform_id)&platform;
    *count = 1;
    return CL_SUCCESS;
}

static cl_int finish_from_table(cl_command_queue queue)
{
    (void)queue;
    return FROM_TABLE;
}

static cl_int finish_by_name(cl_command_queue queue)
{
    (void)queue;
    return BY_NAME;
}

static void *find_for_platform(cl_platform_id id, const char *name)
{
    assert_ptr_equal(id, &platform);
    return same(name, "clFinish") ? (void *)finish_by_name : NULL;
}

static void *find_in_first(const char *name)
{
    return same(name, "clIcdGetPlatformIDsKHR") ? (void *)get_platforms : NULL;
}

static void *find_in_second(const char *name)
{
    return same(name, "clIcdGetFunctionAddressForPlatformKHR") ? (void *)find_for_platform
                                                               : find_in_first(name);
}

static cl_int list_through(void *(*find)(const char *))
{
    cl_platform_id id = NULL;
    cl_uint count = 0;
    opencl_use_driver(find);
    return cl.clGetPlatformIDs(1, &id, &count);
}

TEST(the_first_version_is_called_through_its_table)
{
    table.clFinish = finish_from_table;
    assert_int_equal(list_through(find_in_first), CL_SUCCESS);
    assert_int_equal(cl.clFinish(NULL), FROM_TABLE);
}

TEST(the_second_version_may_leave_its_table_empty)
{
    table.clFinish = NULL;
    assert_int_equal(list_through(find_in_second), CL_SUCCESS);
    assert_int_equal(cl.clFinish(NULL), BY_NAME);
}

TEST(a_library_that_is_no_driver_has_no_platform)
{
    assert_int_equal(list_through(NULL), CL_PLATFORM_NOT_FOUND_KHR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_version_is_called_through_its_table),
        cmocka_unit_test(the_second_version_may_leave_its_table_empty),
        cmocka_unit_test(a_library_that_is_no_driver_has_no_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
