// A Level Zero driver that executes the SPIR-V it is given on a real OpenCL driver that takes
// SPIR-V. It holds callers to the specification's order of calls. Its stages are load, init,
// enumerate, context, build, upload, launch, peer (a copy between devices) and sysman.
#include <level_zero/ze_ddi.h>
#include <level_zero/zes_ddi.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <vector>

#include "real_opencl.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

// Places in the tables of loaders that are newer than the oldest headers.
constexpr size_t init_drivers_slot = 1;
constexpr size_t sysman_driver_get_slot = 2;
constexpr size_t sysman_device_get_slot = 29;
constexpr uint32_t compute_ordinal = 2; // after a group that only copies, and one that cannot

// The loader may read a handle's first words, so each has some.
struct Token {
    void *words[8];
} driver_token, device_tokens[2], sysman_token, other_token;

struct ExtendedProperties {
    uint32_t stype;
    void *next;
    ze_device_uuid_t uuid;
};

struct Kernel {
    Token token;
    cl_kernel real;
    size_t group[3];
};

struct List {
    Token token;
    std::vector<std::function<cl_int()>> commands;
    bool closed;
};

cl_context context;
cl_command_queue queue;

struct Buffer {
    cl_mem real;
    size_t size;
    ze_device_handle_t device;
};

// By addresses that are reserved and never mapped, so that the host cannot use them.
std::map<const void *, Buffer> buffers;
bool legacy_sysman;

ze_result_t result_of(cl_int code)
{
    return code == CL_SUCCESS ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_UNKNOWN;
}

ze_result_t error(const char *stage)
{
    return static_cast<ze_result_t>(error_at(stage));
}

template <typename Handle> ze_result_t give_one(uint32_t *count, Handle *handles, Token *token)
{
    if (*count && handles)
        handles[0] = reinterpret_cast<Handle>(token);
    *count = 1;
    return ZE_RESULT_SUCCESS;
}

uint32_t number_of(ze_device_handle_t device)
{
    return reinterpret_cast<Token *>(device) == &device_tokens[1];
}

ze_result_t get_devices(ze_driver_handle_t, uint32_t *count, ze_device_handle_t *devices)
{
    if (masked())
        return *count = 0, ZE_RESULT_SUCCESS;
    if (const ze_result_t code = error("enumerate"))
        return code;
    const auto present = static_cast<uint32_t>(number_setting("devices", 1));
    for (uint32_t i = 0; devices && i < *count && i < present; i++)
        devices[i] = reinterpret_cast<ze_device_handle_t>(&device_tokens[i]);
    // A device that appears between the two calls of a list is counted, and not handed out.
    const auto late = static_cast<uint32_t>(devices ? number_setting("late_devices", 0) : 0);
    return *count = present + late, ZE_RESULT_SUCCESS;
}

// As Intel's of releases 24.26 and 24.31, it does not survive a handle that is the loader's.
ze_result_t get_version_string(const Token *driver, char *text, size_t *size)
{
    if (driver != &driver_token)
        std::abort();
    *size = setting("version_string").size();
    if (text)
        setting("version_string").copy(text, *size);
    return ZE_RESULT_SUCCESS;
}

ze_result_t init(ze_init_flags_t)
{
    const char *sysman = std::getenv("ZES_ENABLE_SYSMAN");
    legacy_sysman = sysman && std::string(sysman) == "1";
    return setting("only_init_drivers") == "1" ? ZE_RESULT_ERROR_UNINITIALIZED : error("init");
}

ze_result_t init_drivers(uint32_t *count, ze_driver_handle_t *drivers, void *)
{
    const ze_result_t code = error("init");
    return code ? code : give_one(count, drivers, &driver_token);
}

ze_result_t get_properties(ze_device_handle_t device, ze_device_properties_t *properties)
{
    properties->type = setting("type") == "npu"    ? ZE_DEVICE_TYPE_VPU
                       : setting("type") == "fpga" ? ZE_DEVICE_TYPE_FPGA
                                                   : ZE_DEVICE_TYPE_GPU;
    properties->vendorId = static_cast<uint32_t>(number_setting("vendor", 0xABCD));
    properties->deviceId = static_cast<uint32_t>(number_setting("device", 1));
    properties->flags = number_setting("integrated", 0) ? ZE_DEVICE_PROPERTY_FLAG_INTEGRATED : 0;
    properties->maxMemAllocSize =
        static_cast<uint64_t>(number_setting("largest_allocation", 2L << 30));
    std::memset(&properties->uuid,
                static_cast<int>(number_setting("uuid", 0x5A) + number_of(device)),
                sizeof properties->uuid);
    std::snprintf(properties->name, sizeof properties->name, "%s",
                  setting("name", "Test GPU").c_str());
    return ZE_RESULT_SUCCESS;
}

ze_result_t create_context(ze_driver_handle_t, const ze_context_desc_t *,
                           ze_context_handle_t *handle)
{
    if (const ze_result_t code = error("context"))
        return code;
    cl_int code = CL_SUCCESS;
    context = real().calls->clCreateContext(nullptr, 1, &real().device, nullptr, nullptr, &code);
    queue = real().calls->clCreateCommandQueue(context, real().device, 0, &code);
    *handle = reinterpret_cast<ze_context_handle_t>(&other_token);
    return result_of(code);
}

ze_result_t create_module(ze_context_handle_t, ze_device_handle_t,
                          const ze_module_desc_t *description, ze_module_handle_t *module,
                          ze_module_build_log_handle_t *log)
{
    *log = reinterpret_cast<ze_module_build_log_handle_t>(&other_token);
    if (const ze_result_t code = error("build"))
        return code;
    cl_int code = CL_SUCCESS;
    cl_program program = real().calls->clCreateProgramWithIL(context, description->pInputModule,
                                                             description->inputSize, &code);
    if (code == CL_SUCCESS)
        code = real().calls->clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    *module = reinterpret_cast<ze_module_handle_t>(program);
    return code == CL_SUCCESS ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
}

ze_result_t append(ze_command_list_handle_t handle, const std::function<cl_int()> &command)
{
    auto *list = reinterpret_cast<List *>(handle);
    if (list->closed)
        return ZE_RESULT_ERROR_INVALID_ARGUMENT;
    list->commands.push_back(command);
    return ZE_RESULT_SUCCESS;
}

struct Place {
    const Buffer *buffer; // null on the host
    size_t offset;
};

Place place_of(const void *address)
{
    auto next = buffers.upper_bound(address);
    if (next == buffers.begin())
        return {};
    --next;
    const size_t offset =
        reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(next->first);
    return {offset < next->second.size ? &next->second : nullptr, offset};
}

cl_int copy_between(const Buffer &to, const Buffer &from, size_t size)
{
    if (to.device != from.device && !number_setting("peer_access", 1))
        return CL_INVALID_OPERATION;
    if (to.device != from.device && fault_at("peer") == "skip")
        return CL_SUCCESS;
    return real().calls->clEnqueueCopyBuffer(queue, from.real, to.real, 0, 0, size, 0, nullptr,
                                             nullptr);
}

ze_result_t append_copy(ze_command_list_handle_t list, void *to, const void *from, size_t size,
                        ze_event_handle_t, uint32_t, ze_event_handle_t *)
{
    return append(list, [=] {
        const Place target = place_of(to), source = place_of(from);
        if (target.buffer && source.buffer)
            return copy_between(*target.buffer, *source.buffer, size);
        if (target.buffer)
            return real().calls->clEnqueueWriteBuffer(queue, target.buffer->real, CL_TRUE,
                                                      target.offset, size, from, 0, nullptr,
                                                      nullptr);
        return source.buffer
                   ? real().calls->clEnqueueReadBuffer(queue, source.buffer->real, CL_TRUE,
                                                       source.offset, size, to, 0, nullptr, nullptr)
                   : CL_INVALID_VALUE;
    });
}

ze_result_t append_launch(ze_command_list_handle_t list, ze_kernel_handle_t handle,
                          const ze_group_count_t *count, ze_event_handle_t, uint32_t,
                          ze_event_handle_t *)
{
    if (const ze_result_t code = error("launch"))
        return code;
    const Kernel kernel = *reinterpret_cast<Kernel *>(handle);
    const ze_group_count_t groups = *count;
    return append(list, [=] {
        const size_t items[] = {groups.groupCountX * kernel.group[0],
                                groups.groupCountY * kernel.group[1],
                                groups.groupCountZ * kernel.group[2]};
        return real().calls->clEnqueueNDRangeKernel(queue, kernel.real, 3, nullptr, items,
                                                    kernel.group, 0, nullptr, nullptr);
    });
}

// Nothing runs until the caller waits, so a caller that forgets to wait gets nothing.
std::vector<std::function<cl_int()>> submitted;

ze_result_t execute(ze_command_queue_handle_t, uint32_t, ze_command_list_handle_t *lists,
                    ze_fence_handle_t)
{
    const auto *list = reinterpret_cast<List *>(lists[0]);
    submitted = list->commands;
    return list->closed ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

ze_result_t synchronize(ze_command_queue_handle_t, uint64_t)
{
    cl_int code = CL_SUCCESS;
    for (const auto &command : submitted)
        code |= command();
    submitted.clear();
    return result_of(code | real().calls->clFinish(queue));
}

const auto succeed = [](auto...) { return ZE_RESULT_SUCCESS; };

template <typename Function> void put(void *table, size_t slot, Function *function)
{
    static_cast<Function **>(table)[slot] = function;
}

} // namespace

#define TABLE(name, type)                                                                          \
    EXPORTED ze_result_t name##ProcAddrTable([[maybe_unused]] ze_api_version_t version, type *table)

TABLE(zeGetGlobal, ze_global_dditable_t)
{
    table->pfnInit = init;
    if (version >= ZE_MAKE_VERSION(1, 10))
        put(table, init_drivers_slot, init_drivers);
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetDriver, ze_driver_dditable_t)
{
    table->pfnGet = [](uint32_t *count, ze_driver_handle_t *drivers) {
        return give_one(count, drivers, &driver_token);
    };
    table->pfnGetApiVersion = [](auto, ze_api_version_t *api) {
        return *api = ZE_API_VERSION_1_3, ZE_RESULT_SUCCESS;
    };
    table->pfnGetProperties = [](auto, ze_driver_properties_t *properties) {
        properties->driverVersion =
            static_cast<uint32_t>(0x01030000 + number_setting("build", 30000));
        return ZE_RESULT_SUCCESS;
    };
    table->pfnGetExtensionFunctionAddress = [](auto, const char *name, void **function) {
        if (setting("version_string").empty() ||
            std::strcmp(name, "zeIntelGetDriverVersionString") != 0)
            return ZE_RESULT_ERROR_INVALID_ARGUMENT;
        return *function = reinterpret_cast<void *>(get_version_string), ZE_RESULT_SUCCESS;
    };
    table->pfnGetExtensionProperties = [](auto, uint32_t *count, auto) {
        return *count = 0, ZE_RESULT_SUCCESS;
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetDevice, ze_device_dditable_t)
{
    table->pfnGet = get_devices;
    table->pfnCanAccessPeer = [](auto, auto, ze_bool_t *offered) {
        return *offered = number_setting("peer_access", 1) != 0, ZE_RESULT_SUCCESS;
    };
    table->pfnGetProperties = get_properties;
    table->pfnGetComputeProperties = [](auto, ze_device_compute_properties_t *properties) {
        properties->maxTotalGroupSize = 256;
        properties->numSubGroupSizes = 1;
        properties->subGroupSizes[0] = 16;
        return ZE_RESULT_SUCCESS;
    };
    table->pfnGetModuleProperties = [](auto, ze_device_module_properties_t *properties) {
        properties->spirvVersionSupported =
            setting("type") == "fpga"
                ? 0
                : static_cast<uint32_t>(0x10000 + number_setting("spirv_minor", 4));
        properties->flags = ZE_DEVICE_MODULE_FLAG_FP16;
        return ZE_RESULT_SUCCESS;
    };
    table->pfnGetMemoryProperties = [](auto, uint32_t *count,
                                       ze_device_memory_properties_t *properties) {
        if (properties)
            properties->totalSize = static_cast<uint64_t>(number_setting("memory", 8L << 30));
        return *count = 1, ZE_RESULT_SUCCESS;
    };
    table->pfnGetCommandQueueGroupProperties = [](auto, uint32_t *count,
                                                  ze_command_queue_group_properties_t *groups) {
        for (uint32_t i = 0; groups && i < *count; i++)
            groups[i].flags = (i > 0 ? ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE : 0) |
                              (i != 1 ? ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY : 0);
        return *count = 3, ZE_RESULT_SUCCESS;
    };
    table->pfnPciGetPropertiesExt = [](auto device, ze_pci_ext_properties_t *properties) {
        properties->address = {0,
                               static_cast<uint32_t>(number_setting("bus", 0)) + number_of(device),
                               static_cast<uint32_t>(number_setting("slot", 0)), 0};
        return ZE_RESULT_SUCCESS;
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetContext, ze_context_dditable_t)
{
    table->pfnCreate = create_context;
    table->pfnDestroy = succeed;
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetCommandQueue, ze_command_queue_dditable_t)
{
    table->pfnCreate = [](auto, auto, const ze_command_queue_desc_t *description,
                          ze_command_queue_handle_t *handle) {
        *handle = reinterpret_cast<ze_command_queue_handle_t>(&queue);
        return description->ordinal == compute_ordinal ? ZE_RESULT_SUCCESS
                                                       : ZE_RESULT_ERROR_INVALID_ARGUMENT;
    };
    table->pfnDestroy = succeed;
    table->pfnExecuteCommandLists = execute;
    table->pfnSynchronize = synchronize;
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetCommandList, ze_command_list_dditable_t)
{
    table->pfnCreate = [](auto, auto, auto, ze_command_list_handle_t *list) {
        return *list = reinterpret_cast<ze_command_list_handle_t>(new List{}), ZE_RESULT_SUCCESS;
    };
    table->pfnDestroy = [](auto list) {
        return delete reinterpret_cast<List *>(list), ZE_RESULT_SUCCESS;
    };
    table->pfnClose = [](auto list) {
        return reinterpret_cast<List *>(list)->closed = true, ZE_RESULT_SUCCESS;
    };
    table->pfnReset = [](auto list) {
        return *reinterpret_cast<List *>(list) = List{}, ZE_RESULT_SUCCESS;
    };
    table->pfnAppendMemoryCopy = append_copy;
    table->pfnAppendLaunchKernel = append_launch;
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetModule, ze_module_dditable_t)
{
    table->pfnCreate = create_module;
    table->pfnDestroy = [](auto module) {
        return result_of(real().calls->clReleaseProgram(reinterpret_cast<cl_program>(module)));
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetModuleBuildLog, ze_module_build_log_dditable_t)
{
    table->pfnDestroy = succeed;
    table->pfnGetString = [](auto, size_t *size, char *log) {
        if (log)
            std::snprintf(log, *size, "%s", setting("log").c_str());
        return *size = setting("log").size() + 1, ZE_RESULT_SUCCESS;
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetKernel, ze_kernel_dditable_t)
{
    table->pfnCreate = [](auto module, const ze_kernel_desc_t *description,
                          ze_kernel_handle_t *handle) {
        cl_kernel kernel = real().calls->clCreateKernel(reinterpret_cast<cl_program>(module),
                                                        description->pKernelName, nullptr);
        *handle = reinterpret_cast<ze_kernel_handle_t>(new Kernel{{}, kernel, {}});
        return kernel ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
    };
    table->pfnDestroy = [](auto kernel) {
        return delete reinterpret_cast<Kernel *>(kernel), ZE_RESULT_SUCCESS;
    };
    table->pfnSetGroupSize = [](auto kernel, uint32_t x, uint32_t y, uint32_t z) {
        size_t *group = reinterpret_cast<Kernel *>(kernel)->group;
        return group[0] = x, group[1] = y, group[2] = z, ZE_RESULT_SUCCESS;
    };
    table->pfnSetArgumentValue = [](auto kernel, uint32_t index, size_t size, const void *value) {
        if (size == sizeof(void *))
            value = static_cast<const void *>(&buffers.at(*static_cast<void *const *>(value)).real);
        return result_of(real().calls->clSetKernelArg(reinterpret_cast<Kernel *>(kernel)->real,
                                                      index, size, value));
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zeGetMem, ze_mem_dditable_t)
{
    table->pfnAllocDevice = [](auto, auto, size_t size, size_t, auto device, void **pointer) {
        if (const ze_result_t code = error("upload"))
            return code;
        cl_int code = CL_SUCCESS;
        cl_mem buffer =
            real().calls->clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &code);
        *pointer = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        buffers[*pointer] = {buffer, size, device};
        return result_of(code);
    };
    table->pfnFree = [](auto, void *pointer) {
        const auto held = buffers.find(pointer);
        if (held == buffers.end())
            return ZE_RESULT_ERROR_INVALID_ARGUMENT;
        const Buffer buffer = held->second;
        buffers.erase(held);
        munmap(pointer, buffer.size);
        return result_of(real().calls->clReleaseMemObject(buffer.real));
    };
    return ZE_RESULT_SUCCESS;
}

// Only newer headers declare this one, so it goes by another name here.
EXPORTED ze_result_t get_sysman_table(ze_api_version_t,
                                      void *table) asm("zesGetGlobalProcAddrTable");

ze_result_t get_sysman_table(ze_api_version_t, void *table)
{
    put(
        table, 0, +[](uint32_t) {
            return legacy_sysman ? ZE_RESULT_ERROR_UNINITIALIZED : ZE_RESULT_SUCCESS;
        });
    return ZE_RESULT_SUCCESS;
}

TABLE(zesGetDriver, zes_driver_dditable_t)
{
    if (version >= ZE_MAKE_VERSION(1, 5))
        put(
            table, sysman_driver_get_slot, +[](uint32_t *count, void **drivers) {
                return give_one(count, drivers, &sysman_token);
            });
    return ZE_RESULT_SUCCESS;
}

TABLE(zesGetDevice, zes_device_dditable_t)
{
    if (version >= ZE_MAKE_VERSION(1, 5))
        put(
            table, sysman_device_get_slot, +[](void *, uint32_t *count, void **devices) {
                return give_one(count, devices, &sysman_token);
            });
    table->pfnGetProperties = [](auto, zes_device_properties_t *properties) {
        if (properties->core.stype != ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES)
            return ZE_RESULT_ERROR_INVALID_ARGUMENT;
        auto *extended = static_cast<ExtendedProperties *>(properties->pNext);
        get_properties(nullptr, &properties->core);
        if (number_setting("only_extended_uuid", 0) && extended && extended->stype == 0x2D)
            extended->uuid = properties->core.uuid;
        if (number_setting("only_extended_uuid", 0))
            properties->core.uuid = {};
        return ZE_RESULT_SUCCESS;
    };
    table->pfnEnumMemoryModules = [](auto device, uint32_t *count, zes_mem_handle_t *modules) {
        const bool is_core_handle = reinterpret_cast<Token *>(device) == device_tokens;
        return is_core_handle == legacy_sysman ? give_one(count, modules, &other_token)
                                               : ZE_RESULT_ERROR_UNINITIALIZED;
    };
    return ZE_RESULT_SUCCESS;
}

TABLE(zesGetMemory, zes_memory_dditable_t)
{
    table->pfnGetState = [](auto, zes_mem_state_t *state) {
        reach("sysman");
        state->size = static_cast<uint64_t>(number_setting("sysman_size", 0));
        return state->free = static_cast<uint64_t>(number_setting("free", 6L << 30)),
               ZE_RESULT_SUCCESS;
    };
    return ZE_RESULT_SUCCESS;
}
