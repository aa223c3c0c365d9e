/* compute/device.h on Level Zero. */
#include "base/embedded.h"
#include "probes/compute/build_log.h"
#include "probes/level_zero/level_zero.h"
#include "worker/reply.h"

#define MOST_QUEUE_GROUPS 32

struct level_zero_device {
    struct compute_device base;
    ze_driver_handle_t driver;
    ze_device_handle_t device;
    ze_context_handle_t context;
    bool borrows_context;
    ze_command_queue_handle_t queue;
    ze_command_list_handle_t list;
};

static struct level_zero_device *level_zero(struct compute_device *base)
{
    return (struct level_zero_device *)base;
}

static char *take_log(ze_module_build_log_handle_t handle)
{
    size_t size = 0;
    if (!handle || ze.zeModuleBuildLogGetString(handle, &size, NULL) != ZE_RESULT_SUCCESS)
        size = 0;
    char *log = build_log_new(&size);
    if (size)
        ze.zeModuleBuildLogGetString(handle, &size, log);
    if (handle)
        ze.zeModuleBuildLogDestroy(handle);
    return log;
}

static json_t *build(struct compute_device *base, struct bytes code, void **program_ret)
{
    const ze_module_desc_t description = {.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                          .format = ZE_MODULE_FORMAT_IL_SPIRV,
                                          .inputSize = code.size,
                                          .pInputModule = code.data,
                                          .pBuildFlags = ""};
    ze_module_handle_t module = NULL;
    ze_module_build_log_handle_t log = NULL;
    json_t *failure = ZE_CALL(zeModuleCreate, level_zero(base)->context, level_zero(base)->device,
                              &description, &module, &log);
    build_log_report(take_log(log), failure);
    *program_ret = failure ? NULL : module;
    return failure;
}

static json_t *find_kernel(struct compute_device *base, void *program, const char *name,
                           void **kernel_ret)
{
    (void)base;
    const ze_kernel_desc_t description = {.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                                          .pKernelName = name};
    ze_kernel_handle_t kernel = NULL;
    json_t *failure = ZE_CALL(zeKernelCreate, program, &description, &kernel);
    *kernel_ret = failure ? NULL : kernel;
    return failure;
}

static json_t *allocate(struct compute_device *base, size_t size, void **buffer_ret)
{
    const ze_device_mem_alloc_desc_t description = {.stype =
                                                        ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    return ZE_CALL(zeMemAllocDevice, level_zero(base)->context, &description, size, 64,
                   level_zero(base)->device, buffer_ret);
}

/* Runs the one command that was just appended, unless appending it failed. */
static json_t *run_appended(struct level_zero_device *device, json_t *failure)
{
    if (!failure)
        failure = ZE_CALL(zeCommandListClose, device->list);
    if (!failure)
        failure = ZE_CALL(zeCommandQueueExecuteCommandLists, device->queue, 1, &device->list, NULL);
    if (!failure)
        failure = ZE_CALL(zeCommandQueueSynchronize, device->queue, UINT64_MAX);
    ze_result_t reset = ze.zeCommandListReset(device->list);
    return failure ? failure : level_zero_failure("zeCommandListReset", reset);
}

/* The host's side is ordinary memory, which is what SYCL hands the driver for ggml's copies. */
static json_t *copy(struct level_zero_device *device, void *to, const void *from, size_t size)
{
    return run_appended(device, ZE_CALL(zeCommandListAppendMemoryCopy, device->list, to, from, size,
                                        NULL, 0, NULL));
}

static json_t *write_buffer(struct compute_device *base, void *buffer, struct bytes source)
{
    return copy(level_zero(base), buffer, source.data, source.size);
}

static json_t *read_at(struct compute_device *base, void *buffer, size_t offset,
                       struct bytes destination)
{
    return copy(level_zero(base), destination.data, (char *)buffer + offset, destination.size);
}

static json_t *read_buffer(struct compute_device *base, void *buffer, struct bytes destination)
{
    return read_at(base, buffer, 0, destination);
}

static json_t *launch_groups(struct compute_device *base, void *kernel, const struct launch *launch)
{
    json_t *failure = ZE_CALL(zeKernelSetGroupSize, kernel, GROUP_SIZE, 1, 1);
    for (uint32_t i = 0; !failure && i < launch->buffer_count; i++)
        failure = ZE_CALL(zeKernelSetArgumentValue, kernel, i, sizeof(void *),
                          (const void *)&launch->buffers[i]);
    for (uint32_t i = 0; !failure && i < launch->number_count; i++)
        failure = ZE_CALL(zeKernelSetArgumentValue, kernel, launch->buffer_count + i,
                          sizeof(uint32_t), &launch->numbers[i]);
    const ze_group_count_t groups = {launch->groups[0], launch->groups[1], 1};
    if (!failure)
        failure = ZE_CALL(zeCommandListAppendLaunchKernel, level_zero(base)->list, kernel, &groups,
                          NULL, 0, NULL);
    return run_appended(level_zero(base), failure);
}

static void release(struct compute_device *base, enum resource kind, void *resource)
{
    if (kind == RESOURCE_PROGRAM)
        ze.zeModuleDestroy(resource);
    else if (kind == RESOURCE_KERNEL)
        ze.zeKernelDestroy(resource);
    else
        ze.zeMemFree(level_zero(base)->context, resource);
}

static void close_device(struct compute_device *base)
{
    const struct level_zero_device *device = level_zero(base);
    if (device->list)
        ze.zeCommandListDestroy(device->list);
    if (device->queue)
        ze.zeCommandQueueDestroy(device->queue);
    if (device->context && !device->borrows_context)
        ze.zeContextDestroy(device->context);
    free(base);
}

/* Copies are a capability of their own, so a group that has both comes first. */
static json_t *find_compute_group(ze_device_handle_t device, uint32_t *ordinal_ret)
{
    ze_command_queue_group_properties_t groups[MOST_QUEUE_GROUPS];
    for (size_t i = 0; i < MOST_QUEUE_GROUPS; i++)
        groups[i] = (ze_command_queue_group_properties_t){
            .stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES};
    uint32_t count = 0;
    json_t *failure = ZE_CALL(zeDeviceGetCommandQueueGroupProperties, device, &count, NULL);
    uint32_t room = cut_count(&count, MOST_QUEUE_GROUPS);
    if (!failure && room)
        failure = ZE_CALL(zeDeviceGetCommandQueueGroupProperties, device, &count, groups);
    cut_count(&count, failure ? 0 : room);
    const uint32_t computes = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
    const uint32_t wanted[] = {computes | ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY, computes};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        for (*ordinal_ret = 0; *ordinal_ret < count; ++*ordinal_ret)
            if ((groups[*ordinal_ret].flags & wanted[i]) == wanted[i])
                return NULL;
    return failure ? failure : reply_failure(NULL, 0, NULL, "the device has no compute queue");
}

static json_t *create_queue(struct level_zero_device *device)
{
    uint32_t ordinal = 0;
    json_t *failure = find_compute_group(device->device, &ordinal);
    const ze_context_desc_t context = {.stype = ZE_STRUCTURE_TYPE_CONTEXT_DESC};
    const ze_command_queue_desc_t queue = {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                           .ordinal = ordinal,
                                           .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    const ze_command_list_desc_t list = {.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                         .commandQueueGroupOrdinal = ordinal};
    if (!failure && !device->borrows_context)
        failure = ZE_CALL(zeContextCreate, device->driver, &context, &device->context);
    if (!failure)
        failure =
            ZE_CALL(zeCommandQueueCreate, device->context, device->device, &queue, &device->queue);
    return failure ? failure
                   : ZE_CALL(zeCommandListCreate, device->context, device->device, &list,
                             &device->list);
}

static json_t *open_in(ze_context_handle_t context, const struct level_zero_handle *listed,
                       struct compute_device **device_ret);

static json_t *open_beside(struct compute_device *base, void *handle,
                           struct compute_device **peer_ret)
{
    const struct level_zero_handle *listed = handle;
    return listed->driver == level_zero(base)->driver
               ? open_in(level_zero(base)->context, listed, peer_ret)
               : NULL;
}

/* Within a context, access that is offered needs no enabling. */
static json_t *allow_access(struct compute_device *base, struct compute_device *peer,
                            bool *offered_ret)
{
    ze_bool_t offered = false;
    *offered_ret = ze.zeDeviceCanAccessPeer &&
                   ze.zeDeviceCanAccessPeer(level_zero(base)->device, level_zero(peer)->device,
                                            &offered) == ZE_RESULT_SUCCESS &&
                   offered;
    return NULL;
}

static json_t *copy_from(struct compute_device *base, void *buffer, struct compute_device *peer,
                         void *peer_buffer, size_t size)
{
    (void)peer;
    return copy(level_zero(base), buffer, peer_buffer, size);
}

/* A null context makes a new one. */
static json_t *open_in(ze_context_handle_t context, const struct level_zero_handle *listed,
                       struct compute_device **device_ret)
{
    static const struct peer_calls peers = {
        .open_beside = open_beside, .allow_access = allow_access, .copy_from = copy_from};
    struct level_zero_device *device = must_alloc(1, sizeof *device);
    *device = (struct level_zero_device){.driver = listed->driver,
                                         .device = listed->device,
                                         .context = context,
                                         .borrows_context = context != NULL};
    device->base = (struct compute_device){
        .programs = {[PROGRAM_TENSOR_OPS] = embedded_tensor_ops_spv,
                     [PROGRAM_FRESH] = embedded_fresh_spv,
                     [PROGRAM_ALL_OPS] = embedded_all_ops_spv,
                     [PROGRAM_MEMORY] = embedded_memory_spv,
                     [PROGRAM_SPEED] = embedded_speed_spv},
        .build = build,
        .find_kernel = find_kernel,
        .allocate = allocate,
        .write = write_buffer,
        .launch = launch_groups,
        .read = read_buffer,
        .release = release,
        .close = close_device,
        .read_at = read_at,
        .peers = &peers,
    };
    json_t *failure = create_queue(device);
    if (failure)
        close_device(&device->base);
    else
        *device_ret = &device->base;
    return failure;
}

json_t *level_zero_open(void *handle, struct compute_device **device_ret)
{
    return open_in(NULL, handle, device_ret);
}
