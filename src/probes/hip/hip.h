/* What the files of the HIP probe share. The calls are declared here, because their header comes
 * only with ROCm. */
#pragma once

#include "probes/compute/device.h"
#include "probes/compute/loader.h"

#define HIP_CALLS(REQUIRED, OPTIONAL)                                                              \
    REQUIRED(hipGetDeviceCount, int(int *count))                                                   \
    REQUIRED(hipRuntimeGetVersion, int(int *version))                                              \
    REQUIRED(hipDeviceGetName, int(char *name, int size, int device))                              \
    REQUIRED(hipDeviceGetPCIBusId, int(char *address, int size, int device))                       \
    REQUIRED(hipDeviceTotalMem, int(size_t * bytes, int device))                                   \
    REQUIRED(hipGetErrorName, const char *(int code))                                              \
    REQUIRED(hipSetDevice, int(int device))                                                        \
    REQUIRED(hipDeviceSynchronize, int(void))                                                      \
    REQUIRED(hipMalloc, int(void **pointer, size_t size))                                          \
    REQUIRED(hipFree, int(void *pointer))                                                          \
    REQUIRED(hipMemcpyHtoD, int(void *destination, void *source, size_t size))                     \
    REQUIRED(hipMemcpyDtoH, int(void *destination, void *source, size_t size))                     \
    REQUIRED(hipModuleLoadData, int(void **module, const void *code_object))                       \
    REQUIRED(hipModuleUnload, int(void *module))                                                   \
    REQUIRED(hipModuleGetFunction, int(void **function, void *module, const char *name))           \
    REQUIRED(hipModuleLaunchKernel,                                                                \
             int(void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,          \
                 unsigned size_x, unsigned size_y, unsigned size_z, unsigned shared_bytes,         \
                 void *stream, void **arguments, void **extra))                                    \
    OPTIONAL(hipGetDeviceProperties, int(void *properties, int device))

extern struct hip_calls {
    void *library;
    HIP_CALLS(LOADER_TYPED_POINTER, LOADER_TYPED_POINTER)
} hip;

struct hip_handle {
    int number;
    char *architecture; /* such as gfx90a:sramecc+:xnack-, or "" */
};

/* `handle` is a hip_handle. */
json_t *hip_open(void *handle, struct compute_device **device_ret);

/* Compiles one of the OpenCL programs with the hiprtc that belongs to the loaded runtime, in the
 * step COMPILE_STEP. Returns null and a code object that the caller frees, or the failure. */
json_t *hip_compile(const char *source, const char *architecture, char **code_object_ret);
