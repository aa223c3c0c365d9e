#include "tensor/types.h"

#include <string.h>

#include "base/text.h"
#include "tensor/decoders.h"

enum { HALF_BIAS = 15, HALF_FRACTION_BITS = 10, HALF_SIGN = 0x8000 };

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

static void generate_f32(const struct tensor_type *self, struct random *random, bool exact,
                         uint8_t *block_ret)
{
    float value = exact ? (float)(random_between(random, -128, 128) * self->exact_step)
                        : random_signed_unit(random);
    memcpy(block_ret, &value, sizeof value);
}

static void generate_f16(const struct tensor_type *self, struct random *random, bool exact,
                         uint8_t *block_ret)
{
    (void)self;
    generate_half(random, -3, -1, exact ? 4 : HALF_FRACTION_BITS, block_ret);
}

static void generate_bf16(const struct tensor_type *self, struct random *random, bool exact,
                          uint8_t *block_ret)
{
    uint8_t single[sizeof(float)];
    generate_f32(self, random, exact, single);
    memcpy(block_ret, single + 2, 2);
}

/* Where a block has its scale and its minimum's, and the lower of the two powers of two that each
 * may have. 0 stands for no minimum. */
static const struct scales {
    const char *type;
    int scale_at, scale_exponent;
    int minimum_at, minimum_exponent;
} block_scales[] = {
    {"q4_0", 0, -4, 0, 0},    {"q4_1", 0, -5, 2, -4},   {"q5_0", 0, -5, 0, 0},
    {"q5_1", 0, -6, 2, -4},   {"q8_0", 0, -8, 0, 0},    {"q2_K", 80, -6, 82, -8},
    {"q3_K", 108, -8, 0, 0},  {"q4_K", 0, -10, 2, -10}, {"q5_K", 0, -11, 2, -10},
    {"q6_K", 208, -12, 0, 0}, {"iq4_nl", 0, -8, 0, 0},  {"iq4_xs", 0, -12, 0, 0},
};

static void generate_quants(const struct tensor_type *self, struct random *random, bool exact,
                            uint8_t *block_ret)
{
    random_fill(random, block_ret, self->block_bytes);
    const struct scales *scales = block_scales;
    while (!same(scales->type, self->name))
        scales++;
    /* Long blocks have scales of their own inside, and few bits to spare. */
    int spread = !exact || self->block_length < LONGEST_BLOCK;
    int bits = exact ? 0 : HALF_FRACTION_BITS;
    generate_half(random, scales->scale_exponent, scales->scale_exponent + spread, bits,
                  block_ret + scales->scale_at);
    if (scales->minimum_at)
        generate_half(random, scales->minimum_exponent, scales->minimum_exponent + spread, bits,
                      block_ret + scales->minimum_at);
}

static void generate_q6_K(const struct tensor_type *self, struct random *random, bool exact,
                          uint8_t *block_ret)
{
    generate_quants(self, random, exact, block_ret);
    for (size_t i = 192; exact && i < 208; i++)
        block_ret[i] &= 0xF8;
}

static void generate_mxfp4(const struct tensor_type *self, struct random *random, bool exact,
                           uint8_t *block_ret)
{
    (void)exact;
    random_fill(random, block_ret, self->block_bytes);
    block_ret[0] = (uint8_t)(128 + random_between(random, -4, -3));
}

#define TYPE(id, number, length, bytes, step, offset, generator)                                   \
    {                                                                                              \
#id, number, length, bytes, step, offset, decode_##id, generate_##generator                \
    }

const struct tensor_type tensor_types[] = {
    TYPE(f32, 0, 1, 4, 0x1p-7, 0, f32),
    TYPE(f16, 1, 1, 2, 0x1p-7, 0, f16),
    TYPE(bf16, 30, 1, 2, 0x1p-7, 0, bf16),
    TYPE(q4_0, 2, 32, 18, 0x1p-4, 0, quants),
    TYPE(q4_1, 3, 32, 20, 0x1p-5, 0.25, quants),
    TYPE(q5_0, 6, 32, 22, 0x1p-5, 0, quants),
    TYPE(q5_1, 7, 32, 24, 0x1p-6, 0.25, quants),
    TYPE(q8_0, 8, 32, 34, 0x1p-8, 0, quants),
    TYPE(q2_K, 10, 256, 84, 0x1p-8, 0.25, quants),
    TYPE(q3_K, 11, 256, 110, 0x1p-8, 0, quants),
    TYPE(q4_K, 12, 256, 144, 0x1p-10, 0.25, quants),
    TYPE(q5_K, 13, 256, 176, 0x1p-11, 0.25, quants),
    TYPE(q6_K, 14, 256, 210, 0x1p-9, 0, q6_K),
    TYPE(iq4_nl, 20, 32, 18, 0x1p-8, 0, quants),
    TYPE(iq4_xs, 23, 256, 136, 0x1p-12, 0, quants),
    TYPE(mxfp4, 39, 32, 17, 0x1p-4, 0, mxfp4),
};
const size_t tensor_type_count = COUNT_OF(tensor_types);

const struct tensor_type tensor_type_i32 = {
    .name = "i32", .ggml_id = 26, .block_length = 1, .block_bytes = 4, .decode = decode_i32};
const struct tensor_type tensor_type_i64 = {
    .name = "i64", .ggml_id = 27, .block_length = 1, .block_bytes = 8};

const struct tensor_type *tensor_type_named(const char *name)
{
    for (size_t i = 0; i < tensor_type_count; i++)
        if (same(tensor_types[i].name, name))
            return &tensor_types[i];
    return NULL;
}

size_t tensor_row_bytes(const struct tensor_type *type, size_t length)
{
    return length / type->block_length * type->block_bytes;
}
