/* The state of the oneAPI runtime on the library path. */
#include "base/shell.h"
#include "base/vendors.h"
#include "diagnose/fixes.h"
#include "diagnose/rules.h"

#define CACHE_VARIABLE "SYCL_CACHE_PERSISTENT"

static json_t *add_for_sycl(struct diagnosis *diagnosis, enum finding_kind kind,
                            enum severity severity, const char *subject)
{
    json_t *finding = finding_once(diagnosis, kind, severity, NULL, subject, NULL);
    set_string(finding, "api", "sycl");
    return finding;
}

static void adopt_symptoms(struct diagnosis *diagnosis, json_t *cause)
{
    FOR_EACH (symptom, diagnosis->findings)
        if (finding_is_open_symptom(symptom) && string_is(symptom, "api", "sycl"))
            finding_blame(diagnosis, symptom, cause);
}

static void offer_setvars(const struct diagnosis *diagnosis, json_t *finding)
{
    FOR_EACH (installation, get(diagnosis->facts, "oneapi.installations")) {
        AUTO_FREE char *script = shell_quote(get_string(installation, "setvars"));
        AUTO_FREE char *command = format("source %s", script);
        if (has(installation, "setvars") && !get_count(finding, "fixes"))
            finding_fix(finding, command, "Before starting a SYCL program:");
    }
}

/* Only a note, since a program may bring the runtime along through its run path. */
static void note_inactive(struct diagnosis *diagnosis)
{
    FOR_EACH (installation, get(diagnosis->facts, "oneapi.installations")) {
        json_t *finding = add_for_sycl(diagnosis, ONEAPI_RUNTIME_NOT_FOUND, INFO,
                                       "oneAPI is installed, but its runtime");
        finding_evidence(finding, "%s is in %s.", get_string(installation, "runtime"),
                         get_string(installation, "folder"));
        set(finding, "explains", json_array());
        offer_setvars(diagnosis, finding);
    }
}

static void judge_adapters(struct diagnosis *diagnosis, const json_t *sycl)
{
    FOR_EACH (adapter, get(sycl, "adapters")) {
        const json_t *need = json_array_get(get(adapter, "unmet_needs"), 0);
        bool is_level_zero = string_is(adapter, "backend", "level_zero");
        bool has_intel_gpu = find_by(diagnosis->cards, "vendor_id", VENDOR_INTEL) != NULL;
        /* An absent loader is reported for its own API, where it matters. */
        if ((has(adapter, "path") && !need) || (is_level_zero && !has_intel_gpu) ||
            contains(get_string(need, "name"), "libze_loader"))
            continue;
        json_t *finding = add_for_sycl(diagnosis, ONEAPI_RUNTIME_NOT_FOUND, WARNING,
                                       get_string(need ? need : adapter, "name"));
        set_flag(finding, "unloadable", true);
        finding_evidence(finding,
                         need ? "SYCL's adapter %s needs it, and silently fails to load."
                              : "Without %s, SYCL silently lacks those devices.",
                         get_string(adapter, "name"));
        offer_setvars(diagnosis, finding);
        adopt_symptoms(diagnosis, finding);
    }
}

static void judge_links(struct diagnosis *diagnosis, const json_t *sycl)
{
    FOR_EACH (component, get(sycl, "components")) {
        if (!has(component, "soname") ||
            string_is(component, "soname", get_string(component, "name")))
            continue;
        json_t *finding =
            add_for_sycl(diagnosis, ONEAPI_SONAME_MISMATCH, WARNING, get_string(component, "name"));
        finding_evidence(finding, "%s leads to %s, which is %s.", get_string(component, "name"),
                         get_string(component, "path"), get_string(component, "soname"));
        adopt_symptoms(diagnosis, finding);
    }
}

/* Generations of libsycl have different names and can stand side by side. The parts that one
 * runtime loads must come from its own folder or, where folders are named after releases, from its
 * own year. */
static bool is_stranger(const json_t *part, const json_t *runtime)
{
    AUTO_FREE char *folder = folder_of(get_string(part, "path"));
    AUTO_FREE char *runtime_folder = folder_of(get_string(runtime, "path"));
    if (starts_with(get_string(part, "name"), "libur_"))
        return has(part, "path") && !same(folder, runtime_folder) &&
               !ends_with(get_string(runtime, "name"), ".7");
    if (starts_with(get_string(part, "name"), "libdnnl") && has(part, "release") &&
        has(runtime, "release"))
        return strtol(get_string(part, "release"), NULL, 10) !=
               strtol(get_string(runtime, "release"), NULL, 10);
    return false;
}

static void judge_mixture(struct diagnosis *diagnosis, const json_t *sycl)
{
    const json_t *runtime =
        find_by(get(sycl, "components"), "name", get_string(sycl, "loader.name"));
    json_auto_t *parts = json_array();
    json_array_extend(parts, get(sycl, "components"));
    json_array_extend(parts, get(sycl, "adapters"));
    FOR_EACH (part, runtime ? parts : NULL) {
        if (!is_stranger(part, runtime))
            continue;
        json_t *finding = add_for_sycl(diagnosis, ONEAPI_MIXED_INSTALL, WARNING, NULL);
        finding_evidence(finding, "The runtime is %s.", get_string(runtime, "path"));
        finding_evidence(finding, "It would load %s.", get_string(part, "path"));
        adopt_symptoms(diagnosis, finding);
    }
}

static void judge_cache(struct diagnosis *diagnosis, const json_t *sycl)
{
    const json_t *variable = get(diagnosis->facts, "variables.values." CACHE_VARIABLE);
    const json_t *setting = variable ? variable : get(sycl, "config.settings." CACHE_VARIABLE);
    if (!setting || same(string_of(setting), "0"))
        return;
    json_t *finding = add_for_sycl(diagnosis, SYCL_PERSISTENT_CACHE, WARNING, NULL);
    finding_evidence(finding, "It is set to \"%s\" in %s.", string_of(setting),
                     variable ? "the environment" : get_string(sycl, "config.path"));
    json_auto_t *changes = json_pack("{ss?}", CACHE_VARIABLE, variable ? NULL : "0");
    fix_by_environment(finding, changes, "Turn the cache off");
}

void rule_oneapi(struct diagnosis *diagnosis)
{
    const json_t *sycl = diagnosis_api(diagnosis, "sycl");
    if (!has(sycl, "loader.path")) {
        if (sycl)
            note_inactive(diagnosis);
        return;
    }
    judge_links(diagnosis, sycl);
    judge_mixture(diagnosis, sycl);
    judge_adapters(diagnosis, sycl);
    judge_cache(diagnosis, sycl);
}
