/* Failures whose stack or output gives their cause away. */
#include "crash/system_modules.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"

#define LEAST_WORK_GROUP 32

static void explain_link_failure(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    struct finding *cause =
        finding_candidate(diagnosis, OPENCL_JIT_TOOLCHAIN_MISSING, WARNING, NULL, NULL, NULL);
    finding_evidence(
        cause, "Kernels compile, but the linker that the driver runs at their first launch fails.");
    fix_by_installing(diagnosis, cause, SOFTWARE_LINK_FILES, "Install the linker and its files");
    finding_blame(diagnosis, symptom, cause);
}

/* Every call passes through every layer, so only one at the very top of the stack is a suspect. */
static void explain_layer(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    const char *module = "";
    FOR_EACH (frame, get(symptom->crash, "frames"))
        if (!*module && !frame_is_in_c_library(frame))
            module = base_name(get_string(frame, "module"));
    FOR_EACH (layer, get(diagnosis_api(diagnosis, API_VULKAN)->json, "implicit_layers")) {
        if (!*module || !same_ignoring_case(module, base_name(get_string(layer, "library"))))
            continue;
        const char *name = get_string(layer, "name");
        struct finding *cause =
            finding_candidate(diagnosis, VULKAN_IMPLICIT_LAYER, WARNING, name, name, NULL);
        finding_evidence(cause, "The fault is in %s, which %s registers.", module,
                         get_string(layer, "source"));
        finding_blame(diagnosis, symptom, cause);
    }
}

static void explain_small_groups(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    struct finding *cause = finding_add_for_device(diagnosis, DEVICE_LIMIT_EXCEEDED, WARNING,
                                                   symptom->device, "any kernel");
    finding_evidence(
        cause,
        "Its work-groups hold at most %lld items. doctor's kernels need %d, and ggml's more.",
        symptom->device->largest_work_group, LEAST_WORK_GROUP);
    finding_fix(cause, NULL, "Use another device or driver.");
    finding_blame(diagnosis, symptom, cause);
}

static void explain(const struct diagnosis *diagnosis, const struct finding *symptom)
{
    long long largest_group = symptom->device ? symptom->device->largest_work_group : 0;
    if (words_suggest(symptom, OPENCL_JIT_TOOLCHAIN_MISSING) ||
        finding_says(symptom, "cannot find -l"))
        explain_link_failure(diagnosis, symptom);
    else if (symptom->kind == KERNEL_LAUNCH_FAILED && largest_group &&
             largest_group < LEAST_WORK_GROUP)
        explain_small_groups(diagnosis, symptom);
    else if (same(symptom->api, API_VULKAN))
        explain_layer(diagnosis, symptom);
}

static void explain_company(const struct diagnosis *diagnosis, const struct api *api)
{
    const struct finding *conflict = finding_with_scope(
        diagnosis, same(api->id, API_OPENCL) ? OPENCL_ICD_CONFLICT : DRIVER_CONFLICT, api->id);
    FOR_EACH (driver, api->drivers) {
        const char *error = get_string(driver, "in_company.result.driver_error");
        if (!conflict || !has(driver, "listing") ||
            !(contains(error, "GLIBCXX_") || contains(error, "CXXABI_")))
            continue;
        struct finding *cause = finding_once(diagnosis, LIBSTDCXX_TOO_OLD, WARNING, NULL,
                                             base_name(get_string(driver, "library")), NULL);
        finding_evidence(
            cause, "Alone it gets its own copy, but another driver loads an older one first.");
        finding_blame(diagnosis, conflict, cause);
    }
}

void rule_signatures(const struct diagnosis *diagnosis)
{
    FOR_ALL (api, diagnosis->apis)
        explain_company(diagnosis, api);
    FOR_ALL (finding, diagnosis->findings)
        if (finding_is_open_symptom(finding))
            explain(diagnosis, finding);
}

/* SYCL loads the drivers of OpenCL and Level Zero, and dies of whatever they die of. */
void rule_sycl_deaths(const struct diagnosis *diagnosis)
{
    FOR_ALL (symptom, diagnosis->findings) {
        if (!finding_is_open_symptom(symptom) || !same(symptom->api, API_SYCL) || !symptom->crash)
            continue;
        FOR_ALL (finding, diagnosis->findings)
            if (!finding->device && !same(finding->api, API_SYCL) &&
                backend_uses_api(API_SYCL, finding->api) &&
                string_is(finding->crash, "kind", get_string(symptom->crash, "kind")))
                finding_blame(diagnosis, symptom, finding);
    }
}
