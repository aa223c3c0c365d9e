/* Gaps that are left because the software is simply not installed. Each is a note, until something
 * that is needed turns out to depend on it. */
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/reach.h"
#include "knowledge/releases.h"

static bool is_absent(const struct diagnosis *diagnosis, const struct card *card,
                      const struct api *api)
{
    bool has_unknown_driver = false;
    FOR_EACH (driver, api->drivers)
        has_unknown_driver |= !vendors_of_driver(get_string(driver, "library"));
    return is_open_gap(diagnosis, card, api->id) &&
           (!*api->loader_path || !(makers_driver(api, card) || has_unknown_driver));
}

/* Null if the software is there. The cards of one maker share a finding. */
static struct finding *add_absence(const struct diagnosis *diagnosis, enum finding_kind kind,
                                   const struct card *card, const char *id, const char *part)
{
    const struct api *api = diagnosis_api(diagnosis, id);
    if (!is_absent(diagnosis, card, api))
        return NULL;
    struct finding *finding = finding_candidate(diagnosis, kind, INFO, card->vendor_id,
                                                part ? part : card->name, card->name);
    finding_explains(diagnosis, finding, card, id);
    finding->api = id;
    if (!*api->loader_path)
        finding_evidence(finding, "%s is not installed.", api->loader_name);
    FOR_EACH (file, get(api->json, "unusable_files"))
        finding_evidence(finding, "%s: %s.", get_string(file, "path"), get_string(file, "problem"));
    return finding;
}

static void judge_level_zero(const struct diagnosis *diagnosis, const struct card *card)
{
    bool has_driver = makers_driver(diagnosis_api(diagnosis, API_LEVEL_ZERO), card);
    struct finding *finding = add_absence(diagnosis, LEVEL_ZERO_MISSING, card, API_LEVEL_ZERO,
                                          has_driver ? "loader" : "driver");
    if (!finding)
        return;
    if (diagnosis->is_windows) {
        if (!has_driver)
            finding_evidence(finding, "Its driver, version %s, registers no LevelZeroDriverPath.",
                             card->driver_version);
        fix_by_graphics_driver(finding, card);
        return;
    }
    if (!has_driver)
        finding_evidence(finding,
                         "The kernel drives this GPU, but libze_intel_gpu.so.1 is not installed.");
    const char *release = milestones[MILESTONE_INTEL_RUNTIME_DROPS_LEGACY].version;
    AUTO_FREE char *if_older =
        format("Where your distribution's release is older than %s", release);
    fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_LEVEL_ZERO,
                      card->legacy ? if_older : "Install the loader and the driver");
    if (card->legacy) {
        finding_evidence(finding, "Intel's compute runtime dropped %s in release %s.", card->family,
                         release);
        fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_LEGACY,
                          "Otherwise take the legacy1 packages from Intel");
    }
}

static void judge_cuda(const struct diagnosis *diagnosis, const struct card *card)
{
    bool is_other_driver = !has_nvidias_driver(card) && is_open_gap(diagnosis, card, API_CUDA);
    struct finding *finding = add_absence(diagnosis, CUDA_DRIVER_MISSING, card, API_CUDA, NULL);
    if (!finding && is_other_driver) {
        finding =
            finding_candidate(diagnosis, CUDA_DRIVER_MISSING, INFO, card->pci, card->name, NULL);
        finding_explains(diagnosis, finding, card, API_CUDA);
    }
    if (!finding)
        return;
    if (is_other_driver)
        finding_evidence(finding,
                         "The card is driven by %s, and CUDA needs NVIDIA's own kernel module.",
                         card->driver);
    if (diagnosis->in_container && !is_other_driver)
        finding_fix(
            finding, NULL,
            "Start the container with %s, and with compute among NVIDIA_DRIVER_CAPABILITIES.",
            container_options_for(diagnosis, VENDOR_NVIDIA));
    else
        fix_by_installing(diagnosis, finding, SOFTWARE_NVIDIA_DRIVER,
                          "Install NVIDIA's driver, which may need your distribution's non-free "
                          "repository, and reboot");
}

static void judge_opencl(const struct diagnosis *diagnosis, const struct card *card)
{
    struct finding *finding = add_absence(diagnosis, OPENCL_ICD_MISSING, card, API_OPENCL, NULL);
    bool is_intel = same(card->vendor_id, VENDOR_INTEL);
    if (!finding)
        return;
    if (is_intel && *diagnosis_api(diagnosis, API_SYCL)->loader_path &&
        api_reaches(diagnosis, API_LEVEL_ZERO, card)) {
        finding->severity = WARNING;
        finding_evidence(finding, "SYCL programs that use oneDNN need OpenCL beside Level Zero, or "
                                  "fail with \"could not create an engine\".");
    }
    fix_by_installing(diagnosis, finding,
                      is_intel                            ? SOFTWARE_INTEL_OPENCL
                      : same(card->vendor_id, VENDOR_AMD) ? SOFTWARE_AMD_OPENCL
                                                          : SOFTWARE_NVIDIA_OPENCL,
                      "Install the OpenCL driver");
}

static void judge_vulkan(const struct diagnosis *diagnosis, const struct card *card)
{
    /* Beside ROCm, its own OpenCL driver is the better advice, and the only one for Instinct cards.
     */
    if (api_reaches(diagnosis, API_HIP, card))
        return;
    bool has_driver = makers_driver(diagnosis_api(diagnosis, API_VULKAN), card);
    struct finding *finding = add_absence(diagnosis, VULKAN_DRIVER_MISSING, card, API_VULKAN, NULL);
    if (!finding)
        return;
    enum software driver = same(card->vendor_id, VENDOR_INTEL) ? SOFTWARE_INTEL_VULKAN
                           : same(card->vendor_id, VENDOR_AMD) ? SOFTWARE_AMD_VULKAN
                                                               : SOFTWARE_NVIDIA_VULKAN;
    fix_by_installing(diagnosis, finding, has_driver ? SOFTWARE_VULKAN_LOADER : driver,
                      has_driver ? "Install the loader" : "Install the driver");
}

void rule_absent_drivers(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards) {
        judge_level_zero(diagnosis, card);
        judge_cuda(diagnosis, card);
        judge_opencl(diagnosis, card);
        judge_vulkan(diagnosis, card);
    }
}
