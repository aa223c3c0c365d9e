#version 450
// matmul_f32 of tensor_ops.cl for Vulkan.

layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Weights { float weights[]; };
layout(binding = 1) readonly buffer Activations { float activations[]; };
layout(binding = 2) writeonly buffer Results { float results[]; };
layout(push_constant) uniform Numbers { uint output_offset, m, n, k; };

shared float partial[32];

void main()
{
    uint lane = gl_LocalInvocationID.x;
    uint row = gl_WorkGroupID.x;
    uint column = gl_WorkGroupID.y;
    float sum = 0;
    for (uint i = lane; i < k; i += 32)
        sum += weights[row * k + i] * activations[column * k + i];
    partial[lane] = sum;
    for (uint stride = 16; stride > 0; stride /= 2) {
        barrier();
        if (lane < stride)
            partial[lane] += partial[lane + stride];
    }
    if (lane == 0)
        results[output_offset + column * m + row] = partial[0];
}
