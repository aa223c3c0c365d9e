#include "tensor/types.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum {
    HALF_BIAS = 15,
    HALF_FRACTION_BITS = 10,
    HALF_FRACTION_MASK = 0x3FF,
    HALF_SIGN = 0x8000,
};

float half_to_float(uint16_t half)
{
    unsigned exponent = half >> HALF_FRACTION_BITS & 0x1F;
    unsigned fraction = half & HALF_FRACTION_MASK;
    float size = 0;
    if (exponent == 0x1F)
        size = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        size = (float)fraction * 0x1p-24F;
    else
        size = (float)(fraction + 0x400) * 0x1p-25F * (float)(1U << exponent);
    return half & HALF_SIGN ? -size : size;
}

static float load_half(const uint8_t *bytes)
{
    return half_to_float((uint16_t)(bytes[0] | bytes[1] << 8));
}

/* A half of either sign, between 2^lowest and 2^(highest + 1), using the top `bits` of its
 * fraction. */
static void generate_half(struct random *random, int lowest, int highest, int bits,
                          uint8_t *bytes_ret)
{
    int exponent = random_between(random, lowest, highest) + HALF_BIAS;
    int fraction = random_between(random, 0, (1 << bits) - 1) << (HALF_FRACTION_BITS - bits);
    int half = random_between(random, 0, 1) * HALF_SIGN | exponent << HALF_FRACTION_BITS | fraction;
    bytes_ret[0] = (uint8_t)half;
    bytes_ret[1] = (uint8_t)(half >> 8);
}

static void generate_bytes(struct random *random, uint8_t *bytes_ret, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes_ret[i] = (uint8_t)random_next(random);
}

static void decode_f32(const uint8_t *block, float *values_ret)
{
    memcpy(values_ret, block, sizeof(float));
}

static void generate_f32(struct random *random, bool exact, uint8_t *block_ret)
{
    float value = exact ? (float)(random_between(random, -128, 128) * EXACT_WEIGHT_STEP)
                        : random_signed_unit(random);
    memcpy(block_ret, &value, sizeof value);
}

static void decode_f16(const uint8_t *block, float *values_ret)
{
    values_ret[0] = load_half(block);
}

static void generate_f16(struct random *random, bool exact, uint8_t *block_ret)
{
    generate_half(random, -3, -1, exact ? 4 : HALF_FRACTION_BITS, block_ret);
}

static void decode_q4_0(const uint8_t *block, float *values_ret)
{
    float scale = load_half(block);
    for (int i = 0; i < 16; i++) {
        values_ret[i] = scale * (float)((block[2 + i] & 15) - 8);
        values_ret[i + 16] = scale * (float)((block[2 + i] >> 4) - 8);
    }
}

static void generate_q4_0(struct random *random, bool exact, uint8_t *block_ret)
{
    generate_half(random, -5, -3, exact ? 2 : HALF_FRACTION_BITS, block_ret);
    generate_bytes(random, block_ret + 2, 16);
}

static void decode_q8_0(const uint8_t *block, float *values_ret)
{
    float scale = load_half(block);
    for (int i = 0; i < 32; i++)
        values_ret[i] = scale * (float)(int8_t)block[2 + i];
}

static void generate_q8_0(struct random *random, bool exact, uint8_t *block_ret)
{
    if (exact)
        generate_half(random, -7, -6, 0, block_ret);
    else
        generate_half(random, -9, -7, HALF_FRACTION_BITS, block_ret);
    generate_bytes(random, block_ret + 2, 32);
}

#define TYPE(id, number, length, bytes)                                                            \
    {                                                                                              \
        .name = #id, .ggml_id = (number), .block_length = (length), .block_bytes = (bytes),        \
        .decode = decode_##id, .generate = generate_##id                                           \
    }

const struct tensor_type tensor_types[] = {
    TYPE(f32, 0, 1, 4),
    TYPE(f16, 1, 1, 2),
    TYPE(q4_0, 2, 32, 18),
    TYPE(q8_0, 8, 32, 34),
};
const size_t tensor_type_count = COUNT_OF(tensor_types);

const struct tensor_type *tensor_type_named(const char *name)
{
    for (size_t i = 0; i < tensor_type_count; i++)
        if (same(tensor_types[i].name, name))
            return &tensor_types[i];
    return NULL;
}

size_t tensor_row_bytes(const struct tensor_type *type, uint32_t length)
{
    return length / type->block_length * type->block_bytes;
}

void tensor_decode_row(const struct tensor_type *type, const uint8_t *row, uint32_t length,
                       float *values_ret)
{
    for (uint32_t i = 0; i < length; i += type->block_length, row += type->block_bytes)
        type->decode(row, values_ret + i);
}
