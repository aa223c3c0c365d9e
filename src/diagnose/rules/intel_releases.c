/* Intel GPUs that the installed release of the driver, the kernel or the firmware's settings let
 * down. */
#include "base/vendors.h"
#include "diagnose/fixes.h"
#include "diagnose/intel_runtime.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

#define SMALL_BAR_BYTES ((long long)256 << 20)

static const char *const compute_apis[] = {"level_zero", "opencl"};

/* Releases reported to be broken, as of 2026-08. */
static const struct {
    const char *version, *family, *last_good;
} regressions[] = {
    {"26.27.39122.12", "Battlemage", "26.22"},
};

static bool has_unreaching_driver(const struct diagnosis *diagnosis, const json_t *card,
                                  const char *api)
{
    const json_t *facts = diagnosis_api(diagnosis, api);
    return is_open_gap(diagnosis, card, api) && has(facts, "loader.path") &&
           has(makers_driver(facts, card), "path");
}

/* Whether Intel's compute runtime is installed, and does not list the card for no known reason. */
static bool is_passed_over(const struct diagnosis *diagnosis, const json_t *card)
{
    return has_unreaching_driver(diagnosis, card, compute_apis[0]) ||
           has_unreaching_driver(diagnosis, card, compute_apis[1]);
}

static void explain_gaps(const struct diagnosis *diagnosis, json_t *finding, const json_t *card)
{
    set_string(finding, "card", get_string(card, "key"));
    for (size_t i = 0; i < COUNT_OF(compute_apis); i++)
        if (is_open_gap(diagnosis, card, compute_apis[i]))
            finding_explains(finding, card, compute_apis[i]);
}

bool is_intel_runtimes_symptom(const json_t *symptom, const json_t *card)
{
    return finding_is_open_symptom(symptom) && !string_is(symptom, "api", "vulkan") &&
           (has(symptom, "card")
                ? string_is(symptom, "card", get_string(card, "key"))
                : driver_is_makers_own(get_string(symptom, "library"), VENDOR_INTEL));
}

static void judge_legacy(struct diagnosis *diagnosis, const json_t *card,
                         const struct intel_runtime *runtime)
{
    bool dropped = false;
    for (size_t i = 0; i < COUNT_OF(compute_apis); i++) {
        const json_t *driver = makers_driver(diagnosis_api(diagnosis, compute_apis[i]), card);
        bool may_have_dropped = get_flag(card, "legacy") && !runtime->build &&
                                !contains(get_string(driver, "library"), "legacy");
        dropped |= is_open_gap(diagnosis, card, compute_apis[i]) && has(driver, "path") &&
                   (intel_driver_has_dropped(diagnosis, driver, card) || may_have_dropped);
    }
    if (!dropped)
        return;
    json_t *finding = finding_add(diagnosis, INTEL_LEGACY_GPU, WARNING, get_string(card, "pci"),
                                  get_string(card, "name"), NULL);
    finding_evidence(
        finding, "The kernel drives this GPU, but the compute runtime dropped %s in 24.35%s%s.",
        get_string(card, "family"), *runtime->version ? ", and this is " : "", runtime->version);
    fix_by_installing(
        diagnosis, finding, SOFTWARE_INTEL_LEGACY,
        "Install the legacy1 packages, from Intel's repository or its release 24.35.30872");
    explain_gaps(diagnosis, finding, card);
}

static void judge_age(struct diagnosis *diagnosis, const json_t *card,
                      const struct intel_runtime *runtime)
{
    const char *key = get_string(card, "pci");
    bool predates = runtime->has_date && has(card, "first_runtime") &&
                    compare_versions(runtime->version, get_string(card, "first_runtime")) < 0;
    if (predates && (is_passed_over(diagnosis, card) || get_flag(diagnosis->request, "no_load"))) {
        json_t *finding = finding_once(diagnosis, INTEL_DRIVER_TOO_OLD, WARNING, key,
                                       get_string(card, "name"), NULL);
        finding_evidence(finding, "%s needs release %s or later, and this is %s.",
                         get_string(card, "family"), get_string(card, "first_runtime"),
                         runtime->version);
        explain_gaps(diagnosis, finding, card);
    }
    FOR_EACH (symptom, diagnosis->findings) {
        const json_t *spirv =
            get(find_by(diagnosis->devices, "id", get_string(symptom, "device")), "spirv_versions");
        bool lacks_ours =
            string_is(symptom, "api", "level_zero") && spirv && !array_has_string(spirv, "1.2");
        if (!is_intel_runtimes_symptom(symptom, card) ||
            !finding_is(symptom, KERNEL_BUILD_FAILED) ||
            !(lacks_ours || finding_mentions(symptom, "Unsupported SPIR-V version")))
            continue;
        json_t *finding = finding_once(diagnosis, INTEL_DRIVER_TOO_OLD, WARNING, key,
                                       get_string(card, "name"), NULL);
        finding_evidence(finding, "It does not take SPIR-V 1.2.");
        finding_blame(diagnosis, symptom, finding);
    }
}

static void judge_bar(struct diagnosis *diagnosis, const json_t *card)
{
    long long bar = get_integer(card, "largest_bar");
    if (!get_flag(card, "discrete") || !bar || bar > SMALL_BAR_BYTES)
        return;
    json_t *finding = finding_add(diagnosis, SMALL_BAR, WARNING, get_string(card, "pci"),
                                  get_string(card, "name"), NULL);
    finding_evidence(finding, "Its largest memory window is %s.", size_text((uint64_t)bar).text);
    set_string(finding, "card", get_string(card, "key"));
    if (is_passed_over(diagnosis, card)) {
        finding_evidence(finding, "Intel's driver hides such a card under xe, and under i915 from "
                                  "release 25.18 until 25.27.");
        explain_gaps(diagnosis, finding, card);
    }
    FOR_EACH (symptom, diagnosis->findings)
        if (is_intel_runtimes_symptom(symptom, card) &&
            string_is(symptom, "crash.signal", "SIGBUS"))
            finding_blame(diagnosis, symptom, finding);
}

static void judge_regressions(struct diagnosis *diagnosis, const json_t *card,
                              const struct intel_runtime *runtime)
{
    for (size_t i = 0; i < COUNT_OF(regressions); i++) {
        if (!same(runtime->version, regressions[i].version) ||
            !string_is(card, "family", regressions[i].family))
            continue;
        json_t *finding = finding_once(diagnosis, DRIVER_REGRESSION, WARNING, NULL,
                                       runtime->version, get_string(card, "name"));
        finding_evidence(finding, "It is reported to die of SIGSEGV on %s cards.",
                         regressions[i].family);
        if (!get_count(finding, "fixes"))
            finding_fix(finding, NULL, "Go back to release %s, or on to a later one.",
                        regressions[i].last_good);
        FOR_EACH (symptom, diagnosis->findings)
            if (is_intel_runtimes_symptom(symptom, card) && finding_is(symptom, DRIVER_CRASH))
                finding_blame(diagnosis, symptom, finding);
    }
}

static json_t *mismatch(struct diagnosis *diagnosis, const json_t *card,
                        const struct intel_runtime *runtime, const char *pattern)
{
    json_t *finding = finding_once(diagnosis, KERNEL_RUNTIME_MISMATCH, WARNING, NULL, NULL, NULL);
    finding_evidence(finding, "%s runs on %s in Linux %s, with runtime %s.",
                     get_string(card, "name"), get_string(card, "driver"),
                     get_string(diagnosis->facts, "system.kernel"),
                     *runtime->version ? runtime->version : "of an unknown release");
    finding_evidence(finding, "%s", pattern);
    return finding;
}

static void judge_kernel(struct diagnosis *diagnosis, const json_t *card,
                         const struct intel_runtime *runtime)
{
    const char *kernel = get_string(diagnosis->facts, "system.kernel");
    bool is_early = runtime->has_date && compare_versions(runtime->version, "24.13") < 0 &&
                    compare_versions(kernel, "6.8") >= 0;
    if (is_early && (is_passed_over(diagnosis, card) ||
                     (get_flag(diagnosis->request, "no_load") && starts_with(kernel, "6.8.") &&
                      !starts_with(runtime->version, "22."))))
        explain_gaps(
            diagnosis,
            mismatch(diagnosis, card, runtime,
                     "From Linux 6.8 on, runtimes of early 2024 and before may list no GPU."),
            card);
    FOR_EACH (symptom, diagnosis->findings) {
        const json_t *device = find_by(diagnosis->devices, "id", get_string(symptom, "device"));
        if (!is_intel_runtimes_symptom(symptom, card) || !device ||
            get_integer(device_failed_check(device), "result.cases.passed"))
            continue;
        const char *step = get_string(device_failed_check(device), "last.step");
        if (finding_is(symptom, DRIVER_HANG) &&
            (same(step, "launch") || same(step, "upload") || same(step, "read back")))
            finding_blame(
                diagnosis, symptom,
                mismatch(
                    diagnosis, card, runtime,
                    "The very first small piece of work hangs, which no time limit explains."));
        else if (check_met_contention(device_failed_check(device)))
            finding_blame(diagnosis, symptom,
                          mismatch(diagnosis, card, runtime,
                                   "Even a few kilobytes cannot be allocated, and nothing shows "
                                   "that memory is short."));
    }
}

static void judge_shared_context(struct diagnosis *diagnosis, const struct intel_runtime *runtime)
{
    const json_t *last = NULL;
    size_t cards = 0;
    FOR_EACH (card, diagnosis->cards) {
        if (string_is(card, "driver", "xe") && get_flag(card, "discrete") &&
            !get_flag(card, "blocked")) {
            last = card;
            cards++;
        }
    }
    if (cards < 2 || !starts_with(runtime->version, "26.") ||
        compare_versions(get_string(diagnosis->facts, "system.kernel"), "7.1") >= 0)
        return;
    json_t *finding = mismatch(diagnosis, last, runtime,
                               "Before Linux 7.1, runtimes of 2026 are reported to fail in a "
                               "context over several cards. doctor uses one card at a time.");
    json_auto_t *stop_gap =
        json_pack("{ss ss}", "NEOReadDebugKeys", "1", "ForceZeDeviceCanAccessPerReturnValue", "0");
    fix_by_environment(
        finding, stop_gap,
        "If programs fail on several cards only, update the kernel, or as a stop-gap");
}

void rule_intel_releases(struct diagnosis *diagnosis)
{
    struct intel_runtime runtime = intel_runtime_of(diagnosis);
    FOR_EACH (card, diagnosis->cards) {
        if (!string_is(card, "vendor_id", VENDOR_INTEL) || !get_flag(card, "can_compute") ||
            get_flag(card, "blocked"))
            continue;
        if (diagnosis_is_of_windows(diagnosis)) {
            judge_age(diagnosis, card, &runtime);
            continue;
        }
        judge_legacy(diagnosis, card, &runtime);
        judge_age(diagnosis, card, &runtime);
        judge_bar(diagnosis, card);
        judge_regressions(diagnosis, card, &runtime);
        judge_kernel(diagnosis, card, &runtime);
    }
    judge_shared_context(diagnosis, &runtime);
}
