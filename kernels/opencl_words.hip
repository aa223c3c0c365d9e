/* What the OpenCL kernels use of their language, in HIP's words. The HIP probe puts this before
 * them. These are macros because hiprtc's own header has types and functions of the same names. */

/* OpenCL C has no mark for a function that runs on the device. */
#pragma clang force_cuda_host_device begin

#define __OPENCL_C_VERSION__ 120
#define __kernel extern "C" __global__
#define __global
#define __constant static __device__ const
#undef __local
#define __local __shared__
#define LOCAL_POINTER

#define uchar unsigned char
#define ushort unsigned short
#define uint unsigned
#define half _Float16

#define get_local_id(axis) ((axis) ? threadIdx.y : threadIdx.x)
#define get_group_id(axis) ((axis) ? blockIdx.y : blockIdx.x)
#define get_global_id(axis) (get_group_id(axis) * ((axis) ? 1 : blockDim.x) + get_local_id(axis))
#define barrier(fence) __syncthreads()

#define vload_half(i, halves) ((float)(halves)[i])
#define vstore_half_rte(value, i, halves) ((halves)[i] = (half)(value))
#define as_float(bits) __uint_as_float(bits)

#undef INFINITY
#define INFINITY __builtin_inff()
#define cos cosf
#define exp expf
#define fmax fmaxf
#define ldexp ldexpf
#define pow powf
#define rsqrt rsqrtf
#define sin sinf
#define tanh tanhf

#line 1
