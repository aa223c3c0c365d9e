#include "tensor/problem.h"

#include "base/text.h"
#include "os/threads.h"
#include "tensor/inputs.h"

#define GRID_BLOCK 32
#define GRID_LIMIT 127
#define SMALL_LIMIT 4
#define LARGEST_WHOLE_HALF 2048
#define WEIGHTS_PER_STREAM ((size_t)1 << 17)

static poser *const posers[OP_COUNT] = {
    [OP_MATMUL] = pose_matmul,
    [OP_GET_ROWS] = pose_get_rows,
    [OP_ADD] = pose_elementwise,
    [OP_MUL] = pose_elementwise,
    [OP_SCALE] = pose_elementwise,
    [OP_SILU] = pose_elementwise,
    [OP_GELU] = pose_elementwise,
    [OP_RMS_NORM] = pose_norm,
    [OP_SOFTMAX] = pose_softmax,
    [OP_ROPE] = pose_rope,
    [OP_COPY] = pose_conversion,
    [OP_MATMUL_ID] = pose_matmul_id,
    [OP_FLASH_ATTENTION] = pose_flash_attention,
    [OP_SET_ROWS] = pose_conversion,
    [OP_ARGSORT] = pose_argsort,
    [OP_NORM] = pose_norm,
    [OP_GROUP_NORM] = pose_norm,
    [OP_IM2COL] = pose_im2col,
    [OP_BLOCK] = pose_block,
};

void *add_input(struct posing *posing, const struct tensor_type *type, uint32_t length,
                uint32_t rows, uint32_t slices)
{
    size_t size = tensor_row_bytes(type, length) * rows * slices;
    struct tensor_input *input = &posing->problem->inputs[posing->problem->input_count++];
    *input = (struct tensor_input){type, length, rows, slices, {must_alloc(size, 1), size}};
    return input->bytes.data;
}

float *add_values(struct posing *posing, uint32_t length, uint32_t rows, uint32_t slices,
                  float limit)
{
    float *values = add_input(posing, tensor_type_named("f32"), length, rows, slices);
    for (size_t i = 0; i < (size_t)length * rows * slices; i++)
        values[i] = limit * random_signed_unit(&posing->random);
    return values;
}

/* Matrix units that take 11 bits of each input lose nothing of exact ones. */
bool has_exact_inputs(const struct tensor_case *shape)
{
    return (shape->traits & EXACT || shape->arithmetic == ARITHMETIC_GGML_TF32) &&
           !(shape->traits & OFF_GRID) && shape->type->exact_step > 0;
}

void share_out(const struct posing *posing, size_t count, void (*work)(void *context, size_t index),
               void *context)
{
    if (tensor_case_work(posing->shape) >= WORK_WORTH_THREADS)
        os_in_parallel(count, work, context);
    else
        for (size_t i = 0; i < count; i++)
            work(context, i);
}

struct generating {
    struct posing *posing;
    struct random start;
    struct bytes blocks;
    size_t piece_bytes;
};

/* Each piece has a stream of its own, so that threads do not change the inputs. */
static void generate_piece(void *context, size_t piece)
{
    const struct generating *all = context;
    const struct tensor_type *type = all->posing->shape->type;
    bool exact = has_exact_inputs(all->posing->shape);
    struct random random = random_stream(all->start, piece);
    for (size_t at = piece * all->piece_bytes;
         at < (piece + 1) * all->piece_bytes && at < all->blocks.size; at += type->block_bytes)
        type->generate(type, &random, exact, (uint8_t *)all->blocks.data + at);
    if (!piece)
        all->posing->random = random;
}

const struct tensor_input *add_weights(struct posing *posing, uint32_t length, uint32_t rows,
                                       uint32_t slices)
{
    const struct tensor_type *type = posing->shape->type;
    add_input(posing, type, length, rows, slices);
    const struct tensor_input *input = &posing->problem->inputs[posing->problem->input_count - 1];
    struct generating all = {posing, posing->random, input->bytes,
                             tensor_row_bytes(type, WEIGHTS_PER_STREAM)};
    share_out(posing, (all.blocks.size + all.piece_bytes - 1) / all.piece_bytes, generate_piece,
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
static void fill_row_on_grid(struct posing *posing, float *row, uint32_t length)
{
    bool is_exact = posing->shape->traits & EXACT;
    uint32_t run = posing->shape->type->block_length == LONGEST_BLOCK ? LONGEST_BLOCK : GRID_BLOCK;
    /* Sums of halves cannot be exact, but can be short. */
    int limit = !is_exact ? GRID_LIMIT : rounds_to_half(posing->shape) ? 0 : SMALL_LIMIT;
    float step = 0;
    for (int left = (int)length; left > 0; left -= GRID_BLOCK) {
        uint32_t at = length - (uint32_t)left;
        if (at % run == 0)
            step = (float)ACTIVATION_STEP *
                   (float)(is_exact ? 1 : random_between(&posing->random, 1, 2));
        fill_on_grid(&posing->random, row + at, left < GRID_BLOCK ? left : GRID_BLOCK, limit, step);
    }
}

float *add_activations(struct posing *posing, uint32_t length, uint32_t rows, uint32_t slices)
{
    const struct tensor_case *shape = posing->shape;
    bool is_own = shape->arithmetic == ARITHMETIC_SINGLE;
    float *values = add_values(posing, length, rows, slices, 1);
    for (size_t row = 0; row < (size_t)rows * slices; row++) {
        for (uint32_t i = 0; is_own && shape->traits & EXACT && i < length; i++)
            values[row * length + i] =
                (float)ACTIVATION_STEP * (float)random_whole(&posing->random, SMALL_LIMIT);
        if (!is_own && !(shape->traits & OFF_GRID))
            fill_row_on_grid(posing, values + row * length, length);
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

void begin_results(struct posing *posing, size_t row_length, size_t rows)
{
    struct tensor_problem *problem = posing->problem;
    problem->row_length = row_length;
    problem->count = row_length * rows;
    problem->expected = must_alloc(problem->count, sizeof(double));
    problem->bounds = must_alloc(problem->count, sizeof(double));
}

struct tensor_problem tensor_problem_for(const struct tensor_case *tensor_case, uint64_t seed)
{
    struct tensor_problem problem = {0};
    struct posing posing = {tensor_case, &problem, {seed}};
    AUTO_FREE char *name = tensor_case_name(tensor_case);
    for (const char *at = name; *at; at++)
        posing.random.state = random_next(&posing.random) + (unsigned char)*at;
    posers[tensor_case->op](&posing);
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
