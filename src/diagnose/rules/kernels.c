/* Listed devices that fail a step or compute wrongly. */
#include "base/vendors.h"
#include "diagnose/evidence.h"
#include "diagnose/rules.h"
#include "survey/outcome.h"

#define SHOWN_CASES 3

static const struct {
    const char *step;
    enum finding_kind kind;
} steps[] = {
    {"context", CONTEXT_FAILED},      {"upload", UPLOAD_FAILED},
    {"build", KERNEL_BUILD_FAILED},   {"kernel", KERNEL_UNAVAILABLE},
    {"launch", KERNEL_LAUNCH_FAILED}, {"read back", READ_BACK_FAILED},
};

static bool any_device_is_ready(const struct diagnosis *diagnosis)
{
    FOR_EACH (device, diagnosis->devices)
        if (device_is_ready(device))
            return true;
    return false;
}

/* A refusal is off the user's path if the same hardware works some other way. Level Zero is the
 * exception for Intel's GPUs, because ggml's SYCL backend takes no other. */
static enum severity severity_of_refusal(const struct diagnosis *diagnosis, const json_t *device)
{
    if (get_count(diagnosis->request, "devices") || string_is(device, "api", "ggml"))
        return ERROR;
    if (!string_is(device, "type", "gpu"))
        return any_device_is_ready(diagnosis) ? WARNING : ERROR;
    if (string_is(device, "api", "level_zero") && string_is(device, "vendor_id", VENDOR_INTEL) &&
        !get_flag(find_by(diagnosis->cards, "key", get_string(device, "card")), "legacy"))
        return ERROR;
    return card_is_ready(diagnosis, get_string(device, "card")) ? WARNING : ERROR;
}

static void judge_step(struct diagnosis *diagnosis, const json_t *device, const json_t *check,
                       const char *step, enum finding_kind kind)
{
    json_auto_t *errors = json_array();
    AUTO_TEXT struct text subjects = {0};
    FOR_EACH (error, get(check, "result.errors")) {
        if (string_is(error, "step", step)) {
            json_array_append(errors, error);
            text_add_item(&subjects, ", ", "%s", get_string(error, "subject"));
        }
    }
    size_t count = json_array_size(errors);
    if (!count)
        return;
    const json_t *first = json_array_get(errors, 0);
    AUTO_FREE char *kernels =
        count == 1 ? format("the kernel %s", text_view(&subjects))
                   : format("the kernel %s and %zu more", get_string(first, "subject"), count - 1);
    json_t *finding = finding_add_for_device(
        diagnosis, kind, severity_of_refusal(diagnosis, device), device, kernels);
    evidence_of_failure(finding, first);
    if (count > 1 && kind == KERNEL_UNAVAILABLE)
        finding_evidence(finding, "It fails for %s.", text_view(&subjects));
    else if (count > 1)
        finding_evidence(finding, "It fails for %zu kernels in all.", count);
    evidence_of_output(finding, check);
}

static void judge_results(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    const json_t *wrong = get(check, "result.wrong");
    if (!wrong)
        return;
    json_t *finding = finding_add_for_device(diagnosis, WRONG_RESULTS, ERROR, device, NULL);
    if (has(check, "result.copy_damaged"))
        finding_evidence(finding,
                         "Even a plain copy to the device and back does not return the data.");
    AUTO_STRINGS struct strings kernels = {0};
    FOR_EACH (faults, wrong)
        strings_add_unique(&kernels, get_string(faults, has(faults, "kernel") ? "kernel" : "case"));
    AUTO_FREE char *names = strings_join(&kernels, ", ");
    long long passed = get_integer(check, "result.cases.passed");
    finding_evidence(
        finding, "The driver reports success, but %zu of %lld cases are wrong with seed %lld%s%s.",
        json_array_size(wrong), passed + get_integer(check, "result.cases.failed"),
        get_integer(diagnosis->request, "seed"), passed ? ", in " : "", passed ? names : "");
    for (size_t i = 0; i < SHOWN_CASES && i < json_array_size(wrong); i++) {
        AUTO_FREE char *description = describe_faults(json_array_get(wrong, i));
        finding_evidence(finding, "%s: %s.", get_string(json_array_get(wrong, i), "case"),
                         description);
    }
    evidence_of_output(finding, check);
}

static json_t *add_busy(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    json_t *finding = finding_add_for_device(diagnosis, DEVICE_BUSY, INFO, device, NULL);
    const json_t *usage = get(check, "result.usage");
    FOR_EACH (view, diagnosis->devices)
        if (!get_flag(usage, "memory_free_measured") && has(device, "card") &&
            string_is(view, "card", get_string(device, "card")))
            usage = view;
    if (get_flag(usage, "held_exclusively"))
        finding_evidence(finding, "Another process holds it in exclusive mode.");
    if (get_flag(usage, "memory_free_measured"))
        finding_evidence(finding, "%s of its %s are free.",
                         size_text((uint64_t)get_integer(usage, "memory_free")).text,
                         size_text((uint64_t)get_integer(usage, "memory_total")).text);
    return finding;
}

/* A card is busy once, however many APIs say so. */
static void report_busy(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    json_t *busy = NULL;
    FOR_EACH (finding, diagnosis->findings)
        if (finding_is(finding, DEVICE_BUSY) && has(device, "card") &&
            string_is(finding, "card", get_string(device, "card")))
            busy = finding;
    busy = busy ? busy : add_busy(diagnosis, device, check);
    if (has(check, "result.errors"))
        evidence_of_failure(busy, json_array_get(get(check, "result.errors"), 0));
}

static const char *library_of(const struct diagnosis *diagnosis, const json_t *device,
                              const json_t *check)
{
    if (has(device, "driver"))
        return get_string(device, "driver");
    return get_string(driver_on_stack(diagnosis_api(diagnosis, get_string(device, "api")), check),
                      "library");
}

static void judge_backend_death(struct diagnosis *diagnosis, const json_t *device,
                                const json_t *check)
{
    const char *backend = get_string(device, "backend");
    const char *library = get_string(device, "library");
    bool was_computing = contains_word("upload launch release", get_string(check, "last.step")) ||
                         string_is(check, "last.step", "read back");
    json_t *finding = was_computing ? add_death(diagnosis, "ggml", library, device, check)
                                    : add_backend_death(diagnosis, backend, library, check);
    set_string(finding, "device", get_string(device, "id"));
    set_from(finding, "card", device);
    set_from(finding, "backend", device);
}

static void judge_check(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    if (run_died(check) && string_is(device, "api", "ggml"))
        judge_backend_death(diagnosis, device, check);
    else if (run_died(check) && !check_died_of_unclaimed_feature(check))
        add_death(diagnosis, get_string(device, "api"), library_of(diagnosis, device, check),
                  device, check);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        judge_step(diagnosis, device, check, steps[i].step, steps[i].kind);
    judge_results(diagnosis, device, check);
}

/* A crash or a wrong result in any check must be told, even if a later check failed more mildly. */
static const json_t *worst_check(const json_t *device)
{
    const json_t *worst = device_failed_check(device);
    FOR_EACH (check, get(device, "checks"))
        if (check_failed(check) && (run_died(check) || has(check, "result.wrong")))
            worst = check;
    return worst;
}

void rule_kernels(struct diagnosis *diagnosis)
{
    FOR_EACH (device, diagnosis->devices) {
        if (string_is(device, "status", "busy"))
            report_busy(diagnosis, device, device_failed_check(device));
        else if (string_is(device, "status", "failed"))
            judge_check(diagnosis, device, worst_check(device));
    }
}
