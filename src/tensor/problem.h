/* One case's inputs, and what the host says that its results must be. */
#pragma once

#include "tensor/cases.h"

struct bytes {
    void *data;
    size_t size;
};

struct tensor_problem {
    struct bytes weights;
    struct bytes operand; /* F32 activations, or 32-bit row numbers */
    size_t count;         /* of results */
    size_t row_length;    /* of results */
    double *expected;
    double *bounds; /* the most that each result may differ by */
};

/* The inputs depend on the seed and the case alone, not on which cases ran before. */
struct tensor_problem tensor_problem_for(const struct tensor_case *tensor_case, uint64_t seed);
void tensor_problem_release(struct tensor_problem *problem);
