/* What the SYCL runtime opens by name, which no table of imports shows. It imports a proxy, which
 * opens the other parts from its own folder. */
#include "base/apis.h"
#include "base/dll_names.h"
#include "base/platform.h"
#include "linker/dll_search.h"
#include "os/environment.h"
#include "probes/app/pe/layout.h"

#define UNIFIED_PROXY "ur_win_proxy_loader.dll" /* from oneAPI 2025 on */
#define OLD_PROXY "pi_win_proxy_loader.dll"
#define LOADER "ur_loader.dll"

static const struct adapter {
    const char *name, *api, *proxy;
    bool is_optional;
} adapters[] = {
    {"ur_adapter_level_zero.dll", API_LEVEL_ZERO, UNIFIED_PROXY, false},
    {"ur_adapter_level_zero_v2.dll", API_LEVEL_ZERO, UNIFIED_PROXY, true},
    {"ur_adapter_opencl.dll", API_OPENCL, UNIFIED_PROXY, false},
    {"pi_level_zero.dll", API_LEVEL_ZERO, OLD_PROXY, false},
    {"pi_opencl.dll", API_OPENCL, OLD_PROXY, false},
};

static void note_parts(const struct pe_draft *draft, json_t *parts, size_t first)
{
    for (size_t i = first; i < draft->closure->count; i++) {
        const struct dll *file = draft->closure->files[i];
        if (file->is_damaged || !same(dll_origin(file->name), "oneapi"))
            continue;
        AUTO_FREE char *version = pe_version(&file->pe);
        json_t *part = json_object();
        set_string(part, "name", file->name);
        set_string(part, "path", file->path);
        set_string(part, "own_name", pe_own_name(&file->pe));
        set_string(part, "version", version);
        json_array_append_new(parts, part);
    }
}

static struct dll *open_part(struct pe_draft *draft, const char *name, const struct dll *opener,
                             const char *other_folders)
{
    AUTO_FREE char *own = folder_of(opener->path);
    AUTO_STRINGS struct strings folders = {0};
    dll_add_folder(&folders, own, "");
    dll_add_listed_folders(&folders, other_folders);
    AUTO_STRINGS struct strings copies = dll_copies(name, &folders);
    AUTO_FREE char *absent = format("%s/%s", own, name);
    struct dll *file =
        dll_closure_open(draft->closure, copies.count ? copies.items[0] : absent, opener);
    FOR_EACH (problem, file ? NULL : draft->closure->problems)
        set_flag(problem, "only_beside", true);
    return file;
}

static void follow_adapter(struct pe_draft *draft, const struct adapter *adapter,
                           const struct dll *opener, json_t *parts)
{
    struct dll_closure *closure = draft->closure;
    size_t first = closure->count;
    const char *listed = ON_WINDOWS && same(adapter->proxy, UNIFIED_PROXY)
                             ? environment_get(draft->environment, "UR_ADAPTERS_SEARCH_PATH")
                             : NULL;
    if (!open_part(draft, adapter->name, opener, listed) && adapter->is_optional)
        json_array_clear(closure->problems);
    FOR_EACH (problem, closure->problems) {
        set_string(problem, "adapter", adapter->name);
        set_string(problem, "api", adapter->api);
    }
    pe_take_problems(draft, true);
    pe_note_uses(draft, first);
    note_parts(draft, parts, first);
    dll_closure_rewind(closure, first);
}

static void follow_proxy(struct pe_draft *draft, const struct dll *proxy, json_t *parts)
{
    size_t first = draft->closure->count;
    AUTO_FREE char *folder = folder_of(proxy->path);
    dll_add_folder(&draft->closure->folders, folder, "");
    const struct dll *opener =
        same(proxy->name, UNIFIED_PROXY) ? open_part(draft, LOADER, proxy, NULL) : proxy;
    pe_take_problems(draft, false);
    pe_note_uses(draft, first);
    note_parts(draft, parts, first);
    if (!opener || opener->is_damaged ||
        (ON_WINDOWS && environment_get(draft->environment, "UR_ADAPTERS_FORCE_LOAD")))
        return;
    for (size_t i = 0; i < COUNT_OF(adapters); i++)
        if (same(adapters[i].proxy, proxy->name))
            follow_adapter(draft, &adapters[i], opener, parts);
}

void pe_follow_sycl(struct pe_draft *draft, size_t first)
{
    const struct dll *runtime = NULL;
    for (size_t i = draft->closure->count; i-- > first;) {
        AUTO_FREE char *series = dll_series(draft->closure->files[i]->name);
        if (series && same(series, "sycl"))
            runtime = draft->closure->files[i];
    }
    if (!runtime)
        return;
    json_t *entry = append(draft->layout, "sycl_runtimes", json_object());
    json_t *parts = set(entry, "parts", json_array());
    set_string(entry, "name", runtime->name);
    set_string(entry, "backend", draft->plugin);
    note_parts(draft, parts, 0);
    const struct dll *proxy = dll_closure_find(draft->closure, UNIFIED_PROXY);
    proxy = proxy ? proxy : dll_closure_find(draft->closure, OLD_PROXY);
    if (proxy && !proxy->is_damaged)
        follow_proxy(draft, proxy, parts);
}
