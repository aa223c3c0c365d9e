/* What a backend's kernels may round: the table in docs/internals/validation.md. */
#pragma once

#include "base/json.h"
#include "tensor/cases.h"

/* What ggml's choice of arithmetic depends on, beside backend and type. */
struct ggml_units {
    int cuda_major; /* of the card's compute capability, or 0 */
    bool cpu_has_halves;
};

/* In a worker that has started the device's backend. */
struct ggml_units ggml_units_of(const json_t *device);

enum arithmetic ggml_arithmetic(const char *backend, const char *type, struct ggml_units units);
