#include "base/backends.h"

#include "base/names.h"
#include "base/text.h"
#include "base/vendors.h"

const char *backend_title(const char *backend)
{
    if (same(backend, "blas"))
        return "BLAS";
    return same(backend, "cpu") ? "CPU" : same(backend, "rpc") ? "RPC" : api_title(backend);
}

bool api_has_backend(const char *api)
{
    return contains_word("cuda hip sycl vulkan opencl", api);
}

bool backend_uses_api(const char *backend, const char *api)
{
    return same(backend, "sycl") ? contains_word("sycl level_zero opencl", api)
                                 : api_has_backend(api) && same(backend, api);
}

bool backend_serves_vendor(const char *backend, const char *vendor)
{
    /* The OpenCL backend passes over all other GPUs but Qualcomm's, which are not on a PCI bus. */
    if (same(backend, "opencl"))
        return same(vendor, VENDOR_INTEL);
    return api_has_backend(backend) && api_serves_vendor(backend, vendor);
}
