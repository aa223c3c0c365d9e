#include "linker/dll_closure.h"

#include "base/dll_names.h"
#include "base/platform.h"
#include "linker/dll_search.h"

#define MOST_PROBLEMS 256
#define MOST_SYMBOLS_NAMED 8 /* for one importer and one DLL */
#define MOST_FORWARDS 16
#define MOST_ASSEMBLIES 32
#define LONGEST_MANIFEST 65536

static struct dll *load_by_name(struct dll_closure *closure, const char *name,
                                const struct dll *needer);

struct dll_closure *dll_closure_new(struct strings folders, uint16_t machine)
{
    struct dll_closure *closure = must_alloc(1, sizeof *closure);
    closure->folders = folders;
    closure->machine = machine;
    closure->problems = json_array();
    closure->needs = json_object();
    return closure;
}

static void free_dll(struct dll *file)
{
    pe_imports_release(&file->imports);
    pe_close(&file->pe);
    strings_release(&file->shadows);
    free(file->name);
    free(file->path);
    free(file);
}

void dll_closure_rewind(struct dll_closure *closure, size_t count)
{
    while (closure->count > count)
        free_dll(closure->files[--closure->count]);
}

void dll_closure_free(struct dll_closure **closure)
{
    if (!*closure)
        return;
    dll_closure_rewind(*closure, 0);
    strings_release(&(*closure)->folders);
    json_decref((*closure)->problems);
    json_decref((*closure)->needs);
    free(*closure);
    *closure = NULL;
}

struct dll *dll_closure_find(const struct dll_closure *closure, const char *name)
{
    for (size_t i = 0; i < closure->count; i++)
        if (same_ignoring_case(closure->files[i]->name, name))
            return closure->files[i];
    return NULL;
}

json_t *dll_closure_add_problem(struct dll_closure *closure, const char *kind, const char *name,
                                const struct dll *needer)
{
    json_t *problem = json_object();
    json_t *chain = set(problem, "chain", json_array());
    set_string(problem, "kind", kind);
    set_string(problem, "name", name);
    set_string(problem, "needed_by", needer ? needer->path : NULL);
    for (; needer; needer = needer->parent)
        json_array_insert_new(chain, 0, new_string(needer->path));
    json_array_append_new(closure->problems, problem);
    return problem;
}

static bool has_seen_enough(const struct dll_closure *closure)
{
    size_t count = 0;
    FOR_EACH (problem, closure->problems)
        count += !has(problem, "passed_over");
    return count >= MOST_PROBLEMS;
}

/* The names of the side-by-side assemblies that the file's manifest asks for. */
static struct strings assemblies_of(const struct dll *file)
{
    struct strings names = {0};
    struct span manifest = pe_manifest(&file->pe);
    if (!manifest.length || manifest.length > LONGEST_MANIFEST)
        return names;
    AUTO_FREE char *xml = must_copy_bytes(manifest.bytes, manifest.length);
    for (const char *at = xml; names.count < MOST_ASSEMBLIES &&
                               (at = strstr(at, "<dependentAssembly")) &&
                               (at = strstr(at, "name=")) && at[strlen("name=")];) {
        at += strlen("name=\"");
        AUTO_FREE char *name = must_copy_bytes(at, strcspn(at, "\"'/\\:"));
        strings_add(&names, name);
    }
    return names;
}

/* The runtimes of Visual C++ 2005 and 2008 are kept in WinSxS, where no search leads. */
static bool is_shared_assembly(const char *name, const struct strings *assemblies)
{
    FOR_EACH_STRING (assembly, *assemblies)
        if (starts_with(assembly, "Microsoft.VC") &&
            (contains(name, "80") || contains(name, "90") || same(name, "vcomp.dll")))
            return true;
    return false;
}

/* A private assembly is a folder of its name beside the file that asks for it. */
static struct strings copies_for(const struct dll_closure *closure, const char *name,
                                 const struct dll *needer, const struct strings *assemblies)
{
    AUTO_STRINGS struct strings folders = {0};
    AUTO_FREE char *own = folder_of(needer->path);
    FOR_EACH_STRING (assembly, *assemblies)
        dll_add_folder(&folders, own, assembly);
    FOR_EACH_STRING (folder, closure->folders)
        strings_add(&folders, folder);
    return dll_copies(name, &folders);
}

/* Wine's own DLLs lack functions that Windows' have, and its loader lets that pass. Of comctl32,
 * System32 has an older release than manifests ask for. */
static bool has_reliable_exports(const struct dll *file)
{
    return !file->is_damaged && !dll_is_wines(&file->pe) &&
           !(file->is_system && contains_word("comctl32.dll gdiplus.dll", file->name));
}

/* A forwarder's DLL that is absent is a problem of its own. */
static bool provides(struct dll_closure *closure, const struct dll *file, struct pe_symbol symbol)
{
    for (int i = 0; i < MOST_FORWARDS; i++) {
        if (!file || !has_reliable_exports(file))
            return true;
        struct pe_export export = pe_find_export(&file->pe, symbol);
        const char *dot = export.forwarder ? strrchr(export.forwarder, '.') : NULL;
        if (!dot || file->is_system)
            return export.address != 0;
        AUTO_FREE char *target =
            must_copy_bytes(export.forwarder, (size_t)(dot - export.forwarder));
        symbol = dot[1] == '#' ? (struct pe_symbol){.ordinal = (uint16_t)strtoul(dot + 2, NULL, 10)}
                               : (struct pe_symbol){.name = dot + 1};
        file = load_by_name(closure, target, file);
    }
    return false;
}

static void follow_import(struct dll_closure *closure, const struct dll *needer,
                          const struct pe_import *import)
{
    const struct dll *file = load_by_name(closure, import->dll, needer);
    for (size_t i = 0, named = 0; file && i < import->count && named < MOST_SYMBOLS_NAMED; i++) {
        struct pe_symbol symbol = import->symbols[i];
        if (provides(closure, file, symbol) || has_seen_enough(closure))
            continue;
        AUTO_FREE char *ordinal = format("#%u", symbol.ordinal);
        json_t *problem =
            dll_closure_add_problem(closure, "symbol", symbol.name ? symbol.name : ordinal, needer);
        set_string(problem, "library", file->name);
        set_string(problem, "path", file->path);
        named++;
    }
}

static void follow_imports(struct dll_closure *closure, const struct dll *file, bool delayed)
{
    for (size_t i = 0; i < file->imports.count; i++)
        if (file->imports.items[i].is_delayed == delayed)
            follow_import(closure, file, &file->imports.items[i]);
}

/* Installers and people put other DLLs into System32 too. Those are known by their names, or by
 * needing the Visual C++ runtime, as Windows' own never do. */
static bool is_of_system(const struct dll *file)
{
    const char *origin = dll_origin(file->name);
    if (!dll_is_in_system_folder(file->path))
        return false;
    if (*origin)
        return same(origin, "windows") || same(origin, "driver");
    for (size_t i = 0; i < file->imports.count; i++)
        if (same(dll_origin(file->imports.items[i].dll), "redistributable"))
            return false;
    return !contains(file->name, "ggml");
}

/* Reads a file into the process, or else says that it is for another processor. */
static struct dll *add_file(struct dll_closure *closure, const char *path, const struct dll *needer)
{
    struct dll *file = must_alloc(1, sizeof *file);
    *file = (struct dll){.name = dll_lower_name(path), .path = must_copy(path), .parent = needer};
    const char *damage = pe_open(path, &file->pe);
    if (!damage && closure->machine && dll_is_foreign(path, &file->pe, closure->machine)) {
        json_t *problem = dll_closure_add_problem(closure, "architecture", file->name, needer);
        set_string(problem, "path", path);
        set_string(problem, "processor", pe_machine_name(file->pe.machine));
        set_string(problem, "wanted", pe_machine_name(closure->machine));
        free_dll(file);
        return NULL;
    }
    if (!damage) {
        closure->machine = closure->machine ? closure->machine : file->pe.machine;
        file->imports = pe_read_imports(&file->pe);
        file->is_system = is_of_system(file);
        damage = file->imports.is_damaged ? "its table of imports cannot be read" : NULL;
    }
    if (closure->count == MOST_LOADED_DLLS - 1)
        damage = "it is one DLL more than doctor follows";
    file->is_damaged = damage != NULL;
    if (file->is_system || file->is_damaged)
        pe_imports_release(&file->imports);
    if (damage) {
        json_t *problem = dll_closure_add_problem(closure, "damaged", file->name, needer);
        set_string(problem, "path", path);
        set_string(problem, "reason", damage);
    }
    return closure->files[closure->count++] = file;
}

/* The loader passes over a DLL for another processor, but stops at a damaged one. */
static struct dll *add_first_fitting(struct dll_closure *closure, const struct strings *copies,
                                     const struct dll *needer, bool is_provided)
{
    size_t known = json_array_size(closure->problems);
    struct dll *file = NULL;
    FOR_EACH_STRING (path, *copies)
        if (file)
            strings_add(&file->shadows, path);
        else
            file = add_file(closure, path, needer);
    for (size_t i = known; (file || is_provided) && i < json_array_size(closure->problems); i++)
        if (string_is(json_array_get(closure->problems, i), "kind", "architecture"))
            set_flag(json_array_get(closure->problems, i), "passed_over", true);
    return file;
}

/* A DLL that is checked without its program may count on that program, and on its interpreter. */
static bool is_of_absent_program(const struct dll_closure *closure, const char *name)
{
    return closure->files[0]->pe.is_dll &&
           (ends_with(name, ".exe") || same(dll_origin(name), "python"));
}

static bool is_reported(const struct dll_closure *closure, const char *name,
                        const struct dll *needer)
{
    FOR_EACH (problem, closure->problems)
        if (same_ignoring_case(get_string(problem, "name"), name) &&
            string_is(problem, "needed_by", needer->path) && !has(problem, "passed_over"))
            return true;
    return false;
}

static struct dll *load_by_name(struct dll_closure *closure, const char *name,
                                const struct dll *needer)
{
    AUTO_FREE char *full = format("%s%s", name, strchr(name, '.') ? "" : ".dll");
    AUTO_FREE char *lower = dll_lower_name(full);
    const char *origin = dll_origin(full);
    struct dll *file = dll_closure_find(closure, full);
    if (file || same(origin, "api-set") || is_of_absent_program(closure, lower) ||
        json_object_get(closure->needs, lower) || closure->count == MOST_LOADED_DLLS ||
        has_seen_enough(closure) || is_reported(closure, full, needer))
        return file;
    AUTO_STRINGS struct strings assemblies = assemblies_of(needer);
    AUTO_STRINGS struct strings copies = copies_for(closure, full, needer, &assemblies);
    bool is_provided =
        !ON_WINDOWS && *origin && contains_word("windows driver redistributable", origin);
    file = add_first_fitting(closure, &copies, needer, is_provided);
    if (file)
        follow_imports(closure, file, false);
    else if (is_provided)
        json_object_set_new(closure->needs, lower, new_string(origin));
    else if (!copies.count && !is_shared_assembly(lower, &assemblies))
        set(dll_closure_add_problem(closure, "missing", full, needer), "searched",
            new_string_array(&closure->folders));
    return file;
}

struct dll *dll_closure_open(struct dll_closure *closure, const char *path,
                             const struct dll *opener)
{
    struct dll *file = dll_closure_find(closure, base_name(path));
    if (file && same(file->path, path))
        return file;
    if (!os_exists(path)) {
        AUTO_FREE char *folder = folder_of(path);
        append(dll_closure_add_problem(closure, "missing", base_name(path), opener), "searched",
               new_string(folder));
        return NULL;
    }
    file = closure->count < MOST_LOADED_DLLS ? add_file(closure, path, opener) : NULL;
    if (file)
        follow_imports(closure, file, false);
    return file;
}

void dll_closure_follow_delayed(struct dll_closure *closure, size_t first)
{
    for (size_t i = first; i < closure->count; i++)
        follow_imports(closure, closure->files[i], true);
}

static void add_needs(const struct dll_closure *closure, const struct dll *file,
                      struct strings *seen, struct strings *paths)
{
    strings_add(seen, file->path);
    for (size_t i = 0; i < closure->count; i++) {
        const struct dll *other = closure->files[i];
        bool is_needed = other->parent == file;
        for (size_t j = 0; !is_needed && j < file->imports.count; j++)
            is_needed = !file->imports.items[j].is_delayed &&
                        same_ignoring_case(file->imports.items[j].dll, other->name);
        if (!is_needed || strings_contain(seen, other->path))
            continue;
        add_needs(closure, other, seen, paths);
        strings_add(paths, other->path);
    }
}

struct strings dll_closure_needs_of(const struct dll_closure *closure, const struct dll *file)
{
    struct strings paths = {0};
    AUTO_STRINGS struct strings seen = {0};
    if (file)
        add_needs(closure, file, &seen, &paths);
    return paths;
}

bool dll_imports(const struct dll *file, const char *function)
{
    for (size_t i = 0; i < file->imports.count; i++)
        for (size_t j = 0; j < file->imports.items[i].count; j++)
            if (file->imports.items[i].symbols[j].name &&
                same(file->imports.items[i].symbols[j].name, function))
                return true;
    return false;
}
