/* Gaps that are left because the software is simply not installed. Each is a note, until something
 * that is needed turns out to depend on it. */
#include "base/vendors.h"
#include "diagnose/fixes.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/windows_fixes.h"

static bool is_absent(const struct diagnosis *diagnosis, const json_t *card, const char *id)
{
    const json_t *api = diagnosis_api(diagnosis, id);
    bool has_unknown_driver = false;
    FOR_EACH (driver, get(api, "drivers"))
        has_unknown_driver |= !vendors_of_driver(get_string(driver, "library"));
    return is_open_gap(diagnosis, card, id) &&
           (!has(api, "loader.path") || !(makers_driver(api, card) || has_unknown_driver));
}

/* Returns the finding only when it is new, so that several cards share one. */
static json_t *add_absence(struct diagnosis *diagnosis, enum finding_kind kind, const json_t *card,
                           const char *id, const char *part)
{
    if (!is_absent(diagnosis, card, id))
        return NULL;
    const json_t *api = diagnosis_api(diagnosis, id);
    const char *scope = get_string(card, "vendor_id");
    bool is_new = !finding_with_scope(diagnosis, kind, scope);
    json_t *finding =
        finding_once(diagnosis, kind, INFO, scope, part ? part : get_string(card, "name"),
                     get_string(card, "name"));
    finding_explains(finding, card, id);
    set_string(finding, "api", id);
    if (!has(api, "loader.path"))
        finding_evidence(finding, "%s is not installed.", get_string(api, "loader.name"));
    FOR_EACH (file, get(api, "unusable_files"))
        finding_evidence(finding, "%s: %s.", get_string(file, "path"), get_string(file, "problem"));
    return is_new ? finding : NULL;
}

static void judge_level_zero(struct diagnosis *diagnosis, const json_t *card)
{
    bool has_driver = makers_driver(diagnosis_api(diagnosis, "level_zero"), card) != NULL;
    json_t *finding = add_absence(diagnosis, LEVEL_ZERO_MISSING, card, "level_zero",
                                  has_driver ? "loader" : "driver");
    if (!finding)
        return;
    if (diagnosis_is_of_windows(diagnosis)) {
        if (!has_driver)
            finding_evidence(finding, "Its driver, version %s, registers no LevelZeroDriverPath.",
                             get_string(card, "driver_version"));
        fix_by_graphics_driver(finding, card);
        return;
    }
    if (!has_driver)
        finding_evidence(finding,
                         "The kernel drives this GPU, but libze_intel_gpu.so.1 is not installed.");
    fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_LEVEL_ZERO,
                      get_flag(card, "legacy")
                          ? "Where your distribution's release is older than 24.35"
                          : "Install the loader and the driver");
    if (get_flag(card, "legacy")) {
        finding_evidence(finding, "Intel's compute runtime dropped %s in release 24.35.",
                         get_string(card, "family"));
        fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_LEGACY,
                          "Otherwise take the legacy1 packages from Intel");
    }
}

static void judge_cuda(struct diagnosis *diagnosis, const json_t *card)
{
    bool is_other_driver = !has_nvidias_driver(card) && is_open_gap(diagnosis, card, "cuda");
    json_t *finding = add_absence(diagnosis, CUDA_DRIVER_MISSING, card, "cuda", NULL);
    if (!finding && is_other_driver && !cause_of_gap(diagnosis, card, "cuda")) {
        finding = finding_add(diagnosis, CUDA_DRIVER_MISSING, INFO, get_string(card, "pci"),
                              get_string(card, "name"), NULL);
        finding_explains(finding, card, "cuda");
    }
    if (!finding)
        return;
    if (is_other_driver)
        finding_evidence(finding,
                         "The card is driven by %s, and CUDA needs NVIDIA's own kernel module.",
                         get_string(card, "driver"));
    if (has(diagnosis->facts, "system.container") && !is_other_driver)
        finding_fix(
            finding, NULL,
            "Start the container with %s, and with compute among NVIDIA_DRIVER_CAPABILITIES.",
            container_options_for(diagnosis, VENDOR_NVIDIA));
    else
        fix_by_installing(diagnosis, finding, SOFTWARE_NVIDIA_DRIVER,
                          "Install NVIDIA's driver, which may need your distribution's non-free "
                          "repository, and reboot");
}

static void judge_opencl(struct diagnosis *diagnosis, const json_t *card)
{
    json_t *finding = add_absence(diagnosis, OPENCL_ICD_MISSING, card, "opencl", NULL);
    bool is_intel = string_is(card, "vendor_id", VENDOR_INTEL);
    if (!finding)
        return;
    if (is_intel && has(diagnosis_api(diagnosis, "sycl"), "loader.path") &&
        api_reaches(diagnosis, diagnosis_api(diagnosis, "level_zero"), card)) {
        finding_set_severity(finding, WARNING);
        finding_evidence(finding, "SYCL programs that use oneDNN need OpenCL beside Level Zero, or "
                                  "fail with \"could not create an engine\".");
    }
    fix_by_installing(diagnosis, finding,
                      is_intel                                   ? SOFTWARE_INTEL_OPENCL
                      : string_is(card, "vendor_id", VENDOR_AMD) ? SOFTWARE_AMD_OPENCL
                                                                 : SOFTWARE_NVIDIA_OPENCL,
                      "Install the OpenCL driver");
}

static void judge_vulkan(struct diagnosis *diagnosis, const json_t *card)
{
    /* Beside ROCm, its own OpenCL driver is the better advice, and the only one for Instinct cards.
     */
    if (api_reaches(diagnosis, diagnosis_api(diagnosis, "hip"), card))
        return;
    bool has_driver = makers_driver(diagnosis_api(diagnosis, "vulkan"), card) != NULL;
    json_t *finding = add_absence(diagnosis, VULKAN_DRIVER_MISSING, card, "vulkan", NULL);
    if (!finding)
        return;
    enum software driver = string_is(card, "vendor_id", VENDOR_INTEL) ? SOFTWARE_INTEL_VULKAN
                           : string_is(card, "vendor_id", VENDOR_AMD) ? SOFTWARE_AMD_VULKAN
                                                                      : SOFTWARE_NVIDIA_VULKAN;
    fix_by_installing(diagnosis, finding, has_driver ? SOFTWARE_VULKAN_LOADER : driver,
                      has_driver ? "Install the loader" : "Install the driver");
}

void rule_absent_drivers(struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards) {
        judge_level_zero(diagnosis, card);
        judge_cuda(diagnosis, card);
        judge_opencl(diagnosis, card);
        judge_vulkan(diagnosis, card);
    }
}
