/* The inputs of the kernels of kernels/speed.cl, and the results that they must give. Every sum is
 * exact in any order. */
#pragma once

#include "tensor/problem.h"

/* The weights repeat after this many rows. It is prime, so no stride of a kernel's hides a wrong
 * row. */
#define TILE_ROWS 61

struct workload {
    const char *name; /* in the report */
    const char *kernel;
    double per_group; /* bytes of weights read, or floating-point operations */
    size_t row_bytes; /* 0 for the one without weights */
    struct bytes tile, activations;
    double expected[TILE_ROWS]; /* result i is expected[i % period] */
    size_t period;
};

#define WORKLOAD_COUNT 5
struct workload workload_new(size_t index, uint64_t seed);
void workload_release(struct workload *workload);
