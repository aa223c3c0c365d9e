/* What the files of the CUDA probe share. The few calls of the driver API are declared here,
 * because its header comes only with NVIDIA's toolkit. */
#pragma once

#include "probes/compute/device.h"
#include "probes/compute/loader.h"

int cuInit(unsigned flags);
int cuDriverGetVersion(int *version);
int cuGetErrorName(int code, const char **name);
int cuDeviceGetCount(int *count);
int cuDeviceGet(int *device, int ordinal);
int cuDeviceGetName(char *name, int size, int device);
int cuDeviceGetUuid(void *uuid, int device);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDeviceTotalMem_v2(size_t *bytes, int device);
int cuCtxCreate_v2(void **context, unsigned flags, int device);
int cuCtxDestroy_v2(void *context);
int cuCtxSetCurrent(void *context);
int cuCtxSynchronize(void);
int cuDeviceCanAccessPeer(int *offered, int device, int peer);
int cuCtxEnablePeerAccess(void *peer_context, unsigned flags);
int cuModuleLoadDataEx(void **module, const void *image, unsigned option_count, int *options,
                       void **values);
int cuModuleUnload(void *module);
int cuModuleGetFunction(void **function, void *module, const char *name);
int cuMemGetInfo_v2(size_t *available, size_t *total);
int cuMemAlloc_v2(void **pointer, size_t size);
int cuMemFree_v2(void *pointer);
int cuMemcpyHtoD_v2(void *to, const void *from, size_t size);
int cuMemcpyDtoH_v2(void *to, void *from, size_t size);
int cuMemcpyPeer(void *to, void *to_context, void *from, void *from_context, size_t size);
int cuLaunchKernel(void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,
                   unsigned size_x, unsigned size_y, unsigned size_z, unsigned shared_bytes,
                   void *stream, void **arguments, void **extra);

#define CUDA_CALLS(REQUIRED, OPTIONAL)                                                             \
    REQUIRED(cuInit)                                                                               \
    REQUIRED(cuDriverGetVersion)                                                                   \
    REQUIRED(cuGetErrorName)                                                                       \
    REQUIRED(cuDeviceGetCount)                                                                     \
    REQUIRED(cuDeviceGet)                                                                          \
    REQUIRED(cuDeviceGetName)                                                                      \
    REQUIRED(cuDeviceGetAttribute)                                                                 \
    REQUIRED(cuDeviceTotalMem_v2)                                                                  \
    REQUIRED(cuCtxCreate_v2)                                                                       \
    REQUIRED(cuCtxDestroy_v2)                                                                      \
    REQUIRED(cuCtxSetCurrent)                                                                      \
    REQUIRED(cuDeviceCanAccessPeer)                                                                \
    REQUIRED(cuCtxEnablePeerAccess)                                                                \
    REQUIRED(cuMemGetInfo_v2)                                                                      \
    REQUIRED(cuMemcpyPeer)                                                                         \
    REQUIRED(cuCtxSynchronize)                                                                     \
    REQUIRED(cuModuleLoadDataEx)                                                                   \
    REQUIRED(cuModuleUnload)                                                                       \
    REQUIRED(cuModuleGetFunction)                                                                  \
    REQUIRED(cuMemAlloc_v2)                                                                        \
    REQUIRED(cuMemFree_v2)                                                                         \
    REQUIRED(cuMemcpyHtoD_v2)                                                                      \
    REQUIRED(cuMemcpyDtoH_v2)                                                                      \
    REQUIRED(cuLaunchKernel)                                                                       \
    OPTIONAL(cuDeviceGetUuid)

extern struct cuda_calls {
    CUDA_CALLS(LOADER_POINTER, LOADER_POINTER)
} cu;

/* Null for success. */
json_t *cuda_failure(const char *call, int code);
#define CUDA_CALL(function, ...) cuda_failure(#function, cu.function(__VA_ARGS__))

/* `handle` points to the device's number. */
json_t *cuda_open(void *handle, struct compute_device **device_ret);
