/* Which code suits which device, and which failures that explains. */
#include "diagnose/situation/gpu_targets.h"

#include "diagnose/diagnose.h"
#include "facts.h"

static json_t *cuda_code(const char *target, const char *ptx)
{
    return json_pack("{sb s[{ss ss ss*}]}", "complete", true, "targets", "target", target, "format",
                     ptx ? "PTX" : "cubin", "ptx_version", ptx);
}

TEST(cuda_compatibility)
{
    static const struct {
        const char *target, *ptx, *card, *driver;
        enum code_fit fit;
    } cases[] = {
        {"sm_86", NULL, "sm_89", "12.0", CODE_FITS},
        {"sm_89", NULL, "sm_86", "12.0", CODE_NOT_BUILT},
        {"sm_86", NULL, "sm_90", "12.0", CODE_NOT_BUILT},
        {"sm_86", "8.0", "sm_120", "12.8", CODE_FITS},
        {"sm_90a", "8.0", "sm_90", "12.8", CODE_FITS},
        {"sm_90a", "8.0", "sm_100", "12.8", CODE_NOT_BUILT},
        {"sm_120a", NULL, "sm_121", "13.0", CODE_NOT_BUILT},
        {"sm_120f", NULL, "sm_121", "13.0", CODE_FITS},
        {"sm_100f", "9.0", "sm_120", "13.0", CODE_NOT_BUILT},
        {"sm_75", "8.5", "sm_89", "12.5", CODE_FITS},
        {"sm_75", "8.7", "sm_89", "12.7", CODE_NEEDS_NEWER_DRIVER},
        {"sm_75", "9.1", "sm_89", "13.0", CODE_NEEDS_NEWER_DRIVER},
        {"sm_75", "9.0", "sm_61", "12.8", CODE_NOT_BUILT},
        {"sm_75", NULL, "", "12.8", CODE_FITS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_auto_t *code = cuda_code(cases[i].target, cases[i].ptx);
        const struct device device = {.architecture = cases[i].card,
                                      .api_version = cases[i].driver};
        if (cuda_fit_of(code, &device) != cases[i].fit)
            fail_msg("%s on %s", cases[i].target, cases[i].card);
        set_flag(code, "complete", false);
        assert_int_not_equal(cuda_fit_of(code, &device), CODE_NOT_BUILT);
    }
}

static bool hip_suits(const char *target, const char *card)
{
    json_auto_t *targets = json_pack("[{ss}]", "target", target);
    return hip_targets_suit(targets, card);
}

TEST(hip_compatibility)
{
    assert_true(hip_suits("gfx90a", "gfx90a:sramecc+:xnack-"));
    assert_true(hip_suits("gfx90a:xnack-", "gfx90a:sramecc+:xnack-"));
    assert_false(hip_suits("gfx90a:xnack+", "gfx90a:sramecc+:xnack-"));
    assert_false(hip_suits("gfx1030", "gfx1031"));
    assert_true(hip_suits("gfx10-3-generic", "gfx1031"));
    assert_false(hip_suits("gfx10-1-generic", "gfx1031"));
    assert_false(hip_suits("gfx9-generic", "gfx90a"));
    assert_true(hip_suits("gfx12-generic", "gfx1299"));
    assert_false(hip_suits("gfx11-generic", "gfx1299"));
    assert_true(hip_suits("amdgcnspirv", "gfx1031"));
    assert_true(hip_suits("gfx1030", ""));
}

static bool sycl_suits(const char *target, const char *processor, const char *backend,
                       const char *family)
{
    json_auto_t *targets = json_pack("[{ss ss*}]", "target", target, "processor", processor);
    const struct card card = {.family = family};
    const struct device device = {
        .is_gpu = true, .backend = backend, .card = family ? &card : NULL};
    return sycl_targets_suit(targets, &device);
}

TEST(sycl_compatibility)
{
    assert_true(sycl_suits("spir64", NULL, "level_zero", NULL));
    assert_false(sycl_suits("spir64", NULL, "cuda", NULL));
    assert_true(sycl_suits("nvptx64", NULL, "cuda", NULL));
    assert_false(sycl_suits("amdgcn", NULL, "opencl", NULL));
    assert_true(sycl_suits("spir64_gen", NULL, "level_zero", "Battlemage"));
    assert_true(sycl_suits("spir64_gen", "intel_gpu_acm_g10", "level_zero", "Alchemist"));
    assert_false(sycl_suits("spir64_gen", "intel_gpu_acm_g10", "level_zero", "Battlemage"));
    assert_true(sycl_suits("spir64_gen", "intel_gpu_acm_g10", "level_zero", NULL));
}

/* A backend with code for sm_90 alone has this check on an sm_86 card. Returns the finding with
 * this id, or null. */
static json_t *finding_after(const char *check, const char *id)
{
    AUTO_FREE char *text = format(
        "{'app': {'backends': [{'name': 'cuda', 'path': '/a.so'}]}, 'apis': {"
        " 'cuda': {'api': 'cuda', 'devices': [{'id': 'cuda:0', 'api': 'cuda', 'type': 'gpu',"
        "  'pci': 'c', 'architecture': 'sm_86', 'as_given': true}]},"
        " 'ggml': {'api': 'ggml', 'devices': [{'id': 'ggml:0', 'api': 'ggml', 'backend': 'cuda',"
        "  'pci': 'c', 'library': '/a.so', 'as_given': true, 'checks': [%s]}]}}}",
        check);
    json_auto_t *facts = parse(text);
    set(json_array_get(get(facts, "app.backends"), 0), "device_code", cuda_code("sm_90", NULL));
    json_auto_t *request = json_object();
    json_auto_t *report = diagnose(request, facts);
    return json_incref(find_by(get(report, "findings"), "id", id));
}

#define DIES_WITH(output)                                                                          \
    "{'outcome': 'died', 'last': {'step': 'launch'}, 'crash': {}, 'output': '" output "'}"

TEST(only_the_failure_that_missing_code_gives_is_blamed_on_it)
{
    json_auto_t *explained =
        finding_after(DIES_WITH("CUDA error: no kernel image is available"), "driver-crash");
    assert_true(starts_with(get_string(explained, "caused_by"), "gpu-arch"));
    json_auto_t *other = finding_after(DIES_WITH("CUDA error: out of memory"), "driver-crash");
    assert_true(other && !has(other, "caused_by"));
    json_auto_t *prediction =
        finding_after(DIES_WITH("CUDA error: out of memory"), "gpu-arch-not-built");
    assert_non_null(prediction);
}

TEST(a_device_that_passed_overrules_the_prediction)
{
    assert_null(finding_after("{'outcome': 'finished', 'result': {'cases': {'passed': 1}}}",
                              "gpu-arch-not-built"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuda_compatibility),
        cmocka_unit_test(hip_compatibility),
        cmocka_unit_test(sycl_compatibility),
        cmocka_unit_test(only_the_failure_that_missing_code_gives_is_blamed_on_it),
        cmocka_unit_test(a_device_that_passed_overrules_the_prediction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
