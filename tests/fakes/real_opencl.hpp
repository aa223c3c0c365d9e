// The real OpenCL driver that does a test driver's arithmetic, opened without any loader.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>

#include <cstring>
#include <stdexcept>

#include "faults.hpp"

struct RealOpenCl {
    const cl_icd_dispatch *calls;
    cl_platform_id platform;
    cl_device_id device;
};

// The setting `backend` names its library.
inline const RealOpenCl &real()
{
    static const RealOpenCl opened = [] {
        void *library = dlopen(setting("backend").c_str(), RTLD_NOW | RTLD_LOCAL);
        if (!library)
            throw std::runtime_error(dlerror());
        auto *find = reinterpret_cast<void *(*)(const char *)>(
            dlsym(library, "clGetExtensionFunctionAddress"));
        auto *get_platforms =
            reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(find("clIcdGetPlatformIDsKHR"));
        cl_platform_id platform = nullptr;
        get_platforms(1, &platform, nullptr);
        RealOpenCl result = {*reinterpret_cast<cl_icd_dispatch **>(platform), platform, nullptr};
        result.calls->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &result.device, nullptr);
        return result;
    }();
    return opened;
}

// Where the answer to a query goes.
struct Answer {
    size_t size;
    void *value;
    size_t *size_ret;

    cl_int bytes(const void *data, size_t length) const
    {
        if (size_ret)
            *size_ret = length;
        if (value && size < length)
            return CL_INVALID_VALUE;
        if (value)
            std::memcpy(value, data, length);
        return CL_SUCCESS;
    }
    cl_int text(const std::string &string) const
    {
        return bytes(string.c_str(), string.size() + 1);
    }
    template <typename Number> cl_int number(const char *name, long fallback) const
    {
        const auto result = static_cast<Number>(number_setting(name, fallback));
        return bytes(&result, sizeof result);
    }
};
