/* What the files of the OpenCL probe share. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "base/platform.h"
#include "probes/compute/device.h"
#include "probes/compute/loader.h"

#define OPENCL_LOADER BY_SYSTEM("libOpenCL.so.1", "OpenCL.dll")
#define OPENCL_LONGEST_TEXT ((size_t)1 << 16)

/* Nothing newer than OpenCL 1.1, so that any loader serves. */
#define OPENCL_CALLS(REQUIRED)                                                                     \
    REQUIRED(clGetPlatformIDs)                                                                     \
    REQUIRED(clGetPlatformInfo)                                                                    \
    REQUIRED(clGetDeviceIDs)                                                                       \
    REQUIRED(clGetDeviceInfo)                                                                      \
    REQUIRED(clCreateContext)                                                                      \
    REQUIRED(clCreateCommandQueue)                                                                 \
    REQUIRED(clCreateProgramWithSource)                                                            \
    REQUIRED(clBuildProgram)                                                                       \
    REQUIRED(clGetProgramBuildInfo)                                                                \
    REQUIRED(clCreateKernel)                                                                       \
    REQUIRED(clGetKernelWorkGroupInfo)                                                             \
    REQUIRED(clSetKernelArg)                                                                       \
    REQUIRED(clCreateBuffer)                                                                       \
    REQUIRED(clCreateSubBuffer)                                                                    \
    REQUIRED(clEnqueueWriteBuffer)                                                                 \
    REQUIRED(clEnqueueReadBuffer)                                                                  \
    REQUIRED(clEnqueueNDRangeKernel)                                                               \
    REQUIRED(clFinish)                                                                             \
    REQUIRED(clGetEventInfo)                                                                       \
    REQUIRED(clReleaseEvent)                                                                       \
    REQUIRED(clReleaseMemObject)                                                                   \
    REQUIRED(clReleaseKernel)                                                                      \
    REQUIRED(clReleaseProgram)                                                                     \
    REQUIRED(clReleaseCommandQueue)                                                                \
    REQUIRED(clReleaseContext)

extern struct opencl_calls {
    OPENCL_CALLS(LOADER_POINTER)
} cl;

struct opencl_device {
    struct compute_device base;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
};

/* Null for CL_SUCCESS. */
json_t *opencl_failure(const char *call, cl_int code);

json_t *opencl_discover(const json_t *environment);
json_t *opencl_restrict_to(const json_t *facts, const json_t *drivers, const char *folder);

struct proposals;
void opencl_propose(struct proposals *proposals, const json_t *facts);

/* Points the calls at this driver's own functions. One that cannot be loaded has no platform. */
void opencl_bypass_loader(const char *driver);
/* The same, given its clGetExtensionFunctionAddress, or null. */
void opencl_use_driver(void *(*find)(const char *name));

/* The device's properties, as they appear in reports. */
json_t *opencl_describe(cl_device_id id);

json_t *opencl_open(void *handle, struct compute_device **device_ret);
json_t *opencl_build(struct opencl_device *device, const char *source, const char *options,
                     void **program_ret);
/* Sets the arguments of `launch` and waits for a launch of `items`, in groups of GROUP_SIZE by 1.
 * A failure has `exceeds_limits` if the driver says that the kernel is too large for the device. */
json_t *opencl_launch_items(struct opencl_device *device, void *kernel, const struct launch *launch,
                            const size_t items[2]);

void opencl_try_features(struct compute_device *base);
