/* Whether there is a SYCL compiler, and whether the build has it. */
#include <string.h>

#include "base/shell.h"
#include "diagnose/advice/cmake_fixes.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/toolchain.h"
#include "knowledge/releases.h"
#include "report/toolchain_stage.h"

struct fix *fix_by_activating(const struct diagnosis *diagnosis, struct finding *finding,
                              const json_t *compiler)
{
    FOR_EACH (installation, get(diagnosis->facts, "oneapi.installations")) {
        AUTO_FREE char *root = folder_of(get_string(installation, "setvars"));
        AUTO_FREE char *inside = format("%s/", root);
        if (!has(installation, "setvars") || !starts_with(get_string(compiler, "path"), inside))
            continue;
        AUTO_FREE char *script = shell_quote(get_string(installation, "setvars"));
        AUTO_FREE char *command = format("source %s", script);
        struct fix *fix = fix_with_command(finding, command);
        return fix ? fix : finding_fix(finding, command, "Activate oneAPI in each new shell:");
    }
    return NULL;
}

static void describe_passed_over(struct finding *finding, const json_t *candidate)
{
    const char *role = string_is(candidate, "origin", "cache") ? ", from CMakeCache.txt,"
                       : string_is(candidate, "origin", "CXX") ? ", from CXX,"
                                                               : "";
    const char *fault = !has(candidate, "path")          ? "does not exist"
                        : !get_flag(candidate, "starts") ? "does not start"
                                                         : "has no SYCL";
    const char *reason = string_of(json_array_get(get(candidate, "job.result.errors"), 0));
    const char *error = strstr(reason, "error: ");
    finding_evidence(finding, "%s%s %s%s%s.",
                     get_string(candidate, has(candidate, "path") ? "path" : "name"), role, fault,
                     error ? ": " : "", error ? error + strlen("error: ") : "");
}

/* CMake answers a change of compiler by dropping the whole cache, options and all. */
static void fix_by_new_folder(struct finding *finding, const json_t *cmake, const json_t *compiler)
{
    AUTO_FREE char *new_folder = format("%s-sycl", get_string(cmake, "folder"));
    AUTO_FREE char *folder = shell_quote(new_folder);
    AUTO_FREE char *source = shell_quote(has(cmake, "source") ? get_string(cmake, "source") : ".");
    AUTO_FREE char *path = shell_quote(compiler ? get_string(compiler, "path") : "icpx");
    AUTO_FREE char *command =
        format("cmake -S %s -B %s -DCMAKE_CXX_COMPILER=%s -DGGML_SYCL=ON", source, folder, path);
    finding_fix(finding, command,
                "With oneAPI installed and activated, configure a new folder, adding your other "
                "options. CMake would drop them on a change of compiler in this one:");
}

static bool cache_shows_no_sycl(const json_t *cxx)
{
    return string_is(cxx, "id", "GNU") ||
           (json_is_false(get(cxx, "takes_sycl_flag")) && !string_is(cxx, "id", "IntelLLVM"));
}

static struct finding *judge_cached_compiler(const struct diagnosis *diagnosis, const json_t *cmake,
                                             const json_t *toolchain)
{
    const json_t *asked = find_by(get(toolchain, "passed_over"), "origin", "cache");
    if (!cmake_wants_sycl(cmake) ||
        !(toolchain ? asked != NULL : cache_shows_no_sycl(get(cmake, "cxx"))))
        return NULL;
    bool matters = toolchain || !get_flag(cmake, "has_sycl_backend");
    struct finding *finding =
        finding_add(diagnosis, SYCL_COMPILER_MISSING, matters ? ERROR : WARNING, NULL,
                    "is set for this build, which has GGML_SYCL=ON", NULL);
    if (asked)
        describe_passed_over(finding, asked);
    else
        finding_evidence(finding, "%s, from CMakeCache.txt, does not take -fsycl.",
                         get_string(cmake, "cxx.path"));
    fix_by_new_folder(finding, cmake, get(toolchain, "compiler"));
    return finding;
}

static void judge_inactive(const struct diagnosis *diagnosis, const json_t *compiler)
{
    struct finding *finding =
        finding_once(diagnosis, SYCL_COMPILER_MISSING, WARNING, NULL, "is on PATH", NULL);
    finding_evidence(finding, "%s is installed but not activated. doctor tested that one.",
                     get_string(compiler, "path"));
    if (fix_by_activating(diagnosis, finding, compiler))
        return;
    AUTO_FREE char *folder = folder_of(get_string(compiler, "path"));
    AUTO_FREE char *quoted = shell_quote(folder);
    AUTO_FREE char *command = format("export PATH=%s:\"$PATH\"", quoted);
    finding_fix(finding, command, "Put it on PATH:");
}

/* A backend with debug information has been through the compiler in Debug already. */
static bool has_debug_backend(const json_t *cmake)
{
    FOR_EACH (binary, get(cmake, "binaries"))
        if (starts_with(base_name(get_string(binary, "path")), "libggml-sycl."))
            return get_flag(binary, "has_debug_info");
    return get_flag(cmake, "has_sycl_backend");
}

static void foresee_assertions(const struct diagnosis *diagnosis, const json_t *cmake)
{
    AUTO_FREE char *flags = cmake_flags_for(cmake, "CMAKE_CXX_FLAGS", "Debug");
    const char *first_good = milestones[MILESTONE_ICPX_TAKES_ASSERTIONS].version;
    if (!cmake_wants_sycl(cmake) || has_debug_backend(cmake) ||
        !same_ignoring_case(get_string(cmake, "configuration"), "Debug") ||
        !string_is(cmake, "cxx.id", "IntelLLVM") ||
        compare_versions(get_string(cmake, "cxx.version"), first_good) >= 0 ||
        contains(flags, "-U" ASSERTIONS_MACRO))
        return;
    struct finding *finding =
        finding_add(diagnosis, SYCL_DEBUG_ASSERTIONS, WARNING, NULL, "Debug", "may fail", NULL);
    finding_evidence(finding,
                     "This is a Debug build with GGML_SYCL=ON, so ggml defines " ASSERTIONS_MACRO
                     ". Intel's compiler %s is older than %s"
                     ", the first release known to accept that in a kernel.",
                     get_string(cmake, "cxx.version"), first_good);
    AUTO_FREE char *folder = shell_quote(get_string(cmake, "folder"));
    AUTO_FREE char *command = format("doctor --app %s --toolchain", folder);
    finding_fix(finding, command, "To find out:");
    fix_by_dropping_assertions(finding, cmake, "Debug");
}

void judge_compiler_choice(const struct diagnosis *diagnosis)
{
    const json_t *cmake = get(diagnosis->facts, "cmake");
    const json_t *toolchain = get(diagnosis->facts, "toolchain");
    if (has(toolchain, "problem"))
        toolchain = NULL;
    struct finding *finding = judge_cached_compiler(diagnosis, cmake, toolchain);
    if (!toolchain) {
        foresee_assertions(diagnosis, cmake);
    } else if (string_is(toolchain, "compiler.origin", "installed")) {
        judge_inactive(diagnosis, get(toolchain, "compiler"));
    } else if (!has(toolchain, "compiler")) {
        if (!finding)
            finding = finding_add(diagnosis, SYCL_COMPILER_MISSING, ERROR, NULL, "was found", NULL);
        FOR_EACH (candidate, get(toolchain, "passed_over"))
            describe_passed_over(finding, candidate);
        finding_evidence(finding, "There is no icpx on PATH or in the folders of oneAPI.");
    }
}
