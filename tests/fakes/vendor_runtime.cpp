// Stands in for libcuda, NVIDIA's management library or HIP's runtime, whichever it is named as. It
// computes doctor's two CUDA kernels on the host. Its stages are load, init, context and launch.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

constexpr int no_device = 100;

// The cards that the mask leaves, by their number on the bus.
std::vector<int> visible()
{
    std::vector<int> cards;
    const char *mask = std::getenv("CUDA_VISIBLE_DEVICES");
    for (int card = 0; card < number_setting("devices", 1); card++)
        if (!mask || std::strchr(mask, '0' + card))
            cards.push_back(card);
    return cards;
}

// The settings architecture0, architecture1 and so on: "86" for CUDA, "gfx1030" for HIP.
std::string architecture(int device)
{
    return setting("architecture" + std::to_string(device));
}

int error(const char *stage)
{
    return static_cast<int>(error_at(stage));
}

template <typename Value> Value argument(void **arguments, int index)
{
    return *static_cast<Value *>(arguments[index]);
}

void multiply(void **arguments)
{
    const auto *weights = argument<float *>(arguments, 0);
    const auto *activations = argument<float *>(arguments, 1);
    float *output = argument<float *>(arguments, 2) + argument<unsigned>(arguments, 3);
    const size_t m = argument<unsigned>(arguments, 4);
    const size_t k = argument<unsigned>(arguments, 6);
    for (size_t i = 0; i < m * argument<unsigned>(arguments, 5); i++) {
        output[i] = 0;
        for (size_t j = 0; j < k; j++)
            output[i] += weights[i % m * k + j] * activations[i / m * k + j];
    }
}

void stamp(void **arguments, const char *nonce)
{
    float *output = argument<float *>(arguments, 0) + argument<unsigned>(arguments, 1);
    for (unsigned i = 0; i < argument<unsigned>(arguments, 2); i++)
        output[i] = static_cast<float>((i ^ std::strtoul(nonce, nullptr, 16)) % 1000003);
}

} // namespace

EXPORTED int cuInit(unsigned)
{
    for (const int card : visible())
        if (card == number_setting("spoiler", -1))
            return 101;
    const int code = error("init");
    return code ? code : visible().empty() ? no_device : 0;
}

EXPORTED int cuDriverGetVersion(int *version)
{
    return *version = static_cast<int>(number_setting("version", 13000)), 0;
}
EXPORTED int cuGetErrorName(int, const char **)
{
    return 1;
}
EXPORTED int cuDeviceGetCount(int *count)
{
    return *count = static_cast<int>(visible().size()), 0;
}
EXPORTED int cuDeviceGet(int *device, int ordinal)
{
    return *device = visible()[static_cast<size_t>(ordinal)], 0;
}
EXPORTED int cuDeviceGetName(char *name, int size, int)
{
    return std::snprintf(name, static_cast<size_t>(size), "Test GPU"), 0;
}
EXPORTED int cuDeviceTotalMem_v2(size_t *bytes, int)
{
    return *bytes = 8UL << 30, 0;
}

EXPORTED int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    constexpr int pci_bus = 33, major = 75, minor = 76;
    const int capability = std::atoi(architecture(device).c_str());
    *value = attribute == pci_bus ? static_cast<int>(number_setting("bus", 1)) + device
             : attribute == major ? capability / 10
             : attribute == minor ? capability % 10
                                  : 0;
    return 0;
}

EXPORTED int cuCtxCreate_v2(void **, unsigned, int device)
{
    if (!setting("witness").empty())
        std::fclose(std::fopen((setting("witness") + std::to_string(device)).c_str(), "w"));
    return error("context");
}

EXPORTED int cuCtxDestroy_v2(void *)
{
    return 0;
}
EXPORTED int cuCtxSynchronize()
{
    return 0;
}
EXPORTED int cuModuleLoadDataEx(char **module, const char *ptx)
{
    return *module = strdup(ptx), 0;
}
EXPORTED int cuModuleUnload(char *module)
{
    return std::free(module), 0;
}
EXPORTED int cuModuleGetFunction(char **function, char *module, const char *)
{
    return *function = module, 0;
}
EXPORTED int cuMemAlloc_v2(void **pointer, size_t size)
{
    return *pointer = std::malloc(size), 0;
}
EXPORTED int cuMemFree_v2(void *pointer)
{
    return std::free(pointer), 0;
}
EXPORTED int cuMemcpyHtoD_v2(void *to, const void *from, size_t size)
{
    return std::memcpy(to, from, size), 0;
}
EXPORTED int cuMemcpyDtoH_v2(void *to, const void *from, size_t size)
{
    return std::memcpy(to, from, size), 0;
}

EXPORTED int cuLaunchKernel(const char *ptx, unsigned, unsigned, unsigned, unsigned, unsigned,
                            unsigned, unsigned, void *, void **arguments, void **)
{
    const char *nonce = std::strstr(ptx, "xor.b32");
    if (fault_at("launch") == "skip")
        return 0;
    if (nonce)
        stamp(arguments, std::strstr(nonce, "0x"));
    else
        multiply(arguments);
    return error("launch");
}

EXPORTED int nvmlInit_v2()
{
    return 0;
}
EXPORTED int nvmlDeviceGetHandleByPciBusId_v2(const char *, void **)
{
    return 0;
}
EXPORTED int nvmlDeviceGetComputeMode(void *, int *mode)
{
    return *mode = static_cast<int>(number_setting("mode", 0)), 0;
}
EXPORTED int nvmlDeviceGetComputeRunningProcesses(void *, unsigned *, void *)
{
    return number_setting("processes", 0) ? 7 : 0;
}

EXPORTED int nvmlDeviceGetMemoryInfo(void *, long *memory)
{
    memory[1] = number_setting("free", 7L << 30);
    return 0;
}

EXPORTED int hipGetDeviceCount(int *count)
{
    return cuDeviceGetCount(count);
}
EXPORTED int hipRuntimeGetVersion(int *version)
{
    return *version = 60443482, 0;
}
EXPORTED int hipDeviceGetName(char *name, int size, int device)
{
    return cuDeviceGetName(name, size, device);
}
EXPORTED int hipDeviceTotalMem(size_t *bytes, int device)
{
    return cuDeviceTotalMem_v2(bytes, device);
}
EXPORTED int hipGetDeviceProperties(char *properties, int device)
{
    constexpr int architecture_at = 396;
    std::snprintf(properties, 256, "Test GPU (gfx000)");
    std::snprintf(properties + architecture_at, 256, "%s", architecture(device).c_str());
    return 0;
}
EXPORTED const char *hipGetErrorName(int)
{
    return "hipErrorUnknown";
}

EXPORTED int hipDeviceGetPCIBusId(char *address, int size, int device)
{
    std::snprintf(address, static_cast<size_t>(size), "0000:%02lX:00.0",
                  number_setting("bus", 1) + device);
    return 0;
}
