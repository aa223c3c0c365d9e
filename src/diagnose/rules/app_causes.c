/* Ties what went wrong in the app to its cause on the machine. */
#include "crash/system_modules.h"
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"
#include "diagnose/situation/reach.h"

static const char *innermost_module(const struct finding *finding)
{
    FOR_EACH (frame, get(finding->crash, "frames"))
        if (!frame_is_in_c_library(frame) && !get_flag(frame, "own"))
            return base_name(get_string(frame, "module"));
    return "";
}

static bool died_alike(const struct finding *a, const struct finding *b)
{
    return string_is(b->crash, "kind", get_string(a->crash, "kind")) &&
           string_is(b->crash, "type", get_string(a->crash, "type")) && *innermost_module(a) &&
           same_ignoring_case(innermost_module(a), innermost_module(b));
}

/* The same fault, as doctor's own kernels or the app's backends met it. */
static const struct finding *same_fault_below(const struct diagnosis *diagnosis,
                                              const struct finding *symptom)
{
    FOR_ALL (finding, diagnosis->findings) {
        bool is_below = symptom->kind == PROGRAM_CRASH
                            ? finding->kind != PROGRAM_CRASH
                            : backend_uses_api(symptom->backend, finding->api);
        bool fails_on_its_card = symptom->device && finding->device && symptom->card &&
                                 finding->card == symptom->card && finding->severity == ERROR;
        if (is_below && (fails_on_its_card || died_alike(symptom, finding)))
            return finding;
    }
    return NULL;
}

/* What may break a backend that loads. The rules on device code know which failures theirs explain.
 */
static const struct finding *hazard_to(const struct diagnosis *diagnosis,
                                       const struct finding *symptom)
{
    FOR_ALL (finding, diagnosis->findings) {
        if ((finding->stops_plugins && !finding->after_loading) ||
            finding->kind == GPU_ARCH_NOT_BUILT || finding->kind == SYCL_DEVICE_CODE_NOT_LINKED ||
            finding->kind == CUDA_DRIVER_MISMATCH)
            continue;
        FOR_ALL (backend, diagnosis->app.backends)
            if (same(backend->name, symptom->backend) &&
                strings_contain(&finding->backends, backend->path))
                return finding;
    }
    return NULL;
}

static const struct finding *missing_card(const struct diagnosis *diagnosis, const char *backend)
{
    const struct finding *cause = NULL;
    FOR_ALL (card, diagnosis->cards) {
        if (!backend_serves_vendor(backend, card->vendor_id))
            continue;
        if (api_reaches(diagnosis, backend, card))
            return NULL;
        cause = cause ? cause : cause_of_gap(diagnosis, card, backend);
    }
    return cause;
}

const struct finding *cause_below_app(const struct diagnosis *diagnosis,
                                      const struct finding *symptom)
{
    const struct finding *cause = same_fault_below(diagnosis, symptom);
    if (cause || symptom->unloadable)
        return cause;
    cause = hazard_to(diagnosis, symptom);
    return cause || symptom->device ? cause : missing_card(diagnosis, symptom->backend);
}

void rule_app_causes(const struct diagnosis *diagnosis)
{
    FOR_ALL (symptom, diagnosis->findings)
        if (same(symptom->api, API_GGML) && finding_is_symptom(symptom) &&
            symptom->kind != DEVICE_BUSY)
            finding_blame(diagnosis, symptom, cause_below_app(diagnosis, symptom));
}

/* The dynamic linker refuses a plugin whose files are at fault, and itself dies of one that is cut
 * short. */
void rule_unloadable_backends(const struct diagnosis *diagnosis)
{
    FOR_ALL (symptom, diagnosis->findings)
        if (symptom->kind == BACKEND_SKIPPED || symptom->kind == BACKEND_INIT_FAILED)
            FOR_EACH_STRING (plugin, symptom->subjects)
                finding_blame(diagnosis, symptom, library_fault_that_stops(diagnosis, plugin));
}
