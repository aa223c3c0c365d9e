#version 450
// fresh.cl for Vulkan.

layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Results { float results[]; };
layout(push_constant) uniform Numbers { uint output_offset, count; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i < count)
        results[output_offset + i] = float((i ^ 0x0D0C7012u) % 1000003u);
}
