/* What the experiments prove. Each goal goes to the smallest change that met it. */
#include "base/apis.h"
#include "base/path_list.h"
#include "base/variables.h"
#include "diagnose/experiment_fixes.h"
#include "diagnose/reach.h"
#include "diagnose/rules.h"
#include "diagnose/rules/resource_limits.h"
#include "diagnose/windows_fixes.h"
#include "report/outcome.h"

static bool is_kind(const json_t *experiment, const char *kinds)
{
    return contains_word(kinds, get_string(experiment, "kind"));
}

static json_t *card_of(const struct diagnosis *diagnosis, const json_t *goal)
{
    return find_by(diagnosis->cards, "key", get_string(goal, "card"));
}

static bool is_cured_by(const json_t *finding, const json_t *experiment, const json_t *goal)
{
    if (!string_is(finding, "api", get_string(experiment, "api")) ||
        finding_severity(finding) == INFO)
        return false;
    if (has(goal, "finding"))
        return string_is(finding, "key", get_string(goal, "finding"));
    bool is_conflict =
        finding_is(finding, OPENCL_ICD_CONFLICT) || finding_is(finding, DRIVER_CONFLICT);
    if (string_is(goal, "kind", "device"))
        return is_conflict || string_is(finding, "device", get_string(goal, "device"));
    if (string_is(goal, "kind", "alive"))
        return has(finding, "crash") && !has(finding, "device");
    return string_is(goal, "kind", "more") && get_flag(finding, "unloadable") &&
           string_is(finding, "library", get_string(goal, "library"));
}

/* The roots of the findings that this experiment does away with. */
static json_t *cured_roots(const struct diagnosis *diagnosis, const json_t *experiment)
{
    json_t *roots = json_array();
    FOR_EACH (goal, get(experiment, "met")) {
        const json_t *card = card_of(diagnosis, goal);
        const json_t *cause =
            card ? cause_of_gap(diagnosis, card, get_string(experiment, "api")) : NULL;
        FOR_EACH (finding, diagnosis->findings)
            if (finding == cause || is_cured_by(finding, experiment, goal))
                json_array_append(roots, finding_root(diagnosis, finding));
    }
    return roots;
}

static const char *first_variable(const json_t *experiment)
{
    const char *name = json_object_iter_key(json_object_iter(get(experiment, "environment")));
    return name ? name : "";
}

static const char *what_came_back(const struct diagnosis *diagnosis, const json_t *experiment)
{
    FOR_EACH (goal, get(experiment, "met"))
        if (card_of(diagnosis, goal))
            return get_string(card_of(diagnosis, goal), "name");
    const json_t *gpu = find_by(get(experiment, "devices"), "type", "gpu");
    return get_string(gpu ? gpu : json_array_get(get(experiment, "devices"), 0), "name");
}

static json_t *blame_loader(struct diagnosis *diagnosis, const json_t *api)
{
    const char *path = get_string(api, "loader.path");
    json_t *finding = NULL;
    if (string_is(api, "api", "opencl") && !diagnosis_is_of_windows(diagnosis) &&
        !starts_with(get_string(api, "loader.vendor_folder"), "/etc/")) {
        finding = finding_once(diagnosis, OPENCL_ICD_HIDDEN, WARNING, NULL, NULL, NULL);
        finding_evidence(finding, "The loader %s reads %s, and not /etc/OpenCL/vendors.", path,
                         get_string(api, "loader.vendor_folder"));
        return finding;
    }
    if (string_is(api, "api", "opencl"))
        finding = finding_once(diagnosis, OPENCL_WRONG_LOADER, WARNING, NULL, NULL, NULL);
    else if (string_is(api, "api", "level_zero"))
        finding =
            finding_once(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, WARNING, NULL, "the driver", NULL);
    else
        finding = finding_once(diagnosis, HARMFUL_VARIABLE, WARNING, path, path,
                               api_title(get_string(api, "api")));
    finding_evidence(finding, "%s shadows %s.", path,
                     string_of(json_array_get(get(api, "loader.copies"), 1)));
    return finding;
}

static json_t *blame_removed(struct diagnosis *diagnosis, const json_t *api,
                             const json_t *experiment, bool cures_failure)
{
    const char *variable = first_variable(experiment);
    const char *subject = get_string(experiment, "subject");
    const char *id = get_string(api, "api");
    AUTO_FREE char *loader_folder = folder_of(get_string(api, "loader.path"));
    AUTO_FREE char *entry = portable_spelling(subject);
    if (variable_is_mask(variable))
        return mask_finding(diagnosis, variable);
    if (variable_is_library_list(variable) && get_count(api, "loader.copies") > 1 &&
        contains(entry, loader_folder))
        return blame_loader(diagnosis, api);
    if (same(variable, "SYCL_CACHE_PERSISTENT"))
        return finding_once(diagnosis, SYCL_PERSISTENT_CACHE, WARNING, NULL, NULL, NULL);
    bool redirects = !cures_failure &&
                     (same(variable, "OCL_ICD_VENDORS") || same(variable, "OPENCL_VENDOR_PATH"));
    json_t *finding =
        redirects
            ? finding_once(diagnosis, OPENCL_ICD_HIDDEN, WARNING, NULL, NULL, NULL)
            : finding_once(diagnosis, HARMFUL_VARIABLE, WARNING, subject, subject, api_title(id));
    const json_t *value = json_object_get(get(diagnosis->facts, "variables.values"), variable);
    if (value)
        finding_evidence(finding, "%s is \"%s\".", variable, string_of(value));
    return finding;
}

static json_t *blame_unregistered(struct diagnosis *diagnosis, const json_t *api,
                                  const json_t *experiment)
{
    const char *subject = get_string(experiment, "subject");
    if (string_is(api, "api", "level_zero"))
        return finding_once(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, WARNING, NULL,
                            base_name(subject), NULL);
    bool is_opencl = string_is(api, "api", "opencl");
    json_t *finding =
        finding_once(diagnosis, is_opencl ? OPENCL_ICD_MISSING : VULKAN_DRIVER_MISSING, WARNING,
                     base_name(subject), what_came_back(diagnosis, experiment), NULL);
    if (is_opencl)
        finding_evidence(finding, "%s is installed, but no file in %s names it.", subject,
                         has(api, "vendor_folder") ? get_string(api, "vendor_folder")
                                                   : "the vendor folder");
    else
        finding_evidence(finding, "The loader does not read %s.", subject);
    if (is_opencl && string_is(api, "loader.kind", "ocl-icd") &&
        has(diagnosis->facts, "variables.values.OCL_ICD_FILENAMES"))
        finding_evidence(finding,
                         "OCL_ICD_FILENAMES is set, but this loader is ocl-icd, which ignores it.");
    return finding;
}

static json_t *blame_library_path(struct diagnosis *diagnosis, const json_t *api,
                                  const json_t *experiment)
{
    const char *library = base_name(get_string(experiment, "subject"));
    enum finding_kind kind =
        diagnosis_is_of_windows(diagnosis) ? WINDOWS_DLL_SEARCH_PATH : LINUX_LIBRARY_MISSING;
    json_t *finding =
        finding_once(diagnosis, string_is(api, "api", "sycl") ? ONEAPI_RUNTIME_NOT_FOUND : kind,
                     WARNING, string_is(api, "api", "sycl") ? NULL : library, library, NULL);
    finding_evidence(finding, "It is installed, but not on the library path.");
    return finding;
}

/* Null for a change that only works around a symptom. */
static json_t *name_the_cause(struct diagnosis *diagnosis, const json_t *experiment,
                              bool cures_failure)
{
    const json_t *api = diagnosis_api(diagnosis, get_string(experiment, "api"));
    const char *subject = get_string(experiment, "subject");
    if (is_kind(experiment, "unset drop-entry search"))
        return blame_removed(diagnosis, api, experiment, cures_failure);
    if (is_kind(experiment, "register vendor-file"))
        return blame_unregistered(diagnosis, api, experiment);
    if (is_kind(experiment, "cache"))
        return cache_finding(diagnosis, get(experiment, "environment"));
    if (is_kind(experiment, "add-folder"))
        return blame_library_path(diagnosis, api, experiment);
    if (is_kind(experiment, "vendor-folder") && has(api, "unusable_files")) {
        json_t *finding = finding_once(diagnosis, OPENCL_ICD_HIDDEN, WARNING, NULL, NULL, NULL);
        finding_evidence(finding, "%s: %s.", get_string(api, "loader.path"),
                         get_string(json_array_get(get(api, "unusable_files"), 0), "problem"));
        return finding;
    }
    if (is_kind(experiment, "other-loader vendor-folder"))
        return blame_loader(diagnosis, api);
    if (is_kind(experiment, "disable-layer"))
        return finding_once(diagnosis, VULKAN_IMPLICIT_LAYER, WARNING, subject, subject, NULL);
    if (is_kind(experiment, "stop-gap"))
        return finding_once(diagnosis, KERNEL_RUNTIME_MISMATCH, WARNING, NULL, NULL, NULL);
    if (is_kind(experiment, "mask"))
        return finding_once(diagnosis, SECOND_GPU_INTERFERES, WARNING, NULL,
                            ": it spoils the device list", NULL);
    return is_kind(experiment, "skip-config") ? mask_finding(diagnosis, subject) : NULL;
}

/* Lasting ways to the same end, such as a vendor file beside a variable. */
static void add_twins(const struct diagnosis *diagnosis, json_t *finding, const json_t *winner)
{
    FOR_EACH (other, get(diagnosis->facts, "experiments")) {
        bool is_twin = is_kind(winner, "register vendor-file")
                           ? is_kind(other, "register vendor-file") &&
                                 string_is(other, "subject", get_string(winner, "subject"))
                           : is_kind(winner, "hide") && !get_flag(winner, "lasting") &&
                                 is_kind(other, "keep-only");
        if (!string_is(other, "kind", get_string(winner, "kind")) && is_twin &&
            string_is(other, "api", get_string(winner, "api")) &&
            string_is(other, "outcome", "worked")) {
            fix_from_experiment(diagnosis, finding, other);
            return;
        }
    }
}

static void conclude(struct diagnosis *diagnosis, const json_t *experiment)
{
    const char *api = get_string(experiment, "api");
    json_auto_t *roots = cured_roots(diagnosis, experiment);
    json_t *cause = NULL;
    bool cures_failure = false;
    FOR_EACH (root, roots) {
        cause =
            !cause &&
                    (!finding_is_open_symptom(root) ||
                     (is_kind(experiment, "register vendor-file") && get_flag(root, "unloadable")))
                ? root
                : cause;
        cures_failure |= has(root, "crash") || has(root, "device");
    }
    /* Whatever else is wrong, lifting a mask is a fix for the mask alone. */
    cause = cause && !get_flag(experiment, "lists_only")
                ? cause
                : name_the_cause(diagnosis, experiment, cures_failure);
    cause = cause ? cause : json_array_get(roots, 0);
    if (!cause)
        return;
    FOR_EACH (root, roots)
        if (finding_is_open_symptom(root) && !is_kind(experiment, "hide keep-only"))
            finding_blame(diagnosis, root, cause);
    FOR_EACH (goal, get(experiment, "met"))
        if (card_of(diagnosis, goal))
            finding_explains(cause, card_of(diagnosis, goal), api);
    append(cause, "restores", json_string(api));
    if (get_flag(cause, "deliberate"))
        return;
    fix_from_experiment(diagnosis, cause, experiment);
    if (!get_flag(cause, "unloadable"))
        add_twins(diagnosis, cause, experiment);
}

static size_t count_new_goals(const json_t *experiment, const struct strings *settled)
{
    size_t count = 0;
    FOR_EACH (goal, get(experiment, "met"))
        count +=
            !strings_contain(settled, get_string(goal, "key")) && !string_is(goal, "kind", "ggml");
    return string_is(experiment, "outcome", "worked") && !is_kind(experiment, "control") &&
                   !get_flag(experiment, "unconditional")
               ? count
               : 0;
}

static bool is_better(const json_t *a, const json_t *b, const struct strings *settled)
{
    size_t goals_a = count_new_goals(a, settled);
    size_t goals_b = count_new_goals(b, settled);
    /* Mending the driver that was chosen goes before whatever others would bring. */
    if (goals_a && goals_b && get_flag(a, "other_drivers") != get_flag(b, "other_drivers"))
        return get_flag(b, "other_drivers");
    if (goals_a != goals_b || !goals_a)
        return goals_a > goals_b;
    if (experiment_rank(a) != experiment_rank(b))
        return experiment_rank(a) < experiment_rank(b);
    return json_object_size(get(a, "environment")) < json_object_size(get(b, "environment"));
}

/* Other drivers get no credit for what was mended without them. */
static json_t *with_own_merits(const json_t *experiment, const struct strings *settled)
{
    json_t *copy = json_copy((json_t *)experiment);
    json_t *met = set(copy, "met", json_array());
    FOR_EACH (goal, get(experiment, "met"))
        if (!get_flag(experiment, "other_drivers") ||
            !strings_contain(settled, get_string(goal, "key")))
            json_array_append(met, goal);
    return copy;
}

static void conclude_for_api(struct diagnosis *diagnosis, const char *api)
{
    AUTO_STRINGS struct strings settled = {0};
    for (;;) {
        const json_t *best = NULL;
        FOR_EACH (experiment, get(diagnosis->facts, "experiments"))
            if (string_is(experiment, "api", api) && is_better(experiment, best, &settled))
                best = experiment;
        if (!best)
            return;
        json_auto_t *winner = with_own_merits(best, &settled);
        conclude(diagnosis, winner);
        FOR_EACH (goal, get(best, "met"))
            strings_add(&settled, get_string(goal, "key"));
    }
}

/* The GPU works here, but only thanks to a variable that the machine's other loader ignores. */
static void judge_other_loader(struct diagnosis *diagnosis)
{
    const json_t *experiments = get(diagnosis->facts, "experiments");
    const json_t *under_other = find_by(experiments, "kind", "under-loader");
    json_auto_t *mended = json_deep_copy(find_by(experiments, "kind", "vendor-file-under-loader"));
    const json_t *opencl = diagnosis_api(diagnosis, "opencl");
    const json_t *device = find_by(get(opencl, "devices"), "driver", get_string(mended, "subject"));
    if (!device || string_is(under_other, "outcome", "unfinished") ||
        find_by(get(under_other, "devices"), "name", get_string(device, "name")))
        return;
    json_t *finding =
        finding_add(diagnosis, OPENCL_ICD_MISSING, WARNING,
                    base_name(get_string(mended, "subject")), get_string(device, "name"), NULL);
    set_from(finding, "api", opencl);
    finding_evidence(
        finding,
        "There are two loaders. %s comes first, and finds the driver through OCL_ICD_FILENAMES.",
        get_string(opencl, "loader.path"));
    finding_evidence(finding,
                     "%s ignores that variable, and no vendor file names %s. Under it this GPU is "
                     "not listed, so a program that gets that loader sees none.",
                     get_string(under_other, "subject"), get_string(mended, "subject"));
    const json_t *again = find_by(get(mended, "devices"), "name", get_string(device, "name"));
    if (!string_is(mended, "outcome", "unfinished")) {
        set_string(mended, "outcome",
                   again && (!get_flag(again, "failed") || !device_passed(device)) ? "worked"
                                                                                   : "failed");
        fix_from_experiment(diagnosis, finding, mended);
    }
}

void rule_experiments(struct diagnosis *diagnosis)
{
    FOR_EACH (api, diagnosis->apis)
        conclude_for_api(diagnosis, get_string(api, "api"));
    judge_other_loader(diagnosis);
}

void rule_app_experiments(struct diagnosis *diagnosis)
{
    conclude_for_api(diagnosis, "ggml");
}

static json_t *first_fault_of(const struct diagnosis *diagnosis, const char *api)
{
    FOR_EACH (finding, diagnosis->findings) {
        bool concerns = string_is(finding, "api", api) ||
                        (finding_is(finding, GPU_UNUSABLE) && !has(finding, "caused_by"));
        if (concerns && finding_severity(finding) > INFO)
            return finding_root(diagnosis, finding);
    }
    return NULL;
}

void rule_failed_experiments(struct diagnosis *diagnosis)
{
    FOR_EACH (experiment, get(diagnosis->facts, "experiments")) {
        json_t *finding = first_fault_of(diagnosis, get_string(experiment, "api"));
        if (!finding || has(finding, "restores") || get_flag(experiment, "unconditional"))
            continue;
        if (is_kind(experiment, "control") && string_is(experiment, "outcome", "worked"))
            finding_evidence(finding, "A second try passed, so the fault comes and goes.");
        else if (string_is(experiment, "outcome", "failed") &&
                 !is_kind(experiment, "search cache") &&
                 !variable_is_mask(first_variable(experiment)))
            fix_from_experiment(diagnosis, finding, experiment);
    }
}
