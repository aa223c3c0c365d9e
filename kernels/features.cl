/* One kernel for each optional OpenCL feature that ggml's kernels use, chosen with -D.
 *
 * Each writes i + 1 for work-item i, by a route that is right only if the feature works. */

#if defined(FP16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
float result(uint i)
{
    half doubled = convert_half((float)i) * (half)2 + (half)2;
    return (float)(doubled * (half)0.5F);
}

#elif defined(SUB_GROUP_REDUCE) || defined(SUB_GROUP_SHUFFLE)
#if defined(cl_intel_subgroups)
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#elif defined(cl_khr_subgroups)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
float result(uint i)
{
    uint lane = get_sub_group_local_id();
    uint size = get_sub_group_size();
#if defined(SUB_GROUP_REDUCE)
    return sub_group_reduce_add((float)lane) - (float)(size * (size - 1) / 2) + (float)(i + 1);
#else
    uint mask = size % 2 == 0;
    return sub_group_shuffle_xor((float)lane, mask) - (float)(lane ^ mask) + (float)(i + 1);
#endif
}

#else
float result(uint i)
{
    return (float)(i + 1);
}
#endif

/* There is no test of i against a count, as in ggml's kernels that assume non-uniform work-groups:
 * a driver that rounds the launch up writes into the guard zone. */
__kernel void feature(__global float *output, uint output_offset)
{
    uint i = get_global_id(0);
    output[output_offset + i] = result(i);
}
