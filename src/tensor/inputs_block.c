/* A whole transformer block. Activations inside it are off any grid, and how their errors grow
 * depends on the inputs. So the block is also computed with the roundings that the backend may make
 * put in as noise, and the bound comes from how far that moves each token. */
#include <math.h>

#include "base/text.h"
#include "tensor/inputs.h"

#define TRIALS 8
#define DEVIATIONS 10

struct pass {
    struct problem_builder *builder;
    size_t tokens, length;
    float *weights[MOST_INPUTS];
    uint32_t quantised_run; /* of activations that share a scale; 0 for none */
    double noise;           /* in each product, as a part of its results' size */
};

static double inner(const float *a, const float *b, size_t length)
{
    double sums[4] = {0};
    for (size_t i = 0; i < length; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += (double)a[i + lane] * (double)b[i + lane];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static void disturb(const struct pass *pass, float *values, size_t count, double most)
{
    for (size_t i = 0; i < count; i++)
        values[i] += (float)most * random_signed_unit(&pass->builder->random);
}

static void quantise(const struct pass *pass, float *values, size_t count)
{
    for (size_t start = 0; pass->quantised_run && start < count; start += pass->quantised_run) {
        double largest = 0;
        for (size_t i = start; i < start + pass->quantised_run; i++)
            largest = larger(largest, magnitude((double)values[i]));
        /* GPUs multiply the error by quants that are not centred on zero. */
        disturb(pass, values + start, pass->quantised_run,
                largest / (rounds_to_half(pass->builder->shape) ? 127 : 254));
    }
}

/* They have outliers, so one scale for 256 of them would drown every fault in its noise. */
static bool takes_gated_values(const struct tensor_type *type)
{
    return type->block_length < LONGEST_BLOCK;
}

/* These steps each return new rows, one for each token, which the caller frees. */

static float *normalised(const struct pass *pass, const float *rows, enum block_input factors)
{
    float *result = must_alloc(pass->tokens * pass->length, sizeof *result);
    for (size_t start = 0; start < pass->tokens * pass->length; start += pass->length) {
        double size =
            square_root(inner(rows + start, rows + start, pass->length) / (double)pass->length +
                        (double)NORM_EPSILON);
        for (size_t i = 0; i < pass->length; i++)
            result[start + i] =
                (float)((double)rows[start + i] * (double)pass->weights[factors][i] / size);
    }
    quantise(pass, result, pass->tokens * pass->length);
    return result;
}

static float *projected(const struct pass *pass, const float *rows, enum block_input matrix)
{
    const struct tensor_input *input = &pass->builder->problem->inputs[matrix];
    float *result = must_alloc(pass->tokens * input->rows, sizeof *result);
    for (size_t token = 0; token < pass->tokens; token++) {
        float *out = result + token * input->rows;
        for (size_t row = 0; row < input->rows; row++)
            out[row] = (float)inner(pass->weights[matrix] + row * input->length,
                                    rows + token * input->length, input->length);
        disturb(pass, out, input->rows,
                pass->noise * square_root(inner(out, out, input->rows) / input->rows));
    }
    return result;
}

static float *rotated(const struct pass *pass, const float *rows, enum block_input matrix)
{
    size_t length = pass->length / HEADS;
    float *result = projected(pass, rows, matrix);
    AUTO_FREE double *turned = must_alloc(2 * length, sizeof *turned);
    for (size_t head = 0; head < pass->tokens * HEADS; head++) {
        rotate(result + head * length, (uint32_t)length, (int)(head / HEADS) + 1, false, turned,
               turned + length);
        for (size_t i = 0; i < length; i++)
            result[head * length + i] = (float)turned[i];
    }
    return result;
}

static float *attended(const struct pass *pass, const float *rows)
{
    size_t length = pass->length / HEADS;
    AUTO_FREE float *queries = rotated(pass, rows, BLOCK_QUERY);
    AUTO_FREE float *keys = rotated(pass, rows, BLOCK_KEY);
    AUTO_FREE float *values = projected(pass, rows, BLOCK_VALUE);
    AUTO_FREE float *mixed = must_alloc(pass->tokens * pass->length, sizeof *mixed);
    for (size_t head = 0; head < pass->tokens * HEADS; head++) {
        double total = 0;
        for (size_t seen = head % HEADS; seen <= head; seen += HEADS) {
            double share =
                exponential(inner(keys + seen * length, queries + head * length, length) *
                            (double)attention_scale((uint32_t)length));
            for (size_t i = 0; i < length; i++)
                mixed[head * length + i] += (float)share * values[seen * length + i];
            total += share;
        }
        for (size_t i = 0; i < length; i++)
            mixed[head * length + i] /= (float)total;
    }
    quantise(pass, mixed, pass->tokens * pass->length);
    return projected(pass, mixed, BLOCK_OUTPUT);
}

static float *gated(const struct pass *pass, const float *rows)
{
    size_t count = pass->tokens * pass->builder->shape->m;
    AUTO_FREE float *gate = projected(pass, rows, BLOCK_GATE);
    AUTO_FREE float *up = projected(pass, rows, BLOCK_UP);
    for (size_t i = 0; i < count; i++)
        up[i] *= (float)((double)gate[i] / (1 + exponential(-(double)gate[i])));
    if (takes_gated_values(pass->builder->shape->type))
        quantise(pass, up, count);
    return projected(pass, up, BLOCK_DOWN);
}

static float *transformed(const struct pass *pass)
{
    AUTO_FREE float *first = normalised(pass, pass->weights[BLOCK_TOKENS], BLOCK_ATTENTION_NORM);
    AUTO_FREE float *middle = attended(pass, first);
    for (size_t i = 0; i < pass->tokens * pass->length; i++)
        middle[i] += pass->weights[BLOCK_TOKENS][i];
    AUTO_FREE float *second = normalised(pass, middle, BLOCK_GATE_NORM);
    float *last = gated(pass, second);
    for (size_t i = 0; i < pass->tokens * pass->length; i++)
        last[i] += middle[i];
    return last;
}

static void add_block_inputs(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    add_values(builder, shape->k, shape->n, 1, 8);
    int32_t *positions = add_input(builder, &tensor_type_i32, shape->n, 1, 1);
    float *mask = add_values(builder, shape->n, shape->n, 1, 0);
    for (uint32_t token = 0; token < shape->n; token++) {
        positions[token] = (int32_t)token + 1;
        for (uint32_t later = token + 1; later < shape->n; later++)
            mask[token * shape->n + later] = -INFINITY;
    }
    /* These keep scores and gates near 1, and make no activation stand out. */
    for (int norm = BLOCK_ATTENTION_NORM; norm <= BLOCK_GATE_NORM; norm++) {
        float *factors = add_values(builder, shape->k, 1, 1, 0.2F);
        for (uint32_t i = 0; i < shape->k; i++)
            factors[i] = (factors[i] + (float)random_sign(&builder->random)) * 0.7F *
                         attention_scale(shape->k);
    }
    for (int matrix = BLOCK_QUERY; matrix < BLOCK_DOWN; matrix++)
        add_weights(builder, shape->k, matrix >= BLOCK_GATE ? shape->m : shape->k, 1);
    struct tensor_case last = *shape;
    last.type = takes_gated_values(shape->type) ? shape->type : tensor_type_named("f16");
    builder->shape = &last;
    add_weights(builder, shape->m, shape->k, 1);
    builder->shape = shape;
}

static double noise_of(const struct tensor_case *shape)
{
    if (rounds_to_half(shape))
        return HALF_ROUNDOFF * square_root(shape->m) / 2;
    if (shape->arithmetic == ARITHMETIC_GGML_SINGLE && same(shape->type->name, "f32"))
        return SINGLE_ROUNDOFF * square_root(shape->m) * 2;
    /* TF32 truncates both inputs. */
    return (shape->arithmetic == ARITHMETIC_GGML_TF32 ? 6 : 2) * HALF_ROUNDOFF;
}

void inputs_block(struct problem_builder *builder)
{
    const struct tensor_case *shape = builder->shape;
    add_block_inputs(builder);
    begin_results(builder, shape->k, shape->n);
    struct pass pass = {.builder = builder, .tokens = shape->n, .length = shape->k};
    for (size_t i = 0; i <= BLOCK_DOWN; i++)
        pass.weights[i] = decode_input(&builder->problem->inputs[i]);
    AUTO_FREE float *expected = transformed(&pass);

    pass.quantised_run = shape->type->block_length > 1 ? shape->type->block_length : 0;
    pass.noise = noise_of(shape);
    AUTO_FREE double *squares = must_alloc(builder->problem->count, sizeof *squares);
    AUTO_FREE double *means = must_alloc(shape->n, sizeof *means);
    for (int trial = 0; trial < TRIALS; trial++) {
        AUTO_FREE float *moved = transformed(&pass);
        for (size_t i = 0; i < builder->problem->count; i++) {
            double square = (double)((moved[i] - expected[i]) * (moved[i] - expected[i])) / TRIALS;
            squares[i] += square;
            means[i / shape->k] += square / shape->k;
        }
    }
    /* So few trials can understate one element's variance, but not its token's mean. */
    for (size_t i = 0; i < builder->problem->count; i++)
        expect(builder, i, (double)expected[i],
               DEVIATIONS * square_root(larger(squares[i], means[i / shape->k])));
    for (size_t i = 0; i <= BLOCK_DOWN; i++)
        free(pass.weights[i]);
}
