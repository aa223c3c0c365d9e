/* ggml's storage formats for weights. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "tensor/random.h"

#define LONGEST_BLOCK 32

/* With exact inputs, every weight is a whole multiple of the step and no larger than the limit. */
#define EXACT_WEIGHT_STEP 0x1p-7
#define EXACT_WEIGHT_LIMIT 2.0

struct tensor_type {
    const char *name; /* as ggml spells it, and as it appears in kernel names */
    int ggml_id;
    uint32_t block_length;
    size_t block_bytes;
    void (*decode)(const uint8_t *block, float *values_ret);
    /* Makes a random block directly, so that every bit pattern of the quants occurs. */
    void (*generate)(struct random *random, bool exact, uint8_t *block_ret);
};

extern const struct tensor_type tensor_types[];
extern const size_t tensor_type_count;

/* Null if there is no such type. */
const struct tensor_type *tensor_type_named(const char *name);

/* `length` is a multiple of the block length. */
size_t tensor_row_bytes(const struct tensor_type *type, uint32_t length);
void tensor_decode_row(const struct tensor_type *type, const uint8_t *row, uint32_t length,
                       float *values_ret);

float half_to_float(uint16_t half);
