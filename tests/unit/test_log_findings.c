#include "base/text.h"
#include "logs/findings.h"
#include "unit.h"

#define OUT_OF_MEMORY "allocating 512.00 MiB on device 0: cudaMalloc failed: out of memory"

TEST(a_text_gives_its_failure_and_not_the_lines_around_it)
{
    AUTO_LOG_FINDINGS struct log_findings found = log_findings_in_text(
        "terminate called after throwing an instance of 'std::runtime_error'\n" OUT_OF_MEMORY
        "\nAborted (core dumped)");
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0].kind, MODEL_DOES_NOT_FIT);
    assert_true(found.items[0].is_likely);
    assert_string_equal(found.items[0].line, OUT_OF_MEMORY);
    assert_int_equal(found.items[0].cause_count, 2);
    assert_int_equal(found.items[0].causes[1].kind, DEVICE_BUSY);
}

TEST(the_line_is_the_messages_own_although_the_one_before_is_quoted)
{
    AUTO_LOG_FINDINGS struct log_findings found = log_findings_in_text("not ready\nSYCL error");
    assert_int_equal(found.count, 1);
    assert_string_equal(found.items[0].line, "SYCL error");
}

TEST(a_text_that_is_longer_than_the_readers_block_is_read_to_its_end)
{
    AUTO_TEXT struct text text = {0};
    while (text.length < 600000)
        text_add(&text, "all is well\n");
    text_add(&text, OUT_OF_MEMORY);
    assert_true(text_suggests(text_view(&text), MODEL_DOES_NOT_FIT));
}

TEST(a_text_suggests_only_the_causes_of_its_messages)
{
    assert_true(text_suggests(OUT_OF_MEMORY, DEVICE_BUSY));
    assert_false(text_suggests(OUT_OF_MEMORY, MODEL_DAMAGED));
    assert_false(text_suggests("SYCL error", MODEL_DOES_NOT_FIT));
    assert_true(text_suggests("SYCL error", ONEAPI_MIXED_INSTALL));
    assert_false(text_suggests("amdgpu is not supported", GPU_ARCH_NOT_BUILT));
    assert_false(text_suggests("", MODEL_DOES_NOT_FIT));
    assert_false(text_suggests("pinned memory: " OUT_OF_MEMORY, MODEL_DOES_NOT_FIT));
}

TEST(a_platform_whose_driver_comes_from_elsewhere_outranks_a_messages_own_fix)
{
    AUTO_LOG_FINDINGS struct log_findings found = log_findings_in_text("CUDA error 222");
    const struct message *message = found.items[0].message;
    const char *own = message_fix(message, CUDA_DRIVER_MISMATCH, PLATFORM_LINUX);
    assert_true(starts_with(own, "Update NVIDIA's driver"));
    assert_string_equal(message_fix(message, CUDA_DRIVER_MISMATCH, PLATFORM_WINDOWS), own);
    assert_true(
        contains(message_fix(message, CUDA_DRIVER_MISMATCH, PLATFORM_WSL2), "wsl --update"));
    assert_true(contains(message_fix(message, CUDA_DRIVER_MISMATCH, PLATFORM_JETSON), "JetPack"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_gives_its_failure_and_not_the_lines_around_it),
        cmocka_unit_test(the_line_is_the_messages_own_although_the_one_before_is_quoted),
        cmocka_unit_test(a_text_that_is_longer_than_the_readers_block_is_read_to_its_end),
        cmocka_unit_test(a_text_suggests_only_the_causes_of_its_messages),
        cmocka_unit_test(a_platform_whose_driver_comes_from_elsewhere_outranks_a_messages_own_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
