#include "probes/app/pe/layout.h"

#include "base/platform.h"
#include "linker/dll_search.h"

/* A DLL that is checked without its program is taken to be opened so that its own folder counts. */
struct strings pe_search_folders(const struct pe_draft *draft, const char *library_path)
{
    const json_t *target = draft->target;
    AUTO_FREE char *own = folder_of(get_string(target, "host"));
    if (!get_flag(target, "python"))
        return dll_standard_folders(own, library_path, draft->environment);
    const char *interpreter = get_string(target, "interpreter_folder");
    struct strings folders = {0};
    if (get_flag(target, "without_path") && !draft->plugin) {
        dll_add_folder(&folders, own, "");
        dll_add_folder(&folders, interpreter, "");
    } else {
        /* ggml opens plugins in the standard order, even in Python. A package that counts on that
         * order puts its own folder first on PATH. */
        folders = dll_standard_folders(interpreter, own, draft->environment);
    }
    FOR_EACH (folder, get(target, "added_folders"))
        dll_add_folder(&folders, string_of(folder), "");
    dll_add_system_folder(&folders);
    return folders;
}

/* A plugin that needs what the host lacks has no fault of its own. */
static bool is_the_hosts(const struct pe_draft *draft, const json_t *problem)
{
    FOR_EACH (known, draft->plugin ? get(draft->layout, "problems") : NULL)
        if (!has(known, "backend") && string_is(known, "kind", get_string(problem, "kind")) &&
            same_ignoring_case(get_string(known, "name"), get_string(problem, "name")))
            return true;
    return false;
}

/* Other programs' folders on PATH are full of 32-bit DLLs, which do no harm. */
static bool is_harmless(const struct pe_draft *draft, const json_t *problem)
{
    AUTO_FREE char *own = folder_of(get_string(draft->target, "host"));
    AUTO_FREE char *folder = folder_of(get_string(problem, "path"));
    return has(problem, "passed_over") && !same(folder, own);
}

void pe_take_problems(struct pe_draft *draft, bool late)
{
    FOR_EACH (problem, draft->closure->problems) {
        if (is_the_hosts(draft, problem) || is_harmless(draft, problem))
            continue;
        pe_find_elsewhere(draft, problem);
        set_string(problem, "backend", draft->plugin);
        append(draft->layout, late || has(problem, "passed_over") ? "hazards" : "problems",
               json_incref(problem));
    }
    json_array_clear(draft->closure->problems);
}

void pe_note_uses(struct pe_draft *draft, size_t first)
{
    json_t *uses = get(draft->layout, "uses");
    for (size_t i = first; i < draft->closure->count; i++) {
        const struct dll *file = draft->closure->files[i];
        if (!string_is(draft->target, "program", file->path) && !json_object_get(uses, file->name))
            json_object_set_new(uses, file->name, new_string(file->path));
        if (file->shadows.count)
            json_object_set_new(get(draft->layout, "shadows"), file->path,
                                new_string_array(&file->shadows));
    }
}

void pe_follow_later_loads(struct pe_draft *draft, size_t first)
{
    size_t loaded = draft->closure->count;
    pe_find_shadowing(draft, first);
    pe_take_problems(draft, true);
    dll_closure_follow_delayed(draft->closure, first);
    FOR_EACH (problem, draft->closure->problems)
        set_flag(problem, "delayed", true);
    pe_take_problems(draft, true);
    pe_note_uses(draft, first);
    pe_follow_sycl(draft, first);
    dll_closure_rewind(draft->closure, loaded);
}

static void add_libraries(struct pe_draft *draft)
{
    AUTO_STRINGS struct strings paths = dll_closure_needs_of(draft->closure, draft->host);
    if (draft->host && draft->host->pe.is_dll)
        strings_add(&paths, draft->host->path);
    FOR_EACH_STRING (path, paths) {
        const struct dll *file = dll_closure_find(draft->closure, base_name(path));
        AUTO_FREE char *version = pe_version(&file->pe);
        json_t *library = append(draft->layout, "libraries", json_object());
        set_string(library, "name", file->name);
        set_string(library, "path", path);
        set_string(library, "version", version);
        if (file->is_system)
            set_flag(library, "system", true);
        if (file->shadows.count)
            set(library, "shadows", new_string_array(&file->shadows));
    }
}

json_t *pe_layout_make(const json_t *target, const json_t *environment)
{
    struct pe_draft draft = {
        .target = target, .environment = environment, .layout = json_deep_copy(target)};
    json_auto_t *empty = json_pack("{s[] s[] s[] s[] s{} s{}}", "backends", "libraries", "problems",
                                   "hazards", "uses", "shadows");
    json_object_update(draft.layout, empty);
    draft.closure = dll_closure_new(pe_search_folders(&draft, NULL), BY_SYSTEM(0, PE_MACHINE_X64));
    draft.host = dll_closure_open(draft.closure, get_string(target, "host"), NULL);
    pe_take_problems(&draft, false);
    add_libraries(&draft);
    pe_follow_later_loads(&draft, 0);
    pe_add_backends(&draft);
    if (!ON_WINDOWS)
        set(draft.layout, "needs", json_incref(draft.closure->needs));
    dll_closure_free(&draft.closure);
    return draft.layout;
}
