/* Finding the builds for Windows in a folder. A build keeps its DLLs beside its programs, so its
 * home is one folder. */
#include "base/dll_names.h"
#include "linker/dll_closure.h"
#include "linker/dll_search.h"
#include "probes/app/builds.h"
#include "probes/app/ggml_files.h"
#include "probes/app/ollama.h"
#include "probes/app/pe/target.h"

static const char *const places[] = {
    "",        "bin",         "bin/Release", "bin/RelWithDebInfo", "bin/Debug",
    "Release", "Library/bin", "lib",         "lib/ollama",
};

typedef void build_finder(json_t *builds, const char *folder);

char *pe_library_in(const char *folder, const char *stem)
{
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *its = dll_stem(name);
        if (its && (same(its, stem) || (starts_with(its, "lib") && same(its + 3, stem))))
            return format("%s/%s", folder, name);
    }
    return NULL;
}

static struct strings files_ending(const char *folder, const char *extension)
{
    struct strings paths = {0};
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *lower = dll_lower_name(name);
        AUTO_FREE char *path = format("%s/%s", folder, name);
        if (ends_with(lower, extension) && os_is_regular_file(path))
            strings_add(&paths, path);
    }
    return paths;
}

static int rank_of_name(const char *program, int otherwise)
{
    AUTO_FREE char *name = dll_lower_name(program);
    name[strlen(name) - strlen(".exe")] = '\0';
    return rank_by_name(name, otherwise);
}

/* LIBRARY for a file that does not link ggml, even through the DLLs beside it. */
static int rank_of_links(const char *path, const char *folder)
{
    struct strings folders = {0};
    strings_add(&folders, folder);
    AUTO_DLL_CLOSURE struct dll_closure *closure = dll_closure_new(folders, 0);
    dll_closure_open(closure, path, NULL);
    int rank = LIBRARY;
    FOR_EACH (problem, closure->problems)
        if (!has(problem, "library") && ggml_is_family_name(get_string(problem, "name")))
            rank = OTHER_PROGRAM;
    for (size_t i = 1; i < closure->count; i++) {
        if (pe_exports(&closure->files[i]->pe, "ggml_backend_dev_count"))
            return REGISTRY_PROGRAM;
        if (ggml_is_family_name(closure->files[i]->name))
            rank = OTHER_PROGRAM;
    }
    return rank;
}

static void add_programs(json_t *builds, const char *folder)
{
    AUTO_STRINGS struct strings programs = files_ending(folder, ".exe");
    bool has_known = false;
    FOR_EACH_STRING (path, programs) {
        int rank = rank_of_name(path, LIBRARY);
        AUTO_FREE char *home = rank == rank_by_name("ollama", LIBRARY)
                                   ? ollama_folder_of(path, true)
                                   : must_copy(folder);
        if (rank)
            add_build(builds, home, path, rank);
        has_known |= rank != LIBRARY;
    }
    if (has_known || find_by(builds, "home", folder))
        return;
    for (size_t i = 0; i < programs.count && i < MOST_SEARCHED_PROGRAMS; i++) {
        int rank = rank_of_links(programs.items[i], folder);
        if (rank)
            add_build(builds, folder, programs.items[i], rank);
    }
}

/* The first file of this kind that links ggml and is no part of it, or null. The caller frees it.
 */
static char *user_of_ggml(const char *folder, const char *extension)
{
    AUTO_STRINGS struct strings files = files_ending(folder, extension);
    for (size_t i = 0; i < files.count && i < MOST_SEARCHED_PROGRAMS; i++)
        if (!ggml_is_library_name(base_name(files.items[i])) &&
            rank_of_links(files.items[i], folder))
            return must_copy(files.items[i]);
    return NULL;
}

/* CMake installs the same DLLs into both bin and lib of a Python package. */
static void add_libraries(json_t *builds, const char *folder)
{
    AUTO_FREE char *library = user_of_ggml(folder, ".pyd");
    for (size_t i = 0; !library && i < COUNT_OF(host_libraries); i++)
        library = pe_library_in(folder, host_libraries[i]);
    AUTO_FREE char *user =
        library && ggml_is_library_name(base_name(library)) ? user_of_ggml(folder, ".dll") : NULL;
    const char *host = user ? user : library;
    FOR_EACH (build, host ? builds : NULL)
        if (os_same_contents(get_string(build, "file"), host))
            return;
    if (host)
        add_build(builds, folder, host, LIBRARY);
}

static void add_static(json_t *builds, const char *folder)
{
    static const char *const extensions[] = {".exe", ".pyd", ".dll"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        AUTO_STRINGS struct strings files = files_ending(folder, extensions[i]);
        FOR_EACH_STRING (path, files)
            if (files.count <= MOST_SEARCHED_PROGRAMS && get_flag(ggml_built_into(path), "ggml"))
                add_build(builds, folder, path, LIBRARY);
    }
}

static void add_any_programs(json_t *builds, const char *folder)
{
    AUTO_STRINGS struct strings programs = files_ending(folder, ".exe");
    FOR_EACH_STRING (path, programs)
        add_build(builds, path, path, OTHER_PROGRAM);
}

static void try_places(json_t *builds, const char *top, build_finder *find)
{
    AUTO_STRINGS struct strings folders = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        dll_add_folder(&folders, top, places[i]);
    FOR_EACH_STRING (folder, folders)
        find(builds, folder);
}

/* llama-cpp-python leaves a second copy of its DLLs in site-packages/bin, and never loads it. */
static void add_builds(json_t *builds, const char *top)
{
    size_t known = json_array_size(builds);
    if (ends_with(top, "-packages")) {
        add_libraries(builds, top);
        return;
    }
    try_places(builds, top, add_programs);
    if (json_array_size(builds) == known)
        try_places(builds, top, add_libraries);
}

static void add_builds_below(json_t *builds, const char *top)
{
    AUTO_STRINGS struct strings names = os_list_folder(top);
    AUTO_STRINGS struct strings folders = {0};
    bool is_site = ends_with(top, "-packages");
    FOR_EACH_STRING (name, names)
        if (is_site ? !contains_word("bin lib", name) && !ends_with(name, "-info")
                    : folders.count < MOST_SUBFOLDERS)
            dll_add_folder(&folders, top, name);
    FOR_EACH_STRING (folder, folders)
        add_builds(builds, folder);
}

json_t *pe_builds_in(const char *folder)
{
    json_t *builds = json_array();
    AUTO_STRINGS struct strings sites = {0};
    dll_add_folder(&sites, folder, "Lib/site-packages");
    add_builds(builds, folder);
    if (!json_array_size(builds) && sites.count)
        add_builds(builds, sites.items[0]);
    if (!json_array_size(builds))
        add_builds_below(builds, sites.count ? sites.items[0] : folder);
    if (!json_array_size(builds))
        try_places(builds, folder, add_static);
    if (!json_array_size(builds))
        try_places(builds, folder, add_any_programs);
    return builds;
}
