/* What the dynamic linker would make of the app, from its files alone. */
#include <ctype.h>
#include <string.h>

#include "base/ggml_names.h"
#include "crash/cxx_abi.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/app_findings.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/app.h"

#define MOST_SUBJECTS 64

static const char *needer_of(const json_t *problem)
{
    return base_name(get_string(problem, "needed_by"));
}

/* Such as clFinish for "cl". */
static bool is_of_api(const char *symbol, const char *prefix)
{
    return starts_with(symbol, prefix) && isupper((unsigned char)symbol[strlen(prefix)]);
}

static void judge_damage(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *path = get_string(fault.problem, "path");
    struct finding *finding =
        app_finding(diagnosis, LIBRARY_DAMAGED, fault, path, base_name(path), NULL);
    AUTO_FREE char *chain = app_chain(fault.problem);
    app_evidence(finding, "%s: %s.", path, get_string(fault.problem, "reason"));
    if (has(fault.problem, "needed_by"))
        app_evidence(finding, "%s needs it.", chain);
}

static const char *variable(const struct diagnosis *diagnosis, const char *name)
{
    return get_string(diagnosis->variables, name);
}

static void add_version_evidence(const struct diagnosis *diagnosis, struct finding *finding,
                                 const json_t *problem)
{
    AUTO_FREE char *chain = app_chain(problem);
    app_evidence(finding, "%s needs %s, which %s lacks%s%s.", chain, get_string(problem, "version"),
                 get_string(problem, "path"), has(problem, "newest") ? "; its newest is " : "",
                 get_string(problem, "newest"));
    if (!has(problem, "newer_copy") || finding->fixes.count)
        return;
    const char *rest = variable(diagnosis, "LD_PRELOAD");
    json_auto_t *changes = json_object();
    set_format(changes, "LD_PRELOAD", "%s%s%s", get_string(problem, "newer_copy"), *rest ? ":" : "",
               rest);
    fix_by_environment(finding, changes, "Update that copy, or load a newer one first");
}

static void judge_version(const struct diagnosis *diagnosis, struct app_fault fault)
{
    static const struct {
        const char *prefix;
        enum finding_kind kind;
    } kinds[] = {
        {"GLIBC_", GLIBC_TOO_OLD},        {"GLIBCXX_", LIBSTDCXX_TOO_OLD},
        {"CXXABI_", LIBSTDCXX_TOO_OLD},   {"OPENCL_", OPENCL_WRONG_LOADER},
        {"LIBUR_", ONEAPI_MIXED_INSTALL}, {"", LIBRARY_SYMBOL_MISSING},
    };
    size_t i = 0;
    while (!starts_with(get_string(fault.problem, "version"), kinds[i].prefix))
        i++;
    const char *group = *kinds[i].prefix ? NULL : get_string(fault.problem, "name");
    struct finding *finding =
        app_finding(diagnosis, kinds[i].kind, fault, group, needer_of(fault.problem), NULL);
    add_version_evidence(diagnosis, finding, fault.problem);
}

/* The machine's own rules report the same, if doctor's worker met it too: hence no scope. */
static void judge_driver(const struct diagnosis *diagnosis, const json_t *hazard)
{
    const char *driver = get_string(hazard, "driver");
    const char *vendors = vendors_of_driver(driver);
    bool matters = !vendors || (!*vendors && !string_is(hazard, "api", API_VULKAN));
    FOR_ALL (card, diagnosis->cards)
        matters |= vendors && contains_word(vendors, card->vendor_id);
    if (!matters)
        return;
    struct finding *finding =
        finding_once(diagnosis, LIBSTDCXX_TOO_OLD, WARNING, NULL, base_name(driver), NULL);
    app_finding_concerns(finding, get_string(hazard, "backend"));
    app_evidence(finding, "The app loads its C++ runtime first, and the driver has to use that.");
    add_version_evidence(diagnosis, finding, hazard);
}

static bool is_part_of_app(const struct app *app, const char *path)
{
    return same(app->host, path) || backend_at(app, path) ||
           starts_with(base_name(path), "libggml");
}

/* The first few are enough to tell the cause, and a library can lack thousands. */
static void note_subjects(struct finding *finding, const char *symbol, const char *path)
{
    if (finding->subjects.count < MOST_SUBJECTS) {
        strings_add(&finding->subjects, symbol);
        strings_add_unique(&finding->subjects, path);
    }
}

static void blame_mixture(const struct diagnosis *diagnosis, struct finding *finding,
                          const char *symbol)
{
    if (contains(symbol, API_SYCL) || contains(symbol, "mkl") || is_of_api(symbol, "ur") ||
        starts_with(symbol, "ur_")) {
        finding_blame(diagnosis, finding, app_finding_of_kind(diagnosis, ONEAPI_SONAME_MISMATCH));
        finding_blame(diagnosis, finding, app_finding_of_kind(diagnosis, ONEAPI_MIXED_INSTALL));
    }
    if (contains(symbol, API_GGML) || contains(symbol, "gguf") || contains(symbol, "llama") ||
        contains(symbol, "whisper"))
        finding_blame(diagnosis, finding, app_finding_of_kind(diagnosis, DLL_SHADOWING));
    if (contains(symbol, "4sycl3_V1") && !finding->cause && !finding->fixes.count)
        finding_fix(finding, NULL,
                    "Use a SYCL runtime that is at least as new as the compiler of the app.");
}

static void judge_symbol(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const struct app *app = &diagnosis->app;
    const char *symbol = get_string(problem, "name");
    const char *library = get_string(problem, "library");
    enum finding_kind kind = LIBRARY_SYMBOL_MISSING;
    if (is_of_api(symbol, "cl")) {
        kind = OPENCL_WRONG_LOADER;
        library = "libOpenCL.so.1";
    } else if (is_of_api(symbol, "ze") || is_of_api(symbol, "zes") || is_of_api(symbol, "zel")) {
        kind = LEVEL_ZERO_LOADER_MISMATCH;
        library = "libze_loader.so.1";
    } else if (starts_with(get_string(problem, "version"), "LIBUR_")) {
        kind = ONEAPI_MIXED_INSTALL;
    } else if (fault.is_hazard && get_flag(problem, "lazy") &&
               !is_part_of_app(app, get_string(problem, "needed_by"))) {
        return; /* Other people's libraries leave functions undefined that they never call. */
    }
    struct finding *finding = app_finding(diagnosis, kind, fault, NULL, needer_of(problem), NULL);
    const char *path = string_of(json_object_get(app->uses, library));
    AUTO_FREE char *chain = app_chain(problem);
    AUTO_FREE char *readable = cxx_demangle_symbol(symbol);
    app_evidence(finding, "%s needs %.200s, which %s %s%s.", chain, readable,
                 *path ? path : "no library", *path ? "lacks" : "defines",
                 get_flag(problem, "lazy") ? "; the first call ends the program" : "");
    note_subjects(finding, symbol, path);
    blame_mixture(diagnosis, finding, symbol);
}

/* Windows says which DLL must have a function, and binds it at once unless that DLL is delayed. */
static void judge_export(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const json_t *problem = fault.problem;
    const char *library = get_string(problem, "library");
    const char *symbol = get_string(problem, "name");
    if (get_flag(problem, "delayed") && !ggml_is_family_name(library))
        return; /* Programs delay an import in order to do without it where it is absent. */
    enum finding_kind kind = same(library, "opencl.dll")      ? OPENCL_WRONG_LOADER
                             : same(library, "ze_loader.dll") ? LEVEL_ZERO_LOADER_MISMATCH
                                                              : LIBRARY_SYMBOL_MISSING;
    struct finding *finding =
        app_finding(diagnosis, kind, fault, library, needer_of(problem), NULL);
    AUTO_FREE char *chain = app_chain(problem);
    AUTO_FREE char *readable = cxx_demangle_symbol(symbol);
    app_evidence(finding, "%s needs %s%.200s, which %s does not export.", chain,
                 *symbol == '#' ? "function " : "", readable, get_string(problem, "path"));
    note_subjects(finding, symbol, get_string(problem, "path"));
    blame_mixture(diagnosis, finding, library);
    app_advise_on_export(finding, problem);
}

static void judge_shadowing(const struct diagnosis *diagnosis, const json_t *hazard)
{
    struct finding *finding =
        app_finding(diagnosis, DLL_SHADOWING, (struct app_fault){hazard, true}, NULL,
                    get_string(hazard, "name"), NULL);
    if (has(hazard, "base")) {
        app_evidence(finding, "%s was not built with %s, which it gets.",
                     get_string(hazard, "path"), get_string(hazard, "base"));
        return;
    }
    app_evidence(finding, "%s is loaded instead of the app's own %s.", get_string(hazard, "path"),
                 get_string(hazard, "own"));
    if (has(hazard, "cured_by") && !finding->fixes.count)
        fix_by_environment(finding, get(hazard, "cured_by"), "Let the app's own libraries win");
    if (diagnosis->app.is_for_windows && !finding->fixes.count)
        finding_fix(finding, NULL,
                    "Rename or remove the other copy, which comes earlier in the search than the "
                    "app's own.");
}

/* A backend that cannot load has no later. An absent Level Zero loader is reported for its own API.
 */
static bool is_moot(const struct diagnosis *diagnosis, const json_t *hazard)
{
    if (!has(hazard, "adapter"))
        return false;
    FOR_EACH (problem, diagnosis->app.problems)
        if (!has(problem, "backend") ||
            string_is(problem, "backend", get_string(hazard, "backend")))
            return true;
    return !diagnosis->app.is_for_windows && string_is(hazard, "api", API_LEVEL_ZERO) &&
           (!card_from(diagnosis, VENDOR_INTEL) ||
            (string_is(hazard, "kind", "missing") &&
             string_is(hazard, "name", "libze_loader.so.1")));
}

static void judge(const struct diagnosis *diagnosis, struct app_fault fault)
{
    const char *kind = get_string(fault.problem, "kind");
    if (has(fault.problem, "driver"))
        judge_driver(diagnosis, fault.problem);
    else if (same(kind, "missing") || same(kind, "architecture"))
        (diagnosis->app.is_for_windows ? app_judge_absent_dll : app_judge_absence)(diagnosis,
                                                                                   fault);
    else if (same(kind, "non-ascii"))
        app_judge_non_ascii(diagnosis, fault.problem);
    else if (same(kind, "damaged"))
        judge_damage(diagnosis, fault);
    else if (same(kind, "version"))
        judge_version(diagnosis, fault);
    else if (same(kind, "symbol"))
        (diagnosis->app.is_for_windows ? judge_export : judge_symbol)(diagnosis, fault);
}

static void judge_lack_of_plugins(const struct diagnosis *diagnosis, const struct app *app)
{
    if (!app_lacks_plugins(diagnosis))
        return;
    bool has_dlls = diagnosis->app.is_for_windows;
    struct finding *finding = app_finding(
        diagnosis, has_dlls ? WINDOWS_DLL_MISSING : LINUX_LIBRARY_MISSING, (struct app_fault){0},
        "backends", has_dlls ? "ggml-cpu.dll" : "libggml-cpu.so", NULL);
    finding_evidence(finding,
                     "This build has its backends as plugins, and there is none in %s. ggml does "
                     "not look for them on the library path.",
                     app->plugin_folder);
    finding_fix(finding, NULL, "Put the build's %s files into that folder.",
                has_dlls ? "ggml-*.dll" : "libggml-*.so");
}

static void judge_lack_of_server(const struct diagnosis *diagnosis, const struct app *app)
{
    if (!app_lacks_server(diagnosis))
        return;
    bool has_dlls = diagnosis->app.is_for_windows;
    struct finding *finding =
        app_finding(diagnosis, has_dlls ? WINDOWS_DLL_MISSING : LINUX_LIBRARY_MISSING,
                    (struct app_fault){0}, "server", "ollama's llama-server", NULL);
    finding_evidence(finding, "This ollama runs every model in that program, which is not in %s.",
                     app->ollama_folder);
    finding_fix(finding, NULL,
                "Install the whole of ollama's release, with its folder lib/ollama.");
}

/* Whoever installs the right generation gets the parts that are absent with it. */
static void blame_generation(const struct diagnosis *diagnosis)
{
    const struct finding *cause = app_finding_of_kind(diagnosis, ONEAPI_SONAME_MISMATCH);
    FOR_ALL (draft, diagnosis->proposal->drafts)
        if (cause && cause->libraries.count && draft->finding.kind == ONEAPI_RUNTIME_NOT_FOUND &&
            draft->finding.severity == cause->severity)
            finding_blame(diagnosis, &draft->finding, cause);
}

void rule_app_libraries(const struct diagnosis *diagnosis)
{
    const struct app *app = &diagnosis->app;
    FOR_EACH (hazard, app->hazards)
        if (string_is(hazard, "kind", "shadowed") || string_is(hazard, "kind", "mixed"))
            judge_shadowing(diagnosis, hazard);
    FOR_EACH (runtime, app->sycl_runtimes)
        (diagnosis->app.is_for_windows ? app_judge_oneapi_dlls : app_judge_oneapi)(diagnosis,
                                                                                   runtime);
    /* The name of libsycl says most about what is wanted, so it goes into the title. */
    for (int is_sycl = 1; is_sycl >= 0; is_sycl--)
        FOR_EACH (problem, app->problems)
            if ((starts_with(get_string(problem, "name"), "libsycl") ||
                 starts_with(get_string(problem, "name"), API_SYCL)) == is_sycl)
                judge(diagnosis, (struct app_fault){problem, false});
    FOR_EACH (hazard, app->hazards)
        if (!is_moot(diagnosis, hazard))
            judge(diagnosis, (struct app_fault){hazard, true});
    judge_lack_of_plugins(diagnosis, app);
    judge_lack_of_server(diagnosis, app);
    blame_generation(diagnosis);
}
