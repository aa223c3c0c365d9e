/* Drivers on Windows that the loader passes over, that spoil others, or whose release is at fault.
 */
#include <string.h>

#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/intel_runtime.h"
#include "diagnose/situation/reach.h"
#include "knowledge/releases.h"

static bool is_of_pack(const char *path)
{
    return contains_ignoring_case(base_name(path), "CLOn12") ||
           contains_ignoring_case(base_name(path), "vulkan_dzn");
}

static bool points_at_pack(const struct finding *symptom)
{
    FOR_EACH (frame, get(symptom->crash, "frames"))
        if (is_of_pack(get_string(frame, "module")))
            return true;
    return is_of_pack(symptom->library) ||
           (symptom->device && device_is_layered(symptom->device->json));
}

static struct finding *pack_finding(const struct diagnosis *diagnosis, enum severity severity)
{
    struct finding *finding = (severity == INFO ? finding_once : finding_candidate)(
        diagnosis, D3D12_COMPAT_PACK, severity, NULL, NULL, NULL);

    finding_fix(finding, "Get-AppxPackage Microsoft.D3DMappingLayers | Remove-AppxPackage", "%s:",
                severity == INFO
                    ? "If a SYCL program finds no device or the wrong one, uninstall the pack"
                    : "Uninstall the pack");
    return finding;
}

static void judge_pack(const struct diagnosis *diagnosis)
{
    bool is_present = has(diagnosis->facts, "pci.compatibility_pack");
    FOR_ALL (device, diagnosis->devices)
        is_present |= device_is_layered(device->json);
    FOR_ALL (symptom, diagnosis->findings) {
        if (!finding_is_open_symptom(symptom) || symptom->kind == OPENCL_ICD_CONFLICT)
            continue;
        bool miscounts = is_present && finding_says(symptom, "g_all_sycl_device_count");
        if (!miscounts && !points_at_pack(symptom))
            continue;
        struct finding *cause = pack_finding(diagnosis, WARNING);
        finding_evidence(
            cause, miscounts
                       ? "The pack is installed, and ggml's SYCL backend miscounts the devices."
                       : "The failure is in one of the pack's own drivers.");
        finding_blame(diagnosis, symptom, cause);
    }
    if (is_present && !own_draft(diagnosis, D3D12_COMPAT_PACK, NULL) &&
        *diagnosis_api(diagnosis, API_SYCL)->loader_path && card_from(diagnosis, VENDOR_INTEL)) {
        struct finding *note = pack_finding(diagnosis, INFO);
        note->title = "Microsoft's compatibility pack is installed beside SYCL";
        finding_evidence(note, "Many such machines work, and no failure here points at it.");
    }
}

static bool is_missed(const struct diagnosis *diagnosis, const json_t *driver,
                      const struct card *card)
{
    return is_open_gap(diagnosis, card, API_OPENCL) &&
           driver_serves_vendor(get_string(driver, "path"), card->vendor_id);
}

static void judge_hidden_drivers(const struct diagnosis *diagnosis, const struct api *opencl,
                                 const struct card *card)
{
    FOR_EACH (driver, get(opencl->json, "drivers_hidden_from_loader")) {
        if (!is_missed(diagnosis, driver, card))
            continue;
        struct finding *finding =
            finding_candidate(diagnosis, OPENCL_ICD_HIDDEN, WARNING, "loader", NULL, NULL);
        finding->api = API_OPENCL;
        finding_evidence(finding,
                         "%s is too old to read the adapters' keys, where %s is registered.",
                         opencl->loader_path, base_name(get_string(driver, "path")));
        finding_fix(finding, NULL,
                    "Rename that loader if it is a program's own copy. One in "
                    "System32 is renewed by installing the graphics driver.");
        finding_explains(diagnosis, finding, card, API_OPENCL);
    }
    FOR_EACH (driver, get(opencl->json, "disabled_drivers")) {
        if (!is_missed(diagnosis, driver, card))
            continue;
        struct finding *finding =
            finding_candidate(diagnosis, OPENCL_ICD_MISSING, INFO, card->pci, card->name, NULL);
        finding->api = API_OPENCL;
        finding_evidence(finding,
                         "%s is installed, but its value under %s is not 0, which disables it.",
                         get_string(driver, "path"), get_string(driver, "source"));
        fix_by_registry(finding, get_string(driver, "source"), get_string(driver, "value"), 0,
                        "Enable it");
        finding_explains(diagnosis, finding, card, API_OPENCL);
    }
}

static void judge_elevation(const struct diagnosis *diagnosis, const struct api *opencl)
{
    FOR_EACH (driver, get(opencl->json, "drivers_ignored_when_elevated")) {
        if (!*opencl->loader_path ||
            find_by(opencl->drivers, "library", get_string(driver, "path")))
            continue;
        bool lists_nothing = opencl->listing.json && !get_count(opencl->json, "devices");
        struct finding *finding = finding_once(
            diagnosis, OPENCL_ICD_HIDDEN, lists_nothing ? WARNING : INFO, "elevated", NULL, NULL);
        finding->title = "An elevated process ignores OCL_ICD_FILENAMES";
        finding->api = API_OPENCL;
        finding->unloadable = lists_nothing;
        finding_evidence(finding,
                         "The variable names %s, but this process has an administrator's "
                         "or a service's rights.",
                         get_string(driver, "path"));
        if (!finding->fixes.count)
            finding_fix(finding, NULL,
                        "Start the program without those rights, or register the "
                        "driver under HKLM\\SOFTWARE\\Khronos\\OpenCL\\Vendors.");
    }
}

void rule_windows_drivers(const struct diagnosis *diagnosis)
{
    const struct api *opencl = diagnosis_api(diagnosis, API_OPENCL);
    if (!diagnosis->is_windows)
        return;
    judge_pack(diagnosis);
    FOR_ALL (card, diagnosis->cards)
        judge_hidden_drivers(diagnosis, opencl, card);
    judge_elevation(diagnosis, opencl);
}

/* The first two numbers of 32.0.101.8976 follow Windows' driver model; the last two are the build.
 */
static const char *build_of(const char *version)
{
    const char *dot = strchr(version, '.');
    dot = dot ? strchr(dot + 1, '.') : NULL;
    return dot ? dot + 1 : NULL;
}

static void judge_age(const struct diagnosis *diagnosis, const struct card *card)
{
    const char *version = card->driver_version;
    const char *oldest = milestones[MILESTONE_INTEL_WINDOWS_DRIVER_IS_SOUND].version;
    if (!build_of(version) || compare_versions(build_of(version), build_of(oldest)) >= 0)
        return;
    /* A laptop's maker often holds back the driver of an integrated GPU that nothing computes on.
     */
    bool matters = card->discrete || *diagnosis_api(diagnosis, API_SYCL)->loader_path;
    struct finding *finding = finding_once(diagnosis, INTEL_DRIVER_TOO_OLD,
                                           matters ? WARNING : INFO, card->pci, card->name, NULL);
    finding->card = card;
    finding_evidence(finding,
                     "It is version %s. Before %s, SYCL programs are reported to abort or "
                     "to give wrong output.",
                     version, oldest);
    if (is_open_gap(diagnosis, card, API_LEVEL_ZERO) &&
        makers_driver(diagnosis_api(diagnosis, API_LEVEL_ZERO), card))
        finding_explains(diagnosis, finding, card, API_LEVEL_ZERO);
    FOR_ALL (symptom, diagnosis->findings)
        if (is_intel_runtimes_symptom(symptom, card) && symptom->device)
            finding_blame(diagnosis, symptom, finding);
}

static void judge_regressions(const struct diagnosis *diagnosis, const struct card *card)
{
    const struct regression *known =
        regression_of(PLATFORM_WINDOWS, card->driver_version, card->family, card->device_id);
    if (!known)
        return;
    struct finding *finding =
        finding_once(diagnosis, DRIVER_REGRESSION, WARNING, NULL, known->version, card->name);
    finding_evidence(finding, "%s", known->evidence);
    if (!finding->fixes.count)
        finding_fix(finding, NULL, "Go back to %s, or on to a later release.", known->last_good);
    FOR_ALL (symptom, diagnosis->findings)
        if (is_intel_runtimes_symptom(symptom, card) && symptom->kind == DRIVER_CRASH)
            finding_blame(diagnosis, symptom, finding);
}

static void judge_legacy(const struct diagnosis *diagnosis, const struct card *card)
{
    if (!is_open_gap(diagnosis, card, API_LEVEL_ZERO))
        return;
    struct finding *finding =
        finding_candidate(diagnosis, INTEL_LEGACY_GPU, INFO, card->pci, card->name, NULL);
    finding_evidence(finding,
                     "Level Zero does not list it. %s graphics stay on an older branch of "
                     "the driver, and this is version %s.",
                     card->family, card->driver_version);
    finding_fix(
        finding, NULL,
        "Install Intel's last driver for this generation, or use a Vulkan build of the program.");
    finding_explains(diagnosis, finding, card, API_LEVEL_ZERO);
}

void rule_windows_intel_releases(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards) {
        if (!diagnosis->is_windows || !is_intels_to_drive(card))
            continue;
        (card->legacy ? judge_legacy : judge_age)(diagnosis, card);
        judge_regressions(diagnosis, card);
    }
}
