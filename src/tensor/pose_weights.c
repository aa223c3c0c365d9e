/* The ops that read weights. */
#include "base/text.h"
#include "tensor/pose.h"

#define DEVIATIONS 4
#define MATRIX_UNIT_DEPTH 16
#define LONGEST_WORST_CASE 128

struct dot_product dot(const float *weights, const float *activations, size_t length, double offset)
{
    struct dot_product product = {0};
    size_t last_step = SIZE_MAX;
    for (size_t i = 0; i < length; i++) {
        if (activations[i] == 0)
            continue;
        product.length++;
        double weight = magnitude((double)weights[i]) + offset;
        double size = weight * magnitude((double)activations[i]);
        product.sum += (double)weights[i] * (double)activations[i];
        product.sizes += size;
        product.squares += size * size;
        product.weight_squares += weight * weight;
        product.step_sizes += i / MATRIX_UNIT_DEPTH != last_step ? magnitude(product.sum) : 0;
        last_step = i / MATRIX_UNIT_DEPTH;
        product.partial_squares += product.sum * product.sum;
    }
    return product;
}

double statistical_bound(const struct dot_product *product, double roundoff)
{
    double in_any_order = product->squares * (double)product->length / 2;
    double sums = DEVIATIONS * square_root(larger(product->partial_squares, in_any_order));
    double inputs = 2 * DEVIATIONS * square_root(product->squares);
    return roundoff * (sums + inputs + product->step_sizes);
}

static double bound_of_summing(const struct tensor_case *shape, const struct dot_product *product)
{
    /* cuBLAS gives the product of BF16 matrices as BF16. */
    double result = shape->arithmetic >= ARITHMETIC_GGML_TF32 && same(shape->type->name, "bf16")
                        ? BF16_ROUNDOFF * magnitude(product->sum)
                        : 0;
    if (rounds_to_half(shape))
        return result + statistical_bound(product, HALF_ROUNDOFF);
    double largest_exact = shape->type->exact_step * ACTIVATION_STEP / SINGLE_ROUNDOFF;
    if (has_exact_inputs(shape) && 2 * DEVIATIONS * square_root(product->squares) < largest_exact)
        return result;
    if (product->length > LONGEST_WORST_CASE)
        return result + statistical_bound(product, 8 * SINGLE_ROUNDOFF);
    /* A few roundings more than products, for kernels that apply scales after summing a block. */
    double roundings = ((double)product->length + 3) * SINGLE_ROUNDOFF;
    return result + roundings / (1 - roundings) * product->sizes;
}

/* The most by which an activation may be off once the kernel has rounded it. */
static double activation_error(const struct tensor_case *shape)
{
    if (shape->arithmetic == ARITHMETIC_GGML_FP4)
        return 1.0 / 6;
    if (!(shape->traits & OFF_GRID) ||
        (same(shape->type->name, "f32") && shape->arithmetic == ARITHMETIC_GGML_SINGLE))
        return 0;
    /* Twice the half step, since kernels multiply it by quants that are not centred on zero. */
    if (shape->type->block_length > 1)
        return 1.0 / 127;
    return same(shape->type->name, "bf16") ? BF16_ROUNDOFF : HALF_ROUNDOFF;
}

static void expect_product(struct posing *posing, size_t index, const float *weights,
                           const float *activations)
{
    const struct tensor_case *shape = posing->shape;
    struct dot_product product = dot(weights, activations, shape->k, shape->type->largest_offset);
    expect(posing, index, product.sum,
           bound_of_summing(shape, &product) +
               DEVIATIONS * activation_error(shape) * square_root(product.weight_squares));
}

void pose_matmul(struct posing *posing)
{
    const struct tensor_case *shape = posing->shape;
    uint32_t sharing = shape->traits & BROADCAST ? 2 : 1;
    const struct tensor_input *weights = add_weights(posing, shape->k, shape->m, sharing);
    const float *activations = add_activations(posing, shape->k, shape->n, sharing * sharing);
    size_t columns = (size_t)shape->n * sharing; /* for each slice of weights */
    begin_results(posing, shape->m, columns * sharing);
    AUTO_FREE float *values = must_alloc(shape->k, sizeof *values);
    for (size_t row = 0; row < (size_t)shape->m * sharing; row++) {
        decode_row(weights, row, values);
        size_t first = row / shape->m * columns;
        for (size_t column = first; column < first + columns; column++)
            expect_product(posing, column * shape->m + row % shape->m, values,
                           activations + column * shape->k);
    }
}

void pose_matmul_id(struct posing *posing)
{
    const struct tensor_case *shape = posing->shape;
    AUTO_FREE float *weights = decode_input(add_weights(posing, shape->k, shape->m, EXPERTS));
    const float *activations = add_activations(posing, shape->k, 1, shape->n);
    int32_t *choices = add_input(posing, &tensor_type_i32, EXPERTS_USED, shape->n, 1);
    begin_results(posing, shape->m, (size_t)EXPERTS_USED * shape->n);
    for (size_t use = 0; use < (size_t)EXPERTS_USED * shape->n; use++) {
        /* A token never takes an expert twice. */
        choices[use] =
            use % EXPERTS_USED
                ? (choices[use - 1] + random_between(&posing->random, 1, EXPERTS - 1)) % EXPERTS
                : random_between(&posing->random, 0, EXPERTS - 1);
        for (size_t row = 0; row < shape->m; row++)
            expect_product(posing, use * shape->m + row,
                           weights + ((size_t)choices[use] * shape->m + row) * shape->k,
                           activations + use / EXPERTS_USED * shape->k);
    }
}

/* As halves, a weight may be rounded with its scale, with its quant and with its offset. */
static double decoding_error(const struct tensor_case *shape, double weight)
{
    double roundoff = rounds_to_half(shape)         ? HALF_ROUNDOFF
                      : shape->type->exact_step > 0 ? 0
                                                    : SINGLE_ROUNDOFF;
    return shape->type->block_length > 1
               ? 3 * roundoff * (magnitude(weight) + shape->type->largest_offset)
               : 0;
}

void pose_get_rows(struct posing *posing)
{
    const struct tensor_case *shape = posing->shape;
    const struct tensor_input *weights = add_weights(posing, shape->k, shape->m, 1);
    int32_t *picks = add_input(posing, &tensor_type_i32, shape->n, 1, 1);
    begin_results(posing, shape->k, shape->n);
    int last_row = (int)shape->m - 1;
    AUTO_FREE float *values = must_alloc(shape->k, sizeof *values);
    for (size_t pick = 0; pick < shape->n; pick++) {
        /* The last row and the first are where addressing goes wrong. */
        picks[pick] = pick < 2 ? last_row * !pick : random_between(&posing->random, 0, last_row);
        decode_row(weights, (size_t)picks[pick], values);
        for (size_t i = 0; i < shape->k; i++)
            expect(posing, pick * shape->k + i, (double)values[i],
                   decoding_error(shape, (double)values[i]));
    }
}
