/* Where ggml's own choice of device would go wrong. */
#include "base/vendors.h"
#include "diagnose/cards.h"
#include "diagnose/experiment_fixes.h"
#include "diagnose/fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"

static json_t *intel_gpu(const struct diagnosis *diagnosis)
{
    FOR_EACH (card, diagnosis->cards)
        if (string_is(card, "vendor_id", VENDOR_INTEL) &&
            !get_flag(cause_of_gap(diagnosis, card, "sycl"), "deliberate") &&
            !get_flag(card, "too_old"))
            return card;
    return NULL;
}

static void explain_filter(const struct diagnosis *diagnosis, json_t *finding)
{
    finding_evidence(finding, "ggml accepts ONEAPI_DEVICE_SELECTOR only if it contains level_zero, "
                              "opencl, cuda or hip, in lower case.");
    const json_t *best = NULL;
    FOR_EACH (experiment, get(diagnosis->facts, "experiments"))
        if (find_by(get(experiment, "met"), "kind", "ggml") &&
            (!best || experiment_rank(experiment) < experiment_rank(best)))
            best = experiment;
    /* Unsetting it could reveal cards that it hides on purpose. */
    if (best && string_is(best, "kind", "rewrite"))
        fix_from_experiment(diagnosis, finding, best);
    else
        finding_fix(finding, NULL,
                    "Name the backend, as in ONEAPI_DEVICE_SELECTOR=level_zero:gpu.");
}

static void judge_sycl(struct diagnosis *diagnosis, const json_t *choice)
{
    if (!has(choice, "failure"))
        return;
    const json_t *card = intel_gpu(diagnosis);
    bool is_filter = string_is(choice, "failure", "filter");
    json_t *finding =
        finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, card || is_filter ? WARNING : INFO, "sycl",
                    "SYCL", "throw at start-up", NULL);
    set_string(finding, "api", "sycl");
    finding_evidence(finding, "Its message would be \"%s\".", get_string(choice, "message"));
    if (is_filter) {
        explain_filter(diagnosis, finding);
        return;
    }
    finding_evidence(finding, "It needs a GPU on Level Zero, or on the backend that "
                              "ONEAPI_DEVICE_SELECTOR names; a CPU will not do.");
    if (card)
        finding_blame(diagnosis, finding, cause_of_gap(diagnosis, card, "sycl"));
}

static bool is_layered_platform(const char *name)
{
    return contains(name, "Clover") || contains(name, "clvk") || contains(name, "OpenCLOn12");
}

static void judge_platform(struct diagnosis *diagnosis, const json_t *choice)
{
    const char *chosen = get_string(choice, "platform");
    const json_t *taken = NULL;
    const json_t *better = NULL;
    FOR_EACH (device, diagnosis->devices) {
        if (!string_is(device, "api", "opencl") || !string_is(device, "type", "gpu"))
            continue;
        if (string_is(device, "platform", chosen))
            taken = device;
        else if (device_is_ready(device) && !is_layered_platform(get_string(device, "platform")))
            better = device;
    }
    json_t *symptom = NULL;
    FOR_EACH (finding, diagnosis->findings)
        if (finding_is(finding, KERNEL_BUILD_FAILED) && finding_is_open_symptom(finding) &&
            string_is(finding, "device", get_string(taken, "id")))
            symptom = finding;
    if (!taken || (symptom != NULL) + (better != NULL) + is_layered_platform(chosen) < 2)
        return;
    json_t *finding = finding_add(diagnosis, OPENCL_WRONG_PLATFORM, WARNING, NULL, chosen, NULL);
    set_string(finding, "api", "opencl");
    finding_evidence(finding, "It is the first that lists a GPU, but %s.",
                     symptom ? "it cannot compile for it" : "it can seldom compile ggml's kernels");
    finding_blame(diagnosis, symptom, finding);
    json_auto_t *changes =
        better ? json_pack("{ss}", "GGML_OPENCL_PLATFORM", get_string(better, "platform")) : NULL;
    if (better)
        fix_by_environment(finding, changes, "Choose the platform that passed");
}

static void judge_opencl(struct diagnosis *diagnosis, const json_t *choice)
{
    if (!has(choice, "failure")) {
        judge_platform(diagnosis, choice);
        return;
    }
    bool is_selection = string_is(choice, "failure", "selection");
    json_t *finding = finding_add(diagnosis, GGML_BACKEND_WOULD_FAIL, is_selection ? WARNING : INFO,
                                  "opencl", "OpenCL", "exit at start-up", NULL);
    set_string(finding, "api", "opencl");
    json_auto_t *changes = json_pack("{sn sn}", "GGML_OPENCL_PLATFORM", "GGML_OPENCL_DEVICE");
    finding_evidence(finding, "%s.", get_string(choice, "message"));
    if (!is_selection)
        finding_fix(finding, NULL, "Name a platform that has a device in GGML_OPENCL_PLATFORM.");
    else
        fix_by_environment(finding, changes,
                           "Take an index or a name from `doctor devices`, or let ggml choose");
}

static bool is_integrated(const struct diagnosis *diagnosis, const char *id)
{
    const json_t *device = find_by(diagnosis->devices, "id", id);
    return card_is_integrated(diagnosis,
                              find_by(diagnosis->cards, "key", get_string(device, "card")));
}

static void note_mixed_choice(struct diagnosis *diagnosis, const json_t *choice)
{
    const char *integrated = NULL;
    const char *discrete = NULL;
    FOR_EACH (id, get(choice, "devices"))
        *(is_integrated(diagnosis, string_of(id)) ? &integrated : &discrete) = string_of(id);
    if (!integrated || !discrete)
        return;
    json_t *finding = finding_once(diagnosis, SECOND_GPU_INTERFERES, INFO, "ggml",
                                   ": ggml would use the integrated one too", NULL);
    finding_evidence(finding, "It would spread a model over %s and the integrated %s.", discrete,
                     integrated);
}

void rule_ggml(struct diagnosis *diagnosis)
{
    judge_sycl(diagnosis, get(diagnosis->ggml, "sycl"));
    judge_opencl(diagnosis, get(diagnosis->ggml, "opencl"));
    note_mixed_choice(diagnosis, get(diagnosis->ggml, "sycl"));
    note_mixed_choice(diagnosis, get(diagnosis->ggml, "opencl"));
}
