/* The GPU code in an app's files, against what it launches and the cards that it will run on. */
#include <string.h>

#include "base/selector.h"
#include "diagnose/app.h"
#include "diagnose/app_findings.h"
#include "diagnose/fixes.h"
#include "diagnose/gpu_targets.h"
#include "diagnose/ollama.h"
#include "diagnose/platform_fixes.h"
#include "diagnose/rules.h"

#define MOST_KERNELS_SHOWN 3
#define NO_KERNEL "No kernel named"

static bool says(const json_t *symptom, const char *text)
{
    return contains(get_string(symptom, "crash.message"), text) || finding_mentions(symptom, text);
}

static bool is_symptom_of(const json_t *finding, const json_t *backend)
{
    return finding_is_open_symptom(finding) &&
           (finding_is(finding, PROGRAM_CRASH) ||
            (string_is(finding, "api", "ggml") &&
             string_is(finding, "library", get_string(backend, "path"))));
}

/* The same message has other causes, so it must be about a kernel that is missing. */
static bool names_missing_kernel(const json_t *symptom, const json_t *missing)
{
    FOR_EACH (kernel, get(missing, "kernels"))
        if (says(symptom, get_string(kernel, "symbol")))
            return true;
    return says(symptom, NO_KERNEL) &&
           get_integer(missing, "count") > (long long)get_count(missing, "kernels");
}

static void judge_missing(struct diagnosis *diagnosis, const json_t *backend, const json_t *missing)
{
    const char *file = get_string(missing, "file");
    long long count = get_integer(missing, "count");
    AUTO_FREE char *kernels = format("%lld SYCL kernel%s", count, plural(count));
    json_t *finding = finding_once(diagnosis, SYCL_DEVICE_CODE_NOT_LINKED, ERROR, base_name(file),
                                   base_name(file), kernels);
    app_finding_concerns(finding, get_string(backend, "path"));
    finding_evidence(
        finding,
        get_flag(missing, "has_images")
            ? "%s has device images, but an object was left out of the device link."
            : "%s has no device image: it was compiled with -fsycl, and linked without.",
        file);
    FOR_EACH (kernel, get(missing, "kernels"))
        if (kernel_index < MOST_KERNELS_SHOWN)
            finding_evidence(finding, "Missing: %s", get_string(kernel, "name"));
    if (count > MOST_KERNELS_SHOWN)
        finding_evidence(finding, "And %lld more.", count - MOST_KERNELS_SHOWN);
    FOR_EACH (symptom, diagnosis->findings)
        if (is_symptom_of(symptom, backend) && names_missing_kernel(symptom, missing))
            finding_blame(diagnosis, symptom, finding);
}

static const json_t *backends_of(const struct diagnosis *diagnosis)
{
    return get(diagnosis->facts, "app.backends");
}

/* A backend is named after the API whose devices it uses. */
static bool serves(const json_t *backend, const json_t *device)
{
    return string_is(backend, "name", get_string(device, "api"));
}

static bool lacks_own_code(const json_t *code, const json_t *device)
{
    return get_flag(code, "complete") &&
           !hip_targets_suit(get(code, "targets"), get_string(device, "architecture"));
}

static bool lacks_tensile_code(const json_t *code, const json_t *device)
{
    return !hip_targets_suit(get(code, "tensile.targets"), get_string(device, "architecture"));
}

static enum code_fit fit_of(const struct diagnosis *diagnosis, const json_t *backend,
                            const json_t *device)
{
    const json_t *code = get(backend, "device_code");
    const json_t *card = find_by(diagnosis->cards, "key", get_string(device, "card"));
    if (string_is(device, "api", "cuda"))
        return cuda_fit_of(code, device);
    bool lacks =
        string_is(device, "api", "hip")
            ? lacks_own_code(code, device) || lacks_tensile_code(code, device)
            : get_flag(code, "complete") && !sycl_targets_suit(get(code, "targets"), device, card);
    return lacks ? CODE_NOT_BUILT : CODE_FITS;
}

/* The device as one of the app's backends lists it, preferring one that passed; or null. */
static const json_t *app_view_of(const struct diagnosis *diagnosis, const json_t *device)
{
    const json_t *found = NULL;
    FOR_EACH (view, diagnosis->devices)
        if (string_is(view, "api", "ggml") &&
            string_is(view, "backend", get_string(device, "api")) &&
            string_is(view, "card", get_string(device, "card")) && !device_is_ready(found))
            found = view;
    return found;
}

/* Of several plugins with one name, the best counts. */
static enum code_fit best_fit(const struct diagnosis *diagnosis, const json_t *device)
{
    enum code_fit best = CODE_NOT_BUILT;
    FOR_EACH (backend, backends_of(diagnosis)) {
        enum code_fit fit = serves(backend, device) ? fit_of(diagnosis, backend, device) : best;
        best = fit < best ? fit : best;
    }
    return device_is_ready(app_view_of(diagnosis, device)) ? CODE_FITS : best;
}

static bool is_offered_to_app(const struct diagnosis *diagnosis, const json_t *device)
{
    const char *api = get_string(device, "api");
    if (!get_flag(device, "as_given") || !string_is(device, "type", "gpu") ||
        !has(find_by(backends_of(diagnosis), "name", api), "device_code"))
        return false;
    return !same(api, "sycl") ||
           array_has_string(get(diagnosis->ggml, "sycl.devices"), get_string(device, "id"));
}

/* ggml spreads a model over every card that it lists. ollama tries each card first and leaves out
 * those that fail. Other programs choose for themselves, and SYCL's default is a device with code.
 */
static bool can_do_without(const struct diagnosis *diagnosis, const json_t *device)
{
    const json_t *backend = find_by(backends_of(diagnosis), "name", get_string(device, "api"));
    bool chooses = get_flag(diagnosis->facts, "app.without_ggml");
    FOR_EACH (other, diagnosis->devices) {
        bool is_candidate =
            chooses ? get_flag(other, "as_given") : is_offered_to_app(diagnosis, other);
        if (!serves(backend, other) || !is_candidate || best_fit(diagnosis, other) != CODE_FITS)
            continue;
        if (chooses || has(backend, "library_path") ||
            !selectors_admit_device(get(diagnosis->request, "devices"), device) ||
            (app_view_of(diagnosis, other) && !app_view_of(diagnosis, device)))
            return true;
    }
    return false;
}

static void add_targets(json_t *finding, const char *path, const json_t *targets)
{
    AUTO_STRINGS struct strings names = {0};
    FOR_EACH (target, targets) {
        AUTO_TEXT struct text name = {0};
        text_add(&name, get_string(target, has(target, "processor") ? "processor" : "target"));
        if (has(target, "ptx_version"))
            text_addf(&name, " (PTX %s)", get_string(target, "ptx_version"));
        strings_add_unique(&names, text_view(&name));
    }
    AUTO_FREE char *list = strings_join(&names, ", ");
    if (*list)
        finding_evidence(finding, "%s has code for %s.", path, list);
}

static void advise_hip(const struct diagnosis *diagnosis, json_t *finding, const json_t *code,
                       const json_t *device)
{
    const char *architecture = get_string(device, "architecture");
    const char *given = get_string(diagnosis->facts, "variables.values.HSA_OVERRIDE_GFX_VERSION");
    const char *value = hip_override_for(code, architecture);
    json_auto_t *changes = json_pack("{ss?}", "HSA_OVERRIDE_GFX_VERSION", value);
    if (*given)
        finding_evidence(finding, "HSA_OVERRIDE_GFX_VERSION=%s makes it pass for that.", given);
    if (value || *given)
        fix_by_environment(finding, changes,
                           value ? "Have it pass for a close relative, for which there is code"
                                 : "Let the card be what it is");
    if (lacks_own_code(code, device) && !*given)
        finding_fix(finding, NULL, "Rebuild with -DGPU_TARGETS=%.*s.",
                    (int)strspn(architecture, "gfx0123456789abcdef"), architecture);
    if (lacks_tensile_code(code, device))
        finding_fix(finding, NULL, "Use a rocBLAS that supports this card, or the Vulkan backend.");
}

static void advise_rebuild(const struct diagnosis *diagnosis, json_t *finding, const json_t *code,
                           const json_t *device)
{
    const char *backend = get_string(device, "backend");
    if (string_is(device, "api", "hip"))
        advise_hip(diagnosis, finding, code, device);
    else if (string_is(device, "api", "cuda"))
        finding_fix(finding, NULL,
                    "Rebuild with -DCMAKE_CUDA_ARCHITECTURES=%s, with a toolkit that supports it.",
                    get_string(device, "architecture") + strlen("sm_"));
    else if (contains_word("cuda hip", backend))
        finding_fix(finding, NULL, "Use ggml's %s backend for this card.",
                    same(backend, "cuda") ? "CUDA" : "HIP");
    else
        finding_fix(finding, NULL,
                    "Rebuild with spir64 among the -fsycl-targets, which suits every Intel GPU.");
}

static json_t *add_not_built(struct diagnosis *diagnosis, const json_t *backend,
                             const json_t *device, enum severity severity)
{
    const json_t *code = get(backend, "device_code");
    const char *path = get_string(backend, "path");
    bool is_rocblas_alone = string_is(device, "api", "hip") && !lacks_own_code(code, device);
    json_t *finding =
        finding_once(diagnosis, GPU_ARCH_NOT_BUILT, severity, get_string(device, "id"),
                     is_rocblas_alone ? "rocBLAS" : base_name(path), get_string(device, "name"));
    if (has(device, "architecture"))
        finding_evidence(finding, "The card is %s.", get_string(device, "architecture"));
    else
        finding_evidence(finding, "SYCL offers it as a GPU on its %s backend.",
                         get_string(device, "backend"));
    if (!get_count(finding, "fixes"))
        advise_rebuild(diagnosis, finding, code, device);
    if (!is_rocblas_alone)
        add_targets(finding, path, get(code, "targets"));
    if (lacks_tensile_code(code, device))
        add_targets(finding, get_string(code, "tensile.folder"), get(code, "tensile.targets"));
    return finding;
}

static json_t *add_old_driver(struct diagnosis *diagnosis, const json_t *backend,
                              const json_t *device, enum severity severity)
{
    const json_t *code = get(backend, "device_code");
    const char *path = get_string(backend, "path");
    json_t *finding = finding_once(diagnosis, CUDA_DRIVER_MISMATCH, severity,
                                   get_string(device, "id"), NULL, NULL);
    set_format(finding, "title", "NVIDIA's driver is too old for %s", base_name(path));
    finding_evidence(finding, "The driver supports CUDA %s.", get_string(device, "api_version"));
    bool starts = cuda_runtime_starts(code, device);
    if (starts) {
        add_targets(finding, path, get(code, "targets"));
        finding_evidence(finding,
                         "Only PTX suits %s (%s), and the driver cannot compile that "
                         "version.",
                         get_string(device, "name"), get_string(device, "architecture"));
    } else {
        finding_evidence(finding, "%s was built with CUDA %lld.", path, cuda_major_of(code));
    }
    if (get_count(finding, "fixes"))
        return finding;
    fix_by_updating_driver(diagnosis, finding, "Update NVIDIA's driver.");
    finding_fix(finding, NULL, "Or use a build for CUDA %s or earlier.",
                get_string(device, "api_version"));
    if (starts)
        advise_rebuild(diagnosis, finding, code, device);
    return finding;
}

static bool says_it_lacks_code(const json_t *symptom)
{
    static const char *const phrases[] = {"no kernel image", "invalid device function",
                                          "NoBinaryForGpu",  "ompatible code object",
                                          "TensileLibrary",  NO_KERNEL};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (says(symptom, phrases[i]))
            return true;
    return false;
}

/* A failure of another kind, or on another card, has another cause. */
static bool follows_from_misfit(const json_t *symptom, const json_t *backend, const json_t *device,
                                enum code_fit fit)
{
    if (has(symptom, "card") && !string_is(symptom, "card", get_string(device, "card")))
        return false;
    if (string_is(device, "api", "cuda") &&
        !cuda_runtime_starts(get(backend, "device_code"), device))
        return says(symptom, "driver version is insufficient") ||
               !(has(symptom, "crash") || has(symptom, "device"));
    if (fit == CODE_NEEDS_NEWER_DRIVER)
        return says(symptom, "unsupported toolchain");
    return says_it_lacks_code(symptom);
}

static void judge_device(struct diagnosis *diagnosis, const json_t *device)
{
    enum code_fit best = best_fit(diagnosis, device);
    if (best == CODE_FITS)
        return;
    enum severity severity = can_do_without(diagnosis, device) ? WARNING : ERROR;
    /* It is no loss if ollama reaches the card in another way, or has no use for it. */
    const json_t *card = find_by(diagnosis->cards, "key", get_string(device, "card"));
    if (card && ollama_leaves_out(diagnosis, get_string(device, "api"), card) &&
        (app_device_on(diagnosis, card, true) ||
         ollama_drops_integrated(diagnosis, get_string(device, "api"), card)))
        severity = INFO;
    FOR_EACH (backend, backends_of(diagnosis)) {
        if (!serves(backend, device) || fit_of(diagnosis, backend, device) != best)
            continue;
        json_t *finding = best == CODE_NOT_BUILT
                              ? add_not_built(diagnosis, backend, device, severity)
                              : add_old_driver(diagnosis, backend, device, severity);
        app_finding_concerns(finding, get_string(backend, "path"));
        set_from(finding, "card", device);
        FOR_EACH (symptom, diagnosis->findings)
            if (is_symptom_of(symptom, backend) &&
                follows_from_misfit(symptom, backend, device, best))
                finding_blame(diagnosis, symptom, finding);
    }
}

/* ollama asks each of its folders whether it has code for a card before it gives it work. */
static void excuse_devices_left_out(struct diagnosis *diagnosis)
{
    if (!get_flag(diagnosis->facts, "app.ollama") || !app_device_on(diagnosis, NULL, true))
        return;
    FOR_EACH (symptom, diagnosis->findings) {
        if (string_is(symptom, "api", "ggml") && has(symptom, "device") && has(symptom, "crash") &&
            says_it_lacks_code(symptom)) {
            finding_set_severity(symptom, WARNING);
            finding_evidence(symptom, "ollama leaves out a device that it has no code for.");
        }
    }
}

void rule_device_code(struct diagnosis *diagnosis)
{
    FOR_EACH (backend, backends_of(diagnosis))
        FOR_EACH (missing, get(backend, "device_code.missing"))
            judge_missing(diagnosis, backend, missing);
    FOR_EACH (device, diagnosis->devices)
        if (is_offered_to_app(diagnosis, device))
            judge_device(diagnosis, device);
    excuse_devices_left_out(diagnosis);
}
