/* What each op computes, from which inputs. "Rows" are n rows of k F32 values.
 *
 *   matmul       m rows of k weights, and rows; gives n rows of m. With BROADCAST, 2 and 4 slices.
 *   matmul_id    EXPERTS slices of weights; n slices of one row; n rows of EXPERTS_USED choices
 *   get_rows     m rows of k weights, and n row numbers
 *   add, mul     rows, and m rows that repeat over them
 *   scale, silu, gelu, rms_norm, norm, argsort   rows
 *   softmax      rows, which it scales, and a mask of their size
 *   rope         n slices of m rows of k, and n positions
 *   copy         rows, which it converts to the type
 *   set_rows     rows, and the number of the row that each is converted into
 *   group_norm   m channels of n by k, in NORM_GROUPS groups
 *   im2col       the same image, and a filter that gives only its size, FILTER_SIZE squared
 *   flash_attention  HEADS slices of n queries of k; m keys and m values, in half as many slices;
 *                an F16 mask, with its rows padded to MASK_ROWS
 *   block        n tokens of k through attention and a gated layer of m: see enum block_input */
#pragma once

#include "tensor/problem.h"

#define SCALE_FACTOR 0.3F
#define NORM_EPSILON 1e-5F
#define ROPE_BASE 10000.0F

enum {
    EXPERTS = 4,
    EXPERTS_USED = 2,
    NORM_GROUPS = 32,
    FILTER_SIZE = 3,
    HEADS = 4,
    MASK_ROWS = 64
};

enum block_input {
    BLOCK_TOKENS,
    BLOCK_POSITIONS,
    BLOCK_MASK,
    BLOCK_ATTENTION_NORM,
    BLOCK_GATE_NORM,
    BLOCK_QUERY,
    BLOCK_KEY,
    BLOCK_VALUE,
    BLOCK_OUTPUT,
    BLOCK_GATE,
    BLOCK_UP,
    BLOCK_DOWN,
};

/* The factor of attention scores, for heads of this length. */
float attention_scale(uint32_t length);
