/* An app's backends for GPUs that the machine does not have. No driver or runtime helps those. */
#include "diagnose/rules/app_findings.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"

/* How the names start of the libraries that only this backend links, on either system. */
static const char *own_libraries_of(const char *backend)
{
    if (same(backend, API_CUDA))
        return "libcuda libcublas nvcuda cudart cublas";
    if (same(backend, API_HIP))
        return "libamdhip libhipblas librocblas amdhip hipblas rocblas";
    return same(backend, API_SYCL) ? "libsycl libmkl_sycl sycl mkl_sycl" : "";
}

static bool lacks_gpu(const struct diagnosis *diagnosis, const struct api_traits *api)
{
    FOR_ALL (card, diagnosis->cards)
        if (card->may_compute && api_serves_vendor(api->id, card->vendor_id))
            return false;
    return backend_named(&diagnosis->app, api->id) && !app_lists_device_of(diagnosis, api->id);
}

static bool lacks_its_library(const struct finding *finding, const char *backend)
{
    FOR_EACH_STRING (library, finding->libraries)
        if (starts_with_any(library, own_libraries_of(backend)))
            return true;
    return false;
}

static bool stops_only(const struct diagnosis *diagnosis, const struct finding *finding,
                       const char *name)
{
    FOR_EACH_STRING (path, finding->backends) {
        const struct backend *backend = backend_at(&diagnosis->app, path);
        if (!backend || !same(backend->name, name))
            return false;
    }
    return finding->stops_plugins;
}

static bool is_about(const struct diagnosis *diagnosis, const struct finding *finding,
                     const char *backend)
{
    if (finding->kind == BACKEND_SKIPPED || finding->kind == BACKEND_INIT_FAILED)
        return same(finding->backend, backend) && !finding->cause;
    bool is_absence = finding->kind == LINUX_LIBRARY_MISSING ||
                      finding->kind == WINDOWS_DLL_MISSING ||
                      finding->kind == ONEAPI_RUNTIME_NOT_FOUND;
    return is_absence && (finding->stops_app ? lacks_its_library(finding, backend)
                                             : stops_only(diagnosis, finding, backend));
}

static const char *what_follows(const struct diagnosis *diagnosis, const struct finding *finding)
{
    if (finding->stops_app)
        return "The program links that backend, and so does not start";
    if (finding->kind == BACKEND_INIT_FAILED && finding->severity == ERROR)
        return "The program starts that backend anyway, and gets no further";
    FOR_ALL (card, diagnosis->cards)
        if (app_backend_for(diagnosis, card, false))
            return "The program does without that backend";
    return "The program does without that backend, and runs models on the CPU";
}

static void advise(const struct diagnosis *diagnosis, const struct finding *finding,
                   const char *title, const char *gpu)
{
    finding_evidence(finding_amend(diagnosis, finding),
                     "This machine %s no %s for the %s backend. %s.",
                     bus_shows_all_gpus(diagnosis) ? "has" : "shows", gpu, title,
                     what_follows(diagnosis, finding));
    /* A library that is installed, and only off the path, is still worth finding. */
    FOR_ALL (fix, finding->fixes)
        if (fix->environment || !finding->libraries.count)
            return;
    struct finding *amendment = finding_amend_fixes(diagnosis, finding);
    if (finding->stops_app || finding->kind == BACKEND_INIT_FAILED)
        finding_fix(amendment, NULL, "Take a build without %s, or one for a GPU that is there.",
                    title);
    else
        finding_fix(amendment, NULL,
                    "There is nothing to install: %s is of no use without such a GPU.", title);
}

void rule_app_without_gpu(const struct diagnosis *diagnosis)
{
    for (const struct api_traits *api = all_api_traits; api->id; api++) {
        if (!diagnosis->app.has_ggml || !lacks_gpu(diagnosis, api))
            continue;
        AUTO_FREE char *gpu =
            api->vendor ? format("%s GPU", vendor_name(api->vendor)) : must_copy("GPU");
        FOR_ALL (finding, diagnosis->findings) {
            if (is_about(diagnosis, finding, api->id))
                advise(diagnosis, finding, api->title, gpu);
            if (finding->kind != BACKEND_SKIPPED || !same(finding->backend, api->id))
                continue;
            struct finding *amendment = finding_amend(diagnosis, finding);
            amendment->standing = finding_text(amendment, "is unused (no %s)", gpu);
        }
    }
}
