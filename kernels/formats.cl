/* The other storage formats. This follows tensor_ops.cl, and is written apart from the host's
 * decoders: it finds one element from its index, where they walk a block. */

#define BLOCK(length, bytes)                                                                       \
    __global const uchar *block = weights + i / length * bytes;                                    \
    i %= length
#define HALF_AT(offset) vload_half(0, (__global const half *)(block + (offset)))

INLINE int bits(uint value, uint position, uint count)
{
    return (value >> position) & ((1u << count) - 1);
}

INLINE int nibble(__global const uchar *quants, uint i)
{
    return bits(quants[i % 16], i / 16 * 4, 4);
}

INLINE int two_bits(__global const uchar *quants, uint i)
{
    return bits(quants[i / 128 * 32 + i % 32], i / 32 % 4 * 2, 2);
}

INLINE int four_bits(__global const uchar *quants, uint i)
{
    return bits(quants[i / 64 * 32 + i % 32], i / 32 % 2 * 4, 4);
}

INLINE int five_bits(__global const uchar *high, uint i)
{
    return nibble(high + 4, i) + 16 * bits(high[i / 8], i % 8, 1);
}

INLINE float element_bf16(__global const uchar *weights, uint i)
{
    return as_float((uint)((__global const ushort *)weights)[i] << 16);
}

INLINE float element_q4_1(__global const uchar *weights, uint i)
{
    BLOCK(32, 20);
    return HALF_AT(0) * nibble(block + 4, i) + HALF_AT(2);
}

INLINE float element_q5_0(__global const uchar *weights, uint i)
{
    BLOCK(32, 22);
    return HALF_AT(0) * (five_bits(block + 2, i) - 16);
}

INLINE float element_q5_1(__global const uchar *weights, uint i)
{
    BLOCK(32, 24);
    return HALF_AT(0) * five_bits(block + 4, i) + HALF_AT(2);
}

INLINE float element_q2_K(__global const uchar *weights, uint i)
{
    BLOCK(256, 84);
    uint scales = block[i / 16];
    return HALF_AT(80) * (bits(scales, 0, 4) * two_bits(block + 16, i)) -
           HALF_AT(82) * bits(scales, 4, 4);
}

INLINE float element_q3_K(__global const uchar *weights, uint i)
{
    BLOCK(256, 110);
    uint run = i / 16;
    int scale =
        bits(block[96 + run % 8], run / 8 * 4, 4) + 16 * bits(block[104 + run % 4], run / 4 * 2, 2);
    return HALF_AT(108) *
           ((scale - 32) * (two_bits(block + 32, i) + 4 * bits(block[i % 32], i / 32, 1) - 4));
}

/* Q4_K and Q5_K start alike: two halves, and a 6-bit scale and minimum for each run of 32. */
INLINE float scaled_with_minimum(__global const uchar *block, uint run, int quant)
{
    __global const uchar *packed = block + 4;
    int scale = run < 4 ? bits(packed[run], 0, 6)
                        : bits(packed[run + 4], 0, 4) + 16 * bits(packed[run - 4], 6, 2);
    int minimum = run < 4 ? bits(packed[run + 4], 0, 6)
                          : bits(packed[run + 4], 4, 4) + 16 * bits(packed[run], 6, 2);
    return HALF_AT(0) * (scale * quant) - HALF_AT(2) * minimum;
}

INLINE float element_q4_K(__global const uchar *weights, uint i)
{
    BLOCK(256, 144);
    return scaled_with_minimum(block, i / 32, four_bits(block + 16, i));
}

INLINE float element_q5_K(__global const uchar *weights, uint i)
{
    BLOCK(256, 176);
    return scaled_with_minimum(block, i / 32,
                               four_bits(block + 48, i) + 16 * bits(block[16 + i % 32], i / 32, 1));
}

INLINE float element_q6_K(__global const uchar *weights, uint i)
{
    BLOCK(256, 210);
    int low = bits(block[i / 128 * 64 + i % 64], i / 64 % 2 * 4, 4);
    return HALF_AT(208) * ((char)block[192 + i / 16] * (low + 16 * two_bits(block + 128, i) - 32));
}

__constant char nonlinear_levels[16] = {-127, -104, -83, -65, -49, -35, -22, -10,
                                        1,    13,   25,  38,  53,  69,  89,  113};

INLINE float element_iq4_nl(__global const uchar *weights, uint i)
{
    BLOCK(32, 18);
    return HALF_AT(0) * nonlinear_levels[nibble(block + 2, i)];
}

INLINE float element_iq4_xs(__global const uchar *weights, uint i)
{
    BLOCK(256, 136);
    uint run = i / 32;
    int scale =
        bits(block[4 + run / 2], run % 2 * 4, 4) + 16 * bits(block[2 + run / 4], run % 4 * 2, 2);
    return HALF_AT(0) * ((scale - 32) * nonlinear_levels[nibble(block + 8 + 16 * run, i % 32)]);
}

__constant char fp4_levels[16] = {0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12};

INLINE float element_mxfp4(__global const uchar *weights, uint i)
{
    BLOCK(32, 17);
    return ldexp((float)fp4_levels[nibble(block + 1, i)], block[0] - 128);
}

DEFINE_KERNELS(bf16)
DEFINE_KERNELS(q4_1)
DEFINE_KERNELS(q5_0)
DEFINE_KERNELS(q5_1)
DEFINE_KERNELS(q2_K)
DEFINE_KERNELS(q3_K)
DEFINE_KERNELS(q4_K)
DEFINE_KERNELS(q5_K)
DEFINE_KERNELS(q6_K)
DEFINE_KERNELS(iq4_nl)
DEFINE_KERNELS(iq4_xs)
DEFINE_KERNELS(mxfp4)
