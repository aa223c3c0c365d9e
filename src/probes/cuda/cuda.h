/* What the files of the CUDA probe share. The few calls of the driver API are declared here,
 * because its header comes only with NVIDIA's toolkit. */
#pragma once

#include "probes/compute/device.h"
#include "probes/compute/loader.h"

#define CUDA_CALLS(REQUIRED, OPTIONAL)                                                             \
    REQUIRED(cuInit, int(unsigned flags))                                                          \
    REQUIRED(cuDriverGetVersion, int(int *version))                                                \
    REQUIRED(cuGetErrorName, int(int code, const char **name))                                     \
    REQUIRED(cuDeviceGetCount, int(int *count))                                                    \
    REQUIRED(cuDeviceGet, int(int *device, int ordinal))                                           \
    REQUIRED(cuDeviceGetName, int(char *name, int size, int device))                               \
    REQUIRED(cuDeviceGetAttribute, int(int *value, int attribute, int device))                     \
    REQUIRED(cuDeviceTotalMem_v2, int(size_t * bytes, int device))                                 \
    REQUIRED(cuCtxCreate_v2, int(void **context, unsigned flags, int device))                      \
    REQUIRED(cuCtxDestroy_v2, int(void *context))                                                  \
    REQUIRED(cuCtxSetCurrent, int(void *context))                                                  \
    REQUIRED(cuDeviceCanAccessPeer, int(int *offered, int device, int peer))                       \
    REQUIRED(cuCtxEnablePeerAccess, int(void *peer_context, unsigned flags))                       \
    REQUIRED(cuMemGetInfo_v2, int(size_t * available, size_t * total))                             \
    REQUIRED(cuMemcpyPeer,                                                                         \
             int(void *to, void *to_context, void *from, void *from_context, size_t size))         \
    REQUIRED(cuCtxSynchronize, int(void))                                                          \
    REQUIRED(cuModuleLoadDataEx, int(void **module, const void *image, unsigned option_count,      \
                                     int *options, void **values))                                 \
    REQUIRED(cuModuleUnload, int(void *module))                                                    \
    REQUIRED(cuModuleGetFunction, int(void **function, void *module, const char *name))            \
    REQUIRED(cuMemAlloc_v2, int(void **pointer, size_t size))                                      \
    REQUIRED(cuMemFree_v2, int(void *pointer))                                                     \
    REQUIRED(cuMemcpyHtoD_v2, int(void *to, const void *from, size_t size))                        \
    REQUIRED(cuMemcpyDtoH_v2, int(void *to, void *from, size_t size))                              \
    REQUIRED(cuLaunchKernel,                                                                       \
             int(void *function, unsigned groups_x, unsigned groups_y, unsigned groups_z,          \
                 unsigned size_x, unsigned size_y, unsigned size_z, unsigned shared_bytes,         \
                 void *stream, void **arguments, void **extra))                                    \
    OPTIONAL(cuDeviceGetUuid, int(void *uuid, int device))

extern struct cuda_calls {
    CUDA_CALLS(LOADER_TYPED_POINTER, LOADER_TYPED_POINTER)
} cu;

/* Null for success. */
json_t *cuda_failure(const char *call, int code);
#define CUDA_CALL(function, ...) cuda_failure(#function, cu.function(__VA_ARGS__))

/* `handle` points to the device's number. */
json_t *cuda_open(void *handle, struct compute_device **device_ret);
