/* compute/device.h on OpenCL. */
#include "base/embedded.h"
#include "probes/compute/build_log.h"
#include "probes/opencl/opencl.h"

#define CALL(function, ...) opencl_failure(#function, cl.function(__VA_ARGS__))

static struct opencl_device *opencl(struct compute_device *base)
{
    return (struct opencl_device *)base;
}

static char *build_log(const struct opencl_device *device, cl_program program)
{
    size_t size = 0;
    if (cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS)
        size = 0;
    char *log = build_log_new(&size);
    if (size)
        cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

json_t *opencl_build(struct opencl_device *device, const char *source, const char *options,
                     void **program_ret)
{
    cl_int code = CL_SUCCESS;
    cl_program program = cl.clCreateProgramWithSource(device->context, 1, &source, NULL, &code);
    if (code != CL_SUCCESS)
        return opencl_failure("clCreateProgramWithSource", code);
    json_t *failure = CALL(clBuildProgram, program, 1, &device->id, options, NULL, NULL);
    build_log_report(build_log(device, program), failure);
    if (failure)
        cl.clReleaseProgram(program);
    else
        *program_ret = program;
    return failure;
}

static json_t *build(struct compute_device *base, struct bytes code, void **program_ret)
{
    return opencl_build(opencl(base), code.data, "", program_ret);
}

static json_t *find_kernel(struct compute_device *base, void *program, const char *name,
                           void **kernel_ret)
{
    (void)base;
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = cl.clCreateKernel(program, name, &code);
    *kernel_ret = code == CL_SUCCESS ? kernel : NULL;
    return opencl_failure("clCreateKernel", code);
}

static json_t *allocate(struct compute_device *base, size_t size, void **buffer_ret)
{
    cl_int code = CL_SUCCESS;
    *buffer_ret = cl.clCreateBuffer(opencl(base)->context, CL_MEM_READ_WRITE, size, NULL, &code);
    return opencl_failure("clCreateBuffer", code);
}

/* Waits for a command, unless the driver refused it. One that fails after it was accepted need say
 * so only in its event, and would otherwise pass for wrong results. */
static json_t *await(const struct opencl_device *device, json_t *refusal, const cl_event *event)
{
    if (refusal)
        return refusal;
    cl_int status = CL_COMPLETE;
    json_t *failure = CALL(clFinish, device->queue);
    if (!failure)
        failure = CALL(clGetEventInfo, *event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                       &status, NULL);
    cl.clReleaseEvent(*event);
    return failure || status >= CL_COMPLETE ? failure
                                            : opencl_failure("the command's event", status);
}

static json_t *write_buffer(struct compute_device *base, void *buffer, struct bytes source)
{
    cl_event event = NULL;
    json_t *refusal = CALL(clEnqueueWriteBuffer, opencl(base)->queue, buffer, CL_TRUE, 0,
                           source.size, source.data, 0, NULL, &event);
    return await(opencl(base), refusal, &event);
}

static json_t *read_at(struct compute_device *base, void *buffer, size_t offset,
                       struct bytes destination)
{
    cl_event event = NULL;
    json_t *refusal = CALL(clEnqueueReadBuffer, opencl(base)->queue, buffer, CL_TRUE, offset,
                           destination.size, destination.data, 0, NULL, &event);
    return await(opencl(base), refusal, &event);
}

static json_t *read_buffer(struct compute_device *base, void *buffer, struct bytes destination)
{
    return read_at(base, buffer, 0, destination);
}

/* A kernel's registers can limit its groups below the device's limit, and an embedded device may
 * have only 1 KiB of local memory. */
static bool exceeds_limits(const struct opencl_device *device, cl_kernel kernel)
{
    size_t largest_group = GROUP_SIZE;
    cl_ulong needed = 0;
    cl_ulong local_memory = CL_ULONG_MAX;
    cl.clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group,
                                &largest_group, NULL);
    cl.clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof needed,
                                &needed, NULL);
    cl.clGetDeviceInfo(device->id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_memory, &local_memory,
                       NULL);
    return largest_group < GROUP_SIZE || needed > local_memory;
}

json_t *opencl_launch_items(struct opencl_device *device, void *kernel, const struct launch *launch,
                            const size_t items[2])
{
    static const size_t group[2] = {GROUP_SIZE, 1};
    json_t *failure = NULL;
    for (cl_uint i = 0; !failure && i < launch->buffer_count; i++)
        failure =
            CALL(clSetKernelArg, kernel, i, sizeof(void *), (const void *)&launch->buffers[i]);
    for (cl_uint i = 0; !failure && i < launch->number_count; i++)
        failure = CALL(clSetKernelArg, kernel, launch->buffer_count + i, sizeof(cl_uint),
                       &launch->numbers[i]);
    cl_event event = NULL;
    if (!failure)
        failure = CALL(clEnqueueNDRangeKernel, device->queue, kernel, 2, NULL, items, group, 0,
                       NULL, &event);
    if (failure && exceeds_limits(device, kernel))
        set_flag(failure, "exceeds_limits", true);
    return await(device, failure, &event);
}

static json_t *launch_groups(struct compute_device *base, void *kernel, const struct launch *launch)
{
    const size_t items[2] = {(size_t)launch->groups[0] * GROUP_SIZE, launch->groups[1]};
    return opencl_launch_items(opencl(base), kernel, launch, items);
}

static void release(struct compute_device *base, enum resource kind, void *resource)
{
    (void)base;
    if (kind == RESOURCE_PROGRAM)
        cl.clReleaseProgram(resource);
    else if (kind == RESOURCE_KERNEL)
        cl.clReleaseKernel(resource);
    else
        cl.clReleaseMemObject(resource);
}

static void close_device(struct compute_device *base)
{
    cl.clReleaseCommandQueue(opencl(base)->queue);
    cl.clReleaseContext(opencl(base)->context);
    free(base);
}

json_t *opencl_open(void *handle, struct compute_device **device_ret)
{
    cl_device_id id = handle;
    cl_platform_id platform = NULL;
    json_t *failure =
        CALL(clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof(void *), (void *)&platform, NULL);
    if (failure)
        return failure;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int code = CL_SUCCESS;
    cl_context context = cl.clCreateContext(properties, 1, &id, NULL, NULL, &code);
    /* This is what NVIDIA's driver answers while another process holds the card exclusively. */
    if (code == CL_INVALID_DEVICE)
        return failure_mark_contention(opencl_failure("clCreateContext", code), false);
    if (code != CL_SUCCESS)
        return opencl_failure("clCreateContext", code);
    cl_command_queue queue = cl.clCreateCommandQueue(context, id, 0, &code);
    if (code != CL_SUCCESS) {
        cl.clReleaseContext(context);
        return opencl_failure("clCreateCommandQueue", code);
    }
    struct opencl_device *device = must_alloc(1, sizeof *device);
    *device = (struct opencl_device){.id = id, .context = context, .queue = queue};
    device->base = (struct compute_device){
        .programs = {[PROGRAM_TENSOR_OPS] = embedded_tensor_ops_cl,
                     [PROGRAM_FRESH] = embedded_fresh_cl,
                     [PROGRAM_ALL_OPS] = embedded_all_ops_cl,
                     [PROGRAM_MEMORY] = embedded_memory_cl,
                     [PROGRAM_SPEED] = embedded_speed_cl},
        .programs_are_text = true,
        .build = build,
        .find_kernel = find_kernel,
        .allocate = allocate,
        .write = write_buffer,
        .launch = launch_groups,
        .read = read_buffer,
        .release = release,
        .try_features = opencl_try_features,
        .close = close_device,
        .read_at = read_at,
    };
    *device_ret = &device->base;
    return NULL;
}
