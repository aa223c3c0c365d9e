#include "tensor/scales.h"

#include <string.h>

#include "base/text.h"
#include "tensor/catalogue.h"

#define HALF 0x7C00, 0x7FFF
#define UPPER_HALF 0x7C000000, 0x7FFF0000
#define SINGLE 0x7F800000, 0x7FFFFFFF

/* A size of 0 is the catalogue's. */
static const struct scale_layout layouts[] = {
    {"f32", 0, 0, SINGLE, VALUES},
    {"f16", 0, 0, HALF, VALUES},
    {"bf16", 0, 0, 0x7F80, 0x7FFF, VALUES},
    {"f64", 0, 4, 0x7FF00000, 0x7FFFFFFF, VALUES},
    {"f8_e4m3", 0, 0, 0x7F, 0x7F, VALUES},
    {"f8_e5m2", 1, 0, 0x7C, 0x7F, VALUES},
    {"q1_0", 0, 0, HALF, ONE_SCALE},
    {"q2_0", 0, 0, HALF, ONE_SCALE},
    {"q4_0", 0, 0, HALF, ONE_SCALE},
    {"q4_1", 0, 0, HALF, TWO_SCALES},
    {"q5_0", 0, 0, HALF, ONE_SCALE},
    {"q5_1", 0, 0, HALF, TWO_SCALES},
    {"q8_0", 0, 0, HALF, ONE_SCALE},
    {"q8_1", 0, 0, HALF, ONE_SCALE},
    {"q2_K", 0, 80, HALF, TWO_SCALES},
    {"q3_K", 0, 106, UPPER_HALF, ONE_SCALE},
    {"q4_K", 0, 0, HALF, TWO_SCALES},
    {"q5_K", 0, 0, HALF, TWO_SCALES},
    {"q6_K", 0, 206, UPPER_HALF, ONE_SCALE},
    {"q8_K", 0, 0, SINGLE, ONE_SCALE},
    {"iq1_s", 0, 0, HALF, ONE_SCALE},
    /* Its scale is spread over the top four bits of four halves, of which these are the last two.
     */
    {"iq1_m", 0, 52, 0x7000C000, 0x7000F000, ONE_SCALE},
    {"iq2_xxs", 0, 0, HALF, ONE_SCALE},
    {"iq2_xs", 0, 0, HALF, ONE_SCALE},
    {"iq2_s", 0, 0, HALF, ONE_SCALE},
    {"iq3_xxs", 0, 0, HALF, ONE_SCALE},
    {"iq3_s", 0, 0, HALF, ONE_SCALE},
    {"iq4_nl", 0, 0, HALF, ONE_SCALE},
    {"iq4_xs", 0, 0, HALF, ONE_SCALE},
    {"tq1_0", 0, 50, UPPER_HALF, ONE_SCALE},
    {"tq2_0", 0, 62, UPPER_HALF, ONE_SCALE},
    {"mxfp4", 0, 0, 0xFF, 0xFF, ONE_SCALE},
    /* nvfp4 is absent because ggml reads every scale of it as finite. */
};

bool scale_layout_of(const char *type, struct scale_layout *layout_ret)
{
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (!same(layouts[i].type, type))
            continue;
        *layout_ret = layouts[i];
        if (!layout_ret->block_bytes)
            layout_ret->block_bytes = ggml_type_named(type)->block_bytes;
        return true;
    }
    return false;
}

static uint32_t word_at(const char *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Tests a whole word without a branch: (word & exponents) + addend reaches a bit of `carries` only
 * where all of that number's exponent is set. */
struct word_test {
    uint32_t exponents, addend, carries;
};

static struct word_test word_test_for(const struct scale_layout *layout)
{
    uint32_t copies = layout->block_bytes == 1                                  ? 0x01010101
                      : layout->block_bytes == 2 || layout->holds == TWO_SCALES ? 0x00010001
                                                                                : 1;
    uint32_t carry = (uint32_t)1 << (32 - __builtin_clz(layout->exponent));
    return (struct word_test){layout->exponent * copies, (carry - layout->exponent) * copies,
                              carry * copies};
}

typedef uint32_t word_vector __attribute__((vector_size(16)));
#define STRETCH_BYTES (4 * sizeof(word_vector))

/* The length of a start of adjacent words that is all finite: most of them, or nothing. */
static size_t finite_words(struct word_test test, const char *bytes, size_t length)
{
    word_vector sums = {0};
    size_t at = 0;
    for (; at + STRETCH_BYTES <= length; at += STRETCH_BYTES) {
        word_vector a, b, c, d;
        memcpy(&a, bytes + at, sizeof a);
        memcpy(&b, bytes + at + sizeof a, sizeof b);
        memcpy(&c, bytes + at + 2 * sizeof a, sizeof c);
        memcpy(&d, bytes + at + 3 * sizeof a, sizeof d);
        sums |= ((a & test.exponents) + test.addend) | ((b & test.exponents) + test.addend) |
                ((c & test.exponents) + test.addend) | ((d & test.exponents) + test.addend);
    }
    return (sums[0] | sums[1] | sums[2] | sums[3]) & test.carries ? 0 : at;
}

/* The same for words that lie `step` apart, as a count. */
static size_t finite_blocks(struct word_test test, const char *word, size_t step, size_t blocks)
{
    word_vector sums = {0};
    size_t done = 0;
    for (; done + 4 <= blocks; done += 4, word += 4 * step) {
        word_vector words = {word_at(word), word_at(word + step), word_at(word + 2 * step),
                             word_at(word + 3 * step)};
        sums |= (words & test.exponents) + test.addend;
    }
    return (sums[0] | sums[1] | sums[2] | sums[3]) & test.carries ? 0 : done;
}

static bool is_unsound(const struct scale_layout *layout, uint32_t number, bool infinity_is_sound)
{
    bool has_infinity = layout->holds == VALUES && layout->magnitude != layout->exponent;
    return (number & layout->exponent) == layout->exponent &&
           !(infinity_is_sound && has_infinity && (number & layout->magnitude) == layout->exponent);
}

size_t scales_first_non_finite(const struct scale_layout *layout, const char *word, size_t blocks,
                               bool infinity_is_sound)
{
    struct word_test test = word_test_for(layout);
    size_t step = layout->block_bytes;
    size_t block = step <= SCALE_WORD_BYTES ? finite_words(test, word, blocks * step) / step
                                            : finite_blocks(test, word, step, blocks);
    for (; block < blocks; block++) {
        uint32_t numbers = word_at(word + block * step);
        if (is_unsound(layout, numbers, infinity_is_sound) ||
            (layout->holds == TWO_SCALES && is_unsound(layout, numbers >> 16, false)))
            break;
    }
    return block;
}

bool scale_is_zero(const struct scale_layout *layout, const char *word)
{
    return !(word_at(word) & layout->magnitude);
}
