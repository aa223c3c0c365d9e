/* What the files that make the inputs and references of problems share.
 * docs/internals/validation.md argues for the bounds. */
#pragma once

#include "base/memory.h"
#include "tensor/dots.h"
#include "tensor/maths.h"
#include "tensor/ops.h"

#define SINGLE_ROUNDOFF 0x1p-24
#define HALF_ROUNDOFF 0x1p-11
#define BF16_ROUNDOFF 0x1p-8

struct problem_builder {
    const struct tensor_case *shape;
    struct tensor_problem *problem;
    struct random random;
};

/* Each of these adds the next input. This one leaves it zero. */
void *add_input(struct problem_builder *builder, const struct tensor_type *type, uint32_t length,
                uint32_t rows, uint32_t slices);

/* Random, of either sign, and no larger than `limit`. */
float *add_values(struct problem_builder *builder, uint32_t length, uint32_t rows, uint32_t slices,
                  float limit);

/* Of the case's type. */
const struct tensor_input *add_weights(struct problem_builder *builder, uint32_t length,
                                       uint32_t rows, uint32_t slices);

/* To be multiplied with such weights, as the case's arithmetic and traits call for. */
float *add_activations(struct problem_builder *builder, uint32_t length, uint32_t rows,
                       uint32_t slices);

/* Whether weights and activations are multiples of their type's step and of ACTIVATION_STEP. */
bool has_exact_inputs(const struct tensor_case *shape);
#define ACTIVATION_STEP 0x1p-7

void decode_row(const struct tensor_input *input, size_t row, float *values_ret);

/* All of it. The caller frees the values. */
float *decode_input(const struct tensor_input *input);

/* As os_in_parallel(), but without threads for a case that is too small to repay them. */
void share_out(const struct problem_builder *builder, size_t count,
               void (*work)(void *context, size_t index), void *context);

/* Makes room for the results. */
void begin_results(struct problem_builder *builder, size_t row_length, size_t rows);

static inline void expect(struct problem_builder *builder, size_t index, double value, double bound)
{
    builder->problem->expected[index] = value;
    builder->problem->bounds[index] = bound;
}

static inline bool rounds_to_half(const struct tensor_case *shape)
{
    return shape->arithmetic >= ARITHMETIC_GGML_HALF;
}

/* For a sum that rounds its inputs and every step by `roundoff`. */
double statistical_bound(const struct dot_product *product, double roundoff);

/* Rotates the pairs of a row as RoPE does, and gives each pair's angle. */
void rotate(const float *row, uint32_t length, int position, bool neox, double *values_ret,
            double *angles_ret);

typedef void input_maker(struct problem_builder *builder);
input_maker inputs_matmul, inputs_matmul_id, inputs_get_rows, inputs_elementwise, inputs_norm,
    inputs_softmax, inputs_rope, inputs_conversion, inputs_argsort, inputs_im2col,
    inputs_flash_attention, inputs_block;
