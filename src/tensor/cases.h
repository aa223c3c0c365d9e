/* Which operations run at each level. */
#pragma once

#include "tensor/types.h"

enum tensor_op { OP_MATMUL, OP_GET_ROWS };

enum level { LEVEL_QUICK, LEVEL_STANDARD, LEVEL_FULL };

/* What a kernel may round. */
enum arithmetic {
    ARITHMETIC_SINGLE,      /* nothing but single-precision results */
    ARITHMETIC_GGML_SINGLE, /* also activations, to 8 bits; they are chosen so that this loses
                               nothing */
    ARITHMETIC_GGML_HALF,   /* also weights, products and sums, to half precision */
};

/* Weights are m rows of k values. matmul multiplies them with n rows of k activations and gives n
 * rows of m results. get_rows picks n of them and gives n rows of k values. */
struct tensor_case {
    enum tensor_op op;
    const struct tensor_type *type;
    uint32_t m, n, k;
    enum arithmetic arithmetic;
    bool exact; /* inputs whose sums need no rounding, in any order */
};

struct tensor_plan {
    struct tensor_case *cases; /* the caller frees this */
    size_t count;
};

struct tensor_plan tensor_plan_for(enum level level);

/* For the kernels of a ggml backend. */
struct tensor_plan tensor_plan_for_ggml(enum level level, enum arithmetic arithmetic);

/* For a backend that has one kernel. */
struct tensor_plan tensor_plan_for_kernel(enum level level, enum tensor_op op,
                                          const struct tensor_type *type);

/* Of every op, separated by spaces. The caller frees it. */
char *tensor_op_names(void);

const char *tensor_op_name(enum tensor_op op);

/* Such as "matmul q4_0 m=33 n=3 k=96". The caller frees it. */
char *tensor_case_name(const struct tensor_case *tensor_case);

const char *level_name(enum level level);
bool level_parse(const char *name, enum level *level_ret);
