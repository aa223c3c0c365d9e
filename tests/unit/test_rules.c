/* Rules on facts that are slow or awkward to bring about with drivers. */
#include "diagnose/diagnose.h"
#include "facts.h"

#define CARD(bus, vendor, driver)                                                                  \
    "{'name': 'GPU', 'can_compute': true, 'pci': '0000:0" bus ":00.0', 'vendor_id': '" vendor      \
    "', 'driver': '" driver "', 'node': '/dev/card" bus "'}"
#define NVIDIA(bus) CARD(bus, "10de", "nvidia")
#define PASSED "'cases': {'passed': 2}"
#define GPU(api, index, bus, result)                                                               \
    "{'id': '" api ":" index "', 'api': '" api                                                     \
    "', 'type': 'gpu', 'name': 'GPU', 'pci': '0000:0" bus                                          \
    ":00.0', 'as_given': true, 'checks': [{'outcome': 'finished', 'result': {" result "}}]}"
#define API(api, devices)                                                                          \
    "'" api "': {'api': '" api "', 'loader': {'name': 'l.so', 'path': '/l.so'},"                   \
    " 'listing': {'outcome': 'finished'}, 'devices': [" devices "]}"
#define ONE_CUDA_GPU API("cuda", GPU("cuda", "0", "1", PASSED))

/* `more` has further members of the facts, each after a comma. */
static json_t *report_on(const char *asked, const char *gpus, const char *apis, const char *more)
{
    AUTO_FREE char *text = format("{'libraries': {'recorded': true}, 'apis': {%s},"
                                  " 'pci': {'visible': true, 'gpus': [%s]} %s}",
                                  apis, gpus, more);
    json_auto_t *facts = parse(text);
    json_auto_t *request = parse(asked);
    return diagnose(request, facts);
}

/* `expected` is the verdict, and then the errors and warnings that have no cause. */
static void expect(const json_t *report, const char *expected)
{
    AUTO_TEXT struct text seen = {0};
    text_add(&seen, get_string(report, "verdict"));
    FOR_EACH (finding, get(report, "findings"))
        if (!has(finding, "caused_by") && !string_is(finding, "severity", "info"))
            text_addf(&seen, " %s:%s", get_string(finding, "id"), get_string(finding, "severity"));
    assert_string_equal(text_view(&seen), expected);
}

TEST(a_card_that_counts_is_not_why_there_are_too_few)
{
    json_auto_t *narrow =
        report_on("{'require': ['gpu=2']}", NVIDIA("1"), ONE_CUDA_GPU,
                  ", 'memory': {'speeds': [{'device': 'cuda:0', 'outcome': 'finished', 'result':"
                  " {'links': [{'width': 4, 'card_width': 16, 'port_width': 16}]}}]}");
    expect(narrow, "not-ready requirement-unmet:error pcie-link-narrow:warning");

    const char *apis =
        ONE_CUDA_GPU ", " API("opencl", GPU("opencl", "0", "1", "'errors': [{'step': 'build'}]"));
    json_auto_t *any = report_on("{'require': ['gpu=2']}", NVIDIA("1"), apis, "");
    expect(any, "not-ready requirement-unmet:error kernel-build-failed:warning");
    json_auto_t *named = report_on("{'require': ['opencl']}", NVIDIA("1"), apis, "");
    expect(named, "not-ready kernel-build-failed:error");

    json_auto_t *crashed = report_on(
        "{'require': ['gpu=2']}", NVIDIA("1"), ONE_CUDA_GPU,
        ", 'program': {'failures': [{'crash': {'kind': 'signal', 'signal': 'SIGSEGV'}}]}");
    expect(crashed, "not-ready program-crash:error requirement-unmet:error");
}

TEST(a_timed_kernel_that_is_wrong_or_dies_fails_its_device)
{
    static const char *const runs[] = {
        "'outcome': 'finished', 'result': {'fp32': {'faults': {'unwritten': 1, 'elements': 1}}}",
        "'outcome': 'died', 'crash': {'kind': 'signal', 'signal': 'SIGSEGV'}",
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        AUTO_FREE char *more =
            format(", 'memory': {'speeds': [{'device': 'cuda:0', %s}]}", runs[i]);
        json_auto_t *report = report_on("{'ignore': ['wrong-results', 'driver-crash']}",
                                        NVIDIA("1"), ONE_CUDA_GPU, more);
        assert_string_equal(get_string(report, "verdict"), "unknown");
        assert_non_null(find_by(get(report, "devices"), "status", "failed"));
    }
}

TEST(a_card_with_faulty_memory_counts_on_no_api)
{
    json_auto_t *report =
        report_on("{'require': ['gpu'], 'ignore': ['device-memory-faulty']}", NVIDIA("1"),
                  ONE_CUDA_GPU ", " API("vulkan", GPU("vulkan", "0", "1", PASSED)),
                  ", 'memory': {'tests': [{'device': 'cuda:0', 'outcome': 'finished', 'result':"
                  " {'round': {'tested': 4096, 'faults': {'wrong_words': 1}}}}]}");
    assert_string_equal(get_string(report, "verdict"), "not-ready");
    assert_null(find_by(get(report, "devices"), "status", "ok"));
    assert_null(find_by(get(json_array_get(get(report, "cards"), 0), "apis"), "state", "ok"));
}

TEST(cards_of_two_makers_make_no_peer_copies)
{
    const char *apis = ONE_CUDA_GPU ", " API("vulkan", GPU("vulkan", "0", "2", PASSED));
    const char *switched_on = ", 'variables': {'values': {'GGML_CUDA_P2P': '1'}}";
    json_auto_t *mixed =
        report_on("{}", NVIDIA("1") ", " CARD("2", "1002", "amdgpu"), apis, switched_on);
    expect(mixed, "ready");
}

TEST(an_error_at_any_step_has_a_finding)
{
    const char *apis = ONE_CUDA_GPU
        ", " API("opencl", GPU("opencl", "0", "2", PASSED ", 'errors': [{'step': 'release'}]"));
    json_auto_t *report = report_on("{}", NVIDIA("1") ", " CARD("2", "1002", "amdgpu"), apis, "");
    expect(report, "not-ready kernel-launch-failed:error");
}

TEST(root_in_a_container_needs_no_sudo_for_a_vendor_file)
{
    const char *apis = "'opencl': {'api': 'opencl', 'loader': {'path': '/l.so'}, 'drivers': ["
                       "{'library': 'libgone.so', 'source': '/v/a.icd'}, {'library': 'libb.so ', "
                       "'source': '/v/b.icd'}]}";
    json_auto_t *report = report_on("{'no_load': true}", "", apis,
                                    ", 'nodes': {'uid': 0}, 'system': {'container': 'docker'}");
    AUTO_FREE char *findings = json_dumps(get(report, "findings"), 0);
    assert_true(contains(findings, "\"mv ") && contains(findings, "| tee "));
}

TEST(an_old_cxx_runtime_explains_the_conflict_of_its_own_api)
{
    const char *apis = "'level_zero': {'api': 'level_zero', 'devices': [{'id': 'level_zero:0', "
                       "'api': 'level_zero', 'driver': 'a', 'type': 'cpu'}]},"
                       " 'vulkan': {'api': 'vulkan', 'devices': [{'id': 'vulkan:0', 'driver': 'b', "
                       "'api': 'vulkan', 'type': 'cpu'}],"
                       " 'drivers': [{'library': 'b', 'listing': {},"
                       " 'in_company': {'result': {'driver_error': 'GLIBCXX_3.4.32 not found'}}}]}";
    json_auto_t *report = report_on("{}", "", apis, "");
    const json_t *findings = get(report, "findings");
    assert_true(has(find_by(findings, "key", "driver-conflict@vulkan"), "caused_by"));
    assert_false(has(find_by(findings, "key", "driver-conflict@level_zero"), "caused_by"));
}

TEST(a_sycl_device_does_not_stand_in_for_the_apps_backend)
{
    const char *apis =
        "'ggml': {'api': 'ggml', 'listing': {'outcome': 'finished', 'result': {'loaded': true}},"
        " 'drivers': [{'backend': 'opencl', 'listing': {'outcome': 'finished', 'result': "
        "{'load_error': 'no'}}}],"
        " 'devices': [{'api': 'ggml', 'type': 'cpu', 'backend': 'cpu', 'as_given': true}, " GPU(
            "ggml", "0", "1", PASSED) "]},"
                                      " 'sycl': {'api': 'sycl', 'devices': [{'api': 'sycl', "
                                      "'type': 'cpu', 'backend': 'opencl', 'as_given': true}]}";
    json_auto_t *report =
        report_on("{}", CARD("1", "8086", "xe"), apis,
                  ", 'app': {'backends': [{'name': 'opencl'}, {'name': 'vulkan'}]}");
    expect(report, "ready backend-skipped:warning");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_that_counts_is_not_why_there_are_too_few),
        cmocka_unit_test(a_timed_kernel_that_is_wrong_or_dies_fails_its_device),
        cmocka_unit_test(a_card_with_faulty_memory_counts_on_no_api),
        cmocka_unit_test(cards_of_two_makers_make_no_peer_copies),
        cmocka_unit_test(an_error_at_any_step_has_a_finding),
        cmocka_unit_test(root_in_a_container_needs_no_sudo_for_a_vendor_file),
        cmocka_unit_test(an_old_cxx_runtime_explains_the_conflict_of_its_own_api),
        cmocka_unit_test(a_sycl_device_does_not_stand_in_for_the_apps_backend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
