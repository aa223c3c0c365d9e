#include "probes/toolchain/cache.h"

#include <errno.h>
#include <string.h>

#include "os/files.h"

#define LONGEST_FILE ((size_t)8 << 20)
#define LONGEST_LINE 8192
#define MOST_ENTRIES 50000
#define MOST_REPORTED 400

bool cache_exists_in(const char *folder)
{
    AUTO_FREE char *path = format("%s/CMakeCache.txt", folder);
    return os_exists(path) && !os_is_folder(path);
}

static bool has_control_character(const char *line, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] < ' ' && line[i] != '\t')
            return true;
    return false;
}

/* NAME:TYPE=VALUE, where a value that ends in a space stands in single quotes. */
static void add_entry(json_t *entries, json_t *cmake, char *line)
{
    char *equals = strchr(line, '=');
    if (!equals || line[0] == '#' || starts_with(line, "//"))
        return;
    *equals = '\0';
    char *value = trim(equals + 1);
    if (value[0] == '\'' && value[1] && ends_with(value, "'")) {
        value[strlen(value) - 1] = '\0';
        value++;
    }
    bool is_option = ends_with(line, ":BOOL") || ends_with(line, ":UNINITIALIZED");
    line[strcspn(line, ":")] = '\0';
    json_object_set_new(entries, line, new_string(value));
    if (is_option && starts_with(line, "GGML_") && get_count(cmake, "options") < MOST_REPORTED &&
        (same(value, "1") || same_ignoring_case(value, "ON") || same_ignoring_case(value, "TRUE") ||
         same_ignoring_case(value, "YES") || same_ignoring_case(value, "Y")))
        append(cmake, "options", new_string(line));
}

static json_t *read_entries(json_t *cmake)
{
    AUTO_FREE char *path = format("%s/CMakeCache.txt", get_string(cmake, "folder"));
    size_t length = 0;
    AUTO_FREE char *text = os_read_file(path, LONGEST_FILE, &length);
    json_t *entries = json_object();
    if (!text) {
        set_format(cmake, "damage", "it cannot be read (%s)", strerror(errno));
        return entries;
    }
    char *line = text;
    for (char *end; json_object_size(entries) < MOST_ENTRIES &&
                    (end = memchr(line, '\n', length - (size_t)(line - text)));
         line = end + 1) {
        size_t size = (size_t)(end - line) - (end > line && end[-1] == '\r');
        line[size] = '\0';
        if (size <= LONGEST_LINE && !has_control_character(line, size))
            add_entry(entries, cmake, line);
        else if (size <= LONGEST_LINE || starts_with(line, "CMAKE_"))
            set_string(cmake, "damage", "some of its lines are damaged or too long");
    }
    if (line != text + length || length == LONGEST_FILE)
        set_string(cmake, "damage", "it is cut short or too large");
    else if (!has(entries, "CMAKE_GENERATOR"))
        set_string(cmake, "damage", "it names no generator");
    return entries;
}

/* The value of set(NAME "VALUE") in a script, or null. The caller frees it. */
static char *setting_in(const char *script, const char *language, const char *suffix)
{
    AUTO_FREE char *start = format("set(CMAKE_%s_COMPILER%s \"", language, suffix);
    const char *value = script ? strstr(script, start) : NULL;
    size_t length = value ? strcspn(value += strlen(start), "\"\n") : 0;
    return length && length < LONGEST_LINE ? must_copy_bytes(value, length) : NULL;
}

/* The cache may hold only the bare name that the user gave, or nothing where a toolchain file names
 * the compiler. What CMake found is in a script. */
static void add_compiler(json_t *cmake, const json_t *entries, const char *language,
                         const char *key)
{
    static const char *const members[][2] = {
        {"path", ""}, {"arguments", "_ARG1"}, {"id", "_ID"}, {"version", "_VERSION"}};
    AUTO_FREE char *script =
        os_read_value("%s/CMakeFiles/%s.%s.%s/CMake%sCompiler.cmake", get_string(cmake, "folder"),
                      get_string(entries, "CMAKE_CACHE_MAJOR_VERSION"),
                      get_string(entries, "CMAKE_CACHE_MINOR_VERSION"),
                      get_string(entries, "CMAKE_CACHE_PATCH_VERSION"), language);
    json_auto_t *compiler = json_object();
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        AUTO_FREE char *name = format("CMAKE_%s_COMPILER%s", language, members[i][1]);
        AUTO_FREE char *found = setting_in(script, language, members[i][1]);
        set_string(compiler, members[i][0], found ? found : get_string(entries, name));
    }
    if (has(compiler, "path"))
        set(cmake, key, json_incref(compiler));
}

static void add_flags(json_t *cmake, json_t *entries)
{
    static const char *const prefixes[] = {"CMAKE_C_FLAGS", "CMAKE_CXX_FLAGS",
                                           "CMAKE_EXE_LINKER_FLAGS", "CMAKE_SHARED_LINKER_FLAGS",
                                           "CMAKE_MODULE_LINKER_FLAGS"};
    json_t *flags = set(cmake, "flags", json_object());
    FOR_EACH_MEMBER (name, value, entries)
        for (size_t i = 0; i < COUNT_OF(prefixes); i++)
            if (starts_with(name, prefixes[i]) && !contains(name, "-") &&
                json_object_size(flags) < MOST_REPORTED)
                set_string(flags, name, string_of(value));
}

json_t *cache_read(const char *folder)
{
    json_t *cmake = json_pack("{so s[]}", "folder", new_string(folder), "options");
    json_auto_t *entries = read_entries(cmake);
    const char *generator = get_string(entries, "CMAKE_GENERATOR");
    set_string(cmake, "source", get_string(entries, "CMAKE_HOME_DIRECTORY"));
    set_string(cmake, "generator", generator);
    set_flag(cmake, "multi_config",
             contains(generator, "Multi-Config") || starts_with(generator, "Visual Studio") ||
                 same(generator, "Xcode"));
    set_string(cmake, "build_type", get_string(entries, "CMAKE_BUILD_TYPE"));
    set_string(cmake, "configuration_types", get_string(entries, "CMAKE_CONFIGURATION_TYPES"));
    add_compiler(cmake, entries, "C", "c");
    add_compiler(cmake, entries, "CXX", "cxx");
    /* The outcome of ggml's own test of -fsycl. */
    if (has(cmake, "cxx") && has(entries, "SUPPORTS_SYCL"))
        set_flag(get(cmake, "cxx"), "takes_sycl_flag", string_is(entries, "SUPPORTS_SYCL", "1"));
    add_flags(cmake, entries);
    return cmake;
}

struct strings cache_targets(const char *folder)
{
    AUTO_FREE char *path = format("%s/CMakeFiles/TargetDirectories.txt", folder);
    AUTO_FREE char *text = os_read_file(path, LONGEST_FILE, NULL);
    struct strings names = {0};
    for (char *line = text, *next = NULL; line && *line && names.count < MOST_ENTRIES;
         line = next) {
        size_t length = strcspn(line, "\r\n");
        next = line + length + (line[length] != '\0');
        line[length] = '\0';
        const char *name = base_name(line);
        if (ends_with(name, ".dir"))
            strings_add_owned(&names, must_copy_bytes(name, strlen(name) - strlen(".dir")));
    }
    return names;
}
