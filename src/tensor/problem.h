/* One case's inputs, and what the host says that its results must be. */
#pragma once

#include "base/memory.h"
#include "tensor/cases.h"

#define MOST_INPUTS 12

/* Slices of rows, one after the other. */
struct tensor_input {
    const struct tensor_type *type;
    uint32_t length, rows, slices;
    struct bytes bytes;
};

struct tensor_problem {
    struct tensor_input inputs[MOST_INPUTS]; /* in the order that tensor/ops.h gives */
    size_t input_count;
    const struct tensor_type *result_type; /* null for F32 */
    size_t count;                          /* of results */
    size_t row_length;                     /* of results */
    double *expected;
    double *bounds; /* the most that each result may differ by */
};

/* The inputs depend on the seed and the case alone, not on which cases ran before. */
struct tensor_problem tensor_problem_for(const struct tensor_case *tensor_case, uint64_t seed);

size_t tensor_result_bytes(const struct tensor_problem *problem);

void tensor_problem_release(struct tensor_problem *problem);
