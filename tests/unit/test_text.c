#include <string.h>

#include "base/selector.h"
#include "base/shell.h"
#include "base/utf8.h"
#include "crash/cxx_abi.h"
#include "render/page.h"
#include "unit.h"

static void expect(char *actual, const char *expected)
{
    assert_non_null(actual);
    assert_string_equal(actual, expected);
    free(actual);
}

TEST(invalid_utf8_is_repaired_and_valid_is_kept)
{
    expect(utf8_repair("a\xC3\xA9\xF0\x9F\x98\x80", 7), "a\xC3\xA9\xF0\x9F\x98\x80");
    static const char *const invalid[] = {"\xFF", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                          "\xE2\x82"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        AUTO_FREE char *repaired = utf8_repair(invalid[i], strlen(invalid[i]));
        json_auto_t *accepted = json_string(repaired);
        assert_true(accepted && utf8_was_repaired(repaired));
    }
}

TEST(foreign_text_cannot_steer_a_terminal_or_a_workflow)
{
    expect(harmless("a\033[2J\rb\nc\xC2\x9B", true), "a\\x1b[2J\\rb c\\x9b");
    expect(harmless("##[error]x", true), "## [error]x");
    expect(harmless("caf\xC3\xA9", false), "caf?");
    AUTO_TEXT struct text out = {0};
    struct page page = {.out = &out, .style = &(struct style){.width = 12}};
    page_paragraph(&page, 2, "%s", "123456789 ::error::x");
    assert_string_equal(text_view(&out), "  123456789\n  \\::error::x\n");
}

TEST(shell_words_are_quoted_only_when_needed)
{
    expect(shell_quote("/usr/lib/a-1.so"), "/usr/lib/a-1.so");
    expect(shell_quote(""), "''");
    expect(shell_quote("a b;$(c)'"), "'a b;$(c)'\\'''");
    expect(shell_quote("a\r"), "'a'\"$(printf '\\015')\"''");
    assert_true(shell_is_name("_A1") && !shell_is_name("1A") && !shell_is_name("A;B") &&
                !shell_is_name(""));
}

static bool selects(const char *text)
{
    json_auto_t *device = json_pack("{ss ss ss ss ss}", "id", "opencl:1", "api", "opencl", "type",
                                    "gpu", "name", "Arc A770 CPU killer", "pci", "0000:0a:00.0");
    struct selector selector;
    assert_null(selector_parse(text, true, &selector));
    return selector_matches(&selector, device);
}

TEST(selectors_match_in_any_letter_case)
{
    static const char *const matching[] = {
        "GPU",           "OpenCL",      "opencl:gpu=2",        "opencl:1",
        "opencl:arc a7", "pci:0A:00.0", "pci:00000000:0a:00.0"};
    static const char *const others[] = {"cpu",        "level_zero",    "opencl:0",
                                         "opencl:cpu", "opencl:radeon", "pci:0b:00.0"};
    for (size_t i = 0; i < COUNT_OF(matching); i++)
        assert_true(selects(matching[i]));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(selects(others[i]));
}

TEST(malformed_selectors_are_refused)
{
    static const char *const malformed[] = {"",
                                            ":",
                                            "gpu:0",
                                            "gpu cpu",
                                            "opencl:",
                                            "pci",
                                            "pci:3",
                                            "pci:100:00.0",
                                            "pci:0:0:0:0.0",
                                            "pci:03:00.0x",
                                            "gpu=0",
                                            "gpu=",
                                            "gpu=-1",
                                            "gpu=99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        struct selector selector;
        AUTO_FREE char *problem = selector_parse(malformed[i], true, &selector);
        assert_non_null(problem);
    }
}

TEST(only_mangled_symbols_are_demangled)
{
    expect(cxx_demangle_symbol("_ZN4dpct7dev_mgrC1Ev"), "dpct::dev_mgr::dev_mgr()");
    expect(cxx_demangle_symbol("f"), "f");
    expect(cxx_demangle_type("St13runtime_error"), "std::runtime_error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_utf8_is_repaired_and_valid_is_kept),
        cmocka_unit_test(foreign_text_cannot_steer_a_terminal_or_a_workflow),
        cmocka_unit_test(shell_words_are_quoted_only_when_needed),
        cmocka_unit_test(selectors_match_in_any_letter_case),
        cmocka_unit_test(malformed_selectors_are_refused),
        cmocka_unit_test(only_mangled_symbols_are_demangled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
