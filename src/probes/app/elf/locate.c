/* Where a library is that the linker does not find. */
#include <string.h>

#include "linker/library_search.h"
#include "os/environment.h"
#include "probes/app/elf/layout.h"
#include "probes/app/ggml_files.h"

#define MOST_OTHERS 4
#define CXX_SERIES "GLIBCXX_"

static void add_folder(struct strings *folders, const char *folder, const char *subfolder)
{
    AUTO_FREE char *place = format("%s/%s", folder, subfolder);
    AUTO_FREE char *real = os_real_path(place);
    if (real)
        strings_add_unique(folders, real);
}

/* Only the build itself may supply ggml. */
static struct strings likely_folders(const json_t *target, const json_t *problem, const char *stem)
{
    static const char *const near_host[] = {".", "../lib", "../lib64", "../src"};
    struct strings folders = {0};
    AUTO_FREE char *host_folder = folder_of(get_string(target, "host"));
    AUTO_FREE char *needer_folder = folder_of(get_string(problem, "needed_by"));
    add_folder(&folders, needer_folder, ".");
    for (size_t i = 0; i < COUNT_OF(near_host); i++)
        add_folder(&folders, host_folder, near_host[i]);
    if (ggml_is_family_name(stem))
        return folders;
    FOR_EACH (searched, get(problem, "searched"))
        add_folder(&folders, string_of(searched), ".");
    AUTO_FREE char *pattern = format("%s*", stem);
    AUTO_STRINGS struct strings elsewhere = library_elsewhere(pattern);
    FOR_EACH_STRING (path, elsewhere) {
        AUTO_FREE char *folder = folder_of(path);
        add_folder(&folders, folder, ".");
    }
    AUTO_STRINGS struct strings programs = strings_split(environment_get(NULL, "PATH"), ":");
    FOR_EACH_STRING (folder, programs)
        if (folder[0] == '/')
            add_folder(&folders, folder, "../lib");
    return folders;
}

/* The files whose names start with `stem`. */
static struct strings installed(const json_t *target, const json_t *problem, const char *stem)
{
    struct strings paths = {0};
    AUTO_STRINGS struct strings folders = likely_folders(target, problem, stem);
    FOR_EACH_STRING (folder, folders) {
        AUTO_STRINGS struct strings names = os_list_folder(folder);
        FOR_EACH_STRING (name, names)
            if (starts_with(name, stem))
                strings_add_owned(&paths, format("%s/%s", folder, name));
    }
    return paths;
}

static void find_missing(const json_t *target, json_t *problem)
{
    const char *name = get_string(problem, "name");
    const char *ending = strstr(name, ".so");
    if (!ending || strpbrk(name, "/*?[") || !has(problem, "needed_by"))
        return;
    AUTO_FREE char *stem = must_copy_bytes(name, (size_t)(ending - name) + 3);
    AUTO_STRINGS struct strings paths = installed(target, problem, stem);
    FOR_EACH_STRING (path, paths) {
        AUTO_ELF_LINKS struct elf_links links = {0};
        if (elf_read_links(path, &links) || !links.is_native)
            continue;
        bool is_link_to_other =
            links.soname && !same(links.soname, base_name(path)) && !ends_with(path, ".so");
        if (same(base_name(path), name) && !is_link_to_other) {
            AUTO_FREE char *folder = folder_of(path);
            set_string(problem, "found_in", folder);
            json_object_del(problem, "other_releases");
            return;
        }
        if (links.soname && same(links.soname, base_name(path)) &&
            get_count(problem, "other_releases") < MOST_OTHERS &&
            !array_has_string(get(problem, "other_releases"), path))
            append(problem, "other_releases", new_string(path));
    }
}

/* Of all copies the newest, since one process has one for all its libraries. */
static void find_newer_cxx_runtime(json_t *problem)
{
    const char *name = get_string(problem, "name");
    AUTO_STRINGS struct strings copies =
        library_copies(name, get_string(problem, "needed_by"), NULL);
    AUTO_STRINGS struct strings elsewhere = library_elsewhere(name);
    strings_merge(&copies, &elsewhere);
    AUTO_FREE char *best = must_copy("0");
    FOR_EACH_STRING (copy, copies) {
        AUTO_ELF_SYMBOLS struct elf_symbols *symbols = elf_symbols_read(copy);
        const char *newest = elf_newest_version(symbols, CXX_SERIES);
        if (!newest || strpbrk(copy, ": ") ||
            !elf_accepts_version(symbols, get_string(problem, "version")) ||
            compare_versions(newest + strlen(CXX_SERIES), best) <= 0)
            continue;
        free(best);
        best = must_copy(newest + strlen(CXX_SERIES));
        AUTO_FREE char *tidy = os_tidy_path(copy);
        set_string(problem, "newer_copy", tidy);
    }
}

void locate_library(const json_t *target, json_t *problem)
{
    if (string_is(problem, "kind", "missing") || string_is(problem, "kind", "architecture"))
        find_missing(target, problem);
    else if (string_is(problem, "kind", "version") && string_is(problem, "name", CXX_RUNTIME))
        find_newer_cxx_runtime(problem);
}
