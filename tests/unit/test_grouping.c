#include <string.h>

#include "diagnose/advice/grouping.h"
#include "unit.h"

/* `outcomes` is JSON with single quotes. */
static void expect(const char *outcomes, const char *expected)
{
    AUTO_FREE char *json = format("{'result': {'outcomes': {%s}}}", outcomes);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    json_auto_t *check = json_loads(json, 0, NULL);
    assert_non_null(check);
    AUTO_FREE char *description = describe_cases(check, MARK_WRONG);
    assert_string_equal(description ? description : "nothing", expected);
}

TEST(the_simplest_rule_that_fits_is_chosen)
{
    expect("'matmul': {'f16': 'p|p|p', 'q5_K': 'p|pp|ww'}, 'get_rows': {'q5_K': 'pp'}",
           "every q5_K matmul with batch above 8");
    expect("'matmul': {'f16': 'p|p|p', 'q5_K': 'w|w|w'}, 'get_rows': {'q5_K': 'ww'}",
           "every q5_K case");
    expect("'matmul': {'f16': 'p|w|w', 'q5_K': 'p|w|w'}, 'matmul_id': {'f16': 'p|p|p'}",
           "every matmul with batch above 1");
    expect("'matmul': {'f16': 'w|p|p'}, 'matmul_id': {'q4_0': 'w|p|p'}, 'add': {'f32': 'p'}",
           "every case with batch 1");
    expect("'get_rows': {'f16': 'p', 'q4_K': 'ww', 'q5_K': 'w', 'q6_K': 'w'}",
           "every get_rows of q4_K, q5_K and q6_K");
    expect("'matmul': {'f16': 'w|w|u'}, 'add': {'f32': 'w'}", "every case");
    expect("'matmul': {'f16': 'p|p|u'}", "nothing");
    expect("", "nothing");
}

TEST(separate_faults_get_a_rule_each)
{
    expect("'matmul': {'f16': 'p|p|www', 'f32': 'p|p|p'}, 'rope': {'f32': 'ww'}",
           "every f16 matmul with batch above 8; every f32 rope");
    expect("'add': {'f32': 'pwp'}, 'rope': {'f32': 'ww'}", "every f32 rope; 1 of 3 f32 add cases");
}

TEST(every_is_never_said_against_a_case_that_ran)
{
    expect("'matmul': {'q5_K': 'p|pp|wwp'}", "2 of 6 q5_K matmul cases");
    expect("'matmul': {'q5_K': 'ww|pw|p'}", "3 of 5 q5_K matmul cases");
    expect("'rope': {'f32': 'wwd'}", "2 of 3 f32 rope cases");
    expect("'rope': {'f32': 'wwl'}", "every f32 rope that ran");
    expect("'matmul': {'q5_K': 'w|pp|pp'}", "1 of 5 q5_K matmul cases");
}

TEST(long_lists_are_summed_up)
{
    expect("'copy': {'a': 'wp', 'b': 'wp', 'c': 'wp', 'd': 'wwp', 'e': 'p'}",
           "5 of 9 copy cases of 4 types");
    expect("'copy': {'a': 'wp', 'b': 'wp'}, 'add': {'a': 'wp', 'b': 'wp'}",
           "4 of 8 cases of 4 kernels");
    expect(
        "'copy': {'a': 'w', 'b': 'w', 'c': 'w', 'd': 'w', 'e': 'w', 'f': 'w', 'g': 'w', 'h': 'p'}",
        "every copy of a, b, c, d, e and 2 more types");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simplest_rule_that_fits_is_chosen),
        cmocka_unit_test(separate_faults_get_a_rule_each),
        cmocka_unit_test(every_is_never_said_against_a_case_that_ran),
        cmocka_unit_test(long_lists_are_summed_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
