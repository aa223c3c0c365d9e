#include <math.h>
#include <string.h>

#include "base/text.h"
#include "os/threads.h"
#include "tensor/catalogue.h"
#include "tensor/inputs.h"
#include "tensor/judge.h"
#include "tensor/plans.h"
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
    tensor_type_named("q4_0")->decode(block, values, 32);
    assert_true(values[0] == -4.0F && values[16] == 3.5F && values[1] == 0.5F &&
                values[17] == 0.0F);
}

TEST(q8_0_quants_are_signed)
{
    uint8_t block[34] = {0x00, 0x40, 0x80, 0x7F};
    float values[32];
    tensor_type_named("q8_0")->decode(block, values, 32);
    assert_true(values[0] == -256.0F && values[1] == 254.0F && values[2] == 0.0F);
}

TEST(the_references_functions_agree_with_libm)
{
    for (int step = -4000; step <= 4000; step++) {
        double sine = 0;
        double cosine = 0;
        sine_and_cosine(step / 7.0, &sine, &cosine);
        assert_true(fabs(sine - sin(step / 7.0)) < 1e-12 && fabs(cosine - cos(step / 7.0)) < 1e-12);
        assert_true(fabs(exponential(step / 50.0) / exp(step / 50.0) - 1) < 1e-12);
    }
    assert_true(exponential(-(double)INFINITY) == 0);
}

static float *results_of(struct bytes output)
{
    return (float *)output.data + GUARD_WORDS;
}

/* Keeps 11 of the 24 significant bits. A tie goes to the even neighbour. */
static float to_half_precision(float value, bool truncate)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = (truncate ? bits : bits + 0xFFF + (bits >> 13 & 1)) & ~0x1FFFU;
    memcpy(&value, &bits, sizeof value);
    return value;
}

enum summing { BACKWARDS, AS_HALVES, AS_TWO_HALVES, IN_A_TRUNCATING_MATRIX_UNIT };

static float sum_products(const float *weights, const float *activations, size_t k,
                          enum summing how)
{
    float sums[2] = {0};
    for (size_t i = 0; i < k; i++) {
        float product =
            to_half_precision(weights[i], false) * to_half_precision(activations[i], false);
        float *sum = &sums[how == AS_TWO_HALVES ? i % 2 : 0];
        if (how == BACKWARDS)
            *sum += weights[k - 1 - i] * activations[k - 1 - i];
        else if (how != IN_A_TRUNCATING_MATRIX_UNIT)
            *sum = to_half_precision(*sum + to_half_precision(product, false), false);
        else
            *sum = i % 16 == 15 ? to_half_precision(*sum + product, true) : *sum + product;
    }
    return sums[0] + sums[1];
}

static struct bytes multiply(const struct tensor_case *shape, const struct tensor_problem *problem,
                             enum summing how)
{
    struct bytes output = guarded_output_new(problem->count);
    AUTO_FREE float *weights = decode_input(&problem->inputs[0]);
    const float *activations = problem->inputs[1].bytes.data;
    for (size_t i = 0; i < problem->count; i++)
        results_of(output)[i] = sum_products(weights + i % shape->m * shape->k,
                                             activations + i / shape->m * shape->k, shape->k, how);
    return output;
}

static void expect_plan_to_pass(struct tensor_plan plan, enum arithmetic arithmetic,
                                enum summing how)
{
    for (struct tensor_case *shape = plan.cases; shape < plan.cases + plan.count; shape++) {
        if (shape->op != OP_MATMUL || shape->traits & BROADCAST || shape->m > 50)
            continue;
        shape->arithmetic = arithmetic;
        struct tensor_problem problem = tensor_problem_for(shape, how);
        struct bytes output = multiply(shape, &problem, how);
        json_t *faults = tensor_judge(&problem, &output);
        if (faults)
            fail_msg("%s, summed in way %d: %s", tensor_case_name(shape), how,
                     json_dumps(faults, 0));
        free(output.data);
        tensor_problem_release(&problem);
    }
    free(plan.cases);
}

TEST(honest_arithmetic_passes)
{
    expect_plan_to_pass(tensor_plan_for(LEVEL_STANDARD, NULL), ARITHMETIC_SINGLE, BACKWARDS);
    for (int how = AS_HALVES; how <= IN_A_TRUNCATING_MATRIX_UNIT; how++)
        expect_plan_to_pass(
            tensor_plan_for_ggml(LEVEL_STANDARD, tensor_types, tensor_type_count, false, NULL),
            ARITHMETIC_GGML_HALF, (enum summing)how);
}

TEST(exact_inputs_keep_their_promise)
{
    struct random random = {1};
    for (const struct tensor_type *type = tensor_types; type < tensor_types + tensor_type_count;
         type++) {
        const struct ggml_type_entry *entry = ggml_type_with_id(type->ggml_id);
        assert_string_equal(entry->name, type->name);
        assert_int_equal(entry->block_bytes, type->block_bytes);
        for (int block = 0; block < 500; block++) {
            uint8_t bytes[LONGEST_BLOCK];
            float values[LONGEST_BLOCK];
            type->generate(type, &random, true, bytes);
            type->decode(bytes, values, type->block_length);
            for (uint32_t i = 0; i < type->block_length; i++)
                assert_true(fabs((double)values[i]) <= 2 &&
                            fmod((double)values[i], type->exact_step) == 0);
        }
    }
}

/* As a part of the results' RMS. */
static double widest_bound(struct tensor_case shape, uint64_t seed)
{
    struct tensor_problem problem = tensor_problem_for(&shape, seed);
    double squares = 0;
    double widest = 0;
    for (size_t i = 0; i < problem.count; i++) {
        squares += problem.expected[i] * problem.expected[i];
        widest = fmax(widest, problem.bounds[i]);
    }
    widest /= sqrt(squares / (double)problem.count);
    tensor_problem_release(&problem);
    return widest;
}

TEST(bounds_are_as_sharp_as_the_manual_says)
{
    for (const struct tensor_type *type = tensor_types; type < tensor_types + tensor_type_count;
         type++) {
        for (uint64_t seed = 1; seed <= 5; seed++) {
            for (uint32_t n = 1; n < 16; n += 7) {
                assert_true(widest_bound((struct tensor_case){OP_MATMUL, type, 16, n, 256,
                                                              ARITHMETIC_SINGLE, 0},
                                         seed) < 0.0005);
                assert_true(widest_bound((struct tensor_case){OP_MATMUL, type, 16, n, 256,
                                                              ARITHMETIC_GGML_SINGLE, 0},
                                         seed) < 0.0005);
                assert_true(widest_bound((struct tensor_case){OP_MATMUL, type, 48, n, 256,
                                                              ARITHMETIC_GGML_HALF, EXACT},
                                         seed) < 0.045);
            }
            assert_true(widest_bound((struct tensor_case){OP_MATMUL, type, 13, 1, 4096,
                                                          ARITHMETIC_SINGLE, EXACT},
                                     seed) == 0);
            assert_true(widest_bound((struct tensor_case){OP_MATMUL, type, 13, 1, 4096,
                                                          ARITHMETIC_GGML_SINGLE, EXACT},
                                     seed) == 0);
        }
    }
}

TEST(a_models_rows_join_the_plan_and_names_stay_unique)
{
    json_auto_t *rows = json_pack("[{ss si} {ss si} {ss si}]", "type", "q6_K", "k", 5120, "type",
                                  "f16", "k", 4096, "type", "tq1_0", "k", 256);
    struct tensor_plan plan =
        tensor_plan_for_ggml(LEVEL_FULL, tensor_types, tensor_type_count, true, rows);
    AUTO_STRINGS struct strings names = {0};
    for (size_t i = 0; i < plan.count; i++) {
        AUTO_FREE char *name = tensor_case_name(&plan.cases[i]);
        strings_add_unique(&names, name);
    }
    assert_int_equal(names.count, plan.count);
    assert_true(strings_contain(&names, "matmul q6_K m=16 n=9 k=5120"));
    assert_int_equal(plan.cases[plan.count - 1].op, OP_BLOCK);
    free(plan.cases);
}

static json_t *judge_after(void (*damage)(float *results))
{
    struct tensor_case shape = {OP_MATMUL, tensor_type_named("q8_0"), 16, 9,
                                256,       ARITHMETIC_SINGLE,         0};
    struct tensor_problem problem = tensor_problem_for(&shape, 1);
    struct bytes output = multiply(&shape, &problem, BACKWARDS);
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
    struct tensor_case shape = {OP_GET_ROWS, tensor_type_named("f16"), 5, 4,
                                64,          ARITHMETIC_SINGLE,        0};
    struct tensor_problem problems[] = {tensor_problem_for(&shape, 1),
                                        tensor_problem_for(&shape, 1),
                                        tensor_problem_for(&shape, 2)};
    assert_memory_equal(problems[0].inputs[0].bytes.data, problems[1].inputs[0].bytes.data,
                        problems[0].inputs[0].bytes.size);
    assert_memory_not_equal(problems[0].inputs[0].bytes.data, problems[2].inputs[0].bytes.data,
                            problems[0].inputs[0].bytes.size);
    for (size_t i = 0; i < COUNT_OF(problems); i++)
        tensor_problem_release(&problems[i]);
}

TEST(vector_sums_are_the_plain_ones_to_the_bit)
{
    enum { LENGTH = 203 };
    struct random random = {7};
    float rows[DOT_LANES][LENGTH], lanes[LENGTH * DOT_LANES], activations[LENGTH];
    for (size_t i = 0; i < LENGTH; i++) {
        activations[i] = i % 5 && i / 32 != 2 ? random_signed_unit(&random) : 0;
        for (size_t lane = 0; lane < DOT_LANES; lane++)
            rows[lane][i] = lanes[i * DOT_LANES + lane] = random_signed_unit(&random);
    }
    struct dot_product products[DOT_LANES];
    dots(lanes, activations, LENGTH, 0.25, products);
    for (size_t lane = 0; lane < DOT_LANES; lane++) {
        struct dot_product plain = dot(rows[lane], activations, LENGTH, 0.25);
        assert_memory_equal(&products[lane], &plain, sizeof plain);
    }
}

static const struct tensor_case *large_case(void)
{
    static struct tensor_case shape = {.op = OP_MATMUL, .m = 259, .n = 9, .k = 2048};
    shape.type = tensor_type_named("q4_K");
    return &shape;
}

static void pose_large_case(void *problems, size_t index)
{
    ((struct tensor_problem *)problems)[index] = tensor_problem_for(large_case(), 1);
}

/* Inside os_in_parallel() a case is posed by one thread. */
TEST(threads_change_neither_inputs_nor_results)
{
    struct tensor_problem shared = tensor_problem_for(large_case(), 1);
    struct tensor_problem lone[2];
    os_in_parallel(COUNT_OF(lone), pose_large_case, lone);
    for (struct tensor_problem *problem = lone; problem < lone + COUNT_OF(lone); problem++) {
        assert_memory_equal(problem->inputs[0].bytes.data, shared.inputs[0].bytes.data,
                            shared.inputs[0].bytes.size);
        assert_memory_equal(problem->expected, shared.expected, shared.count * sizeof(double));
        assert_memory_equal(problem->bounds, shared.bounds, shared.count * sizeof(double));
        tensor_problem_release(problem);
    }
    const char *weights = shared.inputs[0].bytes.data;
    size_t row_bytes = tensor_row_bytes(large_case()->type, large_case()->k);
    for (size_t row = 1; row < large_case()->m; row++)
        assert_memory_not_equal(weights, weights + row * row_bytes, row_bytes);
    tensor_problem_release(&shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(halves_decode_by_the_standard),
        cmocka_unit_test(q4_0_has_low_nibbles_first),
        cmocka_unit_test(q8_0_quants_are_signed),
        cmocka_unit_test(the_references_functions_agree_with_libm),
        cmocka_unit_test(honest_arithmetic_passes),
        cmocka_unit_test(bounds_are_as_sharp_as_the_manual_says),
        cmocka_unit_test(a_models_rows_join_the_plan_and_names_stay_unique),
        cmocka_unit_test(exact_inputs_keep_their_promise),
        cmocka_unit_test(one_slightly_wrong_element_is_located),
        cmocka_unit_test(kinds_of_fault_are_told_apart),
        cmocka_unit_test(inputs_follow_the_seed),
        cmocka_unit_test(vector_sums_are_the_plain_ones_to_the_bit),
        cmocka_unit_test(threads_change_neither_inputs_nor_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
