/* Where ggml's own choice of device would go wrong. */
#include "diagnose/advice/experiment_fixes.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"
#include "diagnose/situation/reach.h"

static const struct card *intel_gpu(const struct diagnosis *diagnosis)
{
    FOR_ALL (card, diagnosis->cards) {
        const struct finding *cause = cause_of_gap(diagnosis, card, API_SYCL);
        if (same(card->vendor_id, VENDOR_INTEL) && !(cause && cause->deliberate) && !card->too_old)
            return card;
    }
    return NULL;
}

/* The failure of the app that a prediction for this backend foretells, or null. */
static const struct finding *seen_failure(const struct diagnosis *diagnosis, const char *backend,
                                          const char *message)
{
    FOR_ALL (symptom, diagnosis->findings)
        if (same(symptom->api, API_GGML) && symptom->crash &&
            (same(backend, API_SYCL)
                 ? contains(get_string(symptom->crash, "message"), message)
                 : same(symptom->backend, backend) && string_is(symptom->crash, "kind", "exit")))
            return symptom;
    return NULL;
}

/* Where the prediction's evidence and fixes go: to the failure that was seen, if there is one. Null
 * if the backend was started and did not fail so. */
static struct finding *predict(const struct diagnosis *diagnosis, const struct finding *seen,
                               const char *backend, enum severity severity, const char *verb)
{
    bool has_backend = backend_named(&diagnosis->app, backend);
    if (seen)
        return finding_amend(diagnosis, seen);
    if (has_backend && app_was_started(diagnosis))
        return NULL;
    if (diagnosis->app.has_ggml)
        severity = has_backend ? ERROR : INFO;
    struct finding *finding = finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, severity, backend,
                                          api_title(backend), verb, NULL);
    finding->api = backend;
    return finding;
}

static void explain_filter(const struct diagnosis *diagnosis, struct finding *finding)
{
    finding_evidence(finding, "ggml accepts ONEAPI_DEVICE_SELECTOR only if it contains level_zero, "
                              "opencl, cuda or hip, in lower case.");
    const json_t *best = NULL;
    FOR_EACH (experiment, get(diagnosis->facts, "experiments"))
        if (find_by(get(experiment, "met"), "kind", "ggml") &&
            (!best || experiment_rank(experiment) < experiment_rank(best)))
            best = experiment;
    /* Unsetting it could reveal cards that it hides on purpose. */
    if (best && experiment_is(best, "rewrite"))
        fix_from_experiment(diagnosis, finding, best);
    else
        finding_fix(finding, NULL,
                    "Name the backend, as in ONEAPI_DEVICE_SELECTOR=level_zero:gpu.");
}

static void judge_sycl(const struct diagnosis *diagnosis, const json_t *choice)
{
    const char *message = get_string(choice, "message");
    const struct card *card = intel_gpu(diagnosis);
    const struct finding *seen = seen_failure(diagnosis, API_SYCL, message);
    bool is_filter = string_is(choice, "failure", "filter");
    struct finding *finding =
        predict(diagnosis, seen, API_SYCL, card || is_filter ? WARNING : INFO, "throw at start-up");
    if (!finding)
        return;
    if (!seen)
        finding_evidence(finding, "Its message would be \"%s\".", message);
    if (is_filter) {
        explain_filter(diagnosis, finding);
        return;
    }
    finding_evidence(finding, "It needs a GPU on Level Zero, or on the backend that "
                              "ONEAPI_DEVICE_SELECTOR names; a CPU will not do.");
    const struct finding *cause = card ? cause_of_gap(diagnosis, card, API_SYCL) : NULL;
    finding_blame(diagnosis, seen ? seen : finding, cause);
    if (seen && !seen->fixes.count && !seen->cause && !cause)
        finding_fix(finding, NULL,
                    "SYCL finds no GPU on this machine: take a build without SYCL, or one for "
                    "your GPU.");
}

static bool is_layered_platform(const char *name)
{
    return contains(name, "Clover") || contains(name, "clvk") || contains(name, "OpenCLOn12");
}

static void judge_platform(const struct diagnosis *diagnosis, const char *chosen)
{
    const struct device *taken = NULL, *better = NULL;
    FOR_ALL (device, diagnosis->devices) {
        if (!same(device->api, API_OPENCL) || !device->is_gpu)
            continue;
        if (same(device->platform, chosen))
            taken = device;
        else if (device_is_ready(device) && !is_layered_platform(device->platform))
            better = device;
    }
    const struct finding *symptom = NULL;
    FOR_ALL (finding, diagnosis->findings)
        if (finding->kind == KERNEL_BUILD_FAILED && finding_is_open_symptom(finding) &&
            finding->device == taken)
            symptom = finding;
    if (!taken || (symptom != NULL) + (better != NULL) + is_layered_platform(chosen) < 2)
        return;
    struct finding *finding =
        finding_add(diagnosis, OPENCL_WRONG_PLATFORM, WARNING, NULL, chosen, NULL);
    finding->api = API_OPENCL;
    finding_evidence(finding, "It is the first that lists a GPU, but %s.",
                     symptom ? "it cannot compile for it" : "it can seldom compile ggml's kernels");
    if (symptom)
        finding_blame(diagnosis, symptom, finding);
    if (better)
        fix_by_variable(finding, "GGML_OPENCL_PLATFORM", better->platform,
                        "Choose the platform that passed");
}

static void judge_opencl(const struct diagnosis *diagnosis, const json_t *choice)
{
    bool is_selection = string_is(choice, "failure", "selection");
    struct finding *finding =
        predict(diagnosis, seen_failure(diagnosis, API_OPENCL, ""), API_OPENCL,
                is_selection ? WARNING : INFO, "exit at start-up");
    if (!finding)
        return;
    json_auto_t *changes = json_pack("{sn sn}", "GGML_OPENCL_PLATFORM", "GGML_OPENCL_DEVICE");
    finding_evidence(finding, "%s.", get_string(choice, "message"));
    if (!is_selection)
        finding_fix(finding, NULL, "Name a platform that has a device in GGML_OPENCL_PLATFORM.");
    else
        fix_by_environment(finding, changes,
                           "Take an index or a name from `doctor devices`, or let ggml choose");
}

static void note_mixed_choice(const struct diagnosis *diagnosis, const json_t *choice)
{
    const char *integrated = NULL, *discrete = NULL;
    FOR_EACH (id, get(choice, "devices")) {
        const struct device *device = device_with_id(diagnosis, string_of(id));
        *(device && device->card && device->card->integrated ? &integrated : &discrete) =
            string_of(id);
    }
    if (!integrated || !discrete)
        return;
    struct finding *finding = finding_once(diagnosis, SECOND_GPU_INTERFERES, INFO, API_GGML,
                                           ": ggml would use the integrated one too", NULL);
    finding_evidence(finding, "It would spread a model over %s and the integrated %s.", discrete,
                     integrated);
}

void rule_ggml(const struct diagnosis *diagnosis)
{
    const json_t *sycl = get(diagnosis->choices, API_SYCL);
    const json_t *opencl = get(diagnosis->choices, API_OPENCL);
    if (has(sycl, "failure"))
        judge_sycl(diagnosis, sycl);
    if (has(opencl, "failure"))
        judge_opencl(diagnosis, opencl);
    else
        judge_platform(diagnosis, get_string(opencl, "platform"));
    note_mixed_choice(diagnosis, sycl);
    note_mixed_choice(diagnosis, opencl);
}
