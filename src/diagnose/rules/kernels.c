/* Listed devices that fail a step or compute wrongly. */
#include "base/vendors.h"
#include "diagnose/evidence.h"
#include "diagnose/grouping.h"
#include "diagnose/rerun.h"
#include "diagnose/rules.h"
#include "report/outcome.h"

#define SHOWN_CASES 3

enum finding_kind kind_of_failed_step(const char *step)
{
    if (same(step, "context"))
        return CONTEXT_FAILED;
    if (same(step, "build") || same(step, "kernel"))
        return KERNEL_BUILD_FAILED;
    if (same(step, "upload"))
        return UPLOAD_FAILED;
    return same(step, "read back") ? READ_BACK_FAILED : KERNEL_LAUNCH_FAILED;
}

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

/* One finding for the errors of one step, of which this is the first. */
static void judge_step(struct diagnosis *diagnosis, const json_t *device, const json_t *check,
                       const json_t *first)
{
    const char *step = get_string(first, "step");
    enum finding_kind kind = same(step, "kernel") ? KERNEL_UNAVAILABLE : kind_of_failed_step(step);
    long long count = get_integer(get(check, "result.error_counts"), step);
    long long unnamed = count;
    AUTO_TEXT struct text subjects = {0};
    FOR_EACH (error, get(check, "result.errors")) {
        if (string_is(error, "step", step)) {
            text_add_item(&subjects, ", ", "%s", get_string(error, "subject"));
            unnamed--;
        }
    }
    if (unnamed > 0)
        text_addf(&subjects, " and %lld more", unnamed);
    AUTO_FREE char *kernels =
        count > 1 ? format("the kernel %s and %lld more", get_string(first, "subject"), count - 1)
                  : format("the kernel %s", get_string(first, "subject"));
    json_t *finding = finding_add_for_device(
        diagnosis, kind, severity_of_refusal(diagnosis, device), device, kernels);
    evidence_of_failure(finding, first);
    /* One of doctor's own kernels is not tried again, so only ggml's cases show a pattern. */
    AUTO_FREE char *cases = describe_cases(check, MARK_BROKE);
    if (count > 1 && cases && string_is(device, "api", "ggml"))
        finding_evidence(finding, "A call fails in %s.", cases);
    else if (count > 1 && kind == KERNEL_UNAVAILABLE)
        finding_evidence(finding, "It fails for %s.", text_view(&subjects));
    else if (count > 1)
        finding_evidence(finding, "It fails for %lld kernels in all.", count);
    if (get_flag(first, "in_case"))
        finding_names_case(finding, check, get_string(first, "subject"));
    evidence_of_output(finding, check);
}

static void add_example(json_t *finding, const json_t *faults)
{
    AUTO_FREE char *description = describe_faults(faults);
    AUTO_TEXT struct text runs = {0};
    if (get_integer(faults, "runs") > 1)
        text_addf(&runs, ", wrong in %lld of %lld runs", get_integer(faults, "wrong_runs"),
                  get_integer(faults, "runs"));
    finding_evidence(finding, "%s%s: %s.", get_string(faults, "case"), text_view(&runs),
                     description);
}

/* One of each kernel first. */
static void add_examples(json_t *finding, const json_t *wrong)
{
    json_auto_t *examples = json_array();
    json_auto_t *others = json_array();
    FOR_EACH (faults, wrong)
        json_array_append(
            find_by(examples, "kernel", get_string(faults, "kernel")) ? others : examples, faults);
    json_array_extend(examples, others);
    for (size_t i = 0; i < SHOWN_CASES && i < json_array_size(examples); i++)
        add_example(finding, json_array_get(examples, i));
}

static void judge_results(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    const json_t *wrong = get(check, "result.wrong");
    AUTO_FREE char *cases = describe_cases(check, MARK_WRONG);
    if (!wrong && !cases)
        return;
    json_t *finding = finding_add_for_device(diagnosis, WRONG_RESULTS, ERROR, device, NULL);
    if (has(check, "result.copy_damaged"))
        finding_evidence(finding,
                         "Even a plain copy to the device and back does not return the data.");
    const json_t *first = json_array_get(wrong, 0);
    finding_evidence(finding, "The driver reports success, but with seed %lld it is wrong in %s.",
                     get_integer(diagnosis->request, "seed"),
                     cases ? cases : get_string(first, "case"));
    add_examples(finding, wrong);
    if (has(first, "kernel"))
        finding_names_case(finding, check, get_string(first, "case"));
    evidence_of_output(finding, check);
}

static void add_left_out(json_t *finding, const json_t *check)
{
    long long count = get_integer(check, "result.cases.left_out");
    AUTO_FREE char *abandoned = array_join(get(check, "result.abandoned"), ", ");
    AUTO_TEXT struct text reasons = {0};
    if (*abandoned)
        text_addf(&reasons, "%s died repeatedly", abandoned);
    if (has(check, "result.stopped"))
        text_add_item(&reasons, ", and ", "%s", get_string(check, "result.stopped"));
    if (count)
        finding_evidence(finding, "%lld case%s left out, because %s.", count,
                         count == 1 ? " was" : "s were", text_view(&reasons));
}

/* The finding has the first death in full. */
static void add_lost_cases(json_t *finding, const json_t *check)
{
    const json_t *deaths = get(check, "result.deaths");
    if (!deaths)
        return;
    AUTO_FREE char *cases = describe_cases(check, MARK_DIED);
    if (get_integer(check, "result.cases.passed") || json_array_size(deaths) > 1)
        finding_evidence(finding, "That happens in %s.", cases);
    AUTO_STRINGS struct strings told = {0};
    FOR_EACH (death, deaths) {
        AUTO_FREE char *crash = describe_crash(get(death, "crash"));
        AUTO_FREE char *sort = format("%s %s %d", get_string(death, "crash.kind"),
                                      get_string(death, "crash.signal"), has(death, "case"));
        if (death_index && !strings_contain(&told, sort))
            finding_evidence(
                finding, "In %s, %s.",
                has(death, "case") ? get_string(death, "case") : "a step after the cases", crash);
        strings_add_unique(&told, sort);
    }
    add_left_out(finding, check);
    finding_names_case(finding, check, get_string(json_array_get(deaths, 0), "case"));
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

static json_t *judge_backend_death(struct diagnosis *diagnosis, const json_t *device,
                                   const json_t *check)
{
    const char *backend = get_string(device, "backend");
    const char *library = get_string(device, "library");
    bool was_computing = has(check, "result.deaths") ||
                         contains_word("upload launch release", get_string(check, "last.step")) ||
                         string_is(check, "last.step", "read back");
    json_t *finding = was_computing ? add_death(diagnosis, "ggml", library, device, check)
                                    : add_backend_death(diagnosis, backend, library, check);
    set_string(finding, "device", get_string(device, "id"));
    set_from(finding, "card", device);
    set_from(finding, "backend", device);
    return finding;
}

static void judge_check(struct diagnosis *diagnosis, const json_t *device, const json_t *check)
{
    if (run_died(check) && string_is(device, "api", "ggml"))
        add_lost_cases(judge_backend_death(diagnosis, device, check), check);
    else if (run_died(check) && !check_died_of_unclaimed_feature(check))
        add_lost_cases(add_death(diagnosis, get_string(device, "api"),
                                 library_of(diagnosis, device, check), device, check),
                       check);
    AUTO_STRINGS struct strings judged = {0};
    FOR_EACH (error, get(check, "result.errors")) {
        if (!strings_contain(&judged, get_string(error, "step")))
            judge_step(diagnosis, device, check, error);
        strings_add_unique(&judged, get_string(error, "step"));
    }
    judge_results(diagnosis, device, check);
}

/* A crash or a wrong result in any check must be told, even if a later check failed more mildly.
 * Of two such checks, the one in the environment as given is the more complete. */
static const json_t *worst_check(const json_t *device)
{
    const json_t *worst = NULL;
    FOR_EACH (check, get(device, "checks"))
        if (check_failed(check) && (run_died(check) || has(check, "result.wrong")) &&
            (!worst || !get_flag(check, "alone")))
            worst = check;
    return worst ? worst : device_failed_check(device);
}

/* See ggml/rare_shapes.h. */
static void judge_rare_shapes(struct diagnosis *diagnosis, const json_t *device)
{
    const json_t *check = get(device, "rare_shapes");
    if (!check_failed(check) || check_met_contention(check))
        return;
    json_t *finding = finding_add_for_device(diagnosis, RARE_SHAPE_FAILS, INFO, device, NULL);
    const json_t *death = json_array_get(get(check, "result.deaths"), 0);
    const json_t *wrong = json_array_get(get(check, "result.wrong"), 0);
    const json_t *error = json_array_get(get(check, "result.errors"), 0);
    if (wrong) {
        AUTO_FREE char *faults = describe_faults(wrong);
        finding_evidence(finding, "%s: %s.", get_string(wrong, "case"), faults);
    }
    if (error)
        evidence_of_failure(finding, error);
    if (death) {
        AUTO_FREE char *crash = describe_crash(get(death, "crash"));
        finding_evidence(finding, "In %s, %s.", get_string(death, "case"), crash);
    }
    evidence_of_output(finding, check);
    finding_evidence(finding, "The other cases pass%s.",
                     get_count(diagnosis->facts, "model.rows") ? ", with the model's own shapes"
                                                               : "");
    if (death || wrong)
        finding_names_case(finding, check, get_string(death ? death : wrong, "case"));
}

void rule_kernels(struct diagnosis *diagnosis)
{
    FOR_EACH (device, diagnosis->devices) {
        if (string_is(device, "status", "busy"))
            report_busy(diagnosis, device, device_failed_check(device));
        else if (string_is(device, "status", "failed"))
            judge_check(diagnosis, device, worst_check(device));
        else if (device_is_ready(device))
            judge_rare_shapes(diagnosis, device);
    }
}
