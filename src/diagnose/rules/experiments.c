/* The causes that changes of the environment point to. */
#include "base/path_list.h"
#include "diagnose/advice/experiment_fixes.h"
#include "diagnose/rules/causes.h"
#include "diagnose/rules/rules.h"
#include "knowledge/variables.h"
#include "report/outcome.h"

static const char *what_came_back(const struct diagnosis *diagnosis, const json_t *experiment)
{
    FOR_EACH (goal, get(experiment, "met")) {
        const struct card *card = card_with_key(diagnosis, get_string(goal, "card"));
        if (card)
            return card->name;
    }
    const json_t *gpu = find_by(get(experiment, "devices"), "type", "gpu");
    return get_string(gpu ? gpu : json_array_get(get(experiment, "devices"), 0), "name");
}

static struct finding *warn(const struct diagnosis *diagnosis, enum finding_kind kind,
                            const char *scope, const char *subject)
{
    return finding_candidate(diagnosis, kind, WARNING, scope, subject, NULL);
}

static struct finding *blame_loader(const struct diagnosis *diagnosis, const struct api *api)
{
    const char *path = api->loader_path;
    const char *folder = get_string(api->loader, "vendor_folder");
    struct finding *finding = NULL;
    if (same(api->id, API_OPENCL) && !diagnosis->is_windows && !starts_with(folder, "/etc/")) {
        finding = warn(diagnosis, OPENCL_ICD_HIDDEN, NULL, NULL);
        finding_evidence(finding, "The loader %s reads %s, and not /etc/OpenCL/vendors.", path,
                         folder);
        return finding;
    }
    if (same(api->id, API_OPENCL))
        finding = warn(diagnosis, OPENCL_WRONG_LOADER, NULL, NULL);
    else if (same(api->id, API_LEVEL_ZERO))
        finding = warn(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, NULL, "the driver");
    else
        finding =
            finding_candidate(diagnosis, HARMFUL_VARIABLE, WARNING, path, path, api_title(api->id));
    finding_evidence(finding, "%s shadows %s.", path,
                     string_of(json_array_get(get(api->loader, "copies"), 1)));
    return finding;
}

static struct finding *blame_removed(const struct diagnosis *diagnosis, const struct api *api,
                                     const json_t *experiment, bool cures_failure)
{
    const char *variable = experiments_variable(experiment);
    const char *subject = get_string(experiment, "subject");
    AUTO_FREE char *loader_folder = folder_of(api->loader_path);
    AUTO_FREE char *entry = portable_spelling(subject);
    if (variable_is_mask(variable))
        return mask_candidate(diagnosis, variable);
    if (variable_is_library_list(variable) && get_count(api->loader, "copies") > 1 &&
        contains(entry, loader_folder))
        return blame_loader(diagnosis, api);
    if (same(variable, "SYCL_CACHE_PERSISTENT"))
        return warn(diagnosis, SYCL_PERSISTENT_CACHE, NULL, NULL);
    bool redirects = !cures_failure &&
                     (same(variable, "OCL_ICD_VENDORS") || same(variable, "OPENCL_VENDOR_PATH"));
    struct finding *finding = redirects ? warn(diagnosis, OPENCL_ICD_HIDDEN, NULL, NULL)
                                        : finding_candidate(diagnosis, HARMFUL_VARIABLE, WARNING,
                                                            subject, subject, api_title(api->id));
    const json_t *value = json_object_get(diagnosis->variables, variable);
    if (value)
        finding_evidence(finding, "%s is \"%s\".", variable, string_of(value));
    return finding;
}

static struct finding *blame_unregistered(const struct diagnosis *diagnosis, const struct api *api,
                                          const json_t *experiment)
{
    const char *subject = get_string(experiment, "subject");
    if (same(api->id, API_LEVEL_ZERO))
        return warn(diagnosis, LEVEL_ZERO_LOADER_MISMATCH, NULL, base_name(subject));
    bool is_opencl = same(api->id, API_OPENCL);
    struct finding *finding =
        warn(diagnosis, is_opencl ? OPENCL_ICD_MISSING : VULKAN_DRIVER_MISSING, base_name(subject),
             what_came_back(diagnosis, experiment));
    if (is_opencl)
        finding_evidence(finding, "%s is installed, but no file in %s names it.", subject,
                         has(api->json, "vendor_folder") ? get_string(api->json, "vendor_folder")
                                                         : "the vendor folder");
    else
        finding_evidence(finding, "The loader does not read %s.", subject);
    if (is_opencl && string_is(api->loader, "kind", "ocl-icd") &&
        has(diagnosis->variables, "OCL_ICD_FILENAMES"))
        finding_evidence(finding,
                         "OCL_ICD_FILENAMES is set, but this loader is ocl-icd, which ignores it.");
    return finding;
}

static struct finding *blame_library_path(const struct diagnosis *diagnosis, const struct api *api,
                                          const char *library)
{
    struct finding *finding =
        same(api->id, API_SYCL)
            ? warn(diagnosis, ONEAPI_RUNTIME_NOT_FOUND, NULL, library)
            : warn(diagnosis,
                   diagnosis->is_windows ? WINDOWS_DLL_SEARCH_PATH : LINUX_LIBRARY_MISSING, library,
                   library);
    finding_evidence(finding, "It is installed, but not on the library path.");
    return finding;
}

struct finding *cause_named_by(const struct diagnosis *diagnosis, const json_t *experiment,
                               bool cures_failure)
{
    const struct api *api = diagnosis_api(diagnosis, get_string(experiment, "api"));
    const char *subject = get_string(experiment, "subject");
    const json_t *unusable = json_array_get(get(api->json, "unusable_files"), 0);
    if (experiment_is(experiment, "unset drop-entry search"))
        return blame_removed(diagnosis, api, experiment, cures_failure);
    if (experiment_is(experiment, "register vendor-file"))
        return blame_unregistered(diagnosis, api, experiment);
    if (experiment_is(experiment, "cache"))
        return cache_candidate(diagnosis, get(experiment, "environment"));
    if (experiment_is(experiment, "add-folder"))
        return blame_library_path(diagnosis, api, base_name(subject));
    if (experiment_is(experiment, "vendor-folder") && unusable) {
        struct finding *finding = warn(diagnosis, OPENCL_ICD_HIDDEN, NULL, NULL);
        finding_evidence(finding, "%s: %s.", api->loader_path, get_string(unusable, "problem"));
        return finding;
    }
    if (experiment_is(experiment, "other-loader vendor-folder"))
        return blame_loader(diagnosis, api);
    if (experiment_is(experiment, "disable-layer"))
        return warn(diagnosis, VULKAN_IMPLICIT_LAYER, subject, subject);
    if (experiment_is(experiment, "stop-gap"))
        return warn(diagnosis, KERNEL_RUNTIME_MISMATCH, NULL, NULL);
    if (experiment_is(experiment, "mask"))
        return warn(diagnosis, SECOND_GPU_INTERFERES, NULL, ": it spoils the device list");
    return experiment_is(experiment, "skip-config") ? mask_candidate(diagnosis, subject) : NULL;
}

/* The GPU works here, but only thanks to a variable that the machine's other loader ignores. */
void rule_other_loader(const struct diagnosis *diagnosis)
{
    const json_t *experiments = get(diagnosis->facts, "experiments");
    const json_t *under_other = find_by(experiments, "kind", "under-loader");
    json_auto_t *mended = json_deep_copy(find_by(experiments, "kind", "vendor-file-under-loader"));
    const char *driver = get_string(mended, "subject");
    const struct api *opencl = diagnosis_api(diagnosis, API_OPENCL);
    const struct device device = device_of(find_by(opencl->devices, "driver", driver));
    if (!device.json || string_is(under_other, "outcome", "unfinished") ||
        find_by(get(under_other, "devices"), "name", device.name))
        return;
    struct finding *finding =
        finding_add(diagnosis, OPENCL_ICD_MISSING, WARNING, base_name(driver), device.name, NULL);
    finding->api = API_OPENCL;
    finding_evidence(
        finding,
        "There are two loaders. %s comes first, and finds the driver through OCL_ICD_FILENAMES.",
        opencl->loader_path);
    finding_evidence(finding,
                     "%s ignores that variable, and no vendor file names %s. Under it this GPU is "
                     "not listed, so a program that gets that loader sees none.",
                     get_string(under_other, "subject"), driver);
    const json_t *again = find_by(get(mended, "devices"), "name", device.name);
    if (!string_is(mended, "outcome", "unfinished")) {
        set_string(mended, "outcome",
                   again && (!get_flag(again, "failed") || !device_passed(device.json)) ? "worked"
                                                                                        : "failed");
        fix_from_experiment(diagnosis, finding, mended);
    }
}
