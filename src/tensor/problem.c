#include "tensor/problem.h"

#include "os/threads.h"
#include "tensor/inputs.h"

#define GRID_BLOCK 32
#define GRID_LIMIT 127
#define SMALL_LIMIT 4
#define LARGEST_WHOLE_HALF 2048
#define WEIGHTS_PER_STREAM ((size_t)1 << 17)

static input_maker *const posers[OP_COUNT] = {
    [OP_MATMUL] = inputs_matmul,
    [OP_GET_ROWS] = inputs_get_rows,
    [OP_ADD] = inputs_elementwise,
    [OP_MUL] = inputs_elementwise,
    [OP_SCALE] = inputs_elementwise,
    [OP_SILU] = inputs_elementwise,
    [OP_GELU] = inputs_elementwise,
    [OP_RMS_NORM] = inputs_norm,
    [OP_SOFTMAX] = inputs_softmax,
    [OP_ROPE] = inputs_rope,
    [OP_COPY] = inputs_conversion,
    [OP_MATMUL_ID] = inputs_matmul_id,
    [OP_FLASH_ATTENTION] = inputs_flash_attention,
    [OP_SET_ROWS] = inputs_conversion,
    [OP_ARGSORT] = inputs_argsort,
    [OP_NORM] = inputs_norm,
    [OP_GROUP_NORM] = inputs_norm,
    [OP_IM2COL] = inputs_im2col,
    [OP_BLOCK] = inputs_block,
};

void *add_input(struct problem_builder *builder, const struct tensor_type *type, uint32_t length,
                uint32_t rows, uint32_t slices)
{
    size_t size = tensor_row_bytes(type, length) * rows * slices;
    struct tensor_input *input = &builder->problem->inputs[builder->problem->input_count++];
    *input = (struct tensor_input){type, length, rows, slices, {must_alloc(size, 1), size}};
    return input->bytes.data;
}

float *add_values(struct problem_builder *builder, uint32_t length, uint32_t rows, uint32_t slices,
                  float limit)
{
    float *values = add_input(builder, tensor_type_named("f32"), length, rows, slices);
    for (size_t i = 0; i < (size_t)length * rows * slices; i++)
        values[i] = limit * random_signed_unit(&builder->random);
    return values;
}

/* Matrix units that take 11 bits of each input lose nothing of exact ones. */
bool has_exact_inputs(const struct tensor_case *shape)
{
    return (shape->traits & EXACT || shape->arithmetic == ARITHMETIC_GGML_TF32) &&
           !(shape->traits & OFF_GRID) && shape->type->exact_step > 0;
}

void share_out(const struct problem_builder *builder, size_t count,
               void (*work)(void *context, size_t index), void *context)
{
    if (tensor_case_work(builder->shape) >= WORK_WORTH_THREADS)
        os_in_parallel(count, work, context);
    else
        for (size_t i = 0; i < count; i++)
            work(context, i);
}

struct generating {
    struct problem_builder *builder;
    struct random start;
    struct bytes blocks;
    size_t piece_bytes;
};

/* Each piece has a stream of its own, so that threads do not change the inputs. */
static void generate_piece(void *context, size_t piece)
{
    const struct generating *all = context;
    const struct tensor_type *type = all->builder->shape->type;
    bool exact = has_exact_inputs(all->builder->shape);
    struct random random = random_stream(all->start, piece);
    for (size_t at = piece * all->piece_bytes;
         at < (piece + 1) * all->piece_bytes && at < all->blocks.size; at += type->block_bytes)
        type->generate(type, &random, exact, (uint8_t *)all->blocks.data + at);
    if (!piece)
        all->builder->random = random;
}

const struct tensor_input *add_weights(struct problem_builder *builder, uint32_t length,
                                       uint32_t rows, uint32_t slices)
{
    const struct tensor_type *type = builder->shape->type;
    add_input(builder, type, length, rows, slices);
    const struct tensor_input *input = &builder->problem->inputs[builder->problem->input_count - 1];
    struct generating all = {builder, builder->random, input->bytes,
                             tensor_row_bytes(type, WEIGHTS_PER_STREAM)};
    share_out(builder, (all.blocks.size + all.piece_bytes - 1) / all.piece_bytes, generate_piece,
              &all);
    return input;
}

/* Not zero, which would hide its weight, unless the limit is. */
static int random_whole(struct random *random, int limit)
{
    return !limit ? 0 : random_sign(random) * random_between(random, 1, limit);
}

/* ggml scales a block of activations so that the largest becomes 127, rounds them, and keeps their
 * sum as a half. These lose nothing by that. */
static void fill_on_grid(struct random *random, float *block, int length, int limit, float step)
{
    for (int sum = INT32_MAX; sum > LARGEST_WHOLE_HALF || sum < -LARGEST_WHOLE_HALF;) {
        int largest = length > 1 ? random_between(random, 0, length - 1) : 0;
        sum = 0;
        for (int i = 0; i < length; i++) {
            int whole =
                i == largest ? random_sign(random) * GRID_LIMIT : random_whole(random, limit);
            block[i] = step * (float)whole;
            sum += whole;
        }
    }
}

/* Each run that shares a scale gets a power of two of its own, so that taking a neighbour's shows.
 */
static void fill_row_on_grid(struct problem_builder *builder, float *row, uint32_t length)
{
    bool is_exact = builder->shape->traits & EXACT;
    uint32_t run = builder->shape->type->block_length == LONGEST_BLOCK ? LONGEST_BLOCK : GRID_BLOCK;
    /* Sums of halves cannot be exact, but can be short. */
    int limit = !is_exact ? GRID_LIMIT : rounds_to_half(builder->shape) ? 0 : SMALL_LIMIT;
    float step = 0;
    for (int left = (int)length; left > 0; left -= GRID_BLOCK) {
        uint32_t at = length - (uint32_t)left;
        if (at % run == 0)
            step = (float)ACTIVATION_STEP *
                   (float)(is_exact ? 1 : random_between(&builder->random, 1, 2));
        fill_on_grid(&builder->random, row + at, left < GRID_BLOCK ? left : GRID_BLOCK, limit,
                     step);
    }
}

float *add_activations(struct problem_builder *builder, uint32_t length, uint32_t rows,
                       uint32_t slices)
{
    const struct tensor_case *shape = builder->shape;
    bool is_own = shape->arithmetic == ARITHMETIC_SINGLE;
    float *values = add_values(builder, length, rows, slices, 1);
    for (size_t row = 0; row < (size_t)rows * slices; row++) {
        for (uint32_t i = 0; is_own && shape->traits & EXACT && i < length; i++)
            values[row * length + i] =
                (float)ACTIVATION_STEP * (float)random_whole(&builder->random, SMALL_LIMIT);
        if (!is_own && !(shape->traits & OFF_GRID))
            fill_row_on_grid(builder, values + row * length, length);
    }
    return values;
}

void decode_row(const struct tensor_input *input, size_t row, float *values_ret)
{
    input->type->decode((const uint8_t *)input->bytes.data +
                            row * tensor_row_bytes(input->type, input->length),
                        values_ret, input->length);
}

float *decode_input(const struct tensor_input *input)
{
    size_t count = (size_t)input->length * input->rows * input->slices;
    float *values = must_alloc(count, sizeof *values);
    input->type->decode(input->bytes.data, values, (int64_t)count);
    return values;
}

void begin_results(struct problem_builder *builder, size_t row_length, size_t rows)
{
    struct tensor_problem *problem = builder->problem;
    problem->row_length = row_length;
    problem->count = row_length * rows;
    problem->expected = must_alloc(problem->count, sizeof(double));
    problem->bounds = must_alloc(problem->count, sizeof(double));
}

struct tensor_problem tensor_problem_for(const struct tensor_case *tensor_case, uint64_t seed)
{
    struct tensor_problem problem = {0};
    struct problem_builder builder = {tensor_case, &problem, {seed}};
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    for (const char *at = name; *at; at++)
        builder.random.state = random_next(&builder.random) + (unsigned char)*at;
    posers[tensor_case->op](&builder);
    return problem;
}

size_t tensor_result_bytes(const struct tensor_problem *problem)
{
    return problem->result_type ? tensor_row_bytes(problem->result_type, problem->count)
                                : problem->count * sizeof(float);
}

void tensor_problem_release(struct tensor_problem *problem)
{
    for (size_t i = 0; i < problem->input_count; i++)
        free(problem->inputs[i].bytes.data);
    free(problem->expected);
    free(problem->bounds);
    *problem = (struct tensor_problem){0};
}
