// The part of the stand-in for HIP's runtime that runs kernels: those that hiprtc.cpp has compiled
// for the host, with a coroutine for each item of a group. It cannot run a real code object, and
// saves the first as the file `keep`. Its stages are context, upload and launch.
#include <dlfcn.h>
#include <elf.h>
#include <ucontext.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <vector>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

constexpr int no_binary_for_gpu = 209, not_found = 500;
constexpr size_t most_arguments = 7, stack_bytes = 1 << 16;

struct Index {
    unsigned x, y;
};

// Pointers and 32-bit numbers are passed alike, and a kernel ignores those beyond its own.
using Entry = void (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);

struct Kernel {
    void *module;
    Entry entry;
    size_t buffers, numbers;
};

struct Item {
    ucontext_t context;
    std::vector<char> stack = std::vector<char>(stack_bytes);
    bool has_finished;
};

ucontext_t scheduler;
Item *running;
Entry entry;
uintptr_t values[most_arguments];

template <typename Value> Value &variable(void *module, const char *name)
{
    return *static_cast<Value *>(dlsym(module, name));
}

void wait_for_group()
{
    swapcontext(&running->context, &scheduler);
}

void run_item()
{
    entry(values[0], values[1], values[2], values[3], values[4], values[5], values[6]);
    running->has_finished = true;
}

void start(Item &item)
{
    getcontext(&item.context);
    item.context.uc_stack = {item.stack.data(), 0, stack_bytes};
    item.context.uc_link = &scheduler;
    item.has_finished = false;
    makecontext(&item.context, run_item, 0);
}

void run_group(std::vector<Item> &items, Index &thread)
{
    for (Item &item : items)
        start(item);
    while (!items[0].has_finished)
        for (thread.x = 0; thread.x < items.size(); thread.x++) {
            running = &items[thread.x];
            swapcontext(&scheduler, &running->context);
        }
}

void keep(const char *code_object)
{
    Elf64_Ehdr header;
    std::memcpy(&header, code_object, sizeof header);
    const auto size = header.e_shoff + size_t{header.e_shnum} * header.e_shentsize;
    if (!std::ifstream(setting("keep")))
        std::ofstream(setting("keep")).write(code_object, static_cast<std::streamsize>(size));
}

} // namespace

EXPORTED int hipSetDevice(int)
{
    return static_cast<int>(error_at("context"));
}
EXPORTED int hipDeviceSynchronize()
{
    return 0;
}
EXPORTED int hipMalloc(void **pointer, size_t size)
{
    return *pointer = std::malloc(size), 0;
}
EXPORTED int hipFree(void *pointer)
{
    return std::free(pointer), 0;
}
EXPORTED int hipMemcpyHtoD(void *to, const void *from, size_t size)
{
    return std::memcpy(to, from, size), static_cast<int>(error_at("upload"));
}
EXPORTED int hipMemcpyDtoH(void *to, const void *from, size_t size)
{
    return std::memcpy(to, from, size), 0;
}

EXPORTED int hipModuleLoadData(void **module, const char *code_object)
{
    if (std::strncmp(code_object, ELFMAG, SELFMAG) == 0)
        return keep(code_object), no_binary_for_gpu;
    *module = dlopen(code_object, RTLD_NOW);
    return *module ? 0 : no_binary_for_gpu;
}
EXPORTED int hipModuleUnload(void *module)
{
    return dlclose(module);
}
EXPORTED int hipModuleGetFunction(Kernel **kernel, void *module, const char *name)
{
    const bool is_fresh = std::string(name) == "fresh";
    *kernel = new Kernel{module, reinterpret_cast<Entry>(dlsym(module, name)), is_fresh ? 1U : 3U,
                         is_fresh ? 2U : 4U};
    return (*kernel)->entry ? 0 : not_found;
}

EXPORTED int hipModuleLaunchKernel(const Kernel *kernel, unsigned groups_x, unsigned groups_y,
                                   unsigned, unsigned size, unsigned, unsigned, unsigned, void *,
                                   void **arguments, void **)
{
    if (fault_at("launch") == "skip")
        return 0;
    entry = kernel->entry;
    for (size_t i = 0; i < kernel->buffers + kernel->numbers; i++)
        values[i] = i < kernel->buffers ? *static_cast<uintptr_t *>(arguments[i])
                                        : *static_cast<uint32_t *>(arguments[i]);
    variable<void (*)()>(kernel->module, "__syncthreads") = wait_for_group;
    variable<Index>(kernel->module, "blockDim") = {size, 1};
    auto &group = variable<Index>(kernel->module, "blockIdx");
    auto &thread = variable<Index>(kernel->module, "threadIdx");
    std::vector<Item> items(size);
    for (group.y = 0; group.y < groups_y; group.y++)
        for (group.x = 0; group.x < groups_x; group.x++)
            run_group(items, thread);
    return static_cast<int>(error_at("launch"));
}
