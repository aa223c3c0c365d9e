/* Plants faults in kernels that run on the host, and prints a table of the first level whose cases
 * catch each, and of whether a mean squared error of 5e-4 would, on the cases up to that level and
 * the standard one. The first row has no fault. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tensor/inputs.h"
#include "tensor/validate.h"

#define MEAN_ERROR_LIMIT 5e-4

enum fault {
    NONE,
    ONE_ZERO,
    ONE_SLIGHTLY_OFF,
    ONE_OFF_IN_HALVES,
    ONE_NAN,
    LAST_UNWRITTEN,
    DROPPED_TAIL,
    DROPPED_LAST_PRODUCT,
    SWAPPED_NIBBLES,
    ONE_BLOCK_SCALE,
    SCALE_LOW_BIT,
    LOST_FIFTH_BIT,
    LOST_SCALE_BITS,
    UNSIGNED_SCALE,
    NEIGHBOURS_SCALE,
    TRANSPOSED_TILE,
    ROW_OFF_BY_ONE,
    LAST_ROW_CLAMPED,
    WRITE_AFTER,
    WRITE_BEFORE,
    STALE_BUFFER,
    ADDS_TO_OUTPUT,
    HALF_INPUTS,
    HALF_SUMS,
    SHORT_INDEX,
    LONG_INDEX,
    NO_BROADCAST,
    NO_EPSILON,
    MASK_IGNORED,
    OTHER_PAIRING,
    QUICK_GELU,
    RARE,
};

static const struct mutation {
    enum fault fault;
    enum tensor_op op;
    const char *type;
    enum arithmetic arithmetic;
    const char *description;
} mutations[] = {
    {NONE, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "none"},
    {ONE_ZERO, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE,
     "one element is zero, in outputs of over 2,000"},
    {ONE_SLIGHTLY_OFF, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE,
     "one element is off by 0.1% of the RMS"},
    {ONE_SLIGHTLY_OFF, OP_MATMUL, "q6_K", ARITHMETIC_GGML_SINGLE,
     "the same, on ggml's CPU backend"},
    {ONE_OFF_IN_HALVES, OP_MATMUL, "q4_K", ARITHMETIC_GGML_HALF,
     "one is off by 5% in rows of 256, on a backend that sums halves"},
    {ONE_NAN, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "one element is NaN"},
    {LAST_UNWRITTEN, OP_GET_ROWS, "f16", ARITHMETIC_SINGLE, "the last element is not written"},
    {DROPPED_TAIL, OP_MATMUL, "f16", ARITHMETIC_SINGLE, "the tail after the last 32 is dropped"},
    {DROPPED_LAST_PRODUCT, OP_MATMUL, "q8_0", ARITHMETIC_SINGLE,
     "rows of 4,096 and up lose their last product"},
    {SWAPPED_NIBBLES, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "nibbles are swapped"},
    {ONE_BLOCK_SCALE, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "one block's scale is 3% off"},
    {SCALE_LOW_BIT, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "scales lose their last bit"},
    {LOST_FIFTH_BIT, OP_MATMUL, "q5_0", ARITHMETIC_SINGLE,
     "a block's last quant loses its fifth bit"},
    {LOST_SCALE_BITS, OP_MATMUL, "q4_K", ARITHMETIC_GGML_HALF,
     "the last minimum loses its high bits, on a backend that sums halves"},
    {UNSIGNED_SCALE, OP_GET_ROWS, "q6_K", ARITHMETIC_SINGLE, "an inner scale loses its sign"},
    {NEIGHBOURS_SCALE, OP_MATMUL, "q4_0", ARITHMETIC_GGML_SINGLE,
     "activations get the next block's scale"},
    {TRANSPOSED_TILE, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "a tile of 8 by 8 is transposed"},
    {ROW_OFF_BY_ONE, OP_GET_ROWS, "f16", ARITHMETIC_SINGLE, "row numbers are off by one"},
    {LAST_ROW_CLAMPED, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE,
     "an odd last row repeats the one before"},
    {WRITE_AFTER, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "a stray write after the output"},
    {WRITE_BEFORE, OP_GET_ROWS, "f16", ARITHMETIC_SINGLE, "a stray write before it"},
    {STALE_BUFFER, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE,
     "the first activations are still the last launch's"},
    {ADDS_TO_OUTPUT, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE,
     "results are added to what the output held"},
    {HALF_INPUTS, OP_MATMUL, "f32", ARITHMETIC_GGML_SINGLE, "F32 weights are rounded to F16"},
    {HALF_SUMS, OP_MATMUL, "f32", ARITHMETIC_GGML_TF32, "F32 is summed in F16, on CUDA"},
    {SHORT_INDEX, OP_GET_ROWS, "f32", ARITHMETIC_SINGLE, "an index wraps at 16 bits"},
    {LONG_INDEX, OP_GET_ROWS, "q8_0", ARITHMETIC_SINGLE, "an index wraps at 22 bits"},
    {NO_BROADCAST, OP_ADD, "f32", ARITHMETIC_SINGLE, "a broadcast repeats only the first row"},
    {NO_EPSILON, OP_RMS_NORM, "f32", ARITHMETIC_SINGLE, "epsilon is a tenth too large"},
    {MASK_IGNORED, OP_SOFTMAX, "f32", ARITHMETIC_SINGLE, "masked elements get 1e-6"},
    {OTHER_PAIRING, OP_ROPE, "f32", ARITHMETIC_SINGLE, "RoPE pairs the wrong elements"},
    {QUICK_GELU, OP_GELU, "f32", ARITHMETIC_GGML_SINGLE, "GELU is the quick approximation"},
    {RARE, OP_MATMUL, "q4_0", ARITHMETIC_SINGLE, "one element is 1% off in one launch of 20"},
};

struct mutant {
    struct tensor_backend backend;
    enum fault fault;
    unsigned launches;
    float stale_activation;
    bool caught, caught_by_mean;
};

static float to_half_precision(float value)
{
    int exponent = 0;
    float whole = ldexpf(frexpf(value, &exponent), 11);
    return ldexpf(nearbyintf(whole), exponent - 11);
}

static void misread_block(enum fault fault, uint8_t *block, size_t index)
{
    for (size_t i = 2; fault == SWAPPED_NIBBLES && i < 18; i++)
        block[i] = (uint8_t)(block[i] << 4 | block[i] >> 4);
    if (fault == ONE_BLOCK_SCALE && index == 5)
        block[0] ^= 0x20;
    else if (fault == SCALE_LOW_BIT)
        block[0] &= 0xFE;
    else if (fault == LOST_FIFTH_BIT)
        block[5] &= 0x7F;
    else if (fault == LOST_SCALE_BITS)
        block[11] &= 0x3F;
    else if (fault == UNSIGNED_SCALE)
        block[200] &= 0x7F;
}

static float *read_weights(enum fault fault, struct tensor_input input)
{
    AUTO_FREE char *copy = must_copy_bytes(input.bytes.data, input.bytes.size);
    for (size_t at = 0; at < input.bytes.size; at += input.type->block_bytes)
        misread_block(fault, (uint8_t *)copy + at, at / input.type->block_bytes);
    input.bytes.data = copy;
    return decode_input(&input);
}

static float largest_of_block(const float *activations, size_t block)
{
    float largest = 0;
    for (size_t i = 0; i < 32; i++)
        largest = fmaxf(largest, fabsf(activations[32 * block + i]));
    return largest;
}

static float multiply(const struct mutant *mutant, const float *weights, const float *activations,
                      size_t k)
{
    enum fault fault = mutant->fault;
    size_t end = fault == DROPPED_TAIL && k > 32 ? k - k % 32
                                                 : k - (fault == DROPPED_LAST_PRODUCT && k >= 4096);
    float sum = 0;
    for (size_t i = 0; i < end; i++) {
        float activation = fault == STALE_BUFFER && !i && mutant->launches
                               ? mutant->stale_activation
                               : activations[i];
        if (fault == NEIGHBOURS_SCALE)
            activation *= largest_of_block(activations, (i / 32 + 1) % (k / 32)) /
                          largest_of_block(activations, i / 32);
        sum += (fault == HALF_INPUTS ? to_half_precision(weights[i]) : weights[i]) * activation;
        sum = fault == HALF_SUMS ? to_half_precision(sum) : sum;
    }
    return sum;
}

static void compute_with_weights(struct mutant *mutant, const struct tensor_case *shape,
                                 const struct tensor_problem *problem, float *results)
{
    enum fault fault = mutant->fault;
    AUTO_FREE float *weights = read_weights(fault, problem->inputs[0]);
    const float *activations = problem->inputs[1].bytes.data;
    const int32_t *picks = problem->inputs[1].bytes.data;
    size_t mask = fault == SHORT_INDEX ? 0xFFFF : fault == LONG_INDEX ? 0x3FFFFF : SIZE_MAX;
    for (size_t i = 0; i < problem->count - (fault == LAST_UNWRITTEN); i++) {
        size_t row = shape->op == OP_MATMUL
                         ? i % shape->m
                         : ((size_t)picks[i / shape->k] + (fault == ROW_OFF_BY_ONE)) % shape->m;
        row -= fault == LAST_ROW_CLAMPED && row && row % 2 == 0 && row == shape->m - 1;
        float value = shape->op == OP_MATMUL
                          ? multiply(mutant, weights + row * shape->k,
                                     activations + i / shape->m * shape->k, shape->k)
                          : weights[(row * shape->k + i % shape->k) & mask];
        results[i] = fault == ADDS_TO_OUTPUT ? results[i] + value : value;
    }
    mutant->stale_activation = activations[0];
}

static void compute_on_row(enum fault fault, const struct tensor_case *shape,
                           const struct tensor_problem *problem, size_t row, float *results)
{
    const float *x = (const float *)problem->inputs[0].bytes.data + row * shape->k;
    const void *other = problem->inputs[problem->input_count - 1].bytes.data;
    AUTO_FREE double *turned = must_alloc(2 * (size_t)shape->k, sizeof *turned);
    if (fault == OTHER_PAIRING)
        rotate(x, shape->k, ((const int32_t *)other)[row], true, turned, turned + shape->k);
    float mean_square = (float)(dot(x, x, shape->k, 0).sum / shape->k);
    for (size_t i = 0; i < shape->k; i++)
        results[i] =
            fault == NO_BROADCAST
                ? x[i] + ((const float *)other)[(shape->m == shape->n ? row * shape->k : 0) + i]
            : fault == NO_EPSILON   ? x[i] / sqrtf(mean_square + 1.1F * NORM_EPSILON)
            : fault == MASK_IGNORED ? fmaxf((float)problem->expected[row * shape->k + i], 1e-6F)
            : fault == QUICK_GELU   ? x[i] / (1 + expf(-1.702F * x[i]))
                                    : (float)turned[i];
}

static void damage_results(const struct mutant *mutant, const struct tensor_case *shape,
                           size_t count, float *results)
{
    enum fault fault = mutant->fault;
    float rms = (float)sqrt(dot(results, results, count, 0).sum / (double)count);
    float *victim = &results[count / 2];
    if (fault == ONE_ZERO && count > 2000)
        *victim = 0;
    else if (fault == ONE_SLIGHTLY_OFF)
        *victim += rms / 1000;
    else if (fault == ONE_OFF_IN_HALVES && shape->k == 256)
        *victim += rms / 20;
    else if (fault == RARE && mutant->launches % 20 == 19)
        *victim += rms / 100;
    else if (fault == ONE_NAN)
        *victim = NAN;
    else if (fault == WRITE_AFTER || fault == WRITE_BEFORE)
        *(fault == WRITE_AFTER ? results + count : results - 1) = 0;
    for (size_t i = 0; fault == TRANSPOSED_TILE && shape->m >= 8 && shape->n >= 8 && i < 64; i++) {
        float *upper = &results[i / 8 * shape->m + i % 8];
        float *lower = &results[i % 8 * shape->m + i / 8];
        float kept = *upper;
        *upper = i / 8 < i % 8 ? *lower : kept;
        *lower = i / 8 < i % 8 ? kept : *lower;
    }
}

static enum case_outcome compute(struct tensor_backend *self, const struct tensor_case *shape,
                                 const struct tensor_problem *problem, struct bytes *output)
{
    struct mutant *mutant = (struct mutant *)self;
    float *results = (float *)output->data + GUARD_WORDS;
    if (shape->op <= OP_GET_ROWS)
        compute_with_weights(mutant, shape, problem, results);
    for (size_t row = 0; shape->op > OP_GET_ROWS && row < shape->n; row++)
        compute_on_row(mutant->fault, shape, problem, row, results + row * shape->k);
    damage_results(mutant, shape, problem->count, results);
    mutant->launches++;

    double errors = 0;
    for (size_t i = 0; i < problem->count; i++)
        errors += pow((double)results[i] - problem->expected[i], 2);
    /* test-backend-ops also has sentinels around its tensors. */
    mutant->caught_by_mean |=
        mutant->fault == WRITE_AFTER || mutant->fault == WRITE_BEFORE ||
        !(errors <= MEAN_ERROR_LIMIT * dot(results, results, problem->count, 0).sum);
    return CASE_COMPUTED;
}

static void judged(struct tensor_backend *self, const struct tensor_case *shape,
                   enum case_outcome outcome, json_t *faults)
{
    (void)shape, (void)outcome;
    ((struct mutant *)self)->caught |= faults != NULL;
    json_decref(faults);
}

static struct mutant run(const struct mutation *mutation, enum level level)
{
    struct mutant mutant = {.backend = {compute, judged}, .fault = mutation->fault};
    struct tensor_plan plan =
        mutation->arithmetic == ARITHMETIC_SINGLE
            ? tensor_plan_for(level, NULL)
            : tensor_plan_for_ggml(level, tensor_types, tensor_type_count, false, NULL);
    for (struct tensor_case *shape = plan.cases; shape < plan.cases + plan.count; shape++) {
        shape->arithmetic = mutation->arithmetic;
        if (shape->op == mutation->op && same(shape->type->name, mutation->type) &&
            !(shape->op == OP_MATMUL && shape->traits & (BROADCAST | REPACKED)))
            tensor_validate(&mutant.backend, &(struct tensor_plan){shape, 1}, 1);
    }
    free(plan.cases);
    return mutant;
}

int main(void)
{
    for (const struct mutation *mutation = mutations; mutation < mutations + COUNT_OF(mutations);
         mutation++) {
        const char *first = NULL;
        bool by_mean = false;
        for (int level = LEVEL_QUICK; level <= (first ? LEVEL_STANDARD : LEVEL_FULL); level++) {
            struct mutant mutant = run(mutation, (enum level)level);
            first = first || !mutant.caught ? first : level_name((enum level)level);
            by_mean |= mutant.caught_by_mean;
        }
        printf("| %s | %s %s | %s | %s |\n", mutation->description, mutation->type,
               tensor_op_name(mutation->op), first ? first : "never", by_mean ? "yes" : "no");
    }
}
