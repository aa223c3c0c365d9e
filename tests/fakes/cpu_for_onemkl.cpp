// Preloaded beside gpu_disguise.cpp, this tells oneMKL that the device is a CPU, since it would
// otherwise choose machine code for a real GPU. To all others it is one of Intel's GPUs, for which
// ggml reorders weights.
#include <dlfcn.h>

#include <cstring>

namespace
{

bool is_onemkl(void *caller)
{
    Dl_info module = {};
    return dladdr(caller, &module) && std::strstr(module.dli_fname, "libmkl_");
}

} // namespace

namespace sycl
{
inline namespace _V1 // NOLINT(bugprone-reserved-identifier): the runtime's own name
{

namespace ext::oneapi::experimental
{
enum class arch_category { intel_gpu };
}

struct device {
    bool ext_oneapi_architecture_is(ext::oneapi::experimental::arch_category category);
    bool is_cpu() const;
    bool is_gpu() const;
};

bool device::ext_oneapi_architecture_is(ext::oneapi::experimental::arch_category category)
{
    return category == ext::oneapi::experimental::arch_category::intel_gpu;
}

bool device::is_cpu() const
{
    return is_onemkl(__builtin_return_address(0));
}

bool device::is_gpu() const
{
    return !is_onemkl(__builtin_return_address(0));
}

} // namespace _V1
} // namespace sycl
