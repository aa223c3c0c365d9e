// A `backend` for the OpenCL and Level Zero test drivers that starts at once. It compiles nothing,
// and knows the two kernels of a quick check (kernels/tensor_ops.cl) by their names.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace
{

using Bytes = std::vector<unsigned char>;

struct Kernel {
    std::string name;
    Bytes *buffers[3] = {};
    uint32_t numbers[4] = {};
};

cl_icd_dispatch table;
cl_icd_dispatch *token = &table;

template <typename Handle> Handle give(void *object, cl_int *code)
{
    if (code)
        *code = CL_SUCCESS;
    return static_cast<Handle>(object);
}

Bytes &bytes_of(cl_mem buffer)
{
    return *reinterpret_cast<Bytes *>(buffer);
}

float half_at(const unsigned char *bytes)
{
    const int exponent = bytes[1] >> 2 & 31, fraction = (bytes[1] & 3) << 8 | bytes[0];
    const float size =
        std::ldexp(static_cast<float>(exponent ? fraction + 1024 : 2 * fraction), exponent - 25);
    return bytes[1] & 128 ? -size : size;
}

float q4_0_at(const unsigned char *weights, size_t i)
{
    const unsigned char *block = weights + i / 32 * 18;
    return half_at(block) * static_cast<float>((block[2 + i % 16] >> (i % 32 / 16 * 4) & 15) - 8);
}

cl_int run(const Kernel &kernel)
{
    const unsigned char *weights = kernel.buffers[0]->data();
    const auto *activations = reinterpret_cast<const float *>(kernel.buffers[1]->data());
    const auto *picks = reinterpret_cast<const uint32_t *>(kernel.buffers[1]->data());
    float *output = reinterpret_cast<float *>(kernel.buffers[2]->data()) + kernel.numbers[0];
    const size_t m = kernel.numbers[1], n = kernel.numbers[2], k = kernel.numbers[3];
    if (kernel.name == "get_rows_f16") {
        for (size_t i = 0; i < n * k; i++)
            output[i] = half_at(weights + 2 * (picks[i / k] * k + i % k));
        return CL_SUCCESS;
    }
    for (size_t i = 0; i < m * n; i++) {
        float sum = 0;
        for (size_t j = 0; j < k; j++)
            sum += q4_0_at(weights, i % m * k + j) * activations[i / m * k + j];
        output[i] = sum;
    }
    return CL_SUCCESS;
}

cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    auto *kernel = reinterpret_cast<Kernel *>(handle);
    void *place =
        index < 3 ? static_cast<void *>(&kernel->buffers[index]) : &kernel->numbers[index - 3];
    return std::memcpy(place, value, size), CL_SUCCESS;
}

void fill_table()
{
    const auto succeed = [](auto...) { return CL_SUCCESS; };
    table.clGetDeviceIDs = succeed;
    table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int *code) {
        return give<cl_context>(&token, code);
    };
    table.clCreateCommandQueue = [](auto, auto, auto, cl_int *code) {
        return give<cl_command_queue>(&token, code);
    };
    table.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int *code) {
        return give<cl_program>(&token, code);
    };
    table.clCreateProgramWithIL = [](auto, auto, auto, cl_int *code) {
        return give<cl_program>(&token, code);
    };
    table.clBuildProgram = succeed;
    table.clGetProgramBuildInfo = [](auto, auto, auto, auto, auto, size_t *size_ret) {
        return *size_ret = 0, CL_SUCCESS;
    };
    table.clCreateKernel = [](auto, const char *name, cl_int *code) {
        // The scenarios look for these words, so that none passes for this reason.
        if (std::strcmp(name, "matmul_q4_0") != 0 && std::strcmp(name, "get_rows_f16") != 0)
            throw std::runtime_error(std::string("host_opencl knows no kernel ") + name);
        return give<cl_kernel>(new Kernel{name}, code);
    };
    table.clSetKernelArg = set_argument;
    table.clCreateBuffer = [](auto, auto, size_t size, auto, cl_int *code) {
        return give<cl_mem>(new Bytes(size), code);
    };
    table.clEnqueueWriteBuffer = [](auto, cl_mem to, auto, size_t offset, size_t size,
                                    const void *from, auto...) {
        return std::memcpy(&bytes_of(to)[offset], from, size), CL_SUCCESS;
    };
    table.clEnqueueReadBuffer = [](auto, cl_mem from, auto, size_t offset, size_t size, void *to,
                                   auto...) {
        return std::memcpy(to, &bytes_of(from)[offset], size), CL_SUCCESS;
    };
    table.clEnqueueNDRangeKernel = [](auto, cl_kernel kernel, auto...) {
        return run(*reinterpret_cast<Kernel *>(kernel));
    };
    table.clFinish = succeed;
    table.clReleaseMemObject = succeed;
    table.clReleaseKernel = succeed;
    table.clReleaseProgram = succeed;
    table.clReleaseCommandQueue = succeed;
    table.clReleaseContext = succeed;
}

cl_int get_platforms(cl_uint, cl_platform_id *platforms, cl_uint *)
{
    fill_table();
    return *platforms = reinterpret_cast<cl_platform_id>(&token), CL_SUCCESS;
}

} // namespace

extern "C" __attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *)
{
    return reinterpret_cast<void *>(get_platforms);
}
