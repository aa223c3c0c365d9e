/* The state of the oneAPI runtime on the library path, and of the one that the app gets. */
#include <stdlib.h>
#include <string.h>

#include "base/path_list.h"
#include "base/shell.h"
#include "diagnose/advice/fixes.h"
#include "diagnose/rules/app_findings.h"
#include "diagnose/rules/rules.h"

#define CACHE_VARIABLE "SYCL_CACHE_PERSISTENT"

static struct finding *add_for_sycl(const struct diagnosis *diagnosis, enum finding_kind kind,
                                    enum severity severity, const char *subject)
{
    struct finding *finding = finding_once(diagnosis, kind, severity, NULL, subject, NULL);
    finding->api = API_SYCL;
    return finding;
}

static void claim_symptoms(const struct diagnosis *diagnosis, const struct finding *cause)
{
    FOR_ALL (symptom, diagnosis->findings)
        if (finding_is_open_symptom(symptom) && same(symptom->api, API_SYCL))
            finding_blame(diagnosis, symptom, cause);
}

/* A batch file cannot change PowerShell's variables, so a new PowerShell starts after it. Null for
 * a path that cmd would expand. */
static char *activation(const struct diagnosis *diagnosis, const char *script)
{
    if (!diagnosis->is_windows) {
        AUTO_FREE char *quoted = shell_quote(script);
        return format("source %s", quoted);
    }
    AUTO_FREE char *native = native_spelling(script);
    AUTO_FREE char *line = format("\"%s\" && powershell", native);
    AUTO_FREE char *quoted = powershell_quote(line);
    return strpbrk(script, "%!\"&^") ? NULL : format("cmd.exe /K %s", quoted);
}

void fix_by_setvars(const struct diagnosis *diagnosis, struct finding *finding)
{
    FOR_EACH (installation, get(diagnosis->facts, "oneapi.installations")) {
        if (!has(installation, "setvars"))
            continue;
        AUTO_FREE char *command = activation(diagnosis, get_string(installation, "setvars"));
        if (command && !fix_with_command(finding, command))
            finding_fix(finding, command, "Before starting a SYCL program:");
        return;
    }
}

/* Only a note, since a program may bring the runtime along through its run path. */
static void note_inactive(const struct diagnosis *diagnosis)
{
    FOR_EACH (installation, get(diagnosis->facts, "oneapi.installations")) {
        struct finding *finding = add_for_sycl(diagnosis, ONEAPI_RUNTIME_NOT_FOUND, INFO,
                                               "oneAPI is installed, but its runtime");
        finding_evidence(finding, "%s is in %s.", get_string(installation, "runtime"),
                         get_string(installation, "folder"));
        finding->explains_api = true;
        fix_by_setvars(diagnosis, finding);
    }
}

static void judge_adapters(const struct diagnosis *diagnosis, const struct api *sycl)
{
    FOR_EACH (adapter, get(sycl->json, "adapters")) {
        const json_t *need = json_array_get(get(adapter, "unmet_needs"), 0);
        bool is_level_zero = string_is(adapter, "backend", API_LEVEL_ZERO);
        bool has_intel_gpu = card_from(diagnosis, VENDOR_INTEL) != NULL;
        /* An absent loader is reported for its own API, where it matters. */
        if ((has(adapter, "path") && !need) || (is_level_zero && !has_intel_gpu) ||
            contains(get_string(need, "name"), "ze_loader"))
            continue;
        struct finding *finding = add_for_sycl(diagnosis, ONEAPI_RUNTIME_NOT_FOUND, WARNING,
                                               get_string(need ? need : adapter, "name"));
        finding->unloadable = true;
        finding_evidence(finding,
                         need ? "SYCL's adapter %s needs it, and silently fails to load."
                              : "Without %s, SYCL silently lacks those devices.",
                         get_string(adapter, "name"));
        fix_by_setvars(diagnosis, finding);
        claim_symptoms(diagnosis, finding);
    }
}

/* A link such as libsycl.so names no generation. */
static bool is_false_link(const json_t *part)
{
    return has(part, "soname") && !string_is(part, "soname", get_string(part, "name")) &&
           contains(get_string(part, "name"), ".so.") &&
           !starts_with(get_string(part, "name"), get_string(part, "soname"));
}

static void describe_link(struct finding *finding, const json_t *part)
{
    finding_evidence(finding, "%s leads to %s, which is %s.", get_string(part, "name"),
                     get_string(part, "path"), get_string(part, "soname"));
}

static void judge_links(const struct diagnosis *diagnosis, const struct api *sycl)
{
    FOR_EACH (component, get(sycl->json, "components")) {
        if (!is_false_link(component))
            continue;
        struct finding *finding =
            add_for_sycl(diagnosis, ONEAPI_SONAME_MISMATCH, WARNING, get_string(component, "name"));
        describe_link(finding, component);
        claim_symptoms(diagnosis, finding);
    }
}

/* Intel's installer names folders after releases, such as compiler/2025.1/lib. 0 elsewhere. */
static long year_of(const json_t *part)
{
    long year = 0;
    for (const char *at = get_string(part, "path"); (at = strstr(at, "/20")); at++)
        if (strspn(at + 1, "0123456789") == 4 && at[5] == '.')
            year = strtol(at + 1, NULL, 10);
    return year;
}

static bool is_named(const json_t *part, const char *start)
{
    const char *name = get_string(part, "name");
    return starts_with(name + (starts_with(name, "lib") ? strlen("lib") : 0), start);
}

/* The parts that one runtime loads must come from its own folder or, where folders are named after
 * releases, from its own year. */
static bool is_of_other_install(const json_t *part, const json_t *runtime)
{
    AUTO_FREE char *folder = folder_of(get_string(part, "path"));
    AUTO_FREE char *runtime_folder = folder_of(get_string(runtime, "path"));
    if (is_named(part, "ur_"))
        return has(part, "path") && !same(folder, runtime_folder) &&
               !ends_with(get_string(runtime, "name"), ".7") && !is_named(runtime, "sycl7");
    return is_named(part, "dnnl") && year_of(part) && year_of(runtime) &&
           year_of(part) != year_of(runtime);
}

static void describe_mixture(struct finding *finding, const json_t *part, const json_t *runtime)
{
    app_evidence(finding, "The runtime is %s.", get_string(runtime, "path"));
    app_evidence(finding, "It would load %s.", get_string(part, "path"));
}

static void judge_mixture(const struct diagnosis *diagnosis, const struct api *sycl)
{
    const json_t *runtime = find_by(get(sycl->json, "components"), "name", sycl->loader_name);
    json_auto_t *parts = json_array();
    json_array_extend(parts, get(sycl->json, "components"));
    json_array_extend(parts, get(sycl->json, "adapters"));
    FOR_EACH (part, runtime ? parts : NULL) {
        if (!is_of_other_install(part, runtime))
            continue;
        struct finding *finding = add_for_sycl(diagnosis, ONEAPI_MIXED_INSTALL, WARNING, NULL);
        describe_mixture(finding, part, runtime);
        claim_symptoms(diagnosis, finding);
    }
}

/* Generations of libsycl have different names, and can stand side by side on the library path. In
 * one process they each see only their own kernels. */
void app_judge_oneapi(const struct diagnosis *diagnosis, const json_t *entry)
{
    const json_t *runtime = find_by(get(entry, "parts"), "name", get_string(entry, "name"));
    FOR_EACH (part, runtime ? get(entry, "parts") : NULL) {
        const char *name = get_string(part, "name");
        json_auto_t *hazard = json_copy(part);
        set_from(hazard, "backend", entry);
        struct app_fault fault = {hazard, true};
        if (is_false_link(part))
            describe_link(app_finding(diagnosis, ONEAPI_SONAME_MISMATCH, fault, NULL, name, NULL),
                          part);
        else if (is_of_other_install(part, runtime) ||
                 (part != runtime && starts_with(name, "libsycl.so")))
            describe_mixture(app_finding(diagnosis, ONEAPI_MIXED_INSTALL, fault, NULL, NULL, NULL),
                             part, runtime);
    }
}

/* What the rules of the app have said of this very runtime is not said again. */
static bool is_judged_with_app(const struct diagnosis *diagnosis, const struct api *sycl,
                               enum finding_kind kind)
{
    const struct finding *finding = app_finding_of_kind(diagnosis, kind);
    FOR_EACH (entry, finding ? diagnosis->app.sycl_runtimes : NULL)
        if (find_by(get(entry, "parts"), "path", get_string(sycl->loader, "real_path"))) {
            claim_symptoms(diagnosis, finding);
            return true;
        }
    return false;
}

static void judge_cache(const struct diagnosis *diagnosis, const struct api *sycl)
{
    const json_t *variable = get(diagnosis->variables, CACHE_VARIABLE);
    const json_t *setting =
        variable ? variable : get(sycl->json, "config.settings." CACHE_VARIABLE);
    if (!setting || same(string_of(setting), "0"))
        return;
    struct finding *finding = add_for_sycl(diagnosis, SYCL_PERSISTENT_CACHE, WARNING, NULL);
    finding_evidence(finding, "It is set to \"%s\" in %s.", string_of(setting),
                     variable ? "the environment" : get_string(sycl->json, "config.path"));

    fix_by_variable(finding, CACHE_VARIABLE, variable ? NULL : "0", "Turn the cache off");
}

void rule_oneapi(const struct diagnosis *diagnosis)
{
    const struct api *sycl = diagnosis_api(diagnosis, API_SYCL);
    if (!*sycl->loader_path) {
        if (sycl->json && !app_finding_of_kind(diagnosis, ONEAPI_RUNTIME_NOT_FOUND))
            note_inactive(diagnosis);
        return;
    }
    if (!is_judged_with_app(diagnosis, sycl, ONEAPI_SONAME_MISMATCH))
        judge_links(diagnosis, sycl);
    if (!is_judged_with_app(diagnosis, sycl, ONEAPI_MIXED_INSTALL))
        judge_mixture(diagnosis, sycl);
    if (!is_judged_with_app(diagnosis, sycl, ONEAPI_RUNTIME_NOT_FOUND))
        judge_adapters(diagnosis, sycl);
    judge_cache(diagnosis, sycl);
}
