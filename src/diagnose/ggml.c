#include "diagnose/ggml.h"

#include "survey/outcome.h"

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

/* The variables take an index, or a part of a name. */
static bool is_chosen(const char *setting, long long index, const char *name, const char *vendor)
{
    uint64_t number = 0;
    return parse_count(setting, INT32_MAX, &number)
               ? (long long)number == index
               : contains(name, setting) || contains(vendor, setting);
}

static long long choose_platform(const json_t *opencl, const char *setting)
{
    FOR_EACH (platform, get(opencl, "listing.result.platforms"))
        if (*setting && is_chosen(setting, (long long)platform_index, get_string(platform, "name"),
                                  get_string(platform, "vendor")))
            return (long long)platform_index;
    FOR_EACH (device, get(opencl, "devices"))
        if (!*setting && get_flag(device, "as_given") && string_is(device, "type", "gpu"))
            return get_integer(device, "platform_index");
    return *setting ? -1 : 0;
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

json_t *ggml_opencl_choice(const json_t *opencl, const json_t *variables)
{
    const json_t *platforms = get(opencl, "listing.result.platforms");
    if (!run_finished(get(opencl, "listing")) || !json_array_size(platforms))
        return NULL;
    json_t *choice = json_pack("{s[]}", "devices");
    const char *platform_setting = get_string(variables, "GGML_OPENCL_PLATFORM");
    const char *device_setting = get_string(variables, "GGML_OPENCL_DEVICE");
    long long platform = choose_platform(opencl, platform_setting);
    if (platform < 0)
        return failing(choice, "selection", "GGML_OPENCL_PLATFORM matches no platform");
    uint64_t number = 0;
    bool searches_all =
        *device_setting && !*platform_setting && !parse_count(device_setting, INT32_MAX, &number);
    long long position = 0;
    FOR_EACH (device, get(opencl, "devices")) {
        if (!get_flag(device, "as_given") ||
            (!searches_all && get_integer(device, "platform_index") != platform) ||
            (*device_setting &&
             !is_chosen(device_setting, position++, get_string(device, "name"), "")))
            continue;
        const char *reason = reason_to_drop(device);
        set_from(choice, "platform", device);
        if (reason)
            append(choice, "dropped",
                   json_pack("{ss ss}", "device", get_string(device, "id"), "reason", reason));
        else
            append(choice, "devices", new_string(get_string(device, "id")));
    }
    if (!has(choice, "platform") && (*platform_setting || *device_setting))
        return failing(choice, "selection",
                       *device_setting ? "GGML_OPENCL_DEVICE matches no device"
                                       : "the platform in GGML_OPENCL_PLATFORM has no device");
    return choice;
}
