#include <string.h>

#include "base/text.h"
#include "redact/quoting.h"
#include "unit.h"

static void expect(char *got, const char *expected)
{
    AUTO_FREE char *owned = got;
    assert_string_equal(owned, expected);
}

static const char *const prompts[] = {
    "Write a function that returns the first element of the list",
    "There is an error in the code",
    "Dear Anna, I am sorry",
    "Call me on 555 1234",
    "1. Open the file. 2. Read each line. 3. Close it",
    "Wilhelmina",
    "请写一封辞职信",
};

TEST(messages_stay_whole)
{
    static const char *const messages[] = {
        "unknown model architecture: 'zorblax-2'",
        "failed to open C:\\Program Files (x86)\\My Models\\a.gguf: No such file or directory",
        "vk::Device::allocateMemory: ErrorOutOfDeviceMemory",
        "vector::_M_range_check: __n (which is 5) >= this->size() (which is 3)",
        "/src/ggml.c:12: GGML_ASSERT(zork > 0 && \"any words of the author's\") failed",
        "zork: /src/z.cpp:2: void frob(quux): Assertion `plugh != xyzzy' failed.",
        "SYCL error: CHECK_TRY_ERROR(op(ctx, zork)): Exception caught in this line of code.",
        "failed to allocate RPC0[<host>:50052] buffer of size 123",
        "",
    };
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        expect(quotable_message(messages[i]), messages[i]);
}

TEST(what_a_message_says_it_was_given_goes_whatever_it_is)
{
    static const char *const pairs[][2] = {
        {"syntax error; last read: '\"not valid'", "syntax error; last read: <text>"},
        {"Failed to parse input at pos 12: 42", "Failed to parse input at pos 12: <text>"},
        {"Unexpected empty grammar stack after accepting piece: no (7)",
         "Unexpected empty grammar stack after accepting piece: <text>"},
        {"Missing tool type: {\"name\":\"open\"}", "Missing tool type: <text>"},
        {"cannot use 'open the file'", "cannot use <text>"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        expect(quotable_message(pairs[i][0]), pairs[i][1]);
    expect(quotable_line("last read: 'a Bus error in the file'", "Bus error", false),
           "<text> Bus error <text>");
}

TEST(prose_goes_from_a_message_that_nobody_listed)
{
    for (size_t i = 2; i < COUNT_OF(prompts); i++) {
        AUTO_FREE char *message = format("cannot handle this: %s", prompts[i]);
        expect(quotable_message(message), "cannot handle this: <text>");
    }
    expect(quotable_message(prompts[0]), "<text>");
}

TEST(a_prompt_goes_and_the_message_that_ran_into_it_stays)
{
    static const char *const lines[][2] = {
        {"CUDA error: out of memory", "CUDA error"},
        {"ggml_cuda_init: failed to initialize CUDA: unknown error", "unknown error"},
        {"/src/ggml.c:1: GGML_ASSERT(a == b) failed", "GGML_ASSERT("},
    };
    for (size_t i = 0; i < COUNT_OF(prompts); i++) {
        for (size_t n = 0; n < 2 * COUNT_OF(lines); n++) {
            AUTO_FREE char *line = format("%s%s", prompts[i], lines[n / 2][0]);
            AUTO_FREE char *expected = format("<text> %s", lines[n / 2][0]);
            expect(quotable_line(line, lines[n / 2][1], n % 2), expected);
        }
    }
}

TEST(the_place_of_an_abort_stays_whatever_it_says)
{
    expect(quotable_message("fattn.cu:1234: Wilhelmina is asleep"), "fattn.cu:1234: <text>");
    expect(quotable_message("unsupported n_cols=12 zork"), "unsupported n_cols=12 <text>");
    expect(quotable_message("top-k.cu:12: CUB is not available"),
           "top-k.cu:12: CUB is not available");
}

TEST(a_row_of_numbers_before_a_message_goes_unless_it_is_a_time)
{
    expect(quotable_line("Call 555 867 5309 CUDA error: out of memory", "CUDA error", false),
           "<text> CUDA error: out of memory");
    const char *stamped = "2025-01-31 12:00:07 CUDA error: out of memory";
    expect(quotable_line(stamped, "CUDA error", false), stamped);
}

TEST(during_generation_not_even_a_number_may_come_first)
{
    expect(quotable_line("42 Bus error", "Bus error", false), "42 Bus error");
    expect(quotable_line("42 Bus error", "Bus error", true), "<text> Bus error");
}

TEST(a_text_may_end_anywhere)
{
    const char *whole = "a\\n ‘é’ ${HOME}/a b/c <user-1> f_(x, (y)) GGML_ASSERT(z) failed a.c:1: "
                        "Assertion `q' failed {\"k\":\"v\"} x::y can't C:\\a last read: 'z";
    for (size_t length = 0; length <= strlen(whole); length++) {
        AUTO_FREE char *start = format("Wilhelmina %.*s", (int)length, whole);
        AUTO_FREE char *message = quotable_message(start);
        AUTO_FREE char *line = quotable_line(start, "failed", length % 2);
        assert_false(contains(message, "Wilhelmina") || contains(line, "Wilhelmina"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_stay_whole),
        cmocka_unit_test(what_a_message_says_it_was_given_goes_whatever_it_is),
        cmocka_unit_test(prose_goes_from_a_message_that_nobody_listed),
        cmocka_unit_test(a_prompt_goes_and_the_message_that_ran_into_it_stays),
        cmocka_unit_test(the_place_of_an_abort_stays_whatever_it_says),
        cmocka_unit_test(a_row_of_numbers_before_a_message_goes_unless_it_is_a_time),
        cmocka_unit_test(during_generation_not_even_a_number_may_come_first),
        cmocka_unit_test(a_text_may_end_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
