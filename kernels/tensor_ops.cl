/* matmul and get_rows for each storage format, in OpenCL C 1.1 without extensions.
 *
 * Every kernel takes (weights, operand, output, output_offset, m, n, k), as src/tensor/cases.h
 * describes them, and runs in work-groups of GROUP_SIZE by 1. */

#define GROUP_SIZE 32
#if __OPENCL_C_VERSION__ >= 120
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE __attribute__((always_inline))
#endif
#ifndef LOCAL_POINTER /* HIP marks only the array itself */
#define LOCAL_POINTER __local
#endif

/* Each format has a function that gives element i of the whole tensor. Halves are read with
 * vload_half, which needs no FP16 support. */

INLINE float element_f32(__global const uchar *weights, uint i)
{
    return ((__global const float *)weights)[i];
}

INLINE float element_f16(__global const uchar *weights, uint i)
{
    return vload_half(i, (__global const half *)weights);
}

INLINE float element_q4_0(__global const uchar *weights, uint i)
{
    __global const uchar *block = weights + i / 32 * 18;
    int quant = (block[2 + i % 16] >> (i % 32 / 16 * 4)) & 15;
    return element_f16(block, 0) * (float)(quant - 8);
}

INLINE float element_q8_0(__global const uchar *weights, uint i)
{
    __global const uchar *block = weights + i / 32 * 34;
    return element_f16(block, 0) * (float)(char)block[2 + i % 32];
}

/* Summing through local memory exercises barriers, as ggml's kernels do. The sum ends up in
 * partial[0]. */
INLINE void sum_over_group(LOCAL_POINTER float *partial, uint lane, float value)
{
    partial[lane] = value;
    for (uint stride = GROUP_SIZE / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            partial[lane] += partial[lane + stride];
    }
}

/* matmul: m by n groups, one for each result. get_rows: enough groups for k items, by n. */
#define DEFINE_KERNELS(type)                                                                       \
    __kernel void matmul_##type(__global const uchar *weights, __global const float *activations,  \
                                __global float *output, uint output_offset, uint m, uint n,        \
                                uint k)                                                            \
    {                                                                                              \
        __local float partial[GROUP_SIZE];                                                         \
        uint lane = get_local_id(0);                                                               \
        uint row = get_group_id(0);                                                                \
        uint column = get_group_id(1);                                                             \
        float sum = 0;                                                                             \
        for (uint i = lane; i < k; i += GROUP_SIZE)                                                \
            sum += element_##type(weights, row * k + i) * activations[column * k + i];             \
        sum_over_group(partial, lane, sum);                                                        \
        if (lane == 0)                                                                             \
            output[output_offset + column * m + row] = partial[0];                                 \
    }                                                                                              \
                                                                                                   \
    __kernel void get_rows_##type(__global const uchar *weights, __global const int *picks,        \
                                  __global float *output, uint output_offset, uint m, uint n,      \
                                  uint k)                                                          \
    {                                                                                              \
        uint i = get_global_id(0);                                                                 \
        uint pick = get_group_id(1);                                                               \
        if (i < k)                                                                                 \
            output[output_offset + pick * k + i] = element_##type(weights, picks[pick] * k + i);   \
    }

DEFINE_KERNELS(f32)
DEFINE_KERNELS(f16)
DEFINE_KERNELS(q4_0)
DEFINE_KERNELS(q8_0)
