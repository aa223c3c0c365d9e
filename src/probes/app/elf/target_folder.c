/* Finding the builds for Linux in a folder. */
#include <string.h>

#include "linker/closure.h"
#include "probes/app/builds.h"
#include "probes/app/elf/target.h"

static const char *const program_folders[] = {
    ".", "bin", "bin/Release", "bin/RelWithDebInfo", "bin/Debug", "lib/ollama",
};
static const char *const library_folders[] = {
    ".", "bin", "lib", "lib64", "lib/ollama", "src", "ggml/src",
};

static char *real_folder_of(const char *path)
{
    AUTO_FREE char *real = os_real_path(path);
    return folder_of(real ? real : path);
}

/* Where the build's own libggml-base is, or failing that the file itself. */
static char *home_near(const char *file)
{
    static const char *const places[] = {"../lib/ollama", ".", "../lib", "../lib64", "../src"};
    AUTO_FREE char *folder = real_folder_of(file);
    for (size_t i = same(base_name(file), "ollama") ? 0 : 1; i < COUNT_OF(places); i++) {
        AUTO_FREE char *place = format("%s/%s", folder, places[i]);
        AUTO_FREE char *base = ggml_library_in(place, "ggml-base");
        if (base)
            return real_folder_of(base);
    }
    return must_copy(folder);
}

static bool is_within(const char *path, const char *folder)
{
    return starts_with(path, folder) && (path[strlen(folder)] == '/' || !path[strlen(folder)]);
}

/* What a file gets from outside the folder is a matter of shadowing, and makes no second build. */
static char *home_of(const char *file, bool is_program, const char *top, bool *has_registry_ret)
{
    json_auto_t *plain = json_pack("{sn sn}", "LD_LIBRARY_PATH", "LD_PRELOAD");
    AUTO_CLOSURE struct closure *closure = closure_new(is_program ? file : NULL, plain);
    if (!is_program)
        closure_open(closure, file, NULL);
    AUTO_FREE char *home = NULL;
    for (size_t i = 0; i < closure->count; i++) {
        const char *name = base_name(closure->files[i]->path);
        *has_registry_ret |= starts_with(name, "libggml.so");
        if (!home && starts_with(name, "libggml-base"))
            home = real_folder_of(closure->files[i]->path);
    }
    return home && is_within(home, top) ? must_copy(home) : home_near(file);
}

static bool links_ggml(const struct elf_links *links)
{
    FOR_EACH_STRING (name, links->needed)
        if (ggml_is_family_name(name))
            return true;
    return false;
}

/* Static programs of one project, such as llama-cli and llama-bench, share a name's first word. */
static void add_static(json_t *builds, const char *path)
{
    const json_t *contents = ggml_built_into(path);
    const char *name = base_name(path);
    if (!get_flag(contents, "ggml") && !get_flag(contents, "ollama"))
        return;
    AUTO_FREE char *folder = folder_of(path);
    int word =
        rank_by_name(name, LIBRARY) || starts_with(name, "lib") ? (int)strcspn(name, "-.") : 0;
    AUTO_FREE char *home =
        get_flag(contents, "ollama") ? home_near(path) : format("%s/%.*s*", folder, word, name);
    add_build(builds, home, path, rank_by_name(name, OTHER_PROGRAM));
}

static struct strings programs_in(const char *top)
{
    struct strings programs = {0};
    for (size_t i = 0; i < COUNT_OF(program_folders); i++) {
        AUTO_FREE char *place = format("%s/%s", top, program_folders[i]);
        AUTO_FREE char *folder = os_real_path(place);
        AUTO_STRINGS struct strings names = folder ? os_list_folder(folder) : (struct strings){0};
        FOR_EACH_STRING (name, names) {
            AUTO_FREE char *path = format("%s/%s", folder, name);
            AUTO_ELF_LINKS struct elf_links links = {0};
            /* A known program that is damaged must not be passed over for its neighbour. */
            bool is_damaged = elf_read_links(path, &links) != NULL;
            if (is_damaged ? links.processor && rank_by_name(name, LIBRARY) : links.is_program)
                strings_add(&programs, path);
        }
    }
    return programs;
}

static void add_programs(json_t *builds, const char *top)
{
    AUTO_STRINGS struct strings programs = programs_in(top);
    FOR_EACH_STRING (path, programs) {
        AUTO_ELF_LINKS struct elf_links links = {0};
        if (elf_read_links(path, &links) || links_ggml(&links)) {
            bool has_registry = false;
            AUTO_FREE char *home = home_of(path, true, top, &has_registry);
            add_build(
                builds, home, path,
                rank_by_name(base_name(path), has_registry ? REGISTRY_PROGRAM : OTHER_PROGRAM));
        } else if (rank_by_name(base_name(path), LIBRARY)) {
            add_static(builds, path);
        }
    }
}

static bool is_used_by_a_program(const json_t *builds, const char *library)
{
    FOR_EACH (build, builds) {
        AUTO_ELF_LINKS struct elf_links links = {0};
        elf_read_links(get_string(build, "file"), &links);
        if (links.is_program && strings_contain(&links.needed, base_name(library)))
            return true;
    }
    return false;
}

static void add_libraries(json_t *builds, const char *folder, const char *top)
{
    for (size_t i = 0; i < COUNT_OF(host_libraries); i++) {
        AUTO_FREE char *library = ggml_library_in(folder, host_libraries[i]);
        if (!library)
            continue;
        bool has_registry = false;
        AUTO_FREE char *home = home_of(library, false, top, &has_registry);
        if (!is_used_by_a_program(builds, library) || ggml_is_library_name(base_name(library)))
            add_build(builds, home, library, LIBRARY);
        return;
    }
}

/* llama-cpp-python leaves a second copy of its libraries in site-packages/lib, and never loads it.
 */
static void add_packages(json_t *builds, const char *site)
{
    AUTO_STRINGS struct strings names = os_list_folder(site);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *package = format("%s/%s", site, name);
        AUTO_FREE char *folder = format("%s/lib", package);
        if (!same(name, "lib") && !same(name, "lib64") && !same(name, "bin") &&
            os_is_folder(package))
            add_libraries(builds, os_is_folder(folder) ? folder : package, package);
    }
}

static void add_builds(json_t *builds, const char *top)
{
    if (ends_with(top, "-packages")) {
        add_packages(builds, top);
        return;
    }
    add_programs(builds, top);
    for (size_t i = 0; i < COUNT_OF(library_folders); i++) {
        AUTO_FREE char *folder = format("%s/%s", top, library_folders[i]);
        add_libraries(builds, folder, top);
    }
    AUTO_FREE char *bundled = format("%s.libs", top);
    add_libraries(builds, bundled, bundled);
    AUTO_FREE char *lib = format("%s/lib", top);
    AUTO_STRINGS struct strings names = os_list_folder(lib);
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *site = format("%s/%s/site-packages", lib, name);
        if (starts_with(name, "python"))
            add_packages(builds, site);
    }
}

static void add_builds_below(json_t *builds, const char *top)
{
    AUTO_STRINGS struct strings names = os_list_folder(top);
    int folders = 0;
    FOR_EACH_STRING (name, names) {
        AUTO_FREE char *path = format("%s/%s", top, name);
        AUTO_FREE char *real = os_is_folder(path) ? os_real_path(path) : NULL;
        if (real && folders++ < MOST_SUBFOLDERS)
            add_builds(builds, real);
    }
}

/* With no ggml in sight: a static build under another name, then programs that use a GPU runtime,
 * then any program. */
static void add_other_programs(json_t *builds, const char *top)
{
    AUTO_STRINGS struct strings programs = programs_in(top);
    if (programs.count > MOST_SEARCHED_PROGRAMS)
        return;
    FOR_EACH_STRING (path, programs)
        add_static(builds, path);
    for (int any = 0; any <= 1 && !json_array_size(builds); any++)
        FOR_EACH_STRING (path, programs)
            if (any || get_count(ggml_built_into(path), "backends"))
                add_build(builds, path, path, OTHER_PROGRAM);
}

char *target_in_folder(const char *folder, char **problem_ret)
{
    json_auto_t *builds = json_array();
    add_builds(builds, folder);
    if (!json_array_size(builds))
        add_builds_below(builds, folder);
    if (!json_array_size(builds))
        add_other_programs(builds, folder);
    return builds_choose(builds, folder, problem_ret);
}
