#include "tensor/problem.h"

#include "base/text.h"

/* Exact activations are whole numbers up to this. With the weights' step and limit, every partial
 * sum of up to 16,384 products then fits the 24 bits of a float. */
#define EXACT_ACTIVATION_LIMIT 4
#define UNIT_ROUNDOFF 0x1p-24
#define HALF_ROUNDOFF 0x1p-11
#define HALF_DEVIATIONS 4
#define MATRIX_UNIT_DEPTH 16
#define GRID_BLOCK 32
#define GRID_LIMIT 127

static struct random random_for(const struct tensor_case *tensor_case, uint64_t seed)
{
    struct random random = {seed};
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    for (const char *at = name; *at; at++)
        random.state = random_next(&random) + (unsigned char)*at;
    return random;
}

static struct bytes new_bytes(size_t count, size_t size)
{
    return (struct bytes){must_alloc(count, size), count * size};
}

static void make_weights(struct tensor_problem *problem, const struct tensor_case *tensor_case,
                         struct random *random)
{
    const struct tensor_type *type = tensor_case->type;
    problem->weights = new_bytes(tensor_case->m, tensor_row_bytes(type, tensor_case->k));
    for (size_t at = 0; at < problem->weights.size; at += type->block_bytes)
        type->generate(random, tensor_case->exact, (uint8_t *)problem->weights.data + at);
}

static void decode_weights(const struct tensor_problem *problem,
                           const struct tensor_case *tensor_case, size_t row, float *values_ret)
{
    size_t row_bytes = tensor_row_bytes(tensor_case->type, tensor_case->k);
    tensor_decode_row(tensor_case->type, (const uint8_t *)problem->weights.data + row * row_bytes,
                      tensor_case->k, values_ret);
}

/* The classic bound for a sum of k rounded products, in any order, fused or not. One more rounding
 * is allowed for a kernel that applies a block's scale after summing the block. */
static double relative_bound(uint32_t k)
{
    double roundings = (k + 1.0) * UNIT_ROUNDOFF;
    return roundings / (1 - roundings);
}

/* ggml scales each block of activations so that the largest becomes 127, and rounds. These are
 * whole numbers already. Blocks differ in scale, so that taking a neighbour's shows. */
static void make_block_on_grid(float *block, struct random *random)
{
    float step = 0x1p-7F / (float)(1 << random_between(random, 0, 1));
    int largest = random_between(random, 0, GRID_BLOCK - 1);
    for (int i = 0; i < GRID_BLOCK; i++)
        block[i] =
            step * (float)(random_sign(random) *
                           (i == largest ? GRID_LIMIT : random_between(random, 1, GRID_LIMIT)));
}

static void make_activations(struct tensor_problem *problem, const struct tensor_case *tensor_case,
                             struct random *random)
{
    size_t count = (size_t)tensor_case->n * tensor_case->k;
    problem->operand = new_bytes(count, sizeof(float));
    float *activations = problem->operand.data;
    for (size_t i = 0; i < count; i++) {
        if (tensor_case->arithmetic == ARITHMETIC_SINGLE) {
            /* Never zero, which would hide its weight. */
            int whole = random_between(random, 1, EXACT_ACTIVATION_LIMIT) * random_sign(random);
            activations[i] = tensor_case->exact ? (float)whole : random_signed_unit(random);
        } else if (i % GRID_BLOCK == 0) {
            make_block_on_grid(activations + i, random);
        }
    }
}

struct dot_product {
    double sum;
    double sizes, squares;                 /* of the products */
    double partial_sizes, partial_squares; /* of the sums so far */
};

static struct dot_product dot(const float *weights, const float *activations, size_t length)
{
    struct dot_product dot = {0};
    for (size_t i = 0; i < length; i++) {
        double product = (double)weights[i] * (double)activations[i];
        dot.sum += product;
        dot.sizes += __builtin_fabs(product);
        dot.squares += product * product;
        dot.partial_sizes += __builtin_fabs(dot.sum);
        dot.partial_squares += dot.sum * dot.sum;
    }
    return dot;
}

/* The worst case would let anything pass, so this one is statistical; docs/validation.md has the
 * argument. */
static double half_bound(const struct dot_product *dot, uint32_t k)
{
    double partial_squares =
        dot->partial_squares > dot->squares * k / 2 ? dot->partial_squares : dot->squares * k / 2;
    double sums = HALF_DEVIATIONS * __builtin_sqrt(partial_squares);
    double inputs = 2 * HALF_DEVIATIONS * __builtin_sqrt(dot->squares);
    double truncation = 2 * dot->partial_sizes / MATRIX_UNIT_DEPTH;
    return HALF_ROUNDOFF * (sums + inputs + truncation);
}

static double bound_of(const struct tensor_case *tensor_case, const struct dot_product *dot)
{
    if (tensor_case->arithmetic == ARITHMETIC_GGML_HALF)
        return half_bound(dot, tensor_case->k);
    return tensor_case->exact ? 0 : relative_bound(tensor_case->k) * dot->sizes;
}

static void pose_matmul(struct tensor_problem *problem, const struct tensor_case *tensor_case,
                        struct random *random)
{
    size_t k = tensor_case->k;
    make_activations(problem, tensor_case, random);
    const float *activations = problem->operand.data;
    AUTO_FREE float *weights = must_alloc(k, sizeof(float));
    for (size_t row = 0; row < tensor_case->m; row++) {
        decode_weights(problem, tensor_case, row, weights);
        for (size_t column = 0; column < tensor_case->n; column++) {
            struct dot_product product = dot(weights, activations + column * k, k);
            problem->expected[column * tensor_case->m + row] = product.sum;
            problem->bounds[column * tensor_case->m + row] = bound_of(tensor_case, &product);
        }
    }
}

/* Decoding rounds nothing, unless a quant and its scale are multiplied as halves. */
static void pose_get_rows(struct tensor_problem *problem, const struct tensor_case *tensor_case,
                          struct random *random)
{
    problem->operand = new_bytes(tensor_case->n, sizeof(int32_t));
    int32_t *picks = problem->operand.data;
    bool rounds =
        tensor_case->arithmetic == ARITHMETIC_GGML_HALF && tensor_case->type->block_length > 1;
    int last_row = (int)tensor_case->m - 1;
    AUTO_FREE float *weights = must_alloc(tensor_case->k, sizeof(float));
    for (size_t pick = 0; pick < tensor_case->n; pick++) {
        /* The last row and the first are where addressing goes wrong. */
        picks[pick] = pick < 2 ? last_row * !pick : random_between(random, 0, last_row);
        decode_weights(problem, tensor_case, (size_t)picks[pick], weights);
        for (size_t i = 0; i < tensor_case->k; i++) {
            problem->expected[pick * tensor_case->k + i] = (double)weights[i];
            problem->bounds[pick * tensor_case->k + i] =
                rounds ? HALF_ROUNDOFF * __builtin_fabs((double)weights[i]) : 0;
        }
    }
}

struct tensor_problem tensor_problem_for(const struct tensor_case *tensor_case, uint64_t seed)
{
    bool is_matmul = tensor_case->op == OP_MATMUL;
    struct random random = random_for(tensor_case, seed);
    struct tensor_problem problem = {.row_length = is_matmul ? tensor_case->m : tensor_case->k};
    problem.count = problem.row_length * tensor_case->n;
    problem.expected = must_alloc(problem.count, sizeof(double));
    problem.bounds = must_alloc(problem.count, sizeof(double));
    make_weights(&problem, tensor_case, &random);
    (is_matmul ? pose_matmul : pose_get_rows)(&problem, tensor_case, &random);
    return problem;
}

void tensor_problem_release(struct tensor_problem *problem)
{
    free(problem->weights.data);
    free(problem->operand.data);
    free(problem->expected);
    free(problem->bounds);
    *problem = (struct tensor_problem){0};
}
