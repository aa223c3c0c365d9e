/* What the files of the HIP probe share. The calls are declared here, because their header comes
 * only with ROCm. */
#pragma once

#include "probes/compute/device.h"
#include "probes/compute/loader.h"

int hipGetDeviceCount(int *count);
int hipRuntimeGetVersion(int *version);
int hipDeviceGetName(char *name, int size, int device);
int hipDeviceGetPCIBusId(char *address, int size, int device);
int hipDeviceTotalMem(size_t *bytes, int device);
int hipGetDeviceProperties(void *properties, int device);
const char *hipGetErrorName(int code);
int hipSetDevice(int device);
int hipDeviceSynchronize(void);
int hipMalloc(void **pointer, size_t size);
int hipFree(void *pointer);
int hipMemcpyHtoD(void *destination, void *source, size_t size);
int hipMemcpyDtoH(void *destination, void *source, size_t size);
int hipModuleLoadData(void **module, const void *code_object);
int hipModuleUnload(void *module);
int hipModuleGetFunction(void **function, void *module, const char *name);
int hipModuleLaunchKernel(void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,
                          unsigned size_x, unsigned size_y, unsigned size_z, unsigned shared_bytes,
                          void *stream, void **arguments, void **extra);

#define HIP_CALLS(REQUIRED, OPTIONAL)                                                              \
    REQUIRED(hipGetDeviceCount)                                                                    \
    REQUIRED(hipRuntimeGetVersion)                                                                 \
    REQUIRED(hipDeviceGetName)                                                                     \
    REQUIRED(hipDeviceGetPCIBusId)                                                                 \
    REQUIRED(hipDeviceTotalMem)                                                                    \
    REQUIRED(hipGetErrorName)                                                                      \
    REQUIRED(hipSetDevice)                                                                         \
    REQUIRED(hipDeviceSynchronize)                                                                 \
    REQUIRED(hipMalloc)                                                                            \
    REQUIRED(hipFree)                                                                              \
    REQUIRED(hipMemcpyHtoD)                                                                        \
    REQUIRED(hipMemcpyDtoH)                                                                        \
    REQUIRED(hipModuleLoadData)                                                                    \
    REQUIRED(hipModuleUnload)                                                                      \
    REQUIRED(hipModuleGetFunction)                                                                 \
    REQUIRED(hipModuleLaunchKernel)                                                                \
    OPTIONAL(hipGetDeviceProperties)

extern struct hip_calls {
    void *library;
    HIP_CALLS(LOADER_POINTER, LOADER_POINTER)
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
