/* The CMake build that an app belongs to. A cache that merely lies somewhere above it, as above a
 * download or an installed copy, says nothing about it. */
#include <string.h>

#include "base/apis.h"
#include "base/platform.h"
#include "formats/debug_info.h"
#include "os/files.h"
#include "probes/toolchain/cache.h"
#include "probes/toolchain/toolchain.h"

#define DEEPEST_SUBFOLDER 8
#define CONFIGURATIONS "Debug Release RelWithDebInfo MinSizeRel"

static bool has_subfolder(const char *folder, const char *name)
{
    AUTO_FREE char *path = format("%s/%s", folder, name);
    return os_is_folder(path);
}

static void go_up(char **folder)
{
    char *parent = folder_of(*folder);
    free(*folder);
    *folder = parent;
}

static bool is_configuration(const char *name)
{
    return contains_word(CONFIGURATIONS, name);
}

/* CMake puts what it builds in a folder that has CMakeFiles, or in bin or lib below one, and with
 * several configurations one level further down. Returns the top of that build, or null. */
static char *build_above(const char *start)
{
    AUTO_FREE char *folder = must_copy(start);
    if (!cache_exists_in(folder) && is_configuration(base_name(folder)))
        go_up(&folder);
    if (!cache_exists_in(folder) && contains_word("bin lib lib64", base_name(folder)))
        go_up(&folder);
    if (!cache_exists_in(folder) && !has_subfolder(folder, "CMakeFiles"))
        return NULL;
    for (int depth = 0; depth <= DEEPEST_SUBFOLDER && folder[0] == '/'; depth++, go_up(&folder))
        if (cache_exists_in(folder))
            return must_copy(folder);
    return NULL;
}

static bool is_target(const struct strings *targets, const char *file)
{
    const char *suffix = strstr(file, ".so");
    if (!suffix || !starts_with(file, "lib"))
        return strings_contain(targets, file);
    AUTO_FREE char *name = must_copy_bytes(file, (size_t)(suffix - file));
    return strings_contain(targets, name + strlen("lib"));
}

static void add_binary(json_t *cmake, const struct strings *targets, const char *path)
{
    AUTO_FREE char *real = *path ? os_real_path(path) : NULL;
    if (!real || !is_target(targets, base_name(real)) ||
        find_by(get(cmake, "binaries"), "path", real))
        return;
    AUTO_FREE char *folder = folder_of(real);
    AUTO_FREE char *build = build_above(folder);
    json_t *binary = build && string_is(cmake, "folder", build)
                         ? BY_SYSTEM(debug_info_describe(real), NULL)
                         : NULL;
    if (binary)
        set_string(append(cmake, "binaries", binary), "path", real);
}

static void add_binaries(json_t *cmake, const json_t *app)
{
    static const char *const roles[] = {"program", "host", "base", "registry"};
    AUTO_STRINGS struct strings targets = cache_targets(get_string(cmake, "folder"));
    set(cmake, "binaries", json_array());
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        add_binary(cmake, &targets, get_string(app, roles[i]));
    FOR_EACH (backend, get(app, "backends"))
        add_binary(cmake, &targets, get_string(backend, "path"));
    FOR_EACH (library, get(app, "libraries"))
        add_binary(cmake, &targets, get_string(library, "path"));
}

static void set_configuration(json_t *cmake)
{
    AUTO_FREE char *folder =
        folder_of(get_string(json_array_get(get(cmake, "binaries"), 0), "path"));
    if (!get_flag(cmake, "multi_config"))
        set_string(cmake, "configuration", get_string(cmake, "build_type"));
    else if (is_configuration(base_name(folder)))
        set_string(cmake, "configuration", base_name(folder));
}

/* Whether `is_sought` holds for a file in one of the folders where ggml's builds put things. */
static bool has_product(const char *build, bool (*is_sought)(const struct strings *, const char *))
{
    static const char *const places[] = {
        ".", "bin", "lib", "src", "ggml/src", "src/ggml-sycl", "ggml/src/ggml-sycl"};
    AUTO_STRINGS struct strings targets = cache_targets(build);
    AUTO_STRINGS struct strings configurations = strings_split(". " CONFIGURATIONS, " ");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        FOR_EACH_STRING (configuration, configurations) {
            AUTO_FREE char *folder = format("%s/%s/%s", build, places[i], configuration);
            AUTO_STRINGS struct strings names = os_list_folder(folder);
            FOR_EACH_STRING (name, names)
                if (is_sought(&targets, name) && !has_subfolder(folder, name))
                    return true;
        }
    }
    return false;
}

static bool is_sycl_backend(const struct strings *targets, const char *file)
{
    (void)targets;
    return starts_with(file, "libggml-sycl.");
}

/* The names of targets, the debug information and the compiler's test are Linux's. */
static char *build_of(const char *path)
{
    AUTO_FREE char *real = *path && !ON_WINDOWS ? os_real_path(path) : NULL;
    if (real && !os_is_folder(real))
        go_up(&real);
    return real ? build_above(real) : NULL;
}

json_t *cmake_describe(const json_t *app)
{
    AUTO_FREE char *folder = build_of(get_string(app, "host"));
    if (!folder)
        return NULL;
    json_auto_t *cmake = cache_read(folder);
    add_binaries(cmake, app);
    if (!get_count(cmake, "binaries") && !string_is(app, "path", folder))
        return NULL;
    set_configuration(cmake);
    set_flag(cmake, "has_sycl_backend",
             find_by(get(app, "backends"), "name", API_SYCL) ||
                 has_product(folder, is_sycl_backend));
    return json_incref(cmake);
}

json_t *cmake_describe_unbuilt(const char *given)
{
    AUTO_FREE char *folder = os_is_folder(given) ? build_of(given) : NULL;
    if (!folder || has_product(folder, is_target))
        return NULL;
    json_t *cmake = cache_read(folder);
    set_configuration(cmake);
    set_flag(cmake, "has_sycl_backend", has_product(folder, is_sycl_backend));
    set_flag(cmake, "unbuilt", true);
    return cmake;
}
