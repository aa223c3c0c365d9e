/* Where a DLL is that the loader does not find, and DLLs of ggml that come from another build. */
#include "base/dll_names.h"
#include "base/platform.h"
#include "linker/dll_search.h"
#include "os/environment.h"
#include "probes/app/ggml_files.h"
#include "probes/app/pe/layout.h"

#define MOST_OTHERS 4

/* Where a build keeps its own DLLs. */
static struct strings own_folders(const struct pe_draft *draft)
{
    static const char *const places[] = {"", "lib/ollama", "lib", "bin"};
    struct strings folders = {0};
    AUTO_FREE char *host = folder_of(get_string(draft->target, "host"));
    AUTO_FREE char *plugin = draft->plugin ? folder_of(draft->plugin) : NULL;
    for (size_t i = get_flag(draft->layout, "ollama"); i < COUNT_OF(places); i++)
        dll_add_folder(&folders, host, places[i]);
    dll_add_folder(&folders, same_ignoring_case(base_name(host), "bin") ? host : NULL, "../lib");
    dll_add_folder(&folders, plugin, "");
    dll_add_folder(&folders, host, "");
    return folders;
}

/* Only the build itself may supply ggml. */
static struct strings likely_folders(const struct pe_draft *draft, const json_t *problem)
{
    struct strings folders = own_folders(draft);
    AUTO_FREE char *needer = folder_of(get_string(problem, "needed_by"));
    dll_add_folder(&folders, needer, "");
    if (ggml_is_family_name(get_string(problem, "name")))
        return folders;
    AUTO_STRINGS struct strings standard = dll_standard_folders(NULL, NULL, draft->environment);
    AUTO_STRINGS struct strings installed = dll_installation_folders();
    strings_merge(&folders, &standard);
    strings_merge(&folders, &installed);
    /* Those of conda and pip, from a program in Scripts and from a package. */
    dll_add_folder(&folders, needer, "../Library/bin");
    dll_add_folder(&folders, get_string(draft->target, "interpreter_folder"), "Library/bin");
    return folders;
}

static bool fits(const struct pe_draft *draft, const char *path)
{
    AUTO_PE struct pe_file pe = {0};
    return !pe_open(path, &pe) && pe.machine == draft->closure->machine;
}

static void add_other_releases(const struct pe_draft *draft, json_t *problem, const char *folder)
{
    const char *wanted = get_string(problem, "name");
    AUTO_FREE char *series = dll_series(wanted);
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *its = dll_series(name);
        AUTO_FREE char *path = format("%s/%s", folder, name);
        if (series && its && same(series, its) && !same_ignoring_case(name, wanted) &&
            get_count(problem, "other_releases") < MOST_OTHERS && fits(draft, path))
            append(problem, "other_releases", new_string(path));
    }
}

void pe_find_elsewhere(const struct pe_draft *draft, json_t *problem)
{
    const char *name = get_string(problem, "name");
    if (!contains_word("missing architecture", get_string(problem, "kind")) ||
        !has(problem, "needed_by") || has(problem, "passed_over") || has(problem, "only_beside"))
        return;
    AUTO_STRINGS struct strings folders = likely_folders(draft, problem);
    AUTO_STRINGS struct strings copies = dll_copies(name, &folders);
    AUTO_STRINGS struct strings on_path = {0};
    dll_add_listed_folders(&on_path, ON_WINDOWS ? environment_get(draft->environment, "PATH") : "");
    FOR_EACH_STRING (path, copies) {
        if (!fits(draft, path))
            continue;
        AUTO_FREE char *folder = folder_of(path);
        set_string(problem, "found_in", folder);
        if (strings_contain(&on_path, folder))
            set_flag(problem, "on_path", true);
        return;
    }
    if (*dll_origin(name) && contains_word("oneapi cuda rocm", dll_origin(name)))
        FOR_EACH_STRING (folder, folders)
            if (!has(problem, "other_releases"))
                add_other_releases(draft, problem, folder);
}

static bool find_shadowed(struct pe_draft *draft, size_t first, const struct strings *folders)
{
    for (size_t i = first; i < draft->closure->count; i++) {
        const struct dll *file = draft->closure->files[i];
        if (!file->parent || !ggml_is_family_name(file->name))
            continue;
        AUTO_STRINGS struct strings own = dll_copies(file->name, folders);
        if (!own.count || os_same_contents(own.items[0], file->path) || !fits(draft, own.items[0]))
            continue;
        json_t *problem =
            dll_closure_add_problem(draft->closure, "shadowed", file->name, file->parent);
        set_string(problem, "path", file->path);
        set_string(problem, "own", own.items[0]);
    }
    return json_array_size(draft->closure->problems);
}

/* A build keeps ggml's DLLs together. One of the app's that gets its base from outside the app, or
 * one that was installed with another base, is in bad company. */
static bool fits_base(const struct dll *file, const struct dll *base, const struct strings *own)
{
    AUTO_FREE char *folder = folder_of(file->path);
    AUTO_FREE char *base_folder = folder_of(base->path);
    AUTO_FREE char *sibling = dll_in_folder(folder, base->name);
    if (sibling)
        return os_same_contents(sibling, base->path);
    AUTO_FREE char *twin = dll_in_folder(base_folder, file->name);
    if (strings_contain(own, base_folder) || !strings_contain(own, folder))
        return true;
    /* A lone plugin may well be built for a ggml that is installed elsewhere. */
    return twin ? os_same_contents(twin, file->path) : pe_exports(&file->pe, "ggml_backend_init");
}

void pe_find_shadowing(struct pe_draft *draft, size_t first)
{
    AUTO_STRINGS struct strings own = own_folders(draft);
    if (find_by(get(draft->layout, "hazards"), "kind", "shadowed") ||
        find_shadowed(draft, first, &own))
        return;
    const struct dll *base = NULL;
    for (size_t i = draft->closure->count; i-- > 0;)
        if (ggml_is_base_name(draft->closure->files[i]->name))
            base = draft->closure->files[i];
    for (size_t i = first; base && i < draft->closure->count; i++) {
        const struct dll *file = draft->closure->files[i];
        if (file == base || !ggml_is_library_name(file->name) || fits_base(file, base, &own))
            continue;
        json_t *problem = dll_closure_add_problem(draft->closure, "mixed", base->name, file);
        set_string(problem, "path", file->path);
        set_string(problem, "base", base->path);
    }
}
