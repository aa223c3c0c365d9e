/* compute/device.h on CUDA. The driver compiles the PTX for whichever card this is. */
#include "base/embedded.h"
#include "probes/compute/build_log.h"
#include "probes/cuda/cuda.h"

enum { OPTION_ERROR_LOG = 5, OPTION_ERROR_LOG_SIZE = 6 };

struct cuda_device {
    struct compute_device base;
    int number;
    void *context;
};

static struct cuda_device *cuda(struct compute_device *base)
{
    return (struct cuda_device *)base;
}

/* Calls go to the thread's current context, and two devices may be open. */
static void enter(struct compute_device *base)
{
    cu.cuCtxSetCurrent(cuda(base)->context);
}

static json_t *build(struct compute_device *base, struct bytes code, void **program_ret)
{
    enter(base);
    size_t size = 8192;
    char *log = build_log_new(&size);
    int options[] = {OPTION_ERROR_LOG, OPTION_ERROR_LOG_SIZE};
    void *values[] = {log, (void *)size};
    json_t *failure =
        CUDA_CALL(cuModuleLoadDataEx, program_ret, code.data, COUNT_OF(options), options, values);
    build_log_report(log, failure);
    return failure;
}

static json_t *find_kernel(struct compute_device *base, void *program, const char *name,
                           void **kernel_ret)
{
    enter(base);
    void *function = NULL;
    json_t *failure = CUDA_CALL(cuModuleGetFunction, &function, program, name);
    *kernel_ret = failure ? NULL : function;
    return failure;
}

static json_t *allocate(struct compute_device *base, size_t size, void **buffer_ret)
{
    enter(base);
    return CUDA_CALL(cuMemAlloc_v2, buffer_ret, size);
}

static json_t *write_buffer(struct compute_device *base, void *buffer, struct bytes source)
{
    enter(base);
    return CUDA_CALL(cuMemcpyHtoD_v2, buffer, source.data, source.size);
}

static json_t *read_at(struct compute_device *base, void *buffer, size_t offset,
                       struct bytes destination)
{
    enter(base);
    return CUDA_CALL(cuMemcpyDtoH_v2, destination.data, (char *)buffer + offset, destination.size);
}

static json_t *read_buffer(struct compute_device *base, void *buffer, struct bytes destination)
{
    return read_at(base, buffer, 0, destination);
}

static json_t *launch_groups(struct compute_device *base, void *kernel, const struct launch *launch)
{
    enter(base);
    struct launch values = *launch;
    void *arguments[MOST_ARGUMENTS];
    launch_point_at_arguments(&values, arguments);
    json_t *failure = CUDA_CALL(cuLaunchKernel, kernel, values.groups[0], values.groups[1], 1,
                                GROUP_SIZE, 1, 1, 0, NULL, arguments, NULL);
    return failure ? failure : cuda_failure("cuCtxSynchronize", cu.cuCtxSynchronize());
}

static void release(struct compute_device *base, enum resource kind, void *resource)
{
    enter(base);
    if (kind == RESOURCE_PROGRAM)
        cu.cuModuleUnload(resource);
    else if (kind == RESOURCE_BUFFER)
        cu.cuMemFree_v2(resource);
}

static void close_device(struct compute_device *base)
{
    enter(base);
    cu.cuCtxDestroy_v2(cuda(base)->context);
    free(base);
}

static bool free_memory(struct compute_device *base, uint64_t *bytes_ret)
{
    enter(base);
    size_t available = 0;
    size_t total = 0;
    if (cu.cuMemGetInfo_v2(&available, &total) != 0)
        return false;
    *bytes_ret = available;
    return available < total;
}

static json_t *open_beside(struct compute_device *base, void *handle,
                           struct compute_device **peer_ret)
{
    (void)base;
    /* A new context is stacked on the current one, which would stay there once destroyed. */
    cu.cuCtxSetCurrent(NULL);
    return cuda_open(handle, peer_ret);
}

static json_t *allow_access(struct compute_device *base, struct compute_device *peer,
                            bool *offered_ret)
{
    enter(base);
    int offered = 0;
    *offered_ret =
        cu.cuDeviceCanAccessPeer(&offered, cuda(base)->number, cuda(peer)->number) == 0 && offered;
    return *offered_ret ? CUDA_CALL(cuCtxEnablePeerAccess, cuda(peer)->context, 0) : NULL;
}

static json_t *copy_from(struct compute_device *base, void *buffer, struct compute_device *peer,
                         void *peer_buffer, size_t size)
{
    enter(base);
    json_t *failure = CUDA_CALL(cuMemcpyPeer, buffer, cuda(base)->context, peer_buffer,
                                cuda(peer)->context, size);
    return failure ? failure : cuda_failure("cuCtxSynchronize", cu.cuCtxSynchronize());
}

static const struct peer_calls peers = {.open_beside = open_beside,
                                        .allow_access = allow_access,
                                        .copy_from = copy_from,
                                        .copies_without_access = true};

json_t *cuda_open(void *handle, struct compute_device **device_ret)
{
    void *context = NULL;
    json_t *failure = CUDA_CALL(cuCtxCreate_v2, &context, 0, *(const int *)handle);
    if (failure)
        return failure;
    struct cuda_device *device = must_alloc(1, sizeof *device);
    device->number = *(const int *)handle;
    device->context = context;
    device->base = (struct compute_device){
        .programs = {[PROGRAM_TENSOR_OPS] = embedded_matmul_f32_ptx,
                     [PROGRAM_FRESH] = embedded_fresh_ptx,
                     [PROGRAM_MEMORY] = embedded_memory_ptx},
        .programs_are_text = true,
        .only_matmul_f32 = true,
        .build = build,
        .find_kernel = find_kernel,
        .allocate = allocate,
        .write = write_buffer,
        .launch = launch_groups,
        .read = read_buffer,
        .release = release,
        .close = close_device,
        .read_at = read_at,
        .free_memory = free_memory,
        .peers = &peers,
    };
    *device_ret = &device->base;
    return NULL;
}
