/* compute/device.h on HIP, which runs the OpenCL kernels. */
#include "base/embedded.h"
#include "probes/hip/hip.h"
#include "worker/reply.h"

enum { OUT_OF_MEMORY = 2 };

struct hip_device {
    struct compute_device base;
    const char *architecture;
};

/* The runtime may read a code object again for as long as it is loaded. */
struct hip_program {
    char *code_object;
    void *module;
};

static json_t *failure_of(const char *call, int code)
{
    if (!code)
        return NULL;
    json_t *failure = reply_failure(call, code, hip.hipGetErrorName(code), NULL);
    return code == OUT_OF_MEMORY ? failure_mark_contention(failure, false) : failure;
}
#define HIP_CALL(function, ...) failure_of(#function, hip.function(__VA_ARGS__))

static void free_program(struct hip_program *program)
{
    free(program->code_object);
    free(program);
}

static json_t *build(struct compute_device *base, struct bytes code, void **program_ret)
{
    struct hip_program *program = must_alloc(1, sizeof *program);
    json_t *failure =
        hip_compile(code.data, ((struct hip_device *)base)->architecture, &program->code_object);
    if (!failure) {
        reply_step("build", "the compiled kernels");
        failure = HIP_CALL(hipModuleLoadData, &program->module, program->code_object);
    }
    if (failure)
        free_program(program);
    else
        *program_ret = program;
    return failure;
}

static json_t *find_kernel(struct compute_device *base, void *program, const char *name,
                           void **kernel_ret)
{
    (void)base;
    void *function = NULL;
    json_t *failure =
        HIP_CALL(hipModuleGetFunction, &function, ((struct hip_program *)program)->module, name);
    *kernel_ret = failure ? NULL : function;
    return failure;
}

static json_t *allocate(struct compute_device *base, size_t size, void **buffer_ret)
{
    (void)base;
    return HIP_CALL(hipMalloc, buffer_ret, size);
}

static json_t *write_buffer(struct compute_device *base, void *buffer, struct bytes source)
{
    (void)base;
    return HIP_CALL(hipMemcpyHtoD, buffer, source.data, source.size);
}

static json_t *read_buffer(struct compute_device *base, void *buffer, struct bytes destination)
{
    (void)base;
    return HIP_CALL(hipMemcpyDtoH, destination.data, buffer, destination.size);
}

static json_t *launch_groups(struct compute_device *base, void *kernel, const struct launch *launch)
{
    (void)base;
    struct launch values = *launch;
    void *arguments[MOST_ARGUMENTS];
    launch_point_at_arguments(&values, arguments);
    json_t *failure = HIP_CALL(hipModuleLaunchKernel, kernel, values.groups[0], values.groups[1], 1,
                               GROUP_SIZE, 1, 1, 0, NULL, arguments, NULL);
    return failure ? failure : failure_of("hipDeviceSynchronize", hip.hipDeviceSynchronize());
}

static void release(struct compute_device *base, enum resource kind, void *resource)
{
    (void)base;
    if (kind == RESOURCE_BUFFER)
        hip.hipFree(resource);
    if (kind == RESOURCE_PROGRAM) {
        hip.hipModuleUnload(((struct hip_program *)resource)->module);
        free_program(resource);
    }
}

static void close_device(struct compute_device *base)
{
    free(base);
}

json_t *hip_open(void *handle, struct compute_device **device_ret)
{
    const struct hip_handle *listed = handle;
    json_t *failure = HIP_CALL(hipSetDevice, listed->number);
    if (failure)
        return failure;
    struct hip_device *device = must_alloc(1, sizeof *device);
    device->architecture = listed->architecture;
    device->base = (struct compute_device){
        .programs = {[PROGRAM_TENSOR_OPS] = embedded_tensor_ops_cl,
                     [PROGRAM_FRESH] = embedded_fresh_cl,
                     [PROGRAM_ALL_OPS] = embedded_all_ops_cl},
        .programs_are_text = true,
        .build = build,
        .find_kernel = find_kernel,
        .allocate = allocate,
        .write = write_buffer,
        .launch = launch_groups,
        .read = read_buffer,
        .release = release,
        .close = close_device,
    };
    *device_ret = &device->base;
    return NULL;
}
