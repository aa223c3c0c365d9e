#include "diagnose/situation/ggml.h"

#include <stdlib.h>

#include "report/outcome.h"

static json_t *failing(json_t *choice, const char *failure, const char *message)
{
    set_string(choice, "failure", failure);
    set_string(choice, "message", message);
    return choice;
}

/* Null where the backend throws. It looks for these words anywhere in the selector, in this case.
 */
static const char *sycl_filter(const json_t *sycl, const json_t *default_device)
{
    static const char *const filters[][2] = {
        {"level_zero", "level-zero"}, {"opencl", "opencl"}, {"cuda", "cuda"}, {"hip", "hip"}};
    for (size_t i = 0; has(sycl, "selector") && i < COUNT_OF(filters); i++)
        if (contains(get_string(sycl, "selector"), filters[i][0]))
            return filters[i][1];
    if (has(sycl, "selector"))
        return NULL;
    const char *platform = get_string(default_device, "platform");
    if (contains(platform, "Level-Zero") || string_is(default_device, "type", "cpu"))
        return "level-zero";
    return contains(platform, "CUDA") ? "cuda" : contains(platform, "HIP") ? "hip" : "";
}

json_t *ggml_sycl_choice(const json_t *sycl)
{
    if (!run_finished(get(sycl, "listing")) || !has(sycl, "listing.result.loader.path") ||
        has(sycl, "listing.result.unknown_release"))
        return NULL;
    json_t *choice = json_pack("{s[]}", "devices");
    const json_t *first = NULL;
    FOR_EACH (device, get(sycl, "devices"))
        first = !first || get_flag(device, "is_default") ? device : first;
    if (!first)
        return failing(choice, "no device", "No device of requested type available");
    const char *filter = sycl_filter(sycl, first);
    if (!filter) {
        AUTO_FREE char *message = format("invalid device filter: %s", get_string(sycl, "selector"));
        return failing(choice, "filter", message);
    }
    FOR_EACH (device, get(sycl, "devices"))
        if (string_is(device, "type", "gpu") &&
            contains_ignoring_case(get_string(device, "platform"), filter))
            set_from(choice, "platform", device);
    if (!has(choice, "platform"))
        return failing(choice, "no platform", "can not find preferred GPU platform");
    append(choice, "devices", new_string(get_string(first, "id")));
    FOR_EACH (device, get(sycl, "devices"))
        if (device != first && string_is(device, "platform", get_string(choice, "platform")))
            append(choice, "devices", new_string(get_string(device, "id")));
    return choice;
}

/* The variables take an index. Anything else, even a number beyond the list, is part of a name. */
static long long index_in(const char *setting, size_t count)
{
    char *end = NULL;
    unsigned long long number = strtoull(setting, &end, 10);
    return end != setting && number < count ? (long long)number : -1;
}

static long long choose_platform(const json_t *platforms, const json_t *devices,
                                 const char *setting)
{
    if (index_in(setting, json_array_size(platforms)) >= 0)
        return index_in(setting, json_array_size(platforms));
    FOR_EACH (platform, *setting ? platforms : NULL)
        if (contains(get_string(platform, "name"), setting) ||
            contains(get_string(platform, "vendor"), setting))
            return (long long)platform_index;
    return *setting ? -1 : get_integer(find_by(devices, "type", "gpu"), "platform_index");
}

/* An index counts within the platform only if that is given by its index too. */
static json_t *choose_device(const json_t *devices, const json_t *of_platform, const char *setting,
                             bool platform_is_index)
{
    long long index = index_in(setting, json_array_size(devices));
    if (index >= 0)
        return json_array_get(platform_is_index ? of_platform : devices, (size_t)index);
    FOR_EACH (device, of_platform)
        if (contains(get_string(device, "name"), setting))
            return device;
    return NULL;
}

static const char *reason_to_drop(const json_t *device)
{
    const char *name = get_string(device, "name");
    if (!contains(name, "Intel") && !contains(name, "Adreno") && !contains(name, "Qualcomm") &&
        !contains(get_string(device, "api_version"), "Adreno"))
        return "it supports only Intel and Adreno devices";
    if (string_is(device, "newest_opencl_c", "1.2"))
        return "it needs OpenCL C 2.0";
    if (!get_flag(device, "fp16"))
        return "it needs FP16";
    return string_is(device, "newest_opencl_c", "3.0") && !get_flag(device, "sub_groups")
               ? "it needs sub-groups"
               : NULL;
}

static void take_or_drop(json_t *choice, const json_t *device)
{
    const char *reason = reason_to_drop(device);
    set_from(choice, "platform", device);
    if (reason)
        append(choice, "dropped",
               json_pack("{ss ss}", "device", get_string(device, "id"), "reason", reason));
    else
        append(choice, "devices", new_string(get_string(device, "id")));
}

json_t *ggml_opencl_choice(const json_t *opencl, const json_t *variables)
{
    const json_t *platforms = get(opencl, "listing.result.platforms");
    if (!run_finished(get(opencl, "listing")) || !json_array_size(platforms))
        return NULL;
    json_t *choice = json_pack("{s[]}", "devices");
    json_auto_t *devices = json_array();
    FOR_EACH (device, get(opencl, "devices"))
        if (get_flag(device, "as_given"))
            json_array_append(devices, device);
    if (!json_array_size(devices))
        return choice;
    const char *platform_setting = get_string(variables, "GGML_OPENCL_PLATFORM");
    const char *device_setting = get_string(variables, "GGML_OPENCL_DEVICE");
    long long platform = choose_platform(platforms, devices, platform_setting);
    if (platform < 0)
        return failing(choice, "selection", "GGML_OPENCL_PLATFORM matches no platform");
    json_auto_t *of_platform = json_array();
    FOR_EACH (device, devices)
        if (get_integer(device, "platform_index") == platform)
            json_array_append(of_platform, device);
    if (!json_array_size(of_platform) && *platform_setting)
        return failing(choice, "selection", "the platform in GGML_OPENCL_PLATFORM has no device");
    if (!json_array_size(of_platform))
        return failing(choice, "no device", "there is no GPU, and the first platform is empty");
    bool is_index = index_in(platform_setting, json_array_size(platforms)) >= 0;
    const json_t *named =
        *device_setting ? choose_device(devices, of_platform, device_setting, is_index) : NULL;
    if (*device_setting && !named)
        return failing(choice, "selection", "GGML_OPENCL_DEVICE matches no device of the platform");
    /* With both given by index, the device only goes first. */
    if (named && !(is_index && index_in(device_setting, json_array_size(devices)) >= 0)) {
        take_or_drop(choice, named);
        return choice;
    }
    FOR_EACH (device, of_platform)
        take_or_drop(choice, device);
    return choice;
}
