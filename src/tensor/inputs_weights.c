/* The ops that read weights. */
#include "base/text.h"
#include "tensor/inputs.h"

#define DEVIATIONS 4
#define LONGEST_WORST_CASE 128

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
    /* Half of the widest step, 32 of 448, where the largest activation is 2. */
    if (shape->arithmetic == ARITHMETIC_GGML_FP8)
        return 1.0 / 14;
    if (!(shape->traits & OFF_GRID) ||
        (same(shape->type->name, "f32") && shape->arithmetic == ARITHMETIC_GGML_SINGLE))
        return 0;
    /* Twice the half step, since kernels multiply it by quants that are not centred on zero. */
    if (shape->type->block_length > 1)
        return 1.0 / 127;
    return same(shape->type->name, "bf16") ? BF16_ROUNDOFF : HALF_ROUNDOFF;
}

/* Each row of results is one slice of the weights times one row of activations. */
struct products {
    struct problem_builder *builder;
    const struct tensor_input *weights;
    const float *activations;
    const int32_t *slices; /* for each row of results */
    size_t count;          /* of those rows */
    size_t uses;           /* how many in turn take the same activations */
};

static size_t groups_in_slice(const struct tensor_case *shape)
{
    return (shape->m + DOT_LANES - 1) / DOT_LANES;
}

/* The caller frees them. */
static float *decode_into_lanes(const struct tensor_input *weights, size_t first_row, size_t count)
{
    float *lanes = must_alloc((size_t)weights->length * DOT_LANES, sizeof *lanes);
    AUTO_FREE float *values = must_alloc(weights->length, sizeof *values);
    for (size_t lane = 0; lane < count; lane++) {
        decode_row(weights, first_row + lane, values);
        for (size_t i = 0; i < weights->length; i++)
            lanes[i * DOT_LANES + lane] = values[i];
    }
    return lanes;
}

static void expect_group_of_rows(void *context, size_t group)
{
    const struct products *all = context;
    const struct tensor_case *shape = all->builder->shape;
    size_t slice = group / groups_in_slice(shape);
    size_t first = group % groups_in_slice(shape) * DOT_LANES;
    size_t count = shape->m - first < DOT_LANES ? shape->m - first : DOT_LANES;
    AUTO_FREE float *lanes = decode_into_lanes(all->weights, slice * shape->m + first, count);
    double rounding = DEVIATIONS * activation_error(shape);
    for (size_t row = 0; row < all->count; row++) {
        if ((size_t)all->slices[row] != slice)
            continue;
        struct dot_product products[DOT_LANES];
        dots(lanes, all->activations + row / all->uses * shape->k, shape->k,
             shape->type->largest_offset, products);
        for (size_t lane = 0; lane < count; lane++)
            expect(all->builder, row * shape->m + first + lane, products[lane].sum,
                   bound_of_summing(shape, &products[lane]) +
                       rounding * square_root(products[lane].weight_squares));
    }
}

static void expect_products(struct products all)
{
    const struct tensor_case *shape = all.builder->shape;
    begin_results(all.builder, shape->m, all.count);
    share_out(all.builder, groups_in_slice(shape) * all.weights->slices, expect_group_of_rows,
              &all);
}

void inputs_matmul(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    uint32_t sharing = shape->traits & BROADCAST ? 2 : 1;
    const struct tensor_input *weights = add_weights(builder, shape->k, shape->m, sharing);
    const float *activations = add_activations(builder, shape->k, shape->n, sharing * sharing);
    size_t count = (size_t)shape->n * sharing * sharing;
    AUTO_FREE int32_t *slices = must_alloc(count, sizeof *slices);
    for (size_t row = 0; row < count; row++)
        slices[row] = (int32_t)(row / shape->n / sharing);
    expect_products((struct products){builder, weights, activations, slices, count, 1});
}

void inputs_matmul_id(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const struct tensor_input *weights = add_weights(builder, shape->k, shape->m, EXPERTS);
    const float *activations = add_activations(builder, shape->k, 1, shape->n);
    int32_t *choices = add_input(builder, &tensor_type_i32, EXPERTS_USED, shape->n, 1);
    size_t count = (size_t)EXPERTS_USED * shape->n;
    /* A token never takes an expert twice. */
    for (size_t use = 0; use < count; use++)
        choices[use] =
            use % EXPERTS_USED
                ? (choices[use - 1] + random_between(&builder->random, 1, EXPERTS - 1)) % EXPERTS
                : random_between(&builder->random, 0, EXPERTS - 1);
    expect_products((struct products){builder, weights, activations, choices, count, EXPERTS_USED});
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

void inputs_get_rows(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const struct tensor_input *weights = add_weights(builder, shape->k, shape->m, 1);
    int32_t *picks = add_input(builder, &tensor_type_i32, shape->n, 1, 1);
    begin_results(builder, shape->k, shape->n);
    int last_row = (int)shape->m - 1;
    AUTO_FREE float *values = must_alloc(shape->k, sizeof *values);
    for (size_t pick = 0; pick < shape->n; pick++) {
        /* The last row and the first are where addressing goes wrong. */
        picks[pick] = pick < 2 ? last_row * !pick : random_between(&builder->random, 0, last_row);
        decode_row(weights, (size_t)picks[pick], values);
        for (size_t i = 0; i < shape->k; i++)
            expect(builder, pick * shape->k + i, (double)values[i],
                   decoding_error(shape, (double)values[i]));
    }
}
