/* An app's backends for GPUs that the machine does not have. No driver or runtime helps those. */
#include "base/apis.h"
#include "diagnose/app.h"
#include "diagnose/rules.h"

static const struct gpu_backend {
    const char *name;
    const char *gpu;       /* what it needs */
    const char *libraries; /* how the names start of those that only it links, on either system */
} backends[] = {
    {"cuda", "NVIDIA GPU", "libcuda libcublas nvcuda cudart cublas"},
    {"hip", "AMD GPU", "libamdhip libhipblas librocblas amdhip hipblas rocblas"},
    {"sycl", "Intel GPU", "libsycl libmkl_sycl sycl mkl_sycl"},
    {"vulkan", "GPU", ""},
    {"opencl", "GPU", ""},
};

/* Without a visible bus, a card whose driver is absent would not show. */
static bool lacks_gpu(const struct diagnosis *diagnosis, const struct gpu_backend *backend)
{
    FOR_EACH (card, diagnosis->cards)
        if ((!has(card, "can_compute") || get_flag(card, "can_compute")) &&
            (same(backend->gpu, "GPU") ||
             backend_serves_vendor(backend->name, get_string(card, "vendor_id"))))
            return false;
    return find_by(get(diagnosis->facts, "app.backends"), "name", backend->name) &&
           !find_by(get(diagnosis_api(diagnosis, "ggml"), "devices"), "backend", backend->name);
}

static bool lacks_its_library(const json_t *finding, const struct gpu_backend *backend)
{
    AUTO_STRINGS struct strings prefixes = strings_split(backend->libraries, " ");
    FOR_EACH (library, get(finding, "libraries"))
        FOR_EACH_STRING (prefix, prefixes)
            if (starts_with(string_of(library), prefix))
                return true;
    return false;
}

static bool stops_only(const struct diagnosis *diagnosis, const json_t *finding, const char *name)
{
    FOR_EACH (path, get(finding, "backends"))
        if (!string_is(find_by(get(diagnosis->facts, "app.backends"), "path", string_of(path)),
                       "name", name))
            return false;
    return get_flag(finding, "stops_plugins");
}

static bool is_about(const struct diagnosis *diagnosis, const json_t *finding,
                     const struct gpu_backend *backend)
{
    if (finding_is(finding, BACKEND_SKIPPED) || finding_is(finding, BACKEND_INIT_FAILED))
        return string_is(finding, "backend", backend->name) && !has(finding, "caused_by");
    bool is_absence = finding_is(finding, LINUX_LIBRARY_MISSING) ||
                      finding_is(finding, WINDOWS_DLL_MISSING) ||
                      finding_is(finding, ONEAPI_RUNTIME_NOT_FOUND);
    return is_absence &&
           (get_flag(finding, "stops_app") ? lacks_its_library(finding, backend)
                                           : stops_only(diagnosis, finding, backend->name));
}

static const char *what_follows(const struct diagnosis *diagnosis, const json_t *finding)
{
    if (get_flag(finding, "stops_app"))
        return "The program links that backend, and so does not start";
    if (finding_is(finding, BACKEND_INIT_FAILED) && finding_severity(finding) == ERROR)
        return "The program starts that backend anyway, and gets no further";
    FOR_EACH (card, diagnosis->cards)
        if (app_backend_for(diagnosis, card, false))
            return "The program does without that backend";
    return "The program does without that backend, and runs models on the CPU";
}

static void advise(const struct diagnosis *diagnosis, json_t *finding,
                   const struct gpu_backend *backend)
{
    const char *title = backend_title(backend->name);
    bool is_sure =
        get_flag(diagnosis->facts, "pci.visible") && !get_flag(diagnosis->facts, "system.wsl2");
    finding_evidence(finding, "This machine %s no %s for the %s backend. %s.",
                     is_sure ? "has" : "shows", backend->gpu, title,
                     what_follows(diagnosis, finding));
    /* A library that is installed, and only off the path, is still worth finding. */
    bool keeps_fixes = !has(finding, "libraries");
    FOR_EACH (fix, get(finding, "fixes"))
        keeps_fixes |= has(fix, "env");
    if (keeps_fixes && get_count(finding, "fixes"))
        return;
    json_array_clear(get(finding, "fixes"));
    if (get_flag(finding, "stops_app") || finding_is(finding, BACKEND_INIT_FAILED))
        finding_fix(finding, NULL, "Take a build without %s, or one for a GPU that is there.",
                    title);
    else
        finding_fix(finding, NULL,
                    "There is nothing to install: %s is of no use without such a GPU.", title);
}

void rule_app_without_gpu(struct diagnosis *diagnosis)
{
    for (const struct gpu_backend *backend = backends; backend < backends + COUNT_OF(backends);
         backend++) {
        if (!app_has_ggml(diagnosis) || !lacks_gpu(diagnosis, backend))
            continue;
        FOR_EACH (finding, diagnosis->findings) {
            if (is_about(diagnosis, finding, backend))
                advise(diagnosis, finding, backend);
            if (finding_is(finding, BACKEND_SKIPPED) &&
                string_is(finding, "backend", backend->name))
                set_format(finding, "standing", "is unused (no %s)", backend->gpu);
        }
    }
}
