/* Libraries that the app's process does not find: off the path, of another release, or nowhere. */
#include <stdlib.h>
#include <string.h>

#include "base/ggml_names.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/app_findings.h"
#include "knowledge/releases.h"

/* These change their names from one generation to the next. */
static bool marks_generation(const char *name)
{
    return starts_with_any(name, "libsycl libmkl_sycl libdnnl libumf");
}

static bool is_oneapi(const char *name)
{
    return marks_generation(name) ||
           starts_with_any(name, "libur_ libpi_ libmkl_ libsvml libimf libirng libintlc libiomp5");
}

/* These are also distributions' packages, and count as oneAPI's only in its company. */
static bool is_oneapi_problem(const struct diagnosis *diagnosis, const json_t *problem)
{
    const char *name = get_string(problem, "name");
    if (!starts_with_any(name, "libtbb libhwloc"))
        return is_oneapi(name);
    FOR_EACH (other, diagnosis->app.problems)
        if (is_oneapi(get_string(other, "name")) &&
            string_is(other, "backend", get_string(problem, "backend")))
            return true;
    return contains(get_string(problem, "found_in"), "/oneapi/");
}

static bool is_of_cuda_runtime(const char *name)
{
    return starts_with_any(name, "libcudart libcublas");
}

static bool is_of_rocm(const char *name)
{
    return starts_with_any(name, "libamdhip64 libhipblas librocblas");
}

/* The siblings of a missing library are mostly missing too, and get one line between them. */
bool app_add_need(struct finding *finding, const json_t *problem)
{
    const char *name = get_string(problem, "name");
    size_t known = finding->libraries.count;
    strings_add_unique(&finding->libraries, name);
    if (known && finding->libraries.count > known) {
        AUTO_FREE char *all = strings_join(&finding->libraries, ", ");
        /* That line is the second, and the first sibling brings it. */
        if (known == 1) {
            strings_add(&finding->evidence, "");
            char **lines = finding->evidence.items, *blank = lines[finding->evidence.count - 1];
            memmove(lines + 2, lines + 1, (finding->evidence.count - 2) * sizeof *lines);
            lines[1] = blank;
        }
        free(finding->evidence.items[1]);
        finding->evidence.items[1] = format("Not found: %s.", all);
    }
    if (known)
        return false;
    AUTO_FREE char *chain = app_chain(problem);
    bool is_opened = string_is(problem, "adapter", name) || has(problem, "only_beside");
    finding_evidence(finding, "%s %s %s%s.", chain, is_opened ? "opens" : "needs", name,
                     get_flag(problem, "delayed") ? ", but not before its first call to it" : "");
    if (has(problem, "adapter"))
        finding_evidence(finding, "SYCL drops the adapter %s without a word, and its devices too.",
                         get_string(problem, "adapter"));
    return true;
}

static void offer_path(const struct diagnosis *diagnosis, struct finding *finding,
                       const json_t *problem)
{
    if (diagnosis->app.setuid) {
        app_evidence(finding, "The program is setuid or setgid, so the dynamic linker ignores "
                              "LD_LIBRARY_PATH and $ORIGIN.");
        if (!finding->fixes.count)
            finding_fix(finding, NULL, "List the folder in /etc/ld.so.conf.d, and run ldconfig.");
    } else if (has(problem, "mended_by") && !finding->fixes.count) {
        fix_by_environment(finding, get(problem, "mended_by"), "Add to the library path");
    }
}

static void judge_off_path(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *name = get_string(fault.problem, "name");
    const char *folder = get_string(fault.problem, "found_in");
    bool of_oneapi = is_oneapi_problem(diagnosis, fault.problem);
    struct finding *finding =
        app_finding(diagnosis, of_oneapi ? ONEAPI_RUNTIME_NOT_FOUND : LINUX_LIBRARY_MISSING, fault,
                    of_oneapi ? "off-path" : folder, name, NULL);
    bool is_first = app_add_need(finding, fault.problem);
    if (is_new_subject(finding, folder))
        app_evidence(finding, "%s is installed in %s, which is not on the library path.", name,
                     folder);
    offer_path(diagnosis, finding, fault.problem);
    if (is_first && of_oneapi)
        fix_by_setvars(diagnosis, finding);
    if (is_first && !finding->fixes.count)
        finding_fix(finding, NULL, "Add that folder to LD_LIBRARY_PATH.");
}

void app_add_other_releases(struct finding *finding, const json_t *problem)
{
    AUTO_FREE char *others = array_join(get(problem, "other_releases"), ", ");
    if (*others)
        app_evidence(finding, "Installed instead, and not compatible: %s.", others);
}

static void judge_generation(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *name = get_string(fault.problem, "name");
    struct finding *finding =
        app_finding(diagnosis, ONEAPI_SONAME_MISMATCH, fault, NULL, name, NULL);
    app_add_need(finding, fault.problem);
    app_add_other_releases(finding, fault.problem);
    const char *year = oneapi_year_of(name);
    if (year && !finding->fixes.count)
        finding_fix(finding, NULL,
                    "Install the runtime of oneAPI %s, or build the app again with the oneAPI "
                    "that is installed. A link from one name to the other does not work.",
                    year);
}

static void advise_installing(const struct diagnosis *diagnosis, struct finding *finding,
                              const char *name)
{
    if (ggml_is_family_name(name))
        finding_fix(finding, NULL, "It is a part of the app. Build or unpack the app again.");
    else if (finding->kind == ONEAPI_RUNTIME_NOT_FOUND)
        finding_fix(finding, NULL, "Install these parts of oneAPI, and source its setvars.sh.");
    else if (same(name, "libcuda.so.1"))
        fix_by_installing(diagnosis, finding, SOFTWARE_NVIDIA_DRIVER, "Install NVIDIA's driver");
    else if (is_of_cuda_runtime(name))
        finding_fix(finding, NULL, "Install the CUDA runtime of the major release in this name.");
    else if (is_of_rocm(name))
        finding_fix(finding, NULL, "Install the ROCm release that the app was built with.");
    else
        fix_by_installing_library(diagnosis, finding, name);
}

static void judge_not_installed(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const char *name = get_string(problem, "name");
    bool of_oneapi = is_oneapi_problem(diagnosis, problem);
    const char *kit = is_of_cuda_runtime(name) ? API_CUDA : is_of_rocm(name) ? "rocm" : name;
    struct finding *finding =
        app_finding(diagnosis, of_oneapi ? ONEAPI_RUNTIME_NOT_FOUND : LINUX_LIBRARY_MISSING, fault,
                    of_oneapi ? "absent" : kit, name, NULL);
    if (!app_add_need(finding, problem))
        return;
    if (of_oneapi)
        finding->title = finding_text(finding, "oneAPI's %s is missing", name);
    if (get_flag(problem, "interpreter")) {
        finding_evidence(finding,
                         "That is its dynamic linker, so a shell says \"not found\" of the "
                         "program itself. It was built for another kind of Linux.");
        finding_fix(finding, NULL, "Use a build for this distribution, or build it here.");
    } else if (has(problem, "unreadable")) {
        finding_evidence(finding, "You may not read %s.", get_string(problem, "unreadable"));
        finding_fix(finding, NULL, "Make that file readable.");
    } else {
        AUTO_FREE char *searched = array_join(get(problem, "searched"), ", ");
        finding_evidence(finding, "It is not in %s%sthe system's folders or the usual places.",
                         searched, *searched ? ", " : "");
        app_add_other_releases(finding, problem);
        advise_installing(diagnosis, finding, name);
    }
}

static void judge_architecture(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const char *path = get_string(problem, "path");
    struct finding *finding =
        app_finding(diagnosis, WRONG_ARCHITECTURE, fault, get_string(problem, "processor"),
                    base_name(path), get_string(problem, "processor"));
    AUTO_FREE char *chain = app_chain(problem);
    if (has(problem, "needed_by"))
        app_evidence(finding, "%s needs %s, and the dynamic linker passes over it.", chain, path);
    else
        app_evidence(finding, "%s cannot run on this processor.", path);
    offer_path(diagnosis, finding, problem);
}

void app_judge_absence(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    if (string_is(problem, "kind", "architecture"))
        judge_architecture(diagnosis, fault);
    else if (has(problem, "found_in"))
        judge_off_path(diagnosis, fault);
    else if (has(problem, "other_releases") && marks_generation(get_string(problem, "name")))
        judge_generation(diagnosis, fault);
    else
        judge_not_installed(diagnosis, fault);
}
