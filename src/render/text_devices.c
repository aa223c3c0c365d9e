#include "base/apis.h"
#include "render/text_parts.h"
#include "report/outcome.h"

#define DETAIL_INDENT 6

static void add_size(struct text *line, const json_t *device, const char *key, const char *what)
{
    if (has(device, key))
        text_add_item(line, ", ", "%s %s", size_text((uint64_t)get_integer(device, key)).text,
                      what);
}

static void add_memory(struct page *page, const json_t *device)
{
    AUTO_TEXT struct text line = {0};
    add_size(&line, device, "memory_total", "of memory");
    add_size(&line, device, "memory_free",
             get_flag(device, "memory_free_measured") ? "free (measured)"
                                                      : "free (not a measurement)");
    if (line.length && !has(device, "memory_free"))
        text_add(&line, ", free memory unknown");
    add_size(&line, device, "largest_allocation", "at most in one allocation");
    if (line.length)
        page_paragraph(page, DETAIL_INDENT, "%s", text_view(&line));
}

static void add_abilities(struct page *page, const json_t *device)
{
    AUTO_TEXT struct text line = {0};
    AUTO_FREE char *sub_groups = array_join(get(device, "sub_group_sizes"), "/");
    const json_t *spirv = get(device, "spirv_versions");
    if (has(device, "fp16"))
        text_add(&line, get_flag(device, "fp16") ? "FP16" : "no FP16");
    if (*sub_groups)
        text_add_item(&line, ", ", "sub-groups of %s", sub_groups);
    else if (has(device, "sub_groups"))
        text_add_item(&line, ", ", "%s",
                      get_flag(device, "sub_groups") ? "sub-groups" : "no sub-groups");
    if (json_array_size(spirv))
        text_add_item(&line, ", ", "SPIR-V up to %s",
                      string_of(json_array_get(spirv, json_array_size(spirv) - 1)));
    else if (spirv)
        text_add_item(&line, ", ", "no SPIR-V");
    if (has(device, "architecture"))
        text_add_item(&line, ", ", "%s", get_string(device, "architecture"));
    if (line.length)
        page_paragraph(page, DETAIL_INDENT, "%s", text_view(&line));
}

static void add_device(struct page *page, const json_t *device)
{
    page_add(page, "  ");
    page_add_toned(page, TONE_STRONG, get_string(device, "id"));
    page_add(page, "  %s", get_string(device, "name"));
    page_end_line(page);
    AUTO_TEXT struct text line = {0};
    if (has(device, "integrated") && string_is(device, "type", "gpu"))
        text_add(&line, get_flag(device, "integrated") ? "integrated " : "discrete ");
    text_add(&line, type_title(get_string(device, "type")));
    if (has(device, "pci"))
        text_addf(&line, " at %s", get_string(device, "pci"));
    if (has(device, "platform"))
        text_addf(&line, ", platform %s", get_string(device, "platform"));
    if (has(device, "driver_version"))
        text_addf(&line, ", driver %s", get_string(device, "driver_version"));
    if (!get_flag(device, "as_given"))
        text_add(&line, "; listed only when its driver is alone");
    page_paragraph(page, DETAIL_INDENT, "%s", text_view(&line));
    add_memory(page, device);
    add_abilities(page, device);
}

static void add_driver(struct page *page, const json_t *api, const json_t *driver)
{
    const json_t *listing = listing_of_driver(api, driver);
    AUTO_TEXT struct text line = {0};
    FOR_EACH (platform, get(listing, "result.platforms")) {
        long long count = get_integer(platform, "device_count");
        text_add_item(&line, "; ", "%s, %lld device%s", get_string(platform, "name"), count,
                      plural(count));
    }
    if (has(listing, "crash"))
        text_add_item(&line, "; ", "%s",
                      string_is(listing, "crash.kind", "hang") ? "hangs" : "crashes");
    else if (*driver_load_error(api, driver) || !has(driver, "path") || has(driver, "unmet_needs"))
        text_add_item(&line, "; ", "cannot be loaded");
    else if (!line.length)
        text_add(&line, find_by(get(api, "devices"), "driver", get_string(driver, "library"))
                            ? "works"
                        : listing ? "no device"
                                  : "registered");
    page_add(page, "  ");
    page_mark(page, TONE_NOTE);
    page_paragraph(page, 4, "%s: %s", get_string(driver, "library"), text_view(&line));
}

static void add_ggml_choice(struct page *page, const json_t *choice)
{
    AUTO_FREE char *devices = array_join(get(choice, "devices"), ", ");
    if (has(choice, "failure"))
        page_paragraph(page, 2, "ggml would not start: %s", get_string(choice, "message"));
    else if (*devices)
        page_paragraph(page, 2, "ggml would use %s", devices);
    FOR_EACH (dropped, get(choice, "dropped"))
        page_paragraph(page, 2, "ggml would pass over %s: %s", get_string(dropped, "device"),
                       get_string(dropped, "reason"));
}

void text_devices(struct page *page, const json_t *report)
{
    FOR_EACH (runtime, get(report, "runtimes")) {
        const char *id = get_string(runtime, "api");
        const json_t *api = json_object_get(get(report, "facts.apis"), id);
        const char *loaded = get_string(api, "listing.result.loader.path");
        const char *loader =
            *loaded ? loaded
                    : get_string(api, has(api, "loader.path") ? "loader.path" : "loader.name");
        page_add_toned(page, TONE_STRONG, api_title(id));
        page_add(page, ": %s%s%s", get_string(runtime, "summary"), page_separator(page), loader);
        page_end_line(page);
        for (size_t i = 1; i < get_count(api, "loader.copies"); i++)
            page_paragraph(page, 2, "shadows %s",
                           string_of(json_array_get(get(api, "loader.copies"), i)));
        FOR_EACH (driver, get(api, "drivers"))
            if (!string_is(driver, "library", get_string(api, "loader.name")))
                add_driver(page, api, driver);
        FOR_EACH (device, get(report, "devices"))
            if (string_is(device, "api", id) && !string_is(device, "skipped", SKIPPED_NOT_SELECTED))
                add_device(page, device);
        add_ggml_choice(page, json_object_get(get(report, "ggml"), id));
    }
    if (has(report, "facts.app"))
        text_app_files(page, report);
    FOR_EACH (device, get(report, "devices"))
        if (string_is(device, "api", API_GGML) &&
            !string_is(device, "skipped", SKIPPED_NOT_SELECTED))
            add_device(page, device);
}
