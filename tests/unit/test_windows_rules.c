/* The rules for Windows, on facts that no test under Wine produces. */
#include "base/path_list.h"
#include "base/shell.h"
#include "diagnose/diagnose.h"
#include "facts.h"
#include "knowledge/kinds.h"

#define CARD(pci, vendor, more)                                                                    \
    "{'name': 'GPU', 'can_compute': true, 'driver': 'd', 'pci': '" pci "', 'vendor_id': '" vendor  \
    "', " more "}"
#define INTEL(more) CARD("0000:03:00.0", "8086", "'level_zero': true, " more)
#define NVIDIA CARD("0000:01:00.0", "10de", "'device_id': '2520'")
#define PASSES                                                                                     \
    "'as_given': true, 'checks': [{'outcome': 'finished', 'result': {'cases': {'passed': 2}}}]"
#define GPU(api, index, more)                                                                      \
    "{'id': '" api ":" index "', 'api': '" api "', 'type': 'gpu', 'name': 'Intel GPU', " more "}"
#define ON_INTEL(api) GPU(api, "0", "'pci': '0000:03:00.0', 'vendor_id': '8086', " PASSES)
#define ON_NVIDIA(api) GPU(api, "0", "'pci': '0000:01:00.0', 'vendor_id': '10de', " PASSES)
#define LISTING(api, result, devices)                                                              \
    "'" api "': {'api': '" api                                                                     \
    "', 'loader': {'name': 'l.dll', 'path': 'C:/Windows/System32/l.dll'},"                         \
    " 'listing': {'outcome': 'finished', 'result': {" result "}}, 'devices': [" devices "]}"
#define API(api, devices) LISTING(api, "", devices)

static void assert_suits_windows(const char *text)
{
    static const char *const words[] = {"sudo",       ".so",  "LD_",        "/etc",    "/dev",
                                        "kernel log", "apt ", "setvars.sh", "legacy1", "Linux"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (contains(text, words[i]))
            fail_msg("%s is in %s", words[i], text);
}

/* `expected` lists the findings that have no cause, as id:severity. */
static void expect_with(const char *asked, const char *pci, const char *apis, const char *expected)
{
    AUTO_FREE char *text = format("{'system': {'os': 'windows'}, 'libraries': {'recorded': true},"
                                  " 'pci': {'visible': true, %s}, 'apis': {%s}}",
                                  pci, apis);
    json_auto_t *facts = parse(text);
    json_auto_t *request = parse(asked);
    json_auto_t *report = diagnose(request, facts);
    AUTO_TEXT struct text roots = {0};
    FOR_EACH (finding, get(report, "findings"))
        if (!has(finding, "caused_by"))
            text_add_item(&roots, " ", "%s:%s", get_string(finding, "id"),
                          get_string(finding, "severity"));
    assert_string_equal(text_view(&roots), expected);
    char *findings = json_dumps(get(report, "findings"), 0);
    assert_suits_windows(findings);
    free(findings);
}

static void expect(const char *gpus, const char *apis, const char *expected)
{
    AUTO_FREE char *pci = format("'gpus': [%s]", gpus);
    expect_with("{}", pci, apis, expected);
}

TEST(intels_driver_is_judged_by_its_build)
{
    const char *apis = API("level_zero", ON_INTEL("level_zero"));
    expect(INTEL("'discrete': true, 'driver_version': '31.0.101.5522'"), apis, "");
    expect(INTEL("'discrete': true, 'driver_version': '32.0.101.4999'"), apis,
           "intel-driver-too-old:warning");
    expect(INTEL("'driver_version': '30.0.100.9805'"), apis, "intel-driver-too-old:info");
    expect(INTEL("'legacy': true, 'driver_version': '31.0.101.2111'"), apis, "");
}

TEST(a_regression_needs_both_the_release_and_the_model)
{
    const char *apis = API("level_zero", ON_INTEL("level_zero"));
    expect(INTEL("'device_id': 'e20b', 'driver_version': '32.0.101.8425'"), apis,
           "driver-regression:warning");
    expect(INTEL("'device_id': '56a0', 'driver_version': '32.0.101.8425'"), apis, "");
    expect(INTEL("'device_id': 'e20b', 'driver_version': '32.0.101.8250'"), apis, "");
}

TEST(an_intel_gpu_that_passes_need_not_have_level_zero)
{
    const char *apis = API("level_zero", "") ", " API("opencl", ON_INTEL("opencl"));
    expect(INTEL("'driver_version': '32.0.101.8976'"), apis, "level-zero-missing:info");
    expect(INTEL("'legacy': true, 'driver_version': '26.20.100.7262'"), apis,
           "intel-legacy-gpu:info");
}

TEST(a_disabled_card_is_excused_only_while_another_works)
{
    expect(INTEL("'problem': 22") ", " NVIDIA,
           API("cuda", ON_NVIDIA("cuda")) ", " API("level_zero", ""), "adapter-problem:info");
    expect(INTEL("'problem': 22"), API("level_zero", ""), "adapter-problem:error");
}

TEST(a_card_that_works_may_still_await_a_restart)
{
    expect(CARD("0000:01:00.0", "10de", "'needs_restart': true"),
           API("cuda", ON_NVIDIA("cuda")) ", " API("opencl", ""), "adapter-problem:warning");
}

TEST(cudas_errors_get_advice_for_windows)
{
    const char *card = "{'name': 'GPU', 'can_compute': true, 'driver': 'nvlddmkm', 'pci': "
                       "'0000:01:00.0', 'vendor_id': '10de'}";
    expect(card, LISTING("cuda", "'init_error': {'code': 803}", ""), "cuda-driver-mismatch:error");
    expect(card, LISTING("cuda", "'init_error': {'code': 999}", ""), "gpu-lost-at-runtime:error");
}

TEST(hip_need_not_list_an_amd_card)
{
    expect(CARD("0000:01:00.0", "1002", "'device_id': '1638'"),
           API("hip", "") ", " API("vulkan", GPU("vulkan", "0", "'vendor_id': '1002', " PASSES)),
           "");
}

#define LAYERED(index, place)                                                                      \
    GPU("opencl", index,                                                                           \
        "'platform': 'OpenCLOn12', 'platform_index': " place ", 'vendor_id': '10de', " PASSES)
#define OWN(place)                                                                                 \
    GPU("opencl", "9",                                                                             \
        "'platform': 'CUDA', 'platform_index': " place ", 'vendor_id': '10de', " PASSES)
#define TWO_PLATFORMS "'platforms': [{}, {}]"

TEST(direct3d_is_the_wrong_platform_only_when_it_comes_first)
{
    expect(NVIDIA, LISTING("opencl", TWO_PLATFORMS, LAYERED("0", "0") ", " OWN("1")),
           "opencl-wrong-platform:warning");
    expect(NVIDIA, LISTING("opencl", TWO_PLATFORMS, OWN("0") ", " LAYERED("1", "1")), "");
    expect(NVIDIA, LISTING("opencl", TWO_PLATFORMS, LAYERED("0", "0")), "opencl-icd-missing:info");
}

TEST(a_gpu_that_is_listed_twice_counts_once)
{
    expect_with("{'require': ['gpu=2']}", "'gpus': [" NVIDIA "]",
                API("opencl", OWN("0") ", " LAYERED("1", "1") ", " LAYERED("2", "1")),
                "requirement-unmet:error");
}

#define LOSES_ITS_DEVICE                                                                           \
    LISTING("vulkan",                                                                              \
            "'listing_errors': [{'call': 'vkX', 'code': -4, 'name': 'VK_ERROR_DEVICE_LOST'}]", "")

TEST(the_watchdog_is_noted_after_a_reset_while_it_is_short)
{
    const char *apis = API("cuda", ON_NVIDIA("cuda")) ", " LOSES_ITS_DEVICE;
    const char *plain = "enumeration-failed:warning";
    expect_with("{}", "'watchdog': {}, 'gpus': [" NVIDIA "]", apis,
                "enumeration-failed:warning gpu-watchdog-timeout:info");
    expect_with("{}", "'watchdog': {'TdrDelay': 60}, 'gpus': [" NVIDIA "]", apis, plain);
    expect_with("{}", "'watchdog': {'TdrLevel': 0}, 'gpus': [" NVIDIA "]", apis, plain);
    expect_with("{}", "'watchdog': {}, 'gpus': [" NVIDIA "]", API("cuda", ON_NVIDIA("cuda")), "");
}

TEST(no_remedy_for_a_symptom_rests_on_linux)
{
    for (int kind = FIRST_SYMPTOM; kind < FINDING_KIND_COUNT; kind++)
        if (!same(kind_rows[kind].link, "toolchain"))
            assert_suits_windows(kind_remedy((enum finding_kind)kind, PLATFORM_WINDOWS));
}

static void expect_edit(const char *before, const char *after, const char *expected)
{
    json_auto_t *edit = path_list_edit(before, after);
    json_auto_t *wanted = parse(expected);
    AUTO_FREE char *applied = path_list_apply(before, edit);
    assert_true(json_equal(edit, wanted));
    assert_string_equal(applied, after);
}

TEST(an_edit_names_only_the_entries_that_differ)
{
    expect_edit("a:b", "x:a:b:y", "{'first': ['x'], 'last': ['y']}");
    expect_edit("a:b:a:c", "b:c", "{'without': ['a']}");
    expect_edit("a:b", "b:a:b", "{'first': ['b']}");
    expect_edit(NULL, "x", "{'last': ['x']}");
}

static void expect_line(enum shell shell, const char *value, const char *expected)
{
    AUTO_FREE char *line = shell_script_line(shell, "V", value);
    assert_string_equal(line ? line : "refused", expected);
}

TEST(values_stay_data_in_every_shell)
{
    expect_line(SHELL_POWERSHELL, "a'$(b)", "$env:V = 'a''$(b)'\n");
    expect_line(SHELL_POWERSHELL, "$\n\xE2\x80\x99",
                "$env:V = \"`$$([char]0xA)$([char]0x2019)\"\n");
    expect_line(SHELL_POWERSHELL, NULL, "$env:V = $null\n");
    expect_line(SHELL_CMD, "%a%&\"&\"&", "@set \"V=%%a%%&\"^&\"&\"\r\n");
    expect_line(SHELL_CMD, "a\nb", "refused");
    AUTO_FREE char *word = powershell_quote("a\xE2\x80\x99; b");
    assert_string_equal(word, "'a\xE2\x80\x99\xE2\x80\x99; b'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intels_driver_is_judged_by_its_build),
        cmocka_unit_test(a_regression_needs_both_the_release_and_the_model),
        cmocka_unit_test(an_intel_gpu_that_passes_need_not_have_level_zero),
        cmocka_unit_test(a_disabled_card_is_excused_only_while_another_works),
        cmocka_unit_test(a_card_that_works_may_still_await_a_restart),
        cmocka_unit_test(cudas_errors_get_advice_for_windows),
        cmocka_unit_test(hip_need_not_list_an_amd_card),
        cmocka_unit_test(direct3d_is_the_wrong_platform_only_when_it_comes_first),
        cmocka_unit_test(a_gpu_that_is_listed_twice_counts_once),
        cmocka_unit_test(the_watchdog_is_noted_after_a_reset_while_it_is_short),
        cmocka_unit_test(no_remedy_for_a_symptom_rests_on_linux),
        cmocka_unit_test(an_edit_names_only_the_entries_that_differ),
        cmocka_unit_test(values_stay_data_in_every_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
