/* Ties what went wrong in the app to its cause on the machine. */
#include "base/apis.h"
#include "crash/system_modules.h"
#include "diagnose/app.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"

static const char *innermost_module(const json_t *finding)
{
    FOR_EACH (frame, get(finding, "crash.frames"))
        if (!frame_is_in_c_library(frame) && !get_flag(frame, "own"))
            return base_name(get_string(frame, "module"));
    return "";
}

static bool died_alike(const json_t *a, const json_t *b)
{
    return has(a, "crash") && string_is(b, "crash.kind", get_string(a, "crash.kind")) &&
           string_is(b, "crash.type", get_string(a, "crash.type")) && *innermost_module(a) &&
           same_ignoring_case(innermost_module(a), innermost_module(b));
}

/* The same fault, as doctor's own kernels or the app's backends met it. */
static json_t *same_fault_below(const struct diagnosis *diagnosis, const json_t *symptom)
{
    FOR_EACH (finding, diagnosis->findings) {
        bool is_below =
            finding_is(symptom, PROGRAM_CRASH)
                ? !finding_is(finding, PROGRAM_CRASH)
                : backend_uses_api(get_string(symptom, "backend"), get_string(finding, "api"));
        bool fails_on_its_card = has(symptom, "device") && has(finding, "device") &&
                                 has(symptom, "card") &&
                                 string_is(finding, "card", get_string(symptom, "card")) &&
                                 finding_severity(finding) == ERROR;
        if (is_below && (fails_on_its_card || died_alike(symptom, finding)))
            return finding;
    }
    return NULL;
}

static json_t *missing_card(const struct diagnosis *diagnosis, const json_t *symptom)
{
    const char *backend = get_string(symptom, "backend");
    json_t *cause = NULL;
    FOR_EACH (card,
              has(symptom, "device") || get_flag(symptom, "unloadable") ? NULL : diagnosis->cards) {
        if (!backend_serves_vendor(backend, get_string(card, "vendor_id")))
            continue;
        if (api_reaches(diagnosis, diagnosis_api(diagnosis, backend), card))
            return NULL;
        cause = cause ? cause : cause_of_gap(diagnosis, card, backend);
    }
    return cause;
}

static void remove_finding(struct diagnosis *diagnosis, const json_t *unwanted)
{
    FOR_EACH (finding, diagnosis->findings)
        if (finding == unwanted) {
            json_array_remove(diagnosis->findings, finding_index);
            return;
        }
}

static bool came_true(const struct diagnosis *diagnosis, const char *backend, const json_t *symptom)
{
    const char *message = get_string(json_object_get(diagnosis->ggml, backend), "message");
    if (!string_is(symptom, "api", "ggml") || !has(symptom, "crash"))
        return false;
    return same(backend, "sycl")
               ? contains(get_string(symptom, "crash.message"), message)
               : string_is(symptom, "backend", backend) && string_is(symptom, "crash.kind", "exit");
}

/* What was seen replaces what was predicted, and inherits its explanation. */
static void settle_prediction(struct diagnosis *diagnosis, const char *backend)
{
    json_t *prediction = finding_with_scope(diagnosis, GGML_BACKEND_WOULD_FAIL, backend);
    json_t *seen = NULL;
    FOR_EACH (finding, prediction ? diagnosis->findings : NULL)
        if (!seen && came_true(diagnosis, backend, finding))
            seen = finding;
    bool has_backend = find_by(get(diagnosis->facts, "app.backends"), "name", backend) != NULL;
    if (seen) {
        FOR_EACH (line, get(prediction, "evidence"))
            if (line_index || get_count(prediction, "evidence") == 1)
                finding_evidence(seen, "%s", string_of(line));
        json_array_extend(get(seen, "fixes"), get(prediction, "fixes"));
        finding_blame(diagnosis, seen, cause_of_finding(diagnosis, prediction));
        if (!get_count(seen, "fixes") && !has(seen, "caused_by"))
            finding_fix(seen, NULL,
                        "SYCL finds no GPU on this machine: take a build without SYCL, or one for "
                        "your GPU.");
    }
    if (prediction && (seen || (has_backend && app_was_started(diagnosis))))
        remove_finding(diagnosis, prediction);
    else if (prediction && app_has_ggml(diagnosis))
        finding_set_severity(prediction, has_backend ? ERROR : INFO);
}

/* What may break a backend that loads. The rules on device code know which failures theirs explain.
 */
static json_t *hazard_to(const struct diagnosis *diagnosis, const json_t *symptom)
{
    FOR_EACH (finding, get_flag(symptom, "unloadable") ? NULL : diagnosis->findings) {
        if ((get_flag(finding, "stops_plugins") && !get_flag(finding, "after_loading")) ||
            finding_is(finding, GPU_ARCH_NOT_BUILT) ||
            finding_is(finding, SYCL_DEVICE_CODE_NOT_LINKED) ||
            finding_is(finding, CUDA_DRIVER_MISMATCH))
            continue;
        FOR_EACH (backend, get(diagnosis->facts, "app.backends"))
            if (string_is(backend, "name", get_string(symptom, "backend")) &&
                array_has_string(get(finding, "backends"), get_string(backend, "path")))
                return finding;
    }
    return NULL;
}

void rule_app_causes(struct diagnosis *diagnosis)
{
    if (!has(diagnosis->facts, "app"))
        return;
    settle_prediction(diagnosis, "sycl");
    settle_prediction(diagnosis, "opencl");
    FOR_EACH (symptom, diagnosis->findings) {
        if (!string_is(symptom, "api", "ggml") || finding_kind_of(symptom) < FIRST_SYMPTOM ||
            finding_is(symptom, APP_RUNS_ON_CPU) || finding_is(symptom, DEVICE_BUSY))
            continue;
        finding_blame(diagnosis, symptom, same_fault_below(diagnosis, symptom));
        finding_blame(diagnosis, symptom, hazard_to(diagnosis, symptom));
        finding_blame(diagnosis, symptom, missing_card(diagnosis, symptom));
    }
}

/* A skipped backend is only a note until the user asks for its devices. */
void rule_app_requirements(struct diagnosis *diagnosis)
{
    FOR_EACH (unmet, diagnosis->findings)
        if (finding_is(unmet, REQUIREMENT_UNMET) && finding_severity(unmet) == ERROR)
            finding_blame(diagnosis, unmet,
                          finding_with_scope(diagnosis, BACKEND_SKIPPED, get_string(unmet, "api")));
}
