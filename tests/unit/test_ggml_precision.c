/* The allowances for hardware that the tests do not have. */
#include "probes/ggml/precision.h"

#include "unit.h"

TEST(only_cards_with_fp4_kernels_may_round_to_four_bits)
{
    for (int major = 0; major <= 13; major++) {
        struct ggml_units units = {.cuda_major = major};
        assert_int_equal(ggml_arithmetic("cuda", "nvfp4", units),
                         major == 12 ? ARITHMETIC_GGML_FP4 : ARITHMETIC_GGML_HALF);
        assert_int_equal(ggml_arithmetic("cuda", "q4_0", units), ARITHMETIC_GGML_HALF);
    }
}

TEST(only_cuda_may_round_to_fp8_and_only_for_such_weights)
{
    struct ggml_units hopper = {.cuda_major = 9};
    assert_int_equal(ggml_arithmetic("cuda", "f8_e4m3", hopper), ARITHMETIC_GGML_FP8);
    assert_int_equal(ggml_arithmetic("cuda", "f8_e4m3", (struct ggml_units){.cuda_major = 7}),
                     ARITHMETIC_GGML_HALF);
    assert_int_equal(ggml_arithmetic("cpu", "f8_e4m3", (struct ggml_units){0}),
                     ARITHMETIC_GGML_SINGLE);
}

TEST(a_cpu_may_sum_halves_only_for_f16_and_if_it_has_them)
{
    struct ggml_units with = {.cpu_has_halves = true};
    assert_int_equal(ggml_arithmetic("cpu", "f16", with), ARITHMETIC_GGML_HALF);
    assert_int_equal(ggml_arithmetic("cpu", "f16", (struct ggml_units){0}), ARITHMETIC_GGML_SINGLE);
    assert_int_equal(ggml_arithmetic("cpu", "bf16", with), ARITHMETIC_GGML_SINGLE);
    assert_int_equal(ggml_arithmetic("blas", "f16", with), ARITHMETIC_GGML_SINGLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_cards_with_fp4_kernels_may_round_to_four_bits),
        cmocka_unit_test(only_cuda_may_round_to_fp8_and_only_for_such_weights),
        cmocka_unit_test(a_cpu_may_sum_halves_only_for_f16_and_if_it_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
