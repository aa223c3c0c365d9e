/* The words that kernels/memory.* write and expect.
 *
 * Memory is tested in blocks, and each block of a test has its own label. The pattern is a
 * one-to-one function of label and word, so no two places hold the same value. */
#pragma once

#include <stdbool.h>

#include "tensor/random.h"

#define MIB ((uint64_t)1 << 20)
#define GIB ((uint64_t)1 << 30)
#define BLOCK_WORDS 8192U
#define BLOCK_BYTES (BLOCK_WORDS * sizeof(uint64_t))

static inline uint64_t pattern_word(uint32_t label, uint64_t word, bool inverse)
{
    uint64_t mixed = ((uint64_t)label * BLOCK_WORDS + word) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 32 ^ (inverse ? UINT64_MAX : 0);
}

/* Never 0, whose first word would be 0, and low enough for the labels of 128 TiB to follow. */
static inline uint32_t pattern_first_label(uint64_t seed)
{
    return (uint32_t)random_between(&(struct random){seed}, 1, 1 << 30);
}

static inline uint64_t least_of(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}
