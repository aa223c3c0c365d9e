#include "linker/dll_search.h"

#include <string.h>

#include "base/dll_names.h"
#include "base/platform.h"
#include "base/text_set.h"
#include "os/environment.h"
#include "os/files.h"

#define DOS_STUB_OFFSET 0x40

static char *entry_in(const char *folder, const char *name)
{
    AUTO_FREE char *path = format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
    if (ON_WINDOWS) {
        AUTO_FREE char *real = os_real_path(path);
        if (!real)
            return NULL;
        if (same_ignoring_case(base_name(real), name))
            memcpy(path + strlen(path) - strlen(name), base_name(real), strlen(name));
        return must_copy(path);
    }
    if (os_exists(path))
        return must_copy(path);
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (entry, names)
        if (same_ignoring_case(entry, name))
            return format("%s/%s", folder, entry);
    return NULL;
}

char *dll_in_folder(const char *folder, const char *name)
{
    AUTO_STRINGS struct strings components = strings_split(name, "/");
    char *path = must_copy(folder);
    FOR_EACH_STRING (component, components) {
        AUTO_FREE char *parent = path;
        path = parent ? entry_in(parent, component) : NULL;
    }
    return path;
}

static char *real_folder(const char *folder, const char *subfolder)
{
    AUTO_FREE char *place = folder && *folder ? dll_in_folder(folder, subfolder) : NULL;
    return place && os_is_folder(place) ? os_real_path(place) : NULL;
}

void dll_add_folder(struct strings *folders, const char *folder, const char *subfolder)
{
    AUTO_FREE char *real = real_folder(folder, subfolder);
    if (real)
        strings_add_unique(folders, real);
}

void dll_add_listed_folders(struct strings *folders, const char *list)
{
    /* A shell takes the quotes off an entry, but the loader does not. */
    AUTO_STRINGS struct strings entries = strings_split(list, LIST_SEPARATOR);
    FOR_EACH_STRING (entry, entries) {
        char *real = contains(entry, "\"") ? NULL : real_folder(entry, "");
        if (real)
            strings_add_owned(folders, real);
    }
    strings_drop_repeats(folders);
}

static void add_windows_folder(struct strings *folders, const char *subfolder)
{
    AUTO_FREE char *windows = BY_SYSTEM(NULL, windows_folder());
    dll_add_folder(folders, windows, subfolder);
}

void dll_add_system_folder(struct strings *folders)
{
    add_windows_folder(folders, "System32");
}

static struct strings folders_in_order(const char *first, const char *current,
                                       const char *first_on_path, const json_t *environment)
{
    struct strings folders = {0};
    dll_add_folder(&folders, first, "");
    dll_add_system_folder(&folders);
    add_windows_folder(&folders, "System");
    add_windows_folder(&folders, "");
    dll_add_folder(&folders, current, "");
    dll_add_listed_folders(&folders, first_on_path);
    dll_add_listed_folders(&folders, ON_WINDOWS ? environment_get(environment, "PATH") : NULL);
    return folders;
}

struct strings dll_standard_folders(const char *program_folder, const char *first_on_path,
                                    const json_t *environment)
{
    return folders_in_order(program_folder, ON_WINDOWS ? "." : NULL, first_on_path, environment);
}

struct strings dll_machine_folders(const char *first_folder, const json_t *environment)
{
    return folders_in_order(first_folder, NULL, NULL, environment);
}

static void add_installed(struct strings *folders, const char *top, const char *pattern)
{
    AUTO_FREE char *real = top && *top ? os_real_path(top) : NULL;
    AUTO_FREE char *full = real ? format("%s/%s", real, pattern) : NULL;
    AUTO_STRINGS struct strings found = full ? os_glob(full) : (struct strings){0};
    for (size_t i = found.count; i-- > 0;)
        dll_add_folder(folders, found.items[i], "");
}

struct strings dll_installation_folders(void)
{
    static const struct {
        const char *variable, *pattern;
    } places[] = {
        {"CONDA_PREFIX", "Library/bin"},
        {"VIRTUAL_ENV", "Library/bin"},
        {"VIRTUAL_ENV", "Lib/site-packages/nvidia/*/bin"},
        {"CUDA_PATH", "bin"},
        {"CUDA_PATH", "bin/x64"},
        {"HIP_PATH", "bin"},
        {"ONEAPI_ROOT", "*/*/bin"},
        {"ProgramFiles(x86)", "Intel/oneAPI/*/*/bin"},
        {"ProgramFiles", "Intel/oneAPI/*/*/bin"},
        {"ProgramFiles", "NVIDIA GPU Computing Toolkit/CUDA/*/bin"},
        {"ProgramFiles", "NVIDIA GPU Computing Toolkit/CUDA/*/bin/x64"},
        {"ProgramFiles", "AMD/ROCm/*/bin"},
    };
    struct strings folders = {0};
    for (size_t i = 0; ON_WINDOWS && i < COUNT_OF(places); i++)
        add_installed(&folders, environment_get(NULL, places[i].variable), places[i].pattern);
    return folders;
}

struct strings dll_copies(const char *name, const struct strings *folders)
{
    struct strings copies = {0};
    AUTO_STRINGS struct strings system = {0};
    if (dll_is_always_known(name) || BY_SYSTEM(false, windows_knows_dll(name))) {
        dll_add_system_folder(&system);
        folders = &system;
    }
    /* A name that is a path could lead anywhere, even to another machine. */
    if (!*name || strpbrk(name, "/\\:"))
        return copies;
    FOR_EACH_STRING (folder, *folders) {
        AUTO_FREE char *path = dll_in_folder(folder, name);
        if (path && !os_is_folder(path))
            strings_add_unique(&copies, path);
    }
    return copies;
}

bool dll_is_in_system_folder(const char *path)
{
    AUTO_STRINGS struct strings system = {0};
    AUTO_FREE char *folder = folder_of(path);
    dll_add_system_folder(&system);
    return system.count && same_ignoring_case(folder, system.items[0]);
}

bool dll_is_foreign(const char *path, const struct pe_file *pe, uint16_t machine)
{
    return pe->machine != machine &&
           !(pe->machine == PE_MACHINE_ARM64 && dll_is_in_system_folder(path));
}

bool dll_is_wines(const struct pe_file *pe)
{
    struct span stub = span_from(pe->headers, DOS_STUB_OFFSET);
    return span_starts_with(stub, "Wine builtin DLL") ||
           span_starts_with(stub, "Wine placeholder DLL");
}
