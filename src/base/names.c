#include "base/names.h"

#include "base/text.h"

const char *api_title(const char *id)
{
    static const struct {
        const char *id, *title;
    } apis[] = {{"opencl", "OpenCL"}, {"level_zero", "Level Zero"},
                {"cuda", "CUDA"},     {"vulkan", "Vulkan"},
                {"hip", "HIP"},       {"sycl", "SYCL"}};
    for (size_t i = 0; i < COUNT_OF(apis); i++)
        if (same(apis[i].id, id))
            return apis[i].title;
    return id;
}

const char *type_title(const char *type)
{
    return same(type, "gpu") ? "GPU" : same(type, "cpu") ? "CPU" : type;
}
