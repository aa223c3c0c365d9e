#include "diagnose/verdict.h"

#include "diagnose/app.h"

/* A fault counts once, however many consequences it has. */
static long long count_faults(const struct diagnosis *diagnosis, enum severity severity)
{
    long long count = 0;
    FOR_EACH (finding, diagnosis->findings) {
        const json_t *cause = cause_of_finding(diagnosis, finding);
        count += finding_severity(finding) == severity && !get_flag(finding, "ignored") &&
                 (!cause || get_flag(cause, "ignored")) && !finding_is(finding, CHECK_INCOMPLETE);
    }
    return count;
}

static bool is_needed_and_unproven(const struct diagnosis *diagnosis, const json_t *finding)
{
    const json_t *card = find_by(diagnosis->cards, "key", get_string(finding, "card"));
    if (app_has_ggml(diagnosis) && !app_backend_for(diagnosis, card, false))
        return false;
    return app_was_started(diagnosis) ? !app_device_on(diagnosis, card, true)
                                      : !card_is_ready(diagnosis, get_string(card, "key"));
}

static bool stands(const json_t *finding, enum finding_kind kind)
{
    return finding_is(finding, kind) && !get_flag(finding, "ignored");
}

/* A requirement that is only a note could be met by a device that is busy or was not tested. */
static bool has_open_requirement(const struct diagnosis *diagnosis, bool awaits_test)
{
    FOR_EACH (finding, diagnosis->findings) {
        if (finding_is(finding, REQUIREMENT_UNMET) &&
            get_flag(finding, "awaits_test") == awaits_test)
            return true;
    }
    return false;
}

/* With --require the requirements say which devices are needed; without, every card is. */
static bool needs_busy_device(const struct diagnosis *diagnosis)
{
    if (get_count(diagnosis->request, "require"))
        return has_open_requirement(diagnosis, false);
    FOR_EACH (finding, diagnosis->findings)
        if (stands(finding, DEVICE_BUSY) && has(finding, "card") &&
            is_needed_and_unproven(diagnosis, finding))
            return true;
    return false;
}

/* Flags the findings of this kind and their causes as why the verdict is unknown, so that every
 * format shows them. Returns the first, or null. */
static const json_t *flag_unsettled(const struct diagnosis *diagnosis, enum finding_kind kind)
{
    const json_t *first = NULL;
    FOR_EACH (finding, diagnosis->findings) {
        if (!stands(finding, kind))
            continue;
        set_flag(finding, "unsettled", true);
        set_flag(finding_root(diagnosis, finding), "unsettled", true);
        first = first ? first : finding;
    }
    return first;
}

struct standing {
    long long errors, warnings;
    bool any_ready, accelerator_ready;
};

/* Why a check that found no error does not show the machine to be ready; or null. */
static const char *doubt(const struct diagnosis *diagnosis, const struct standing *standing)
{
    if (needs_busy_device(diagnosis))
        return "a needed device is busy";
    const json_t *untested = flag_unsettled(diagnosis, APP_NOT_TESTED);
    if (untested)
        return has(untested, "plugins") ? "a backend in the current folder was not tested"
                                        : "none of the app's kernels ran";
    bool no_gpu_vouches = !standing->accelerator_ready && !app_was_started(diagnosis);
    if ((has_open_requirement(diagnosis, true) && flag_unsettled(diagnosis, REQUIREMENT_UNMET)) ||
        (no_gpu_vouches && flag_unsettled(diagnosis, GPU_NOT_TESTED)))
        return "a GPU was not tested";
    return standing->any_ready ? NULL : "no device passed";
}

static const char *decide(const struct diagnosis *diagnosis, const struct standing *standing,
                          const char **reason_ret)
{
    if (standing->errors || (standing->warnings && get_flag(diagnosis->request, "strict")))
        return "not-ready";
    if (finding_of_kind(diagnosis, CHECK_INCOMPLETE))
        *reason_ret = "the check is incomplete";
    else if (!diagnosis_runs_kernels(diagnosis))
        return "inspected";
    else
        *reason_ret = doubt(diagnosis, standing);
    return *reason_ret ? "unknown" : "ready";
}

static void set_summary(json_t *report, const struct standing *standing, const char *reason)
{
    AUTO_TEXT struct text details = {0};
    const char *verdict = get_string(report, "verdict");
    if (reason)
        text_add(&details, reason);
    if (same(verdict, "inspected"))
        text_add(&details, "no error found, and no kernel run");
    if (standing->errors)
        text_add_item(&details, ", ", "%lld error%s", standing->errors, plural(standing->errors));
    if (standing->warnings)
        text_add_item(&details, ", ", "%lld warning%s", standing->warnings,
                      plural(standing->warnings));
    if (same(verdict, "not-ready") && !standing->errors)
        text_add(&details, " under --strict");
    const char *word = same(verdict, "ready")       ? "Ready"
                       : same(verdict, "not-ready") ? "Not ready"
                       : same(verdict, "unknown")   ? "Unknown"
                                                    : "Inspected";
    set_format(report, "summary", "%s%s%s%s.", word,
               get_flag(report, "cpu_only") ? " (CPU only)" : "", details.length ? ": " : "",
               text_view(&details));
}

void verdict_give(const struct diagnosis *diagnosis, json_t *report)
{
    struct standing standing = {.errors = count_faults(diagnosis, ERROR),
                                .warnings = count_faults(diagnosis, WARNING)};
    FOR_EACH (device, diagnosis->devices) {
        bool counts = device_is_ready(device) && device_vouches(diagnosis, device);
        standing.any_ready |= counts;
        standing.accelerator_ready |= counts && !string_is(device, "type", "cpu");
    }
    const char *reason = NULL;
    const char *verdict = decide(diagnosis, &standing, &reason);
    set_string(report, "verdict", verdict);
    set_flag(report, "cpu_only", same(verdict, "ready") && !standing.accelerator_ready);
    if (same(verdict, "ready") && app_has_ggml(diagnosis) && !app_was_started(diagnosis))
        reason = "the app's own kernels were not run";
    set_summary(report, &standing, reason);
}
