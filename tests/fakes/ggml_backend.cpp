// A ggml plugin that poses as a GPU's, and computes with the real CPU backend that the setting
// "backend" names. It patches copies of that backend's tables, as ggml 0.9 lays them out. Its
// stages are load, init, context and launch.
#include <dlfcn.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "faults.hpp"

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace
{

enum registration_slot { API_VERSION, BACKEND_NAME, DEVICE_COUNT, DEVICE, REGISTRATION_SLOTS = 6 };
enum device_slot {
    NAME,
    DESCRIPTION,
    MEMORY,
    TYPE,
    PROPERTIES,
    INIT,
    SUPPORTS = 9,
    OWNER = 15,
    DEVICE_SLOTS = 17
};
constexpr int compute_slot = 11;

struct properties {
    const char *name, *description;
    size_t available, total;
    int type;
    const char *pci;
};

std::array<void *, REGISTRATION_SLOTS> registration;
std::array<void *, DEVICE_SLOTS> device;
int (*real_compute)(void *, void *);

template <typename Result, typename... Arguments>
Result call(const char *name, Arguments... arguments)
{
    static void *const real = dlopen(setting("backend").c_str(), RTLD_NOW);
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(real, name))(arguments...);
}

template <typename Function> void *slot(Function *function)
{
    return reinterpret_cast<void *>(function);
}

const char *text(const std::string &name, const std::string &fallback)
{
    return strdup(setting(name, fallback).c_str());
}

// As ggml meets an error of its GPU runtime.
void give_up_at(const std::string &stage)
{
    if (fault_at(stage) != "give-up")
        return;
    std::fprintf(stderr, "CUDA error: %s\n", setting("words").c_str());
    std::abort();
}

int compute(void *backend, void *graph)
{
    give_up_at("launch");
    if (error_at("launch"))
        return -1;
    const std::string fault = fault_at("launch");
    if (fault == "skip")
        return 0;
    const int status = real_compute(backend, graph);
    void *result = call<void *>("ggml_graph_node", graph, -1);
    auto *values = call<float *>("ggml_get_data", result);
    const auto count = call<int64_t>("ggml_nelements", result);
    static long launches = 0;
    if (fault == "one-wrong" || (fault == "wrong-once" && ++launches == number_setting("run", 1)))
        values[count / 2] += 1;
    if (fault == "nudge" && call<int64_t>("ggml_nrows", result) * 48 == count) {
        const double squares = std::inner_product(values, values + count, values, 0.0);
        values[count / 3] += static_cast<float>(std::stod(setting("part")) *
                                                std::sqrt(squares / static_cast<double>(count)));
    }
    // As some of SYCL's kernels do. The length of a row follows a tensor's type and buffer.
    if (fault == "assert-whole-groups" && static_cast<int64_t *>(result)[2] % 16 &&
        call<int64_t>("ggml_nrows", result) == 1)
        call<void>("ggml_abort", "mmvq.cpp", 7, "GGML_ASSERT(whole_groups) failed");
    if (fault == "stray")
        values[count + 20] = 1;
    return status;
}

void *init(void * /*device*/, const char * /*parameters*/)
{
    give_up_at("context");
    if (error_at("context"))
        return nullptr;
    auto **backend = call<void **>("ggml_backend_cpu_init");
    real_compute = reinterpret_cast<decltype(real_compute)>(backend[compute_slot]);
    backend[compute_slot] = slot(compute);
    return backend;
}

void memory(void * /*device*/, size_t *available, size_t *total)
{
    *total = static_cast<size_t>(number_setting("memory", 8L << 30));
    *available = static_cast<size_t>(number_setting("free", static_cast<long>(*total / 2)));
}

int type()
{
    return number_setting("integrated", 0) ? 2 : 1;
}

void describe(void * /*device*/, properties *described)
{
    memory(nullptr, &described->available, &described->total);
    described->type = type();
    described->pci = text("pci", "0000:03:00.0");
}

void make_device(void *real_device)
{
    std::memcpy(device.data(), real_device, sizeof device);
    device[NAME] = slot(+[] { return text("label", setting("name", "CUDA") + "0"); });
    device[DESCRIPTION] = slot(+[] { return text("description", "Test GPU"); });
    device[MEMORY] = slot(memory);
    device[TYPE] = slot(type);
    device[PROPERTIES] = slot(describe);
    device[INIT] = slot(init);
    device[OWNER] = registration.data();
    if (number_setting("supports_nothing", 0))
        device[SUPPORTS] = slot(+[] { return false; });
}

} // namespace

EXPORTED int ggml_backend_score()
{
    return static_cast<int>(number_setting("score", 1));
}

EXPORTED void *ggml_backend_init()
{
    give_up_at("init");
    if (fault_at("init") == "assert")
        call<void>("ggml_abort", "backend.cpp", 7, "GGML_ASSERT(ready) failed");
    if (error_at("init"))
        return nullptr;
    if (!setting("log").empty())
        call<void>("ggml_log_internal", 2, "%s\n", setting("log").c_str());
    void *real = call<void *>("ggml_backend_cpu_reg");
    std::memcpy(registration.data(), real, sizeof registration);
    make_device(call<void *>("ggml_backend_reg_dev_get", real, size_t{0}));
    const auto version = static_cast<int>(number_setting("api_version", 2));
    std::memcpy(registration.data(), &version, sizeof version);
    registration[BACKEND_NAME] = slot(+[] { return text("name", "CUDA"); });
    registration[DEVICE_COUNT] = slot(+[] { return masked() ? 0 : number_setting("devices", 1); });
    registration[DEVICE] = slot(+[]() -> void * { return device.data(); });
    return registration.data();
}
