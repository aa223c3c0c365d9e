/* Where a library is that the linker does not find. */
#include <string.h>

#include "app/ggml_files.h"
#include "app/layout.h"
#include "os/environment.h"
#include "os/library_search.h"

#define MOST_OTHERS 4

static void add_from(struct strings *paths, const char *folder, const char *subfolder,
                     const char *stem)
{
    AUTO_FREE char *place = format("%s/%s", folder, subfolder);
    AUTO_FREE char *real = os_real_path(place);
    AUTO_STRINGS struct strings names = real ? os_list_folder(real) : (struct strings){0};
    FOR_EACH_STRING (name, names)
        if (starts_with(name, stem))
            strings_add_owned(paths, format("%s/%s", real, name));
}

/* The files whose names start with `stem`. Only the build itself may supply ggml. */
static struct strings installed(const json_t *target, const json_t *problem, const char *stem)
{
    static const char *const near_host[] = {".", "../lib", "../lib64", "../src"};
    struct strings paths = {0};
    AUTO_FREE char *folder = folder_of(get_string(target, "host"));
    AUTO_FREE char *needer_folder = folder_of(get_string(problem, "needed_by"));
    add_from(&paths, needer_folder, ".", stem);
    for (size_t i = 0; i < COUNT_OF(near_host); i++)
        add_from(&paths, folder, near_host[i], stem);
    if (ggml_is_family_name(stem))
        return paths;
    FOR_EACH (searched, get(problem, "searched"))
        add_from(&paths, string_of(searched), ".", stem);
    AUTO_FREE char *pattern = format("%s*", stem);
    AUTO_STRINGS struct strings elsewhere = library_elsewhere(pattern);
    FOR_EACH_STRING (path, elsewhere) {
        AUTO_FREE char *place = folder_of(path);
        add_from(&paths, place, ".", stem);
    }
    AUTO_STRINGS struct strings programs = strings_split(environment_get(NULL, "PATH"), ":");
    FOR_EACH_STRING (program_folder, programs)
        if (program_folder[0] == '/')
            add_from(&paths, program_folder, "../lib", stem);
    return paths;
}

void whereabouts_describe(const json_t *target, json_t *problem)
{
    const char *name = get_string(problem, "name");
    const char *ending = strstr(name, ".so");
    if (strpbrk(name, "/*?") || !has(problem, "needed_by"))
        return;
    AUTO_FREE char *stem =
        ending ? must_copy_bytes(name, (size_t)(ending - name) + 3) : must_copy(name);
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
