/* ggml's storage formats: decoding them, and making random blocks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tensor/random.h"

#define LONGEST_BLOCK 256

struct tensor_type {
    const char *name; /* as ggml spells it, and as it appears in kernel names */
    int ggml_id;
    uint32_t block_length;
    size_t block_bytes;

    /* With `exact`, every weight is a whole multiple of this. 0 if it cannot be promised. */
    double exact_step;

    /* Some formats add a minimum, which kernels sum apart from the quants. It is at most this. */
    double largest_offset;

    /* Decodes whole blocks, as ggml's own `to_float` does. Decoding what `generate` makes rounds
     * nothing, except in a type that is borrowed from an app. */
    void (*decode)(const void *blocks, float *values_ret, int64_t length);

    /* Makes a random block directly, so that every bit pattern of the quants occurs. No weight is
     * much above 2. */
    void (*generate)(const struct tensor_type *self, struct random *random, bool exact,
                     uint8_t *block_ret);
};

/* Those for which doctor has decoders and kernels of its own. */
extern const struct tensor_type tensor_types[];
extern const size_t tensor_type_count;

/* For row numbers and positions. */
extern const struct tensor_type tensor_type_i32, tensor_type_i64;

/* Null if it is not among doctor's own. */
const struct tensor_type *tensor_type_named(const char *name);

/* `length` is a multiple of the block length. */
size_t tensor_row_bytes(const struct tensor_type *type, size_t length);

float half_to_float(uint16_t half);
