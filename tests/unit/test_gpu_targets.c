/* Which code suits which device, and which failures that explains. */
#include "diagnose/gpu_targets.h"

#include "diagnose/rules.h"
#include "unit.h"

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
        json_auto_t *device =
            json_pack("{ss ss}", "architecture", cases[i].card, "api_version", cases[i].driver);
        if (cuda_fit_of(code, device) != cases[i].fit)
            fail_msg("%s on %s", cases[i].target, cases[i].card);
        set_flag(code, "complete", false);
        assert_int_not_equal(cuda_fit_of(code, device), CODE_NOT_BUILT);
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
    json_auto_t *device = json_pack("{ss ss}", "type", "gpu", "backend", backend);
    json_auto_t *card = json_pack("{ss*}", "family", family);
    return sycl_targets_suit(targets, device, card);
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

/* A backend with code for sm_90 alone fails with this output on an sm_86 card, where the app's
 * device has this status. Returns the findings, the symptom first. */
static json_t *judge_failure(const char *status, const char *output)
{
    json_auto_t *facts = json_pack("{s{s[{ss ss so}]}}", "app", "backends", "name", "cuda", "path",
                                   "/a.so", "device_code", cuda_code("sm_90", NULL));
    json_auto_t *devices =
        json_pack("[{ss ss ss ss sb} {ss ss ss ss sb}]", "api", "cuda", "type", "gpu", "card", "c",
                  "architecture", "sm_86", "as_given", true, "api", "ggml", "backend", "cuda",
                  "card", "c", "status", status, "as_given", true);
    struct diagnosis diagnosis = {.facts = facts, .devices = devices, .findings = json_array()};
    json_t *symptom = finding_add(&diagnosis, DRIVER_CRASH, ERROR, NULL, NULL);
    set_string(symptom, "api", "ggml");
    set_string(symptom, "library", "/a.so");
    set_string(symptom, "output", output);
    rule_device_code(&diagnosis);
    return diagnosis.findings;
}

TEST(only_the_failure_that_missing_code_gives_is_blamed_on_it)
{
    json_auto_t *explained = judge_failure("failed", "CUDA error: no kernel image is available");
    assert_true(starts_with(get_string(json_array_get(explained, 0), "caused_by"), "gpu-arch"));
    json_auto_t *other = judge_failure("failed", "CUDA error: out of memory");
    assert_false(has(json_array_get(other, 0), "caused_by"));
    assert_non_null(find_by(other, "id", "gpu-arch-not-built"));
}

TEST(a_device_that_passed_overrules_the_prediction)
{
    json_auto_t *findings = judge_failure("ok", "");
    assert_null(find_by(findings, "id", "gpu-arch-not-built"));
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
