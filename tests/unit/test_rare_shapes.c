#include "probes/ggml/rare_shapes.h"

#include "unit.h"

static bool is_rare(const char *backend, const char *type_name, const json_t *rows)
{
    const struct tensor_type type = {.name = type_name, .block_length = 1};
    const struct tensor_case shape = {.op = OP_MATMUL, .type = &type, .m = 64, .n = 32, .k = 256};
    struct tensor_case stand_in;
    return ggml_shape_is_rare(backend, &shape, rows, &stand_in);
}

TEST(a_type_that_sycl_only_claims_is_rare_unless_the_model_has_it)
{
    static const char *const claimed[] = {"tq1_0", "tq2_0", "f8_e4m3"};
    for (size_t i = 0; i < COUNT_OF(claimed); i++) {
        json_auto_t *rows = json_pack("[{ss si}]", "type", claimed[i], "k", 4096);
        assert_true(is_rare("sycl", claimed[i], NULL));
        assert_false(is_rare("sycl", claimed[i], rows));
        assert_false(is_rare("cuda", claimed[i], NULL));
    }
    assert_false(is_rare("sycl", "f16", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_type_that_sycl_only_claims_is_rare_unless_the_model_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
