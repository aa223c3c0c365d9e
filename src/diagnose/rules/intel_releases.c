/* Intel GPUs that the installed release of the driver, the kernel or the firmware's settings let
 * down. */
#include <string.h>

#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/intel_runtime.h"
#include "diagnose/situation/reach.h"
#include "knowledge/releases.h"
#include "report/outcome.h"

#define SMALL_BAR_BYTES ((long long)256 << 20)

static const char *const compute_apis[] = {API_LEVEL_ZERO, API_OPENCL};

/* Whether it is 6.8.4, say, for the series "6.8". */
static bool is_of_series(const char *version, const char *series)
{
    return starts_with(version, series) && version[strlen(series)] == '.';
}

/* Whether Intel's compute runtime is installed, and does not list the card for no known reason. */
static bool is_passed_over(const struct diagnosis *diagnosis, const struct card *card)
{
    for (size_t i = 0; i < COUNT_OF(compute_apis); i++) {
        const struct api *api = diagnosis_api(diagnosis, compute_apis[i]);
        if (is_open_gap(diagnosis, card, api->id) && *api->loader_path &&
            has(makers_driver(api, card), "path"))
            return true;
    }
    return false;
}

/* The claims of a cause that keeps the whole runtime from the card. It rests on the drivers that
 * are installed. */
static void explain_gaps(const struct diagnosis *diagnosis, struct finding *finding,
                         const struct card *card)
{
    finding->card = card;
    for (size_t i = 0; i < COUNT_OF(compute_apis); i++)
        if (is_open_gap(diagnosis, card, compute_apis[i]))
            (has(makers_driver(diagnosis_api(diagnosis, compute_apis[i]), card), "path")
                 ? finding_explains
                 : finding_also_explains)(diagnosis, finding, card, compute_apis[i]);
}

static void judge_legacy(const struct diagnosis *diagnosis, const struct card *card,
                         const struct intel_runtime *runtime)
{
    bool dropped = false;
    for (size_t i = 0; i < COUNT_OF(compute_apis); i++) {
        const json_t *driver = makers_driver(diagnosis_api(diagnosis, compute_apis[i]), card);
        bool may_have_dropped =
            card->legacy && !runtime->build && !contains(get_string(driver, "library"), "legacy");
        dropped |= is_open_gap(diagnosis, card, compute_apis[i]) && has(driver, "path") &&
                   (intel_driver_has_dropped(diagnosis, driver, card) || may_have_dropped);
    }
    if (!dropped)
        return;
    struct finding *finding =
        finding_candidate(diagnosis, INTEL_LEGACY_GPU, WARNING, card->pci, card->name, NULL);
    const char *release = milestones[MILESTONE_INTEL_RUNTIME_DROPS_LEGACY].version;
    finding_evidence(
        finding, "The kernel drives this GPU, but the compute runtime dropped %s in %s%s%s.",
        card->family, release, *runtime->version ? ", and this is " : "", runtime->version);
    AUTO_FREE char *advice =
        format("Install the legacy1 packages, from Intel's repository or its release %s.%s",
               release, milestones[MILESTONE_INTEL_BUILD_DROPS_LEGACY].version);
    fix_by_installing(diagnosis, finding, SOFTWARE_INTEL_LEGACY, advice);
    explain_gaps(diagnosis, finding, card);
}

static void judge_age(const struct diagnosis *diagnosis, const struct card *card,
                      const struct intel_runtime *runtime)
{
    bool no_load = diagnosis->request.no_load;
    bool predates = runtime->has_date && *card->first_runtime &&
                    compare_versions(runtime->version, card->first_runtime) < 0;
    if (predates && (no_load || is_passed_over(diagnosis, card))) {
        struct finding *finding = (no_load ? finding_once : finding_candidate)(
            diagnosis, INTEL_DRIVER_TOO_OLD, WARNING, card->pci, card->name, NULL);
        finding_evidence(finding, "%s needs release %s or later, and this is %s.", card->family,
                         card->first_runtime, runtime->version);
        explain_gaps(diagnosis, finding, card);
    }
    FOR_ALL (symptom, diagnosis->findings) {
        if (symptom->kind != KERNEL_BUILD_FAILED || !is_intel_runtimes_symptom(symptom, card))
            continue;
        const json_t *spirv = symptom->device->spirv_versions;
        bool lacks_ours =
            same(symptom->api, API_LEVEL_ZERO) && spirv && !array_has_string(spirv, "1.2");
        if (!lacks_ours && !finding_says(symptom, "Unsupported SPIR-V version"))
            continue;
        struct finding *finding = finding_candidate(diagnosis, INTEL_DRIVER_TOO_OLD, WARNING,
                                                    card->pci, card->name, NULL);
        finding_evidence(finding, "It does not take SPIR-V 1.2.");
        finding_blame(diagnosis, symptom, finding);
    }
}

void rule_intel_releases(const struct diagnosis *diagnosis)
{
    struct intel_runtime runtime = intel_runtime_of(diagnosis);
    FOR_ALL (card, diagnosis->cards) {
        if (!is_intels_to_drive(card))
            continue;
        if (!diagnosis->is_windows)
            judge_legacy(diagnosis, card, &runtime);
        judge_age(diagnosis, card, &runtime);
    }
}

static void judge_bar(const struct diagnosis *diagnosis, const struct card *card)
{
    if (!card->discrete || !card->largest_bar || card->largest_bar > SMALL_BAR_BYTES)
        return;
    struct finding *finding =
        finding_add(diagnosis, SMALL_BAR, WARNING, card->pci, card->name, NULL);
    finding_evidence(finding, "Its largest memory window is %s.",
                     size_text((uint64_t)card->largest_bar).text);
    finding->card = card;
    FOR_ALL (symptom, diagnosis->findings)
        if (is_intel_runtimes_symptom(symptom, card) &&
            string_is(symptom->crash, "signal", "SIGBUS"))
            finding_blame(diagnosis, symptom, finding);
    if (!is_passed_over(diagnosis, card))
        return;
    struct finding *hiding =
        finding_candidate(diagnosis, SMALL_BAR, WARNING, card->pci, card->name, NULL);
    finding_evidence(hiding,
                     "Intel's driver hides such a card under xe, and under i915 from "
                     "release %s until %s.",
                     milestones[MILESTONE_INTEL_RUNTIME_HIDES_SMALL_BAR].version,
                     milestones[MILESTONE_INTEL_RUNTIME_SHOWS_SMALL_BAR].version);
    explain_gaps(diagnosis, hiding, card);
}

static void judge_regressions(const struct diagnosis *diagnosis, const struct card *card,
                              const struct intel_runtime *runtime)
{
    const struct regression *known =
        regression_of(PLATFORM_LINUX, runtime->version, card->family, card->device_id);
    if (!known)
        return;
    struct finding *finding =
        finding_once(diagnosis, DRIVER_REGRESSION, WARNING, NULL, runtime->version, card->name);
    finding_evidence(finding, "%s", known->evidence);
    if (!finding->fixes.count)
        finding_fix(finding, NULL, "Go back to release %s, or on to a later one.",
                    known->last_good);
    FOR_ALL (symptom, diagnosis->findings)
        if (is_intel_runtimes_symptom(symptom, card) && symptom->kind == DRIVER_CRASH)
            finding_blame(diagnosis, symptom, finding);
}

/* One that `stands` counts even if it explains nothing. */
static struct finding *mismatch(const struct diagnosis *diagnosis, const struct card *card,
                                const struct intel_runtime *runtime, bool stands, const char *sign)
{
    struct finding *finding = (stands ? finding_once : finding_candidate)(
        diagnosis, KERNEL_RUNTIME_MISMATCH, WARNING, NULL, NULL, NULL);
    finding_evidence(finding, "%s runs on %s in Linux %s, with runtime %s.", card->name,
                     card->driver, diagnosis->kernel,
                     *runtime->version ? runtime->version : "of an unknown release");
    finding_evidence(finding, "%s", sign);
    return finding;
}

static void judge_kernel(const struct diagnosis *diagnosis, const struct card *card,
                         const struct intel_runtime *runtime)
{
    const char *new_kernel = milestones[MILESTONE_LINUX_NEEDS_NEW_INTEL_RUNTIME].version;
    const char *new_runtime = milestones[MILESTONE_INTEL_RUNTIME_FITS_NEW_LINUX].version;
    bool is_early = runtime->has_date && compare_versions(runtime->version, new_runtime) < 0 &&
                    compare_versions(diagnosis->kernel, new_kernel) >= 0;
    bool is_foreseen =
        diagnosis->request.no_load && is_of_series(diagnosis->kernel, new_kernel) &&
        !is_of_series(runtime->version, milestones[MILESTONE_INTEL_RUNTIME_OF_UNKNOWN_FIT].version);
    if (is_early && (is_foreseen || is_passed_over(diagnosis, card))) {
        AUTO_FREE char *sign = format(
            "From Linux %s on, runtimes of early 2024 and before may list no GPU.", new_kernel);
        explain_gaps(diagnosis, mismatch(diagnosis, card, runtime, is_foreseen, sign), card);
    }
    FOR_ALL (symptom, diagnosis->findings) {
        if (!is_intel_runtimes_symptom(symptom, card) || !symptom->device ||
            symptom->device->failed_check.passed_cases)
            continue;
        struct run check = symptom->device->failed_check;
        if (symptom->kind == DRIVER_HANG &&
            (same(check.step, "launch") || same(check.step, "upload") ||
             same(check.step, "read back")))
            finding_blame(
                diagnosis, symptom,
                mismatch(
                    diagnosis, card, runtime, false,
                    "The very first small piece of work hangs, which no time limit explains."));
        else if (check_met_contention(check.json))
            finding_blame(diagnosis, symptom,
                          mismatch(diagnosis, card, runtime, false,
                                   "Even a few kilobytes cannot be allocated, and nothing shows "
                                   "that memory is short."));
    }
}

static void judge_shared_context(const struct diagnosis *diagnosis,
                                 const struct intel_runtime *runtime)
{
    const struct card *last = NULL;
    size_t cards = 0;
    FOR_ALL (card, diagnosis->cards) {
        if (same(card->driver, "xe") && card->discrete && !card->obstacle) {
            last = card;
            cards++;
        }
    }
    const char *year = milestones[MILESTONE_INTEL_RUNTIME_NEEDS_SHARED_CONTEXTS].version;
    const char *kernel = milestones[MILESTONE_LINUX_SHARES_INTEL_CONTEXTS].version;
    if (cards < 2 || !is_of_series(runtime->version, year) ||
        compare_versions(diagnosis->kernel, kernel) >= 0)
        return;
    AUTO_FREE char *sign = format("Before Linux %s, runtimes of 20%s are reported to fail in a "
                                  "context over several cards. doctor uses one card at a time.",
                                  kernel, year);
    struct finding *finding = mismatch(diagnosis, last, runtime, true, sign);
    json_auto_t *stop_gap =
        json_pack("{ss ss}", "NEOReadDebugKeys", "1", "ForceZeDeviceCanAccessPerReturnValue", "0");
    fix_by_environment(
        finding, stop_gap,
        "If programs fail on several cards only, update the kernel, or as a stop-gap");
}

void rule_intel_suspects(const struct diagnosis *diagnosis)
{
    struct intel_runtime runtime = intel_runtime_of(diagnosis);
    FOR_ALL (card, diagnosis->cards) {
        if (!is_intels_to_drive(card) || diagnosis->is_windows)
            continue;
        judge_bar(diagnosis, card);
        judge_regressions(diagnosis, card, &runtime);
        judge_kernel(diagnosis, card, &runtime);
    }
    judge_shared_context(diagnosis, &runtime);
}
