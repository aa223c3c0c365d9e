/* Listed devices that fail a step or compute wrongly. */
#include "diagnose/advice/evidence.h"
#include "diagnose/advice/grouping.h"
#include "diagnose/rules/failures.h"
#include "diagnose/rules/rules.h"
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

static void name_case(struct finding *finding, struct run check, const char *name)
{
    finding->failing_case = name;
    finding->level = check.level;
}

static bool any_device_is_ready(const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices)
        if (device_is_ready(device))
            return true;
    return false;
}

/* A refusal is off the user's path if the same hardware works some other way. Level Zero is the
 * exception for Intel's GPUs, because ggml's SYCL backend takes no other. */
static enum severity severity_of_refusal(const struct diagnosis *diagnosis,
                                         const struct device *device)
{
    if (diagnosis->request.selects_devices || device->is_apps)
        return ERROR;
    if (!device->is_gpu)
        return any_device_is_ready(diagnosis) ? WARNING : ERROR;
    if (same(device->api, API_LEVEL_ZERO) && same(device->vendor_id, VENDOR_INTEL) &&
        !(device->card && device->card->legacy))
        return ERROR;
    return card_is_ready(diagnosis, device->card) ? WARNING : ERROR;
}

/* One finding for the errors of one step, of which this is the first. */
static void judge_step(const struct diagnosis *diagnosis, const struct device *device,
                       struct run check, const json_t *first)
{
    const char *step = get_string(first, "step");
    enum finding_kind kind = same(step, "kernel") ? KERNEL_UNAVAILABLE : kind_of_failed_step(step);
    long long count = get_integer(get(check.result, "error_counts"), step);
    long long unnamed = count;
    AUTO_TEXT struct text subjects = {0};
    FOR_EACH (error, get(check.result, "errors")) {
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
    struct finding *finding = finding_add_for_device(
        diagnosis, kind, severity_of_refusal(diagnosis, device), device, kernels);
    evidence_of_failure(finding, first);
    /* One of doctor's own kernels is not tried again, so only ggml's cases show a pattern. */
    AUTO_FREE char *cases = describe_cases(check.json, MARK_BROKE);
    if (count > 1 && cases && device->is_apps)
        finding_evidence(finding, "A call fails in %s.", cases);
    else if (count > 1 && kind == KERNEL_UNAVAILABLE)
        finding_evidence(finding, "It fails for %s.", text_view(&subjects));
    else if (count > 1)
        finding_evidence(finding, "It fails for %lld kernels in all.", count);
    if (get_flag(first, "in_case"))
        name_case(finding, check, get_string(first, "subject"));
    evidence_of_output(finding, check);
}

static void add_example(struct finding *finding, const json_t *faults)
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
static void add_examples(struct finding *finding, const json_t *wrong)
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

static void judge_results(const struct diagnosis *diagnosis, const struct device *device,
                          struct run check)
{
    const json_t *wrong = get(check.result, "wrong");
    AUTO_FREE char *cases = describe_cases(check.json, MARK_WRONG);
    if (!wrong && !cases)
        return;
    struct finding *finding = finding_add_for_device(diagnosis, WRONG_RESULTS, ERROR, device, NULL);
    if (has(check.result, "copy_damaged"))
        finding_evidence(finding,
                         "Even a plain copy to the device and back does not return the data.");
    const json_t *first = json_array_get(wrong, 0);
    finding_evidence(finding, "The driver reports success, but with seed %lld it is wrong in %s.",
                     diagnosis->request.seed, cases ? cases : get_string(first, "case"));
    add_examples(finding, wrong);
    if (has(first, "kernel"))
        name_case(finding, check, get_string(first, "case"));
    evidence_of_output(finding, check);
}

static void add_left_out(struct finding *finding, struct run check)
{
    long long count = get_integer(check.result, "cases.left_out");
    AUTO_FREE char *abandoned = array_join(get(check.result, "abandoned"), ", ");
    AUTO_TEXT struct text reasons = {0};
    if (*abandoned)
        text_addf(&reasons, "%s died repeatedly", abandoned);
    if (has(check.result, "stopped"))
        text_add_item(&reasons, ", and ", "%s", get_string(check.result, "stopped"));
    if (count)
        finding_evidence(finding, "%lld case%s left out, because %s.", count,
                         count == 1 ? " was" : "s were", text_view(&reasons));
}

/* The finding has the first death in full. */
static void add_lost_cases(struct finding *finding, struct run check)
{
    const json_t *deaths = get(check.result, "deaths");
    if (!deaths)
        return;
    AUTO_FREE char *cases = describe_cases(check.json, MARK_DIED);
    if (get_integer(check.result, "cases.passed") || json_array_size(deaths) > 1)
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
    name_case(finding, check, get_string(json_array_get(deaths, 0), "case"));
}

static struct finding *add_busy(const struct diagnosis *diagnosis, const struct device *device)
{
    struct finding *finding = finding_add_for_device(diagnosis, DEVICE_BUSY, INFO, device, NULL);
    struct device usage = device_of(get(device->failed_check.result, "usage"));
    FOR_ALL (view, diagnosis->devices)
        if (!usage.memory_free_measured && device->card && view->card == device->card)
            usage = *view;
    if (usage.held_exclusively)
        finding_evidence(finding, "Another process holds it in exclusive mode.");
    if (usage.memory_free_measured)
        finding_evidence(finding, "%s of its %s are free.",
                         size_text((uint64_t)usage.memory_free).text,
                         size_text((uint64_t)usage.memory_total).text);
    return finding;
}

/* A card is busy once, however many APIs say so. */
static void report_busy(const struct diagnosis *diagnosis, const struct device *device)
{
    const struct device *first = device_on(diagnosis, device->card, DEVICE_IN_USE);
    struct finding *busy = first ? own_draft(diagnosis, DEVICE_BUSY, first->id) : NULL;
    const json_t *error = json_array_get(get(device->failed_check.result, "errors"), 0);
    busy = busy ? busy : add_busy(diagnosis, device);
    if (error)
        evidence_of_failure(busy, error);
}

bool died_at_start(struct run check)
{
    return check.died && !has(check.result, "deaths") &&
           !contains_word("upload launch release", check.step) && !same(check.step, "read back");
}

static struct finding *judge_backend_death(const struct diagnosis *diagnosis,
                                           const struct device *device, struct run check)
{
    struct finding *finding =
        died_at_start(check) ? add_backend_death(diagnosis, device->backend, device->library, check)
                             : add_death(diagnosis, API_GGML, device->library, device, check);
    finding->device = device;
    finding->card = device->card;
    finding->backend = device->backend;
    return finding;
}

static void judge_check(const struct diagnosis *diagnosis, const struct device *device,
                        struct run check)
{
    if (check.died && device->is_apps)
        add_lost_cases(judge_backend_death(diagnosis, device, check), check);
    else if (check.died && !check_died_of_unclaimed_feature(check.json))
        add_lost_cases(add_death(diagnosis, device->api, library_at_fault(diagnosis, device, check),
                                 device, check),
                       check);
    AUTO_STRINGS struct strings judged = {0};
    FOR_EACH (error, get(check.result, "errors")) {
        if (!strings_contain(&judged, get_string(error, "step")))
            judge_step(diagnosis, device, check, error);
        strings_add_unique(&judged, get_string(error, "step"));
    }
    judge_results(diagnosis, device, check);
}

/* A crash or a wrong result in any check must be told, even if a later check failed more mildly.
 * Of two such checks, the one in the environment as given is the more complete. */
struct run worst_check(const struct device *device)
{
    struct run worst = {0};
    FOR_EACH (json, device->checks) {
        struct run check = run_of(json);
        if (check.failed && (check.died || has(check.result, "wrong")) &&
            (!worst.json || !check.alone))
            worst = check;
    }
    return worst.json ? worst : device->failed_check;
}

/* See ggml/rare_shapes.h. */
static void judge_rare_shapes(const struct diagnosis *diagnosis, const struct device *device)
{
    struct run check = run_of(device->rare_shapes);
    if (!check.failed || check_met_contention(check.json))
        return;
    struct finding *finding =
        finding_add_for_device(diagnosis, RARE_SHAPE_FAILS, INFO, device, NULL);
    const json_t *death = json_array_get(get(check.result, "deaths"), 0);
    const json_t *wrong = json_array_get(get(check.result, "wrong"), 0);
    const json_t *error = json_array_get(get(check.result, "errors"), 0);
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
                     json_array_size(diagnosis->model.rows) ? ", with the model's own shapes" : "");
    if (death || wrong)
        name_case(finding, check, get_string(death ? death : wrong, "case"));
}

void rule_kernels(const struct diagnosis *diagnosis)
{
    FOR_ALL (device, diagnosis->devices) {
        if (device->status == DEVICE_IN_USE)
            report_busy(diagnosis, device);
        else if (device->status == DEVICE_FAILED && device->failed_check.json)
            judge_check(diagnosis, device, worst_check(device));
        else if (device_is_ready(device))
            judge_rare_shapes(diagnosis, device);
    }
}
