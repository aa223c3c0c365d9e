/* The ops on rows of activations. A bound counts the roundings of the longest legitimate way, with
 * what OpenCL, Vulkan and CUDA's fast maths allow their functions. */
#include <math.h>

#include "base/text.h"
#include "tensor/inputs.h"

#define FUNCTION_ROUNDINGS 64
#define LN_ROPE_BASE 9.210340371976184
#define LAST_POSITION 511

static double sigmoid(double x)
{
    return 1 / (1 + exponential(-x));
}

static void expect_elementwise(struct problem_builder *builder, size_t index, double x,
                               double other)
{
    const struct tensor_case *shape = builder->shape;
    if (shape->op == OP_SILU) {
        expect(builder, index, x * sigmoid(x),
               FUNCTION_ROUNDINGS * SINGLE_ROUNDOFF * magnitude(x * sigmoid(x)));
    } else if (shape->op == OP_GELU) {
        /* ggml's CPU backend looks it up in a table of halves, and GPUs have a tanh of 11 bits. */
        double error = shape->arithmetic == ARITHMETIC_SINGLE ? FUNCTION_ROUNDINGS * SINGLE_ROUNDOFF
                                                              : 3 * HALF_ROUNDOFF;
        expect(builder, index, x * sigmoid(2 * 0.7978845608028654 * x * (1 + 0.044715 * x * x)),
               error * (magnitude(x) + 0x1p-13));
    } else {
        double value = shape->op == OP_ADD
                           ? x + other
                           : x * (shape->op == OP_MUL ? other : (double)SCALE_FACTOR);
        expect(builder, index, value, 2 * SINGLE_ROUNDOFF * magnitude(value));
    }
}

void inputs_elementwise(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const float *rows = add_values(builder, shape->k, shape->n, 1, 6);
    bool is_binary = shape->op == OP_ADD || shape->op == OP_MUL;
    const float *other = is_binary ? add_values(builder, shape->k, shape->m, 1, 1) : rows;
    begin_results(builder, shape->k, shape->n);
    for (size_t i = 0; i < builder->problem->count; i++)
        expect_elementwise(builder, i, (double)rows[i],
                           (double)other[i % ((size_t)shape->m * shape->k)]);
}

/* Groups differ in mean and size, and the smallest are small enough for epsilon to matter. */
void inputs_norm(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    float *values = add_values(builder, shape->k, shape->n, shape->m, 1);
    begin_results(builder, shape->k, (size_t)shape->n * shape->m);
    size_t size = shape->op == OP_GROUP_NORM ? builder->problem->count / NORM_GROUPS : shape->k;
    for (size_t start = 0; start < builder->problem->count; start += size) {
        float scale = (float)power_of_two(2 - (int)(start / size % 3) * 4);
        float shift = random_signed_unit(&builder->random) / 2;
        double sum = 0;
        double squares = 0;
        for (size_t i = start; i < start + size; i++) {
            values[i] = (values[i] + shift) * scale;
            sum += (double)values[i];
            squares += (double)values[i] * (double)values[i];
        }
        double mean = shape->op == OP_RMS_NORM ? 0 : sum / (double)size;
        double spread = square_root(squares / (double)size - mean * mean + (double)NORM_EPSILON);
        double error = ((double)size + FUNCTION_ROUNDINGS) * SINGLE_ROUNDOFF;
        for (size_t i = start; i < start + size; i++) {
            double value = ((double)values[i] - mean) / spread;
            expect(builder, i, value,
                   error *
                       (shape->op == OP_RMS_NORM ? magnitude(value) / 2 : magnitude(value) + 1));
        }
    }
}

void inputs_softmax(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const float *rows = add_values(builder, shape->k, shape->n, 1, 8);
    float *mask = add_values(builder, shape->k, shape->n, 1, 1);
    begin_results(builder, shape->k, shape->n);
    double *expected = builder->problem->expected;
    for (size_t start = 0; start < builder->problem->count; start += shape->k) {
        double sum = 0;
        for (size_t i = start; i < start + shape->k; i++) {
            if (i > start && random_between(&builder->random, 0, 3) == 0)
                mask[i] = -INFINITY;
            sum += expected[i] =
                exponential((double)rows[i] * (double)SCALE_FACTOR + (double)mask[i]);
        }
        for (size_t i = start; i < start + shape->k; i++)
            expect(builder, i, expected[i] / sum,
                   (shape->k + FUNCTION_ROUNDINGS) * SINGLE_ROUNDOFF * expected[i] / sum);
    }
}

void rotate(const float *row, uint32_t length, int position, bool neox, double *values_ret,
            double *angles_ret)
{
    for (uint32_t pair = 0; pair < length / 2; pair++) {
        uint32_t first = neox ? pair : 2 * pair;
        uint32_t second = neox ? pair + length / 2 : first + 1;
        double angle = position * exponential(-LN_ROPE_BASE * 2 * pair / length);
        double sine = 0;
        double cosine = 0;
        sine_and_cosine(angle, &sine, &cosine);
        values_ret[first] = (double)row[first] * cosine - (double)row[second] * sine;
        values_ret[second] = (double)row[first] * sine + (double)row[second] * cosine;
        angles_ret[first] = angles_ret[second] = angle;
    }
}

/* A frequency may be a product of k / 2 rounded factors, and Vulkan's sine may have 11 bits. */
void inputs_rope(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    const float *rows = add_values(builder, shape->k, shape->m, shape->n, 1);
    int32_t *positions = add_input(builder, &tensor_type_i32, shape->n, 1, 1);
    begin_results(builder, shape->k, (size_t)shape->m * shape->n);
    for (size_t token = 0; token < shape->n; token++)
        positions[token] = random_between(&builder->random, 1, LAST_POSITION);
    double *bounds = builder->problem->bounds;
    for (size_t row = 0; row < (size_t)shape->m * shape->n; row++)
        rotate(rows + row * shape->k, shape->k, positions[row / shape->m], shape->traits & NEOX,
               builder->problem->expected + row * shape->k, bounds + row * shape->k);
    double of_sine = rounds_to_half(shape) ? HALF_ROUNDOFF : FUNCTION_ROUNDINGS * SINGLE_ROUNDOFF;
    for (size_t i = 0; i < builder->problem->count; i++)
        bounds[i] = 2 * (of_sine + bounds[i] * FUNCTION_ROUNDINGS * SINGLE_ROUNDOFF);
}

/* As a part of the largest value in the block: half a step, or a whole one where the format has a
 * level less on one side. */
static double conversion_error(const struct tensor_case *shape)
{
    static const struct {
        const char *type;
        double error;
    } errors[] = {{"f16", HALF_ROUNDOFF}, {"bf16", BF16_ROUNDOFF}, {"q8_0", 0.5 / 127},
                  {"q4_0", 1.0 / 8},      {"q5_0", 1.0 / 16},      {"q4_1", 1.0 / 15},
                  {"q5_1", 1.0 / 31},     {"iq4_nl", 1.0 / 4}};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (!same(errors[i].type, shape->type->name))
            continue;
        /* Scales are halves, and Vulkan may round towards zero. */
        return errors[i].error + (shape->type->block_length > 1 ? 4 * HALF_ROUNDOFF
                                  : rounds_to_half(shape)       ? HALF_ROUNDOFF
                                                                : 0);
    }
    return 0;
}

static void shuffle(struct random *random, int64_t *order, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t other = (size_t)random_between(random, 0, (int)i);
        order[i] = order[other];
        order[other] = (int64_t)i;
    }
}

void inputs_conversion(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    uint32_t slices = shape->traits & VIEW ? 3 : 1;
    float *values = add_values(builder, shape->k, shape->n, slices, 4);
    int64_t *places =
        shape->op == OP_SET_ROWS ? add_input(builder, &tensor_type_i64, shape->n, 1, 1) : NULL;
    if (places)
        shuffle(&builder->random, places, shape->n);
    begin_results(builder, shape->k, (size_t)shape->n * slices);
    builder->problem->result_type = shape->type;
    double error = conversion_error(shape);
    for (size_t start = 0; start < builder->problem->count; start += shape->type->block_length) {
        double largest = 0;
        for (size_t i = start; i < start + shape->type->block_length; i++) {
            /* Some GPUs flush the smallest halves to zero. */
            values[i] += values[i] < 0 ? -0x1p-7F : 0x1p-7F;
            largest = larger(largest, magnitude((double)values[i]));
        }
        for (size_t i = start; i < start + shape->type->block_length; i++)
            expect(builder, places ? (size_t)places[i / shape->k] * shape->k + i % shape->k : i,
                   (double)values[i], error * largest);
    }
}

void inputs_argsort(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    float *values = add_values(builder, shape->k, shape->n, 1, 0);
    begin_results(builder, shape->k, shape->n);
    builder->problem->result_type = &tensor_type_i32;
    AUTO_FREE int64_t *order = must_alloc(shape->k, sizeof *order);
    for (size_t start = 0; start < builder->problem->count; start += shape->k) {
        shuffle(&builder->random, order, shape->k);
        for (size_t rank = 0; rank < shape->k; rank++) {
            values[start + (size_t)order[rank]] = (float)shape->k / 2 - (float)rank;
            expect(builder, start + rank, (double)order[rank], 0);
        }
    }
}

/* The pixels are exact as halves, and the image has a border of zeros. */
void inputs_im2col(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    float *image = add_values(builder, shape->k, shape->n, shape->m, 0);
    add_input(builder, tensor_type_named("f16"), FILTER_SIZE, FILTER_SIZE, shape->m);
    for (size_t i = 0; i < (size_t)shape->k * shape->n * shape->m; i++)
        image[i] =
            (float)(random_sign(&builder->random) * random_between(&builder->random, 1, 1023)) /
            256;
    size_t area = (size_t)FILTER_SIZE * FILTER_SIZE;
    begin_results(builder, shape->m * area, (size_t)shape->n * shape->k);
    builder->problem->result_type = shape->type;
    for (size_t i = 0; i < builder->problem->count; i++) {
        size_t pixel = i / builder->problem->row_length;
        size_t channel = i / area % shape->m;
        size_t x = pixel % shape->k + i % FILTER_SIZE - 1;
        size_t y = pixel / shape->k + i / FILTER_SIZE % FILTER_SIZE - 1;
        expect(builder, i,
               x < shape->k && y < shape->n ? (double)image[(channel * shape->n + y) * shape->k + x]
                                            : 0,
               0);
    }
}
