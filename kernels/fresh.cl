/* A program that no driver has in its cache: doctor replaces the marker with a new number on every
 * run, in the source or in the SPIR-V, and the results show that this very version ran. */
__kernel void fresh(__global float *output, uint output_offset, uint count)
{
    uint i = get_global_id(0);
    if (i < count)
        output[output_offset + i] = (float)((i ^ 0x0D0C7012U) % 1000003U);
}
