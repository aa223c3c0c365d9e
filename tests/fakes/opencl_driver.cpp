// An OpenCL driver that claims what its settings say, fails when they say, and otherwise passes the
// work to a real driver. Its stages are load, enumerate, context, build, kernel, upload, launch,
// sub-buffer and read. With the fault "late-error", an upload, launch or read is accepted, and only
// its event has the code.
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstring>

#include "real_opencl.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

constexpr size_t guard_words = 256;
constexpr cl_device_info pci_bus_info = 0x410F;

cl_icd_dispatch table;

struct Object {
    cl_icd_dispatch *dispatch = &table;
    void *real = nullptr;
    std::string name;
    cl_int status = CL_COMPLETE; // of an event
};

Object platform;
Object devices[16];
std::string last_launched;
bool tests_memory; // only then does the setting refuses_over limit a buffer

template <typename Handle> Handle unwrap(Handle handle)
{
    return static_cast<Handle>(reinterpret_cast<Object *>(handle)->real);
}

template <typename Handle> Handle wrap(Handle handle, const char *name = "")
{
    return handle ? reinterpret_cast<Handle>(new Object{&table, handle, name}) : nullptr;
}

template <typename Handle> cl_int release(Handle handle, cl_int (*release_real)(Handle))
{
    const cl_int code = release_real(unwrap(handle));
    delete reinterpret_cast<Object *>(handle);
    return code;
}

cl_int error(const char *stage)
{
    return static_cast<cl_int>(error_at(stage));
}

// Makes a command's event, if the caller wants one, and says whether the command is to fail in it.
bool fails_late(const std::string &fault, cl_event *event)
{
    const bool fails = fault == "late-error";
    const auto status = static_cast<cl_int>(fails ? number_setting("code", -5) : CL_COMPLETE);
    if (event)
        *event = reinterpret_cast<cl_event>(new Object{&table, nullptr, "", status});
    return fails;
}

cl_int get_platform_info(cl_platform_id, cl_platform_info what, size_t size, void *value,
                         size_t *size_ret)
{
    const Answer answer{size, value, size_ret};
    if (what == CL_PLATFORM_EXTENSIONS)
        return answer.text("cl_khr_icd");
    if (what == CL_PLATFORM_VERSION)
        return answer.text("OpenCL 3.0 test");
    return answer.text(what == CL_PLATFORM_ICD_SUFFIX_KHR ? "TEST"
                                                          : setting("platform", "Test platform"));
}

cl_device_type device_type()
{
    if (setting("type") == "fpga")
        return CL_DEVICE_TYPE_ACCELERATOR;
    return setting("type", "gpu") == "cpu" ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
}

cl_int get_device_ids(cl_platform_id, cl_device_type type, cl_uint room, cl_device_id *ids,
                      cl_uint *count_ret)
{
    if (const cl_int code = error("enumerate"))
        return code;
    const auto count =
        static_cast<cl_uint>(type & device_type() && !masked() ? number_setting("devices", 1) : 0);
    for (cl_uint i = 0; ids && i < std::min(room, count); i++)
        ids[i] = reinterpret_cast<cl_device_id>(&devices[i]);
    if (count_ret)
        *count_ret = count;
    return count ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int get_device_info(cl_device_id id, cl_device_info what, size_t size, void *value,
                       size_t *size_ret)
{
    const Answer answer{size, value, size_ret};
    const cl_uint place[] = {
        0,
        static_cast<cl_uint>(number_setting("bus", 0) + (reinterpret_cast<Object *>(id) - devices)),
        static_cast<cl_uint>(number_setting("slot", 0)), 0};
    const void *const owner = &platform;
    switch (what) {
    case CL_DEVICE_TYPE:
        return answer.number<cl_device_type>("", static_cast<long>(device_type()));
    case CL_DEVICE_PLATFORM:
        return answer.bytes(static_cast<const void *>(&owner), sizeof(void *));
    case CL_DEVICE_NAME:
        return answer.text(setting("name", "Test GPU"));
    case CL_DEVICE_VERSION:
        return answer.text("OpenCL 3.0 test");
    case CL_DRIVER_VERSION:
        return answer.text(setting("version", "1.2.3"));
    case CL_DEVICE_OPENCL_C_VERSION:
        return answer.text("OpenCL C 1.2");
    case CL_DEVICE_EXTENSIONS:
        return answer.text(setting("extensions", "cl_khr_pci_bus_info"));
    case CL_DEVICE_PROFILE:
        return answer.text(setting("profile", "FULL_PROFILE"));
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return answer.number<cl_ulong>("local_memory", 32768);
    case CL_DEVICE_VENDOR_ID:
        return answer.number<cl_uint>("vendor", 0xABCD);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return answer.number<cl_ulong>("memory", 8L << 30);
    case CL_DEVICE_GLOBAL_FREE_MEMORY_AMD:
        return answer.number<size_t>("free_kibibytes", 0);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return answer.number<cl_ulong>("largest_allocation", 2L << 30);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return answer.number<size_t>("largest_work_group", 256);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
        return answer.number<cl_uint>("alignment_bits", 1024);
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
        return answer.number<cl_bool>("claims_non_uniform", 0);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return setting("integrated").empty() ? CL_INVALID_VALUE
                                             : answer.number<cl_bool>("integrated", 0);
    case CL_DEVICE_COMPILER_AVAILABLE:
        return answer.number<cl_bool>("compiler", 1);
    case CL_DEVICE_TOPOLOGY_AMD: {
        std::array<unsigned char, 24> topology{
            static_cast<unsigned char>(number_setting("topology_type", 1))};
        topology[21] = static_cast<unsigned char>(place[1]);
        return answer.bytes(topology.data(), topology.size());
    }
    case pci_bus_info:
        return answer.bytes(place, sizeof place);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_context create_context(const cl_context_properties *, cl_uint, const cl_device_id *,
                          void (*)(const char *, const void *, size_t, void *), void *,
                          cl_int *code)
{
    *code = error("context");
    return *code ? nullptr
                 : wrap(real().calls->clCreateContext(nullptr, 1, &real().device, nullptr, nullptr,
                                                      code));
}

cl_program create_program(cl_context context, cl_uint, const char **sources, const size_t *,
                          cl_int *code)
{
    std::string source = sources[0];
    const size_t place =
        setting("replace").empty() ? std::string::npos : source.find(setting("replace"));
    if (place != std::string::npos)
        source.replace(place, setting("replace").size(), setting("with"));
    const size_t nonce = source.find("(i ^ 0x");
    if (nonce != std::string::npos && setting("stale_cache") == "1")
        source.replace(nonce, 15, "(i ^ 0x00000001");
    const char *text = source.c_str();
    return wrap(real().calls->clCreateProgramWithSource(unwrap(context), 1, &text, nullptr, code));
}

cl_int build_program(cl_program program, cl_uint, const cl_device_id *, const char *options,
                     void (*)(cl_program, void *), void *)
{
    const cl_int code = error("build");
    return code ? code
                : real().calls->clBuildProgram(unwrap(program), 0, nullptr, options, nullptr,
                                               nullptr);
}

cl_int get_build_info(cl_program program, cl_device_id, cl_program_build_info what, size_t size,
                      void *value, size_t *size_ret)
{
    if (!setting("log").empty())
        return Answer{size, value, size_ret}.text(setting("log"));
    return real().calls->clGetProgramBuildInfo(unwrap(program), real().device, what, size, value,
                                               size_ret);
}

bool concerns(const std::string &kernel)
{
    return setting("kernel", kernel) == kernel;
}

cl_kernel create_kernel(cl_program program, const char *name, cl_int *code)
{
    tests_memory |= std::string(name) == "memory_fill";
    *code = concerns(name) ? error("kernel") : CL_SUCCESS;
    return *code ? nullptr : wrap(real().calls->clCreateKernel(unwrap(program), name, code), name);
}

// The settings are those of the kernel that is concerned.
cl_int get_kernel_info(cl_kernel kernel, cl_device_id, cl_kernel_work_group_info what, size_t size,
                       void *value, size_t *size_ret)
{
    const Answer answer{size, value, size_ret};
    const bool concerned = concerns(reinterpret_cast<Object *>(kernel)->name);
    return what == CL_KERNEL_LOCAL_MEM_SIZE
               ? answer.number<cl_ulong>(concerned ? "kernel_local_memory" : "", 0)
               : answer.number<size_t>(concerned ? "kernel_work_group" : "", 256);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_mem buffer = size == sizeof(void *) ? unwrap(*static_cast<const cl_mem *>(value)) : nullptr;
    return real().calls->clSetKernelArg(unwrap(kernel), index, size,
                                        buffer ? static_cast<const void *>(&buffer) : value);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code)
{
    const bool too_large =
        tests_memory && static_cast<long>(size) > number_setting("refuses_over", LONG_MAX);
    *code = too_large ? CL_INVALID_BUFFER_SIZE : error("upload");
    return *code ? nullptr
                 : wrap(real().calls->clCreateBuffer(unwrap(context), flags, size, host, code));
}

cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *info, cl_int *code)
{
    cl_buffer_region region = *static_cast<const cl_buffer_region *>(info);
    if (region.origin % 128)
        reach("sub-buffer");
    if (fault_at("sub-buffer") == "round-down")
        region.origin -= region.origin % 128;
    return wrap(real().calls->clCreateSubBuffer(unwrap(buffer), flags, type, &region, code));
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
              const size_t *items, const size_t *group, cl_uint, const cl_event *, cl_event *event)
{
    last_launched = reinterpret_cast<Object *>(kernel)->name;
    const std::string fault = concerns(last_launched) ? fault_at("launch") : "";
    if (const cl_int code = fault.empty() ? CL_SUCCESS : error("launch"))
        return code;
    size_t launched[2] = {items[0], dimensions > 1 ? items[1] : 1};
    if (fault == "round-up")
        launched[0] = (items[0] + group[0] - 1) / group[0] * group[0];
    if (fails_late(fault, event) || fault == "skip")
        return CL_SUCCESS;
    return real().calls->clEnqueueNDRangeKernel(unwrap(queue), unwrap(kernel), dimensions, offset,
                                                launched, group, 0, nullptr, nullptr);
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                   void *host, cl_uint, const cl_event *, cl_event *event)
{
    cl_int code = error("read");
    if (!code)
        code = real().calls->clEnqueueReadBuffer(unwrap(queue), unwrap(buffer), CL_TRUE, offset,
                                                 size, host, 0, nullptr, nullptr);
    const std::string fault =
        concerns(last_launched) && size > 2 * guard_words * sizeof(float) ? fault_at("read") : "";
    if (code || fails_late(fault, event))
        return code;
    float *last_result = static_cast<float *>(host) + size / sizeof(float) - guard_words - 1;
    if (fault == "nan")
        *last_result = NAN;
    else if (fault == "nudge")
        *last_result += 0.01F;
    else if (fault == "stray")
        last_result[1] = 0;
    return code;
}

void fill_table()
{
    table.clGetPlatformInfo = get_platform_info;
    table.clGetDeviceIDs = get_device_ids;
    table.clGetDeviceInfo = get_device_info;
    table.clCreateContext = create_context;
    table.clCreateCommandQueue = [](cl_context context, cl_device_id,
                                    cl_command_queue_properties properties, cl_int *code) {
        return wrap(
            real().calls->clCreateCommandQueue(unwrap(context), real().device, properties, code));
    };
    table.clCreateProgramWithSource = create_program;
    table.clBuildProgram = build_program;
    table.clGetProgramBuildInfo = get_build_info;
    table.clCreateKernel = create_kernel;
    table.clGetKernelWorkGroupInfo = get_kernel_info;
    table.clGetEventInfo = [](cl_event event, cl_event_info, size_t size, void *value,
                              size_t *size_ret) {
        return Answer{size, value, size_ret}.bytes(&reinterpret_cast<Object *>(event)->status,
                                                   sizeof(cl_int));
    };
    table.clReleaseEvent = [](cl_event event) {
        return delete reinterpret_cast<Object *>(event), CL_SUCCESS;
    };
    table.clSetKernelArg = set_argument;
    table.clCreateBuffer = create_buffer;
    table.clCreateSubBuffer = create_sub_buffer;
    table.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset,
                                    size_t size, const void *host, cl_uint, const cl_event *,
                                    cl_event *event) {
        if (fails_late(setting("at") == "upload" ? setting("fault") : "", event))
            return CL_SUCCESS;
        return real().calls->clEnqueueWriteBuffer(unwrap(queue), unwrap(buffer), CL_TRUE, offset,
                                                  size, host, 0, nullptr, nullptr);
    };
    table.clEnqueueNDRangeKernel = launch;
    table.clEnqueueReadBuffer = read_buffer;
    table.clFinish = [](cl_command_queue queue) { return real().calls->clFinish(unwrap(queue)); };
    table.clReleaseMemObject = [](cl_mem it) {
        return release(it, real().calls->clReleaseMemObject);
    };
    table.clReleaseKernel = [](cl_kernel it) { return release(it, real().calls->clReleaseKernel); };
    table.clReleaseProgram = [](cl_program it) {
        return release(it, real().calls->clReleaseProgram);
    };
    table.clReleaseCommandQueue = [](cl_command_queue it) {
        return release(it, real().calls->clReleaseCommandQueue);
    };
    table.clReleaseContext = [](cl_context it) {
        return release(it, real().calls->clReleaseContext);
    };
}

cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count_ret)
{
    fill_table();
    if (platforms && room)
        platforms[0] = reinterpret_cast<cl_platform_id>(&platform);
    if (count_ret)
        *count_ret = 1;
    return CL_SUCCESS;
}

} // namespace

EXPORTED void *clGetExtensionFunctionAddress(const char *name)
{
    if (std::string(name) == "clGetPlatformInfo")
        return reinterpret_cast<void *>(get_platform_info);
    return std::string(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void *>(get_platforms)
                                                         : nullptr;
}
