#include <math.h>
#include <string.h>

#include "tensor/judge.h"
#include "unit.h"

TEST(halves_decode_by_the_standard)
{
    assert_true(half_to_float(0x3C00) == 1.0F);
    assert_true(half_to_float(0xC100) == -2.5F);
    assert_true(half_to_float(0x7BFF) == 65504.0F);
    assert_true(half_to_float(0x0001) == 0x1p-24F);
    assert_true(half_to_float(0x0400) == 0x1p-14F);
    assert_true(isinf(half_to_float(0xFC00)) && isnan(half_to_float(0x7E00)));
}

TEST(q4_0_has_low_nibbles_first)
{
    uint8_t block[18] = {0x00, 0x38, 0xF0, 0x89};
    float values[32];
    tensor_decode_row(tensor_type_named("q4_0"), block, 32, values);
    assert_true(values[0] == -4.0F && values[16] == 3.5F && values[1] == 0.5F &&
                values[17] == 0.0F);
}

TEST(q8_0_quants_are_signed)
{
    uint8_t block[34] = {0x00, 0x40, 0x80, 0x7F};
    float values[32];
    tensor_decode_row(tensor_type_named("q8_0"), block, 32, values);
    assert_true(values[0] == -256.0F && values[1] == 254.0F && values[2] == 0.0F);
}

static float *results_of(struct bytes output)
{
    return (float *)output.data + GUARD_WORDS;
}

/* In single precision and in another order than the reference, as a device would. */
static struct bytes multiply(const struct tensor_case *shape, const struct tensor_problem *problem)
{
    struct bytes output = guarded_output_new(problem->count);
    AUTO_FREE float *row = must_alloc(shape->k, sizeof(float));
    for (size_t i = 0; i < problem->count; i++) {
        tensor_decode_row(shape->type,
                          (uint8_t *)problem->weights.data +
                              i % shape->m * tensor_row_bytes(shape->type, shape->k),
                          shape->k, row);
        float sum = 0;
        for (size_t j = shape->k; j-- > 0;)
            sum += row[j] * ((float *)problem->operand.data)[i / shape->m * shape->k + j];
        results_of(output)[i] = sum;
    }
    return output;
}

TEST(honest_arithmetic_passes_every_case_under_many_seeds)
{
    struct tensor_plan plan = tensor_plan_for(LEVEL_STANDARD);
    for (uint64_t seed = 0; seed < 10; seed++) {
        for (const struct tensor_case *shape = plan.cases; shape < plan.cases + plan.count;
             shape++) {
            if (shape->op != OP_MATMUL)
                continue;
            struct tensor_problem problem = tensor_problem_for(shape, seed);
            struct bytes output = multiply(shape, &problem);
            assert_null(tensor_judge(&problem, &output));
            free(output.data);
            tensor_problem_release(&problem);
        }
    }
    free(plan.cases);
}

TEST(exact_inputs_keep_their_promise)
{
    struct random random = {1};
    for (const struct tensor_type *type = tensor_types; type < tensor_types + tensor_type_count;
         type++) {
        for (int block = 0; block < 5000; block++) {
            uint8_t bytes[64];
            float values[LONGEST_BLOCK];
            type->generate(&random, true, bytes);
            type->decode(bytes, values);
            for (uint32_t i = 0; i < type->block_length; i++)
                assert_true(fabs((double)values[i]) <= EXACT_WEIGHT_LIMIT &&
                            fmod((double)values[i], EXACT_WEIGHT_STEP) == 0);
        }
    }
    struct tensor_plan plan = tensor_plan_for(LEVEL_FULL);
    for (size_t i = 0; i < plan.count; i++)
        assert_true(plan.cases[i].k <= 16384);
    free(plan.cases);
}

static json_t *judge_after(void (*damage)(float *results))
{
    struct tensor_case shape = {OP_MATMUL, tensor_type_named("q8_0"), 16,   9,
                                256,       ARITHMETIC_SINGLE,         false};
    struct tensor_problem problem = tensor_problem_for(&shape, 1);
    struct bytes output = multiply(&shape, &problem);
    damage(results_of(output));
    json_t *faults = tensor_judge(&problem, &output);
    free(output.data);
    tensor_problem_release(&problem);
    return faults;
}

static void nudge_by_a_thousandth_of_the_rms(float *results)
{
    float squares = 0;
    for (int i = 0; i < 16 * 9; i++)
        squares += results[i] * results[i];
    results[2 * 16 + 5] += sqrtf(squares / (16 * 9)) / 1000;
}

TEST(one_slightly_wrong_element_is_located)
{
    json_auto_t *faults = judge_after(nudge_by_a_thousandth_of_the_rms);
    assert_int_equal(get_integer(faults, "inexact"), 1);
    assert_int_equal(get_integer(json_array_get(get(faults, "examples"), 0), "row"), 2);
    assert_int_equal(get_integer(json_array_get(get(faults, "examples"), 0), "column"), 5);
}

static void damage_in_every_way(float *results)
{
    struct bytes untouched = guarded_output_new(1);
    memcpy(&results[0], results_of(untouched), sizeof(float));
    free(untouched.data);
    results[1] = NAN;
    results[2] = INFINITY;
    results[-3] += 0.5F;
    results[16 * 9 + GUARD_WORDS - 1] = 0;
}

TEST(kinds_of_fault_are_told_apart)
{
    json_auto_t *faults = judge_after(damage_in_every_way);
    assert_int_equal(get_integer(faults, "unwritten"), 1);
    assert_int_equal(get_integer(faults, "not_finite"), 2);
    assert_int_equal(get_integer(faults, "out_of_bounds.count"), 2);
    assert_int_equal(get_integer(faults, "out_of_bounds.first"), -3);
    assert_false(has(faults, "inexact"));
}

TEST(inputs_follow_the_seed)
{
    struct tensor_case shape = {OP_GET_ROWS, tensor_type_named("f16"), 5,    4,
                                64,          ARITHMETIC_SINGLE,        false};
    struct tensor_problem problems[] = {tensor_problem_for(&shape, 1),
                                        tensor_problem_for(&shape, 1),
                                        tensor_problem_for(&shape, 2)};
    assert_memory_equal(problems[0].weights.data, problems[1].weights.data,
                        problems[0].weights.size);
    assert_memory_not_equal(problems[0].weights.data, problems[2].weights.data,
                            problems[0].weights.size);
    for (size_t i = 0; i < COUNT_OF(problems); i++)
        tensor_problem_release(&problems[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_decode_by_the_standard),
        cmocka_unit_test(q4_0_has_low_nibbles_first),
        cmocka_unit_test(q8_0_quants_are_signed),
        cmocka_unit_test(honest_arithmetic_passes_every_case_under_many_seeds),
        cmocka_unit_test(exact_inputs_keep_their_promise),
        cmocka_unit_test(one_slightly_wrong_element_is_located),
        cmocka_unit_test(kinds_of_fault_are_told_apart),
        cmocka_unit_test(inputs_follow_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
