/* The floating-point numbers in stored weights: the values of a plain type, or the scales of a
 * quantised one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCALE_WORD_BYTES 4

/* Each block has a little-endian word that holds one such number, or two of 16 bits. A plain type's
 * block is one value. The masks are for the first number. */
struct scale_layout {
    const char *type;
    size_t block_bytes, word_offset;
    uint32_t exponent;  /* all of these bits are set only in a number that is not finite */
    uint32_t magnitude; /* none of these is set in zero */
    enum { ONE_SCALE, TWO_SCALES, VALUES } holds;
};

/* By ggml's name, or by that of safetensors in lower case. False for integers and unknown types. */
bool scale_layout_of(const char *type, struct scale_layout *layout_ret);

/* `word` is that of the first of `blocks`, and need not be aligned. The last block's whole word
 * must be readable, even if the block is shorter. Returns the index of the first block with a NaN
 * or an infinity, or else `blocks`. `infinity_is_sound` applies to plain types. */
size_t scales_first_non_finite(const struct scale_layout *layout, const char *word, size_t blocks,
                               bool infinity_is_sound);

bool scale_is_zero(const struct scale_layout *layout, const char *word);
