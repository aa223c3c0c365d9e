/* What the SYCL runtime opens by name, which no list of dependencies shows. */
#include "base/apis.h"
#include "os/environment.h"
#include "probes/app/elf/layout.h"

#define LEVEL_ZERO_LOADER "libze_loader.so.1"

static const struct adapter {
    const char *name, *api;
    bool is_unified; /* from oneAPI 2025 on */
    bool is_optional;
} adapters[] = {
    {"libur_adapter_level_zero.so.0", API_LEVEL_ZERO, true, false},
    {"libur_adapter_level_zero_v2.so.0", API_LEVEL_ZERO, true, true},
    {"libur_adapter_opencl.so.0", API_OPENCL, true, false},
    {"libpi_level_zero.so", API_LEVEL_ZERO, false, false},
    {"libpi_opencl.so", API_OPENCL, false, false},
};

static void note_parts(const struct draft *draft, json_t *parts, size_t first)
{
    static const char *const prefixes[] = {"libsycl.so", "libur_", "libpi_", "libmkl_", "libdnnl"};
    for (size_t i = first; i < draft->closure->count; i++)
        for (size_t j = 0; j < COUNT_OF(prefixes); j++) {
            const struct loaded_file *file = draft->closure->files[i];
            AUTO_FREE char *real =
                starts_with(base_name(file->name), prefixes[j]) ? os_real_path(file->path) : NULL;
            if (!real)
                continue;
            json_t *part = json_object();
            set_string(part, "name", base_name(file->name));
            set_string(part, "path", real);
            set_string(part, "soname", file->links.soname);
            json_array_append_new(parts, part);
        }
}

/* The order is UR_ADAPTERS_SEARCH_PATH, the linker's own search, and the opener's folder. */
static struct loaded_file *open_adapter(struct closure *closure, const struct adapter *adapter,
                                        const struct loaded_file *opener)
{
    const char *listed = environment_get(closure->environment, "UR_ADAPTERS_SEARCH_PATH");
    AUTO_STRINGS struct strings folders =
        strings_split(adapter->is_unified ? listed : NULL, ",\"'");
    FOR_EACH_STRING (folder, folders) {
        AUTO_FREE char *path = format("%s/%s", folder, adapter->name);
        if (os_exists(path))
            return closure_open(closure, path, opener);
    }
    AUTO_FREE char *own_folder = folder_of(opener->path);
    AUTO_FREE char *beside = format("%s/%s", own_folder, adapter->name);
    struct loaded_file *file = adapter->is_unified || !os_exists(beside)
                                   ? closure_open(closure, adapter->name, opener)
                                   : NULL;
    if (file || !os_exists(beside))
        return file;
    json_array_clear(closure->problems);
    return closure_open(closure, beside, opener);
}

static void follow_adapter(struct draft *draft, const struct adapter *adapter,
                           const struct loaded_file *opener, const char *plugin, json_t *parts)
{
    struct closure *closure = draft->closure;
    size_t first = closure->count;
    struct loaded_file *file = open_adapter(closure, adapter, opener);
    if (!file && adapter->is_optional)
        json_array_clear(closure->problems);
    closure_check_symbols(closure, first, false);
    if (file && same(adapter->api, API_LEVEL_ZERO) &&
        !find_by(closure->problems, "name", LEVEL_ZERO_LOADER))
        closure_open(closure, LEVEL_ZERO_LOADER, file);
    FOR_EACH (problem, closure->problems) {
        set_string(problem, "adapter", adapter->name);
        set_string(problem, "api", adapter->api);
    }
    layout_take_problems(draft, plugin, true);
    layout_note_uses(draft, first);
    note_parts(draft, parts, first);
    closure_rewind(closure, first);
}

void sycl_parts_follow(struct draft *draft, size_t first, const char *plugin)
{
    const struct loaded_file *runtime = NULL;
    for (size_t i = draft->closure->count; i-- > first;)
        if (starts_with(base_name(draft->closure->files[i]->name), "libsycl.so"))
            runtime = draft->closure->files[i];
    if (!runtime)
        return;
    json_t *entry = append(draft->layout, "sycl_runtimes", json_object());
    json_t *parts = set(entry, "parts", json_array());
    set_string(entry, "name", base_name(runtime->name));
    set_string(entry, "backend", plugin);
    note_parts(draft, parts, 0);
    const char *soname = runtime->links.soname ? runtime->links.soname : "";
    bool is_unified = !ends_with(soname, ".6") && !ends_with(soname, ".7");
    const struct loaded_file *loader = closure_find(draft->closure, "libur_loader.so.0");
    /* With a part of the runtime absent, whatever the adapters lack follows from that. */
    FOR_EACH (problem, get(draft->layout, "problems"))
        if (string_is(problem, "backend", plugin ? plugin : "") || !has(problem, "backend"))
            if (!has(problem, "found_in"))
                return;
    if (environment_get(draft->closure->environment, "UR_ADAPTERS_FORCE_LOAD") && is_unified)
        return;
    for (size_t i = 0; i < COUNT_OF(adapters); i++)
        if (adapters[i].is_unified == is_unified)
            follow_adapter(draft, &adapters[i], loader && is_unified ? loader : runtime, plugin,
                           parts);
}
