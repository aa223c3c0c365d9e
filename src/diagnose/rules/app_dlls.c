/* DLLs that a Windows build does not find: off the search, of another release, or nowhere. */
#include <stdlib.h>
#include <string.h>

#include "base/dll_names.h"
#include "base/ggml_names.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/app_findings.h"
#include "knowledge/releases.h"

#define MOST_FOLDERS_NAMED 3
#define FIRST_ONEAPI_YEAR 2023

static const char *advice_for(const char *name)
{
    const char *advice = dll_origin_advice(dll_origin(name));
    if (advice)
        return advice;
    return ggml_is_family_name(name) ? "It is a part of the app. Build or unpack the app again."
                                     : "Put it beside the program, or install what it belongs to.";
}

static bool is_oneapi(const char *name)
{
    return same(dll_origin(name), "oneapi");
}

/* Intel's OpenMP also serves builds that have nothing else of oneAPI. */
static bool is_of_sycl(const struct diagnosis *diagnosis, const char *name)
{
    return is_oneapi(name) &&
           (!same_ignoring_case(name, "libiomp5md.dll") || diagnosis->app.sycl_runtimes);
}

/* A DLL that is loaded at its first use is often optional, and then its absence is provided for. */
static struct finding *add_finding(const struct diagnosis *diagnosis, enum finding_kind kind,
                                   struct app_fault fault, const char *group)
{
    const char *name = get_string(fault.problem, "name");
    const char *needer = get_string(fault.problem, "needed_by");
    bool is_optional =
        get_flag(fault.problem, "delayed") &&
        (contains_word("windows driver", *dll_origin(name) ? dll_origin(name) : "-") ||
         (!same(diagnosis->app.host, needer) && !ggml_is_family_name(needer)));
    AUTO_FREE char *scope = dll_lower_name(is_optional ? name : group);
    struct finding *finding = app_finding(
        diagnosis, kind, fault, kind == WINDOWS_DLL_SEARCH_PATH ? group : scope, name, NULL);
    if (has(fault.problem, "only_beside"))
        finding->after_loading = true;
    if (is_optional && !finding->libraries.count)
        finding->severity = INFO;
    else if (!is_optional && fault.is_hazard)
        finding->severity = WARNING;
    return finding;
}

static void describe_search(const struct diagnosis *diagnosis, struct finding *finding,
                            const json_t *problem)
{
    AUTO_TEXT struct text folders = {0};
    size_t count = get_count(problem, "searched");
    FOR_EACH (folder, get(problem, "searched"))
        if (folder_index < MOST_FOLDERS_NAMED)
            text_add_item(&folders, ", ", "%s", string_of(folder));
    if (count > MOST_FOLDERS_NAMED)
        text_addf(&folders, " or the rest of the search, which ends with PATH");
    if (has(problem, "only_beside"))
        finding_evidence(finding, "It belongs in %s; PATH does not count.", text_view(&folders));
    else if (count)
        finding_evidence(finding, "It is not in %s%s.", text_view(&folders),
                         diagnosis->app.other_system
                             ? ", and is not known to come with Windows or a driver"
                             : "");
}

static void judge_not_installed(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *name = get_string(fault.problem, "name");
    const char *origin = dll_origin(name);
    bool of_sycl = is_of_sycl(diagnosis, name);
    struct finding *finding =
        add_finding(diagnosis, of_sycl ? ONEAPI_RUNTIME_NOT_FOUND : WINDOWS_DLL_MISSING, fault,
                    *origin ? origin : name);
    if (!app_add_need(finding, fault.problem))
        return;
    if (of_sycl)
        finding->title = finding_text(finding, "oneAPI's %s is missing", name);
    describe_search(diagnosis, finding, fault.problem);
    app_add_other_releases(finding, fault.problem);
    finding_fix(finding, NULL, "%s", advice_for(name));
}

static void judge_generation(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *name = get_string(fault.problem, "name");
    struct finding *finding = add_finding(diagnosis, ONEAPI_SONAME_MISMATCH, fault, "generation");
    app_add_need(finding, fault.problem);
    app_add_other_releases(finding, fault.problem);
    AUTO_FREE char *stem = dll_stem(name);
    AUTO_FREE char *plain_name = format("%s.dll", stem ? stem : "");
    const char *year = oneapi_year_of(plain_name);
    if (year && !finding->fixes.count)
        finding_fix(finding, NULL,
                    "Install the runtime of oneAPI %s, or build the app again with the oneAPI "
                    "that is installed. Renaming one DLL to the other does not work.",
                    year);
}

static bool is_pythons(const struct diagnosis *diagnosis, const json_t *problem)
{
    return diagnosis->app.without_path && !has(problem, "backend");
}

static void offer_path(const struct diagnosis *diagnosis, struct finding *finding,
                       const json_t *problem)
{
    const char *folder = get_string(problem, "found_in");
    if (is_pythons(diagnosis, problem))
        finding_fix(finding, NULL,
                    "Give that folder to os.add_dll_directory() before importing the package.");
    else if (has(problem, "mended_by"))
        fix_by_environment(finding, get(problem, "mended_by"), "Add to PATH");
    else
        finding_fix(finding, NULL, "Copy it beside %s, or add %s to PATH.",
                    base_name(diagnosis->app.host), folder);
}

static void judge_off_path(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *name = get_string(fault.problem, "name");
    const char *folder = get_string(fault.problem, "found_in");
    bool of_python = is_pythons(diagnosis, fault.problem);
    bool of_sycl = is_of_sycl(diagnosis, name) && !of_python;
    struct finding *finding =
        add_finding(diagnosis, of_sycl ? ONEAPI_RUNTIME_NOT_FOUND : WINDOWS_DLL_SEARCH_PATH, fault,
                    of_sycl ? "off-path" : folder);
    bool is_first = app_add_need(finding, fault.problem);
    if (is_new_subject(finding, folder))
        app_evidence(finding, "%s is in %s, which %s.", name, folder,
                     of_python && get_flag(fault.problem, "on_path")
                         ? "is on PATH, but Python does not search PATH"
                         : "is not searched");
    if (is_first)
        offer_path(diagnosis, finding, fault.problem);
    if (is_first && of_sycl)
        fix_by_setvars(diagnosis, finding);
}

static void judge_architecture(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const char *path = get_string(problem, "path");
    const char *processor = get_string(problem, "processor");
    struct finding *finding =
        app_finding(diagnosis, WRONG_ARCHITECTURE, fault, processor, base_name(path), processor);
    AUTO_FREE char *chain = app_chain(problem);
    if (!has(problem, "needed_by"))
        app_evidence(finding, "%s cannot be loaded where the rest is %s.", path,
                     get_string(problem, "wanted"));
    else
        app_evidence(finding, "%s needs %s for %s. %s", chain, path, get_string(problem, "wanted"),
                     get_flag(problem, "passed_over")
                         ? "Windows passes over it, and has to find another copy."
                         : "Loading fails with status 0xC000007B, or error 193.");
    if (finding->fixes.count)
        return;
    if (has(problem, "mended_by"))
        fix_by_environment(finding, get(problem, "mended_by"), "Add to PATH");
    finding_fix(finding, NULL, "Replace it with the build for %s.", get_string(problem, "wanted"));
}

/* An absent OpenCL.dll or ze_loader.dll is reported for its own API, where it matters. */
void app_judge_absent_dll(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const char *name = get_string(problem, "name");
    if (string_is(problem, "kind", "architecture"))
        judge_architecture(diagnosis, fault);
    else if (has(problem, "adapter") && same(dll_origin(name), "driver"))
        return;
    else if (has(problem, "found_in"))
        judge_off_path(diagnosis, fault);
    else if (has(problem, "other_releases") && is_oneapi(name))
        judge_generation(diagnosis, fault);
    else
        judge_not_installed(diagnosis, fault);
}

void app_advise_on_export(struct finding *finding, const json_t *problem)
{
    const char *origin = dll_origin(get_string(problem, "library"));
    const char *source = same(origin, "driver")            ? "the graphics driver"
                         : same(origin, "redistributable") ? "the Visual C++ Redistributable"
                         : same(origin, "windows")         ? "Windows"
                                                           : NULL;
    if (source && !finding->fixes.count)
        finding_fix(finding, NULL, "Update %s, and remove any old copy of %s beside the program.",
                    source, get_string(problem, "library"));
}

/* Most programs cope with such a folder, so it takes a sign of one that does not to warn. */
void app_judge_non_ascii(const struct diagnosis *diagnosis, const json_t *hazard)
{
    struct finding *finding = app_finding(diagnosis, WINDOWS_DLL_SEARCH_PATH,
                                          (struct app_fault){hazard, true}, "non-ascii", "", NULL);
    finding->title = finding_text(finding, "The path of %s has letters outside ASCII",
                                  get_string(hazard, "name"));
    if (has(hazard, "narrow")) {
        finding_evidence(finding,
                         "%s opens %s with LoadLibraryA, which can spell only the letters of the "
                         "system's code page.",
                         base_name(get_string(hazard, "narrow")), get_string(hazard, "path"));
    } else {
        finding->severity = INFO;
        finding_evidence(finding, "%s is opened by its path, and some programs garble such a one.",
                         get_string(hazard, "path"));
    }
    finding_fix(finding, NULL,
                "If it fails to load, move the app to a path of ASCII letters only.");
}

static bool is_of_other_release(const json_t *part, const json_t *runtime)
{
    long year = strtol(get_string(part, "version"), NULL, 10);
    long runtime_year = strtol(get_string(runtime, "version"), NULL, 10);
    AUTO_FREE char *series = dll_series(get_string(part, "name"));
    AUTO_FREE char *folder = folder_of(get_string(part, "path"));
    AUTO_FREE char *runtime_folder = folder_of(get_string(runtime, "path"));
    if (part == runtime || !series)
        return false;
    if (ends_with(series, "_proxy_loader"))
        return !same(folder, runtime_folder);
    return same(series, API_SYCL) ||
           (starts_with(series, "ur_adapter_") && year >= FIRST_ONEAPI_YEAR &&
            runtime_year >= FIRST_ONEAPI_YEAR && year != runtime_year);
}

static bool is_renamed_generation(const json_t *part)
{
    const char *name = get_string(part, "name"), *own = get_string(part, "own_name");
    AUTO_FREE char *series = dll_series(name);
    AUTO_FREE char *own_series = dll_series(own);
    return series && own_series && same(series, own_series) && !same_ignoring_case(name, own) &&
           (same(series, API_SYCL) || starts_with(series, "mkl_sycl"));
}

void app_judge_oneapi_dlls(const struct diagnosis *diagnosis, const json_t *entry)
{
    const json_t *runtime = find_by(get(entry, "parts"), "name", get_string(entry, "name"));
    FOR_EACH (part, runtime ? get(entry, "parts") : NULL) {
        json_auto_t *hazard = json_copy(part);
        set_from(hazard, "backend", entry);
        struct app_fault fault = {hazard, true};
        if (is_renamed_generation(part)) {
            app_evidence(app_finding(diagnosis, ONEAPI_SONAME_MISMATCH, fault, NULL,
                                     get_string(part, "name"), NULL),
                         "%s is %s under another name.", get_string(part, "path"),
                         get_string(part, "own_name"));
        } else if (is_of_other_release(part, runtime)) {
            struct finding *finding =
                app_finding(diagnosis, ONEAPI_MIXED_INSTALL, fault, NULL, NULL, NULL);
            app_evidence(finding, "The runtime is %s %s.", get_string(runtime, "path"),
                         get_string(runtime, "version"));
            app_evidence(finding, "The process also gets %s %s.", get_string(part, "path"),
                         get_string(part, "version"));
            if (!finding->fixes.count)
                finding_fix(finding, NULL, "Take all of oneAPI's DLLs from one release.");
        }
    }
}
