/* A Visual C++ runtime (msvc/runtime.h) that is older than the toolset of the app. */
#include "base/dll_names.h"
#include "diagnose/rules/rules.h"
#include "diagnose/situation/descriptions.h"
#include "knowledge/releases.h"
#include "report/outcome.h"

#define CONSTANT_MUTEX_TOOLSET (milestones[MILESTONE_MSVC_TOOLSET_HAS_CONSTANT_MUTEX].version)
#define FIRST_SAFE_RELEASE (milestones[MILESTONE_MSVC_RUNTIME_LOCKS_ANY_MUTEX].version)

static bool is_older(const json_t *copy, const char *release)
{
    return has(copy, "version") && compare_versions(get_string(copy, "version"), release) < 0;
}

static bool is_behind(const json_t *copy, const json_t *dll)
{
    return is_older(copy, msvc_runtime_for(get_string(dll, "toolset.version")));
}

static bool fails_to_lock(const json_t *copy)
{
    const json_t *trial = get(copy, "trial");
    return run_died(trial) && string_is(trial, "last.step", "lock") &&
           !string_is(trial, "crash.kind", "hang");
}

static bool is_fatal(const json_t *dll)
{
    return fails_to_lock(dll) &&
           compare_versions(get_string(dll, "toolset.version"), CONSTANT_MUTEX_TOOLSET) >= 0;
}

/* An exception that the runtime throws for its caller is not its fault. */
static const json_t *faulting_frame(const json_t *crash, const json_t *dll)
{
    const json_t *frame = json_array_get(get(crash, "frames"), 0);
    bool is_inside =
        same_ignoring_case(base_name(get_string(frame, "module")), get_string(dll, "name"));
    return is_inside && string_is(crash, "kind", "signal") ? frame : NULL;
}

static bool died_as_trial_did(const struct finding *finding, const json_t *dll)
{
    const json_t *frame = faulting_frame(finding->crash, dll);
    return frame && fails_to_lock(dll) &&
           string_is(faulting_frame(get(dll, "trial.crash"), dll), "offset",
                     get_string(frame, "offset"));
}

static bool killed_something(const struct diagnosis *diagnosis, const json_t *dll)
{
    FOR_ALL (finding, diagnosis->findings)
        if (died_as_trial_did(finding, dll))
            return true;
    return false;
}

static bool is_outdated(const struct diagnosis *diagnosis, const json_t *dll)
{
    if (diagnosis->app.json)
        return is_behind(dll, dll) || has(dll, "newer_part") || is_fatal(dll) ||
               killed_something(diagnosis, dll);
    return fails_to_lock(dll) ||
           (!get_flag(dll, "trial.result.locked") && is_older(dll, FIRST_SAFE_RELEASE));
}

static bool is_renamed(const json_t *dll)
{
    return contains(get_string(dll, "name"), "-");
}

/* Python and its wheels bring copies that are older than most of their modules, and work. */
static enum severity severity_of(const struct diagnosis *diagnosis, const json_t *dll)
{
    if (is_fatal(dll))
        return ERROR;
    bool is_usual = is_renamed(dll) ||
                    (diagnosis->app.python && starts_with(get_string(dll, "name"), "vcruntime"));
    return is_usual && !(get_flag(dll, "locks") && is_older(dll, FIRST_SAFE_RELEASE)) ? INFO
                                                                                      : WARNING;
}

static bool share_folder(const json_t *a, const json_t *b)
{
    AUTO_FREE char *first = folder_of(get_string(a, "path"));
    AUTO_FREE char *second = folder_of(get_string(b, "path"));
    return same_ignoring_case(first, second);
}

static void describe_versions(struct finding *finding, const json_t *dll)
{
    const char *module = base_name(get_string(dll, "toolset.path"));
    const char *toolset = get_string(dll, "toolset.version");
    finding_evidence(finding, "%s is version %s.", get_string(dll, "path"),
                     has(dll, "version") ? get_string(dll, "version") : "unknown");
    if (get_flag(dll, "toolset.inferred"))
        finding_evidence(finding, "%s imports it as code from toolset %s or later does.", module,
                         toolset);
    else if (*toolset)
        finding_evidence(finding, "%s imports it, and was built with toolset %s.", module, toolset);
    if (has(dll, "newer_part"))
        finding_evidence(
            finding,
            "%s beside it is version %s. The parts of the runtime work only with those "
            "of their own release.",
            base_name(get_string(dll, "newer_part.path")), get_string(dll, "newer_part.version"));
}

static void describe_trial(struct finding *finding, const json_t *dll)
{
    const json_t *trial = get(dll, "trial");
    if (fails_to_lock(dll)) {
        AUTO_FREE char *end = describe_crash(get(trial, "crash"));
        finding_evidence(finding,
                         "Programs from toolset %s on end without a word in this copy: when a test "
                         "process locks a mutex as they do, %s.",
                         CONSTANT_MUTEX_TOOLSET, end);
    } else if (get_flag(trial, "result.locked")) {
        finding_evidence(finding, "It passed the test of locking a mutex, but Microsoft supports "
                                  "only a runtime that is at least as new as the toolset.");
    } else if (has(trial, "result.load_error")) {
        finding_evidence(finding, "It could not be tried: %s.",
                         get_string(trial, "result.load_error"));
    } else if (get_flag(dll, "locks") && is_older(dll, FIRST_SAFE_RELEASE)) {
        finding_evidence(finding,
                         "It was not tried. Programs from toolset %s on die at their first lock "
                         "in a version before %s.",
                         CONSTANT_MUTEX_TOOLSET, FIRST_SAFE_RELEASE);
    }
}

static void fix_by_updating(struct finding *finding, const char *text)
{
    finding_fix(finding, "winget install --exact --id Microsoft.VCRedist.2015+.x64",
                "%s: install Microsoft's current Visual C++ Redistributable (vc_redist.x64.exe).",
                text);
}

/* Those that the trial of the next copy did without; or else all that are as old. */
static char *stale_names(const struct diagnosis *diagnosis, const json_t *dll)
{
    struct text names = {0};
    FOR_EACH (other, get(diagnosis->facts, "msvc_runtime"))
        if (share_folder(other, dll) && !is_renamed(other) &&
            (has(dll, "next") ? has(other, "next") : !is_older(dll, get_string(other, "version"))))
            text_add_item(&names, ", ", "%s", base_name(get_string(other, "path")));
    return text_take(&names);
}

static void fix_by_deleting(const struct diagnosis *diagnosis, struct finding *finding,
                            const json_t *dll)
{
    const json_t *next = get(dll, "next");
    AUTO_FREE char *names = stale_names(diagnosis, dll);
    AUTO_FREE char *folder = folder_of(get_string(dll, "path"));
    if (is_renamed(dll)) {
        finding_fix(finding, NULL,
                    "This copy came with the package under a name of its own, so no update of the "
                    "system replaces it. Take another release of the package.");
    } else if (next && !is_behind(next, dll) && !fails_to_lock(next) &&
               !has(next, "trial.result.load_error")) {
        struct fix *fix = finding_fix(
            finding, NULL, "Delete the stale %s from %s. Then %s wins, which is version %s.", names,
            folder, get_string(next, "path"), get_string(next, "version"));
        fix->tried = get_flag(next, "trial.result.locked") ? TRIED_AND_WORKED : UNTRIED;
    } else if (diagnosis->app.other_system) {
        finding_fix(finding, NULL,
                    "Delete the stale %s from %s, or replace them with current ones. They win over "
                    "the system's, however new those are.",
                    names, folder);
    } else {
        if (next)
            finding_evidence(finding, "Without it %s would win, and version %s will not do either.",
                             get_string(next, "path"), get_string(next, "version"));
        else
            finding_evidence(finding, "The system has no newer copy.");
        fix_by_updating(finding, "First update the system's copy");
        finding_fix(finding, NULL, "Then delete the stale %s from %s, which would still win.",
                    names, folder);
    }
}

static bool is_only_mixed(const struct diagnosis *diagnosis, const json_t *dll)
{
    return has(dll, "newer_part") && !is_behind(dll, dll) && !is_fatal(dll) &&
           !killed_something(diagnosis, dll);
}

/* Deleting only the older parts would leave a mixture with the system's. */
static void fix_by_replacing(struct finding *finding, const json_t *dll)
{
    AUTO_FREE char *folder = folder_of(get_string(dll, "path"));
    finding_fix(finding, NULL,
                "Replace all of the runtime's DLLs in %s with those of one current release, or "
                "delete them all and install the Visual C++ Redistributable.",
                folder);
}

static struct finding *add_outdated(const struct diagnosis *diagnosis, const json_t *dll)
{
    const struct app *app = &diagnosis->app;
    const char *program = app->json ? base_name(app->host) : "current ggml builds";
    struct finding *finding = finding_add(diagnosis, MSVC_RUNTIME_OUTDATED,
                                          severity_of(diagnosis, dll), NULL, program, NULL);
    finding->link = app->json ? "app" : "runtimes";
    finding->library = get_string(dll, "path");
    describe_versions(finding, dll);
    describe_trial(finding, dll);
    if (is_only_mixed(diagnosis, dll))
        finding->title = "The Visual C++ runtime has parts of different releases";
    if (is_only_mixed(diagnosis, dll) && !string_is(dll, "place", "system"))
        fix_by_replacing(finding, dll);
    else if (string_is(dll, "place", "system"))
        fix_by_updating(finding, "Update the system's copy");
    else if (string_is(dll, "place", "after"))
        fix_by_updating(finding, "This copy is used because the system has none");
    else
        fix_by_deleting(diagnosis, finding, dll);
    return finding;
}

/* One folder's DLLs are one fault. */
static struct finding *finding_for(const struct diagnosis *diagnosis, const json_t *dll)
{
    FOR_EACH (other, get(diagnosis->facts, "msvc_runtime")) {
        struct finding *finding = NULL;
        FOR_ALL_MUTABLE (draft, diagnosis->proposal->drafts)
            if (string_is(other, "path", draft->finding.library))
                finding = &draft->finding;
        if (finding && share_folder(other, dll) &&
            finding->severity >= severity_of(diagnosis, dll)) {
            if (!string_is(other, "version", get_string(dll, "version")))
                describe_versions(finding, dll);
            return finding;
        }
    }
    return add_outdated(diagnosis, dll);
}

static bool follows_from(const struct diagnosis *diagnosis, const struct finding *finding,
                         const json_t *dll)
{
    if (!diagnosis->app.json)
        return died_as_trial_did(finding, dll);
    return faulting_frame(finding->crash, dll) ||
           (finding->kind == LIBRARY_SYMBOL_MISSING &&
            strings_contain(&finding->subjects, get_string(dll, "path")));
}

static void judge(const struct diagnosis *diagnosis, const json_t *dll)
{
    if (!is_outdated(diagnosis, dll))
        return;
    const struct finding *cause = finding_for(diagnosis, dll);
    FOR_ALL (finding, diagnosis->findings)
        if (follows_from(diagnosis, finding, dll))
            finding_blame(diagnosis, finding, cause);
}

void rule_msvc_runtime(const struct diagnosis *diagnosis)
{
    /* msvcp140.dll goes first, so that it speaks for its folder. */
    for (int locks = 1; locks >= 0; locks--)
        FOR_EACH (dll, get(diagnosis->facts, "msvc_runtime"))
            if (get_flag(dll, "locks") == locks)
                judge(diagnosis, dll);
}
