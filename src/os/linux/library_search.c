#include "os/library_search.h"

#include <string.h>

#include "formats/elf.h"
#include "os/environment.h"
#include "os/files.h"

#define MOST_LIBRARIES 1024
#define CACHE_MAGIC "glibc-ld.so.cache1.1"

#if defined(__aarch64__)
#define TRIPLET "aarch64-linux-gnu"
#else
#define TRIPLET "x86_64-linux-gnu"
#endif
#define DEFAULT_FOLDERS "/lib/" TRIPLET ":/usr/lib/" TRIPLET ":/lib64:/usr/lib64:/lib:/usr/lib"

struct cache_header {
    char magic[sizeof CACHE_MAGIC - 1];
    uint32_t count, rest[6];
};

struct cache_entry {
    uint32_t flags, name, path, os_version;
    uint64_t hardware_capabilities;
};

/* The folders that a library's own run path adds to a search on its behalf. */
struct run_paths {
    struct strings before; /* RPATH, which its dependencies inherit */
    struct strings after;  /* RUNPATH, which they do not */
    bool has_runpath;
};

static void run_paths_release(struct run_paths *paths)
{
    strings_release(&paths->before);
    strings_release(&paths->after);
}

static void add_run_path(struct strings *folders, const char *list, const char *library)
{
    AUTO_FREE char *origin = folder_of(library);
    AUTO_STRINGS struct strings entries = strings_split(list, ":");
    FOR_EACH_STRING (entry, entries) {
        const char *variable = starts_with(entry, "${ORIGIN}") ? "${ORIGIN}" : "$ORIGIN";
        if (starts_with(entry, variable))
            strings_add_owned(folders, format("%s%s", origin, entry + strlen(variable)));
        else
            strings_add(folders, entry);
    }
}

static struct run_paths run_paths_of(const char *library, const struct elf_links *links,
                                     const struct strings *inherited)
{
    struct run_paths paths = {.has_runpath = links->runpath != NULL};
    add_run_path(&paths.after, links->runpath, library);
    if (!links->runpath)
        add_run_path(&paths.before, links->rpath, library);
    FOR_EACH_STRING (folder, *inherited)
        strings_add(&paths.before, folder);
    return paths;
}

static void add_in_folders(struct strings *candidates, const struct strings *folders,
                           const char *name)
{
    FOR_EACH_STRING (folder, *folders)
        strings_add_owned(candidates,
                          format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name));
}

static const char *cache_string(const char *cache, size_t length, uint32_t offset)
{
    return offset < length && memchr(cache + offset, '\0', length - offset) ? cache + offset : "";
}

static void add_from_cache(struct strings *candidates, const char *name)
{
    AUTO_UNMAP struct mapped_file file = os_map_file("/etc/ld.so.cache");
    const char *cache = file.bytes ? find_in_bytes(file.bytes, file.length, CACHE_MAGIC) : NULL;
    size_t length = cache ? file.length - (size_t)(cache - file.bytes) : 0;
    struct cache_header header;
    struct cache_entry entry;
    if (length < sizeof header)
        return;
    memcpy(&header, cache, sizeof header);
    for (size_t i = 0; i < header.count && i < (length - sizeof header) / sizeof entry; i++) {
        memcpy(&entry, cache + sizeof header + i * sizeof entry, sizeof entry);
        if (!entry.hardware_capabilities && same(cache_string(cache, length, entry.name), name))
            strings_add(candidates, cache_string(cache, length, entry.path));
    }
}

static struct strings candidates_for(const char *name, const struct run_paths *paths,
                                     const json_t *environment)
{
    struct strings candidates = {0};
    if (strchr(name, '/')) {
        strings_add(&candidates, name);
        return candidates;
    }
    AUTO_STRINGS struct strings preloaded =
        strings_split(environment_get(environment, "LD_PRELOAD"), ": ");
    FOR_EACH_STRING (library, preloaded)
        if (strchr(library, '/') && starts_with(base_name(library), name))
            strings_add(&candidates, library);
    AUTO_STRINGS struct strings listed =
        strings_split(environment_get(environment, "LD_LIBRARY_PATH"), ":;");
    AUTO_STRINGS struct strings defaults = strings_split(DEFAULT_FOLDERS, ":");
    if (!paths->has_runpath)
        add_in_folders(&candidates, &paths->before, name);
    add_in_folders(&candidates, &listed, name);
    add_in_folders(&candidates, &paths->after, name);
    add_from_cache(&candidates, name);
    add_in_folders(&candidates, &defaults, name);
    return candidates;
}

/* The linker passes over another processor's library, but stops at a damaged file. */
static bool is_foreign(const char *path)
{
    AUTO_ELF_LINKS struct elf_links links = {0};
    return !elf_read_links(path, &links) && !links.is_native;
}

static struct strings search(const char *name, const struct run_paths *paths,
                             const json_t *environment)
{
    struct strings copies = {0};
    AUTO_STRINGS struct strings candidates = candidates_for(name, paths, environment);
    AUTO_STRINGS struct strings seen = {0};
    FOR_EACH_STRING (candidate, candidates) {
        AUTO_FREE char *real = os_real_path(candidate);
        if (!real || strings_contain(&seen, real))
            continue;
        strings_add(&seen, real);
        if (!os_is_folder(real) && !is_foreign(real))
            strings_add(&copies, candidate);
    }
    return copies;
}

struct strings library_copies(const char *name, const char *caller, const json_t *environment)
{
    AUTO_ELF_LINKS struct elf_links links = {0};
    if (caller)
        elf_read_links(caller, &links);
    struct run_paths paths = run_paths_of(caller ? caller : "", &links, &(struct strings){0});
    struct strings copies = search(name, &paths, environment);
    run_paths_release(&paths);
    return copies;
}

char *library_find(const char *name, const char *caller, const json_t *environment)
{
    AUTO_STRINGS struct strings copies = library_copies(name, caller, environment);
    return copies.count ? must_copy(copies.items[0]) : NULL;
}

const char *library_first_found(const char *const *names, size_t count, const json_t *environment)
{
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *path = library_find(names[i], NULL, environment);
        if (path)
            return names[i];
    }
    return names[0];
}

struct strings library_elsewhere(const char *pattern)
{
    static const struct {
        const char *variable, *folder;
    } places[] = {
        {"CONDA_PREFIX", "/lib"},
        {"VIRTUAL_ENV", "/lib"},
        {"ONEAPI_ROOT", "/*/*/lib"},
        {"HOME", "/intel/oneapi/*/*/lib"},
        {NULL, "/opt/intel/oneapi/*/*/lib"},
        {"ROCM_PATH", "/lib"},
        {NULL, "/opt/*/lib"},
        {NULL, "/opt/*/lib64"},
        {NULL, "/usr/local/lib*"},
        {NULL, "/usr/local/lib/" TRIPLET},
        {NULL, "/usr/local/nvidia/lib*"},
        {NULL, "/usr/lib/wsl/lib"},
        {NULL, "/run/opengl-driver/lib"},
        {NULL, "/usr/lib/" TRIPLET},
        {NULL, "/usr/lib64"},
        {NULL, "/usr/lib"},
    };
    struct strings found = {0};
    AUTO_STRINGS struct strings seen = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *prefix = places[i].variable ? environment_get(NULL, places[i].variable) : "";
        AUTO_FREE char *full_pattern =
            prefix ? format("%s%s/%s", prefix, places[i].folder, pattern) : NULL;
        AUTO_STRINGS struct strings paths =
            full_pattern ? os_glob(full_pattern) : (struct strings){0};
        for (size_t j = paths.count; j-- > 0;) {
            AUTO_FREE char *real = os_real_path(paths.items[j]);
            if (real && !strings_contain(&seen, real) && !is_foreign(real)) {
                strings_add(&seen, real);
                strings_add(&found, paths.items[j]);
            }
        }
    }
    return found;
}

struct closure {
    const json_t *environment;
    struct strings settled_names; /* a name that is loaded once is not searched for again */
    struct member {
        char *path;
        struct elf_links links;
        struct run_paths paths;
    } members[MOST_LIBRARIES];
    size_t count;
    json_t *unmet;
};

static void add_unmet(struct closure *closure, const char *name, const char *needed_by,
                      const char *problem)
{
    json_t *need = json_object();
    set_string(need, "name", name);
    set_string(need, "needed_by", needed_by);
    set_string(need, "problem", problem);
    json_array_append_new(closure->unmet, need);
}

static void add_member(struct closure *closure, const char *path, const struct member *parent)
{
    struct member *member = &closure->members[closure->count++];
    member->path = must_copy(path);
    const char *problem = elf_read_links(path, &member->links);
    if (problem)
        add_unmet(closure, path, parent ? parent->path : NULL, problem);
    member->paths =
        run_paths_of(path, &member->links, parent ? &parent->paths.before : &(struct strings){0});
    if (member->links.soname)
        strings_add_unique(&closure->settled_names, member->links.soname);
}

static void add_needs_of(struct closure *closure, const struct member *member)
{
    FOR_EACH_STRING (name, member->links.needed) {
        if (strings_contain(&closure->settled_names, name) || closure->count == MOST_LIBRARIES)
            continue;
        strings_add(&closure->settled_names, name);
        AUTO_STRINGS struct strings copies = search(name, &member->paths, closure->environment);
        if (copies.count)
            add_member(closure, copies.items[0], member);
        else
            add_unmet(closure, name, member->path, NULL);
    }
}

json_t *library_unmet_needs(const char *path, const json_t *environment)
{
    AUTO_FREE struct closure *closure = must_alloc(1, sizeof *closure);
    closure->environment = environment;
    closure->unmet = json_array();
    add_member(closure, path, NULL);
    for (size_t i = 0; i < closure->count; i++)
        add_needs_of(closure, &closure->members[i]);
    for (size_t i = 0; i < closure->count; i++) {
        free(closure->members[i].path);
        elf_links_release(&closure->members[i].links);
        run_paths_release(&closure->members[i].paths);
    }
    strings_release(&closure->settled_names);
    return closure->unmet;
}
