/* One operation at one size. */
#pragma once

#include "tensor/types.h"

/* What m, n and k mean for each is in tensor/ops.h. */
enum tensor_op {
    OP_MATMUL,
    OP_GET_ROWS,
    OP_ADD,
    OP_MUL,
    OP_SCALE,
    OP_SILU,
    OP_GELU,
    OP_RMS_NORM,
    OP_SOFTMAX,
    OP_ROPE,
    OP_COPY,
    OP_MATMUL_ID,
    OP_FLASH_ATTENTION,
    OP_SET_ROWS,
    OP_ARGSORT,
    OP_NORM,
    OP_GROUP_NORM,
    OP_IM2COL,
    OP_BLOCK,
    OP_COUNT,
};

enum level { LEVEL_QUICK, LEVEL_STANDARD, LEVEL_FULL };

/* What a kernel may round. All but the first may also take activations to 8 bits. */
enum arithmetic {
    ARITHMETIC_SINGLE, /* only single-precision results */
    ARITHMETIC_GGML_SINGLE,
    ARITHMETIC_GGML_TF32, /* also inputs, to 11 bits */
    ARITHMETIC_GGML_HALF, /* also products and sums, to 11 bits */
    ARITHMETIC_GGML_FP8,  /* also activations, to floats of 8 bits */
    ARITHMETIC_GGML_FP4,  /* or of 4 bits */
};

enum case_trait {
    EXACT = 1,     /* inputs whose sums need no rounding or, as halves, few */
    OFF_GRID = 2,  /* activations that 8 bits do not hold */
    BROADCAST = 4, /* several slices, over which the smaller operand repeats */
    VIEW = 8,  /* several slices, interleaved in memory: the first operand's, or a matmul's both */
    NEOX = 16, /* RoPE that pairs the halves of a row */
    REPEATED = 32,
    REPACKED = 64, /* weights in the layout that a CPU backend prefers for them */
};

/* ggml has other kernels for one column, for up to this many, and for more. */
#define LARGEST_SMALL_BATCH 8
#define REPEATED_RUNS 40

struct tensor_case {
    enum tensor_op op;
    const struct tensor_type *type;
    uint32_t m, n, k;
    enum arithmetic arithmetic;
    unsigned traits;
};

/* Of every op, separated by spaces. The caller frees it. */
char *tensor_op_names(void);

const char *tensor_op_name(enum tensor_op op);

/* Such as "matmul q4_0 m=33 n=3 k=96 view"; unique in a plan. The caller frees it. */
char *tensor_case_name(const struct tensor_case *tensor_case);

/* Roughly what the host's reference costs, in products; making a value counts as several. */
uint64_t tensor_case_work(const struct tensor_case *tensor_case);

/* About a millisecond's. */
#define WORK_WORTH_THREADS ((uint64_t)1 << 20)

const char *level_name(enum level level);
bool level_parse(const char *name, enum level *level_ret);
