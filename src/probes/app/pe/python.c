/* How Python 3.8 and later search for the DLLs of a package: beside the one that is opened, beside
 * python.exe, in the folders given to os.add_dll_directory(), and in System32. What a package gives
 * is in its code, so that is read for the usual words. */
#include <string.h>

#include "base/dll_names.h"
#include "base/platform.h"
#include "linker/dll_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/app/pe/target.h"

#define SITE "/site-packages/"
#define MOST_SOURCES 64
#define LONGEST_SOURCE (1 << 20)

/* The sources at the top of the package that have to do with loading. */
static char *loading_code(const char *package)
{
    struct text code = {0};
    AUTO_STRINGS struct strings names = os_list_folder(package);
    int count = 0;
    FOR_EACH_STRING (name, names) {
        if (!ends_with(name, ".py") || count++ >= MOST_SOURCES)
            continue;
        AUTO_FREE char *path = format("%s/%s", package, name);
        AUTO_FREE char *source = os_read_file(path, LONGEST_SOURCE, NULL);
        if (source && (contains(source, "add_dll_directory") || contains(source, "winmode")))
            text_add(&code, source);
    }
    return text_take(&code);
}

/* A virtual environment's python.exe only starts the one that pyvenv.cfg names. The result is spelt
 * as the folders of the search are. */
static char *interpreter_folder(const char *prefix)
{
    AUTO_FREE char *settings = ON_WINDOWS ? os_read_value("%s/pyvenv.cfg", prefix) : NULL;
    AUTO_STRINGS struct strings lines = strings_split(settings, "\r\n");
    FOR_EACH_STRING (line, lines)
        if (starts_with(line, "home = "))
            return os_real_path(line + strlen("home = "));
    AUTO_FREE char *python = dll_in_folder(prefix, "python.exe");
    return python ? os_real_path(prefix) : NULL;
}

static void add_folders_of_code(struct strings *folders, const char *code, const char *site,
                                const char *package)
{
    static const char *const variables[] = {"CUDA_PATH", "HIP_PATH", "VULKAN_SDK"};
    AUTO_FREE char *bundled = format("%s.libs", package);
    dll_add_folder(folders, bundled, "");
    if (!contains(code, "add_dll_directory"))
        return;
    dll_add_folder(folders, package, "");
    dll_add_folder(folders, package, "lib");
    dll_add_folder(folders, package, "bin");
    for (size_t i = 0; ON_WINDOWS && i < COUNT_OF(variables); i++) {
        const char *top = contains(code, variables[i]) ? environment_get(NULL, variables[i]) : NULL;
        dll_add_folder(folders, top, "bin");
        dll_add_folder(folders, top, "lib");
        dll_add_folder(folders, contains(code, "x64") ? top : NULL, "bin/x64");
    }
    dll_add_folder(folders, contains(code, "Library") ? site : NULL, "../../Library/bin");
    AUTO_FREE char *pattern = format("%s/nvidia/*/bin", site);
    AUTO_STRINGS struct strings wheels =
        contains(code, "nvidia") ? os_glob(pattern) : (struct strings){0};
    FOR_EACH_STRING (folder, wheels)
        dll_add_folder(folders, folder, "");
}

/* The folder in site-packages that holds the host, or else the host's own. */
static char *package_of(const char *host)
{
    const char *site = strstr(host, SITE);
    const char *end = site ? strchr(site + strlen(SITE), '/') : NULL;
    return end ? must_copy_bytes(host, (size_t)(end - host)) : folder_of(host);
}

void python_describe(json_t *target)
{
    const char *host = get_string(target, "host");
    AUTO_FREE char *name = dll_lower_name(host);
    bool is_module = ends_with(name, ".pyd");
    if (is_module || ends_with(name, ".node"))
        set_flag(target, "module", true);
    if (!is_module && !contains(host, SITE))
        return;
    AUTO_FREE char *package = package_of(host);
    AUTO_FREE char *site =
        ends_with(package, "-packages") ? must_copy(package) : folder_of(package);
    AUTO_FREE char *prefix = format("%s/../..", site);
    AUTO_FREE char *code = loading_code(package);
    AUTO_FREE char *interpreter = interpreter_folder(prefix);
    AUTO_FREE char *conda = dll_in_folder(prefix, "conda-meta");
    AUTO_STRINGS struct strings added = {0};
    /* ctypes goes back to the standard order for a package that passes a `winmode`. */
    bool is_standard = !is_module && contains(code, "winmode");
    add_folders_of_code(&added, is_standard ? "" : code, site, package);
    dll_add_folder(&added, conda ? prefix : NULL, "Library/bin");
    set_flag(target, "python", true);
    set_flag(target, "without_path", !is_standard);
    set_string(target, "interpreter_folder", interpreter);
    set(target, "added_folders", new_string_array(&added));
}
