#include "probes/msvc/runtime.h"

#include <string.h>

#include "base/dll_names.h"
#include "base/platform.h"
#include "formats/pe.h"
#include "knowledge/releases.h"
#include "linker/dll_search.h"
#include "linker/library_search.h"
#include "os/files.h"

#define TOOLSET_MAJOR 14

/* Each release before Visual Studio 2015 has DLLs of other names, which no toolset outgrows. */
static bool is_redistributed(const char *path)
{
    AUTO_FREE char *stem = dll_stem(path);
    AUTO_FREE char *name = format("%s.dll", stem ? stem : "");
    return same(dll_origin(name), "redistributable") && contains(name, "140");
}

/* Null for a file that is not Microsoft's DLL for this processor. */
static json_t *describe_copy(const char *path)
{
    AUTO_PE struct pe_file pe = {0};
    if (pe_open(path, &pe) || pe.machine != PE_MACHINE_X64 || dll_is_wines(&pe))
        return NULL;
    json_t *copy = json_object();
    AUTO_FREE char *version = pe_version(&pe);
    set_string(copy, "path", path);
    set_string(copy, "version", version);
    if (pe_exports(&pe, "_Mtx_lock"))
        set_flag(copy, "locks", true);
    return copy;
}

/* The folder of a Python package that goes by PATH comes after System32. */
static const char *place_of(const char *path, const json_t *app)
{
    if (dll_is_in_system_folder(path))
        return "system";
    AUTO_FREE char *folder = folder_of(path);
    AUTO_FREE char *home = folder_of(get_string(app, "host"));
    const char *first = get_flag(app, "python") ? get_string(app, "interpreter_folder") : home;
    return get_flag(app, "other_system") || get_flag(app, "without_path") ||
                   same_ignoring_case(folder, first)
               ? "before"
               : "after";
}

static void add_next(json_t *dll, const json_t *app)
{
    FOR_EACH (path, json_object_get(get(app, "shadows"), get_string(dll, "path"))) {
        json_auto_t *copy = describe_copy(string_of(path));
        if (compare_versions(get_string(copy, "version"), get_string(dll, "version")) > 0)
            set(dll, "next", json_incref(copy));
        if (copy)
            return;
    }
}

static json_t *add_dll(json_t *dlls, const char *name, const char *path, const json_t *app)
{
    json_t *dll = describe_copy(path);
    if (!dll)
        return NULL;
    set_string(dll, "name", name);
    set_string(dll, "place", place_of(path, app));
    if (string_is(dll, "place", "before"))
        add_next(dll, app);
    json_array_append_new(dlls, dll);
    return dll;
}

static bool imports_symbol(const struct pe_import *import, const char *name)
{
    for (size_t i = 0; i < import->count; i++)
        if (import->symbols[i].name && same(import->symbols[i].name, name))
            return true;
    return false;
}

/* Microsoft's linker writes the number of its toolset. lld-link, which links llama.cpp's releases,
 * writes 14.0 and no Rich header; but only new headers lock a mutex that the DLL did not set up. */
static json_t *toolset_of(const struct pe_file *pe, const struct pe_import *import)
{
    if (pe->linker_major != TOOLSET_MAJOR)
        return NULL;
    if (pe->linker_minor)
        return json_pack("{so}", "version", json_sprintf("%d.%d", TOOLSET_MAJOR, pe->linker_minor));
    if (!imports_symbol(import, "_Mtx_lock") || imports_symbol(import, "_Mtx_init_in_situ") ||
        imports_symbol(import, "_Mtx_init"))
        return NULL;
    return json_pack("{ss sb}", "version",
                     milestones[MILESTONE_MSVC_TOOLSET_HAS_CONSTANT_MUTEX].version, "inferred",
                     true);
}

static const char *path_of_import(const struct strings *modules, const char *name)
{
    FOR_EACH_STRING (module, *modules)
        if (same_ignoring_case(base_name(module), name))
            return module;
    return "";
}

static void add_needs_of(json_t *dlls, const char *module, const struct strings *modules,
                         const json_t *app)
{
    AUTO_PE struct pe_file pe = {0};
    if (pe_open(module, &pe))
        return;
    bool counts = !is_redistributed(module) && !dll_is_in_system_folder(module);
    AUTO_PE_IMPORTS struct pe_imports imports = pe_read_imports(&pe);
    for (size_t i = 0; i < imports.count; i++) {
        AUTO_FREE char *name = dll_lower_name(imports.items[i].dll);
        json_t *dll = find_by(dlls, "name", name);
        if (!dll && is_redistributed(name))
            dll = add_dll(dlls, name, path_of_import(modules, name), app);
        json_auto_t *toolset = dll && counts ? toolset_of(&pe, &imports.items[i]) : NULL;
        if (compare_versions(get_string(toolset, "version"), get_string(dll, "toolset.version")) >
            0)
            set_string(set(dll, "toolset", json_incref(toolset)), "path", module);
    }
}

/* In the order of loading, so that the first file of a name is the one that the process keeps. */
static struct strings modules_of(const json_t *app)
{
    struct strings modules = {0};
    if (has(app, "program"))
        strings_add(&modules, get_string(app, "program"));
    strings_add_unique(&modules, get_string(app, "host"));
    FOR_EACH (library, get(app, "libraries"))
        strings_add_unique(&modules, get_string(library, "path"));
    FOR_EACH (backend, get(app, "backends")) {
        strings_add_unique(&modules, get_string(backend, "path"));
        FOR_EACH (library, get(backend, "libraries"))
            strings_add_unique(&modules, string_of(library));
    }
    FOR_EACH_MEMBER (name, path, get(app, "uses"))
        strings_add_unique(&modules, string_of(path));
    return modules;
}

/* Of versions such as 14.44.35208.0, the first two numbers name the release. */
static bool is_of_later_release(const json_t *copy, const json_t *other)
{
    const char *version = get_string(copy, "version");
    const char *minor = strchr(version, '.');
    AUTO_FREE char *release =
        minor ? must_copy_bytes(version, (size_t)(minor + 1 - version) + strcspn(minor + 1, "."))
              : NULL;
    return release && has(other, "version") &&
           compare_versions(release, get_string(other, "version")) > 0;
}

/* System32 collects the parts of many releases, so there only those that the app loads count. */
static void add_newer_part(json_t *dll, const json_t *dlls)
{
    AUTO_FREE char *folder = folder_of(get_string(dll, "path"));
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names) {
        if (!is_redistributed(name) || contains(name, "-"))
            continue;
        AUTO_FREE char *path = format("%s/%s", folder, name);
        AUTO_FREE char *lower = dll_lower_name(name);
        bool is_loaded = same_ignoring_case(get_string(find_by(dlls, "name", lower), "path"), path);
        json_auto_t *part =
            is_loaded || !string_is(dll, "place", "system") ? describe_copy(path) : NULL;
        if (is_of_later_release(part, has(dll, "newer_part") ? get(dll, "newer_part") : dll))
            set(dll, "newer_part", json_incref(part));
    }
}

json_t *msvc_runtime_inspect(const json_t *app)
{
    json_auto_t *dlls = json_array();
    if (string_is(app, "format", "pe")) {
        AUTO_STRINGS struct strings modules = modules_of(app);
        FOR_EACH_STRING (module, modules)
            add_needs_of(dlls, module, &modules, app);
        FOR_EACH (dll, dlls)
            if (!contains(get_string(dll, "name"), "-"))
                add_newer_part(dll, dlls);
    } else if (ON_WINDOWS && !app) {
        AUTO_FREE char *path = library_find("msvcp140.dll", NULL, NULL);
        if (path && dll_is_in_system_folder(path))
            add_dll(dlls, "msvcp140.dll", path, NULL);
    }
    return json_array_size(dlls) ? json_incref(dlls) : NULL;
}
