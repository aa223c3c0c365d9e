/* The timed kernels, in OpenCL C 1.1 without extensions.
 *
 * Each takes (weights, activations, output, output_offset, span, one), runs in work-groups of
 * GROUP_SIZE, and gives GROUP_SIZE results for each group. Group g does the work of group g % span,
 * so that one launch can pass over the weights many times. `one` is 1, which the compiler cannot
 * know. */

#define GROUP_SIZE 32
#define ROW_LENGTH 2048 /* these three as in src/probes/speed/workloads.c */
#define CHAINS 8
#define CHAIN_LENGTH 4096
#define VECTORS (ROW_LENGTH / GROUP_SIZE / 4) /* of four activations, for each lane */
#define UNROLLED _Pragma("unroll")
#if __OPENCL_C_VERSION__ >= 120
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE __attribute__((always_inline))
#endif

/* One group for each row, which becomes a copy of one of the tile's. */
__kernel void repeat_rows(__global const uint4 *tile, __global uint4 *rows, uint tile_rows,
                          uint row_vectors)
{
    uint row = get_group_id(0);
    for (uint i = get_local_id(0); i < row_vectors; i += GROUP_SIZE)
        rows[row * row_vectors + i] = tile[row % tile_rows * row_vectors + i];
}

__kernel void multiply_add(__global const uint4 *weights, __global const float *activations,
                           __global float *output, uint output_offset, uint span, uint one)
{
    uint lane = get_local_id(0);
    float factor = (float)one;
    float step = activations[lane];
    float chains[CHAINS];
    UNROLLED for (uint c = 0; c < CHAINS; c++) chains[c] = activations[c * GROUP_SIZE + lane];
    for (uint done = 0; done < CHAIN_LENGTH; done += 64 * one) {
        UNROLLED for (uint i = 0; i < 64 * CHAINS; i++) chains[i % CHAINS] =
            mad(chains[i % CHAINS], factor, step);
    }
    float sum = 0;
    UNROLLED for (uint c = 0; c < CHAINS; c++) sum += chains[c];
    output[output_offset + (uint)get_group_id(0) % span * GROUP_SIZE + lane] = sum;
}

/* A lane keeps its 64 activations in registers for all its group's rows. For each type, `place_`
 * says which those are, and `part_` gives their products with one row. */

INLINE float sum_of(float4 parts)
{
    return parts.x + parts.y + parts.z + parts.w;
}

INLINE uint place_f32(uint lane, uint i)
{
    return i * GROUP_SIZE + lane;
}

INLINE float part_f32(__global const uint4 *weights, uint row, uint lane, const float4 *x)
{
    __global const uint4 *own = weights + row * (ROW_LENGTH / 4) + lane;
    float4 sum = 0;
    UNROLLED for (uint i = 0; i < VECTORS; i++) sum =
        mad(as_float4(own[i * GROUP_SIZE]), x[i], sum);
    return sum_of(sum);
}

INLINE uint place_f16(uint lane, uint i)
{
    return (i / 2 * GROUP_SIZE + lane) * 2 + i % 2;
}

INLINE float part_f16(__global const uint4 *weights, uint row, uint lane, const float4 *x)
{
    __global const half *halves = (__global const half *)(weights + row * (ROW_LENGTH / 8));
    float4 sum = 0;
    UNROLLED for (uint i = 0; i < VECTORS / 2; i++)
    {
        float8 values = vloada_half8(i * GROUP_SIZE + lane, halves);
        sum = mad(values.lo, x[2 * i], mad(values.hi, x[2 * i + 1], sum));
    }
    return sum_of(sum);
}

/* The four bytes, less `zero`. A byte in the low bits of 2^23 is a float already, and GPUs convert
 * integers at a fraction of the rate at which they add. */
INLINE float4 centred(uint bytes, float zero)
{
    uint4 apart = (uint4)(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 0xFFU;
    return as_float4(apart | 0x4B000000U) - (0x1p23F + zero);
}

/* Blocks are aligned to two bytes, but pairs of them to four, so a lane takes a pair as words. The
 * first block's quants then lie across words. */
#define place_q8_0 place_in_pair
#define place_q4_0 place_in_pair
INLINE uint place_in_pair(uint lane, uint i)
{
    return lane * VECTORS + i;
}

INLINE uint across(__global const uint *words)
{
    return words[0] >> 16 | words[1] << 16;
}

INLINE float scaled(__global const uint *pair, uint second_block, float4 first, float4 second)
{
    __global const half *halves = (__global const half *)pair;
    return vload_half(0, halves) * sum_of(first) +
           vload_half(second_block / 2, halves) * sum_of(second);
}

INLINE float part_q8_0(__global const uint4 *weights, uint row, uint lane, const float4 *x)
{
    __global const uint *pair = (__global const uint *)weights + (row * GROUP_SIZE + lane) * 17;
    float4 first = 0, second = 0;
    UNROLLED for (uint i = 0; i < 8; i++)
    {
        first = mad(centred(across(pair + i) ^ 0x80808080U, 128), x[i], first);
        second = mad(centred(pair[9 + i] ^ 0x80808080U, 128), x[8 + i], second);
    }
    return scaled(pair, 34, first, second);
}

INLINE float4 add_nibbles(uint word, const float4 *x, float4 sum)
{
    return mad(centred(word & 0x0F0F0F0FU, 8), x[0],
               mad(centred(word >> 4 & 0x0F0F0F0FU, 8), x[4], sum));
}

INLINE float part_q4_0(__global const uint4 *weights, uint row, uint lane, const float4 *x)
{
    __global const uint *pair = (__global const uint *)weights + (row * GROUP_SIZE + lane) * 9;
    float4 first = 0, second = 0;
    UNROLLED for (uint i = 0; i < 4; i++)
    {
        first = add_nibbles(across(pair + i), x + i, first);
        second = add_nibbles(pair[5 + i], x + 8 + i, second);
    }
    return scaled(pair, 18, first, second);
}

/* A group takes GROUP_SIZE rows, and each lane then sums the parts of one. The spare column keeps
 * the lanes in different banks. */
#define DEFINE_MATVEC(type, rows_at_once)                                                          \
    __kernel void matvec_##type(__global const uint4 *weights, __global const float4 *activations, \
                                __global float *output, uint output_offset, uint span, uint one)   \
    {                                                                                              \
        __local float parts[GROUP_SIZE][GROUP_SIZE + 1];                                           \
        uint lane = get_local_id(0);                                                               \
        uint first_row = (uint)get_group_id(0) % span * GROUP_SIZE;                                \
        float4 x[VECTORS];                                                                         \
        UNROLLED for (uint i = 0; i < VECTORS; i++) x[i] = activations[place_##type(lane, i)];     \
        for (uint row = 0; row < GROUP_SIZE; row += rows_at_once * one) {                          \
            UNROLLED for (uint i = 0; i < rows_at_once; i++) parts[row + i][lane] =                \
                part_##type(weights, first_row + row + i, lane, x);                                \
        }                                                                                          \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        float sum = 0;                                                                             \
        UNROLLED for (uint i = 0; i < GROUP_SIZE; i++) sum += parts[lane][i];                      \
        output[output_offset + first_row + lane] = sum;                                            \
    }

DEFINE_MATVEC(f32, 1)
DEFINE_MATVEC(f16, 2)
DEFINE_MATVEC(q8_0, 2)
DEFINE_MATVEC(q4_0, 4)
