/* Windows searches the folder of the running program first, which in a worker is doctor's. So an
 * app's DLLs are loaded by their paths, each after those that it imports: a DLL that is already in
 * the process is not searched for. */
#include "linker/library.h"

#include <string.h>

#include "base/platform.h"
#include "base/windows_status.h"
#include "formats/pe.h"
#include "linker/dll_search.h"
#include "os/environment.h"
#include "os/host.h"
#include "os/windows/win32.h"

#define OWN_FOLDER_FIRST LOAD_WITH_ALTERED_SEARCH_PATH
#define APP_AND_SYSTEM (LOAD_LIBRARY_SEARCH_USER_DIRS | LOAD_LIBRARY_SEARCH_SYSTEM32)

/* Those of the run path in effect. The last is the program's. */
static struct strings app_folders;

static void *load(const char *name, DWORD flags, char **error_ret)
{
    AUTO_FREE wchar_t *native = strpbrk(name, "/\\") ? win32_native_path(name) : win32_wide(name);
    HMODULE library = LoadLibraryExW(native, NULL, flags);
    if (library)
        return library;
    DWORD code = GetLastError();
    const struct windows_code *known = windows_error(code);
    AUTO_FREE char *reason =
        known ? format("%s (error %lu)", known->meaning, code) : win32_error_text(code);
    *error_ret = format("%s: %s", name, reason);
    return NULL;
}

static struct strings folders_of_app(void)
{
    return dll_machine_folders(app_folders.count ? app_folders.items[app_folders.count - 1] : NULL,
                               NULL);
}

static char *find_as_app(const char *name)
{
    AUTO_STRINGS struct strings folders = folders_of_app();
    AUTO_STRINGS struct strings copies = dll_copies(name, &folders);
    FOR_EACH_STRING (path, copies) {
        AUTO_PE struct pe_file pe = {0};
        /* Windows passes over another processor's DLL, but stops at a damaged one. */
        if (pe_open(path, &pe) || !dll_is_foreign(path, &pe, PE_MACHINE_X64))
            return must_copy(path);
    }
    return NULL;
}

void *library_open(const char *name, bool bind_now, char **error_ret)
{
    (void)bind_now;
    if (strpbrk(name, "/\\"))
        return load(name, OWN_FOLDER_FIRST, error_ret);
    AUTO_FREE wchar_t *wide = win32_wide(name);
    AUTO_FREE char *path = GetModuleHandleW(wide) ? NULL : find_as_app(name);
    return path ? load(path, OWN_FOLDER_FIRST, error_ret) : load(name, APP_AND_SYSTEM, error_ret);
}

static bool is_app_folder(const char *folder)
{
    struct file_identity wanted = os_file_identity(folder);
    FOR_EACH_STRING (app_folder, app_folders) {
        struct file_identity identity = os_file_identity(app_folder);
        if (identity.device == wanted.device && identity.number == wanted.number)
            return true;
    }
    return false;
}

static bool has_foreign_dlls(const char *folder)
{
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    FOR_EACH_STRING (name, names)
        if (strrchr(name, '.') && same_ignoring_case(strrchr(name, '.'), ".dll"))
            return !is_app_folder(folder);
    return false;
}

/* The only documented way to leave doctor's folder out also leaves the order of the other folders
 * open, so it is taken only where that folder could make a difference. In practice the folder that
 * was added last comes first. */
static void shut_out_own_folder(void)
{
    AUTO_FREE char *own = folder_of(os_own_path());
    if (!has_foreign_dlls(own) || !SetDefaultDllDirectories(APP_AND_SYSTEM))
        return;
    AUTO_STRINGS struct strings folders = folders_of_app();
    for (size_t i = folders.count; i--;) {
        AUTO_FREE wchar_t *native = win32_native_path(folders.items[i]);
        AddDllDirectory(native);
    }
}

/* For what the app's DLLs open by name later. SetDllDirectory() takes one folder, and puts it in
 * place of the current one; the others go on PATH. */
static void search_as_app(const char *run_path)
{
    AUTO_FREE char *in_effect = strings_join(&app_folders, LIST_SEPARATOR);
    AUTO_STRINGS struct strings folders = strings_split(run_path, LIST_SEPARATOR);
    if (!folders.count || same(run_path, in_effect))
        return;
    strings_release(&app_folders);
    app_folders = strings_split(run_path, LIST_SEPARATOR);
    AUTO_FREE wchar_t *program_folder = win32_native_path(folders.items[folders.count - 1]);
    SetDllDirectoryW(program_folder);
    for (size_t i = folders.count - 1; i--;) {
        AUTO_FREE wchar_t *native = win32_native_path(folders.items[i]);
        AUTO_FREE char *folder = win32_narrow(native);
        const char *before = environment_get(NULL, "PATH");
        AUTO_FREE char *path = format("%s;%s", folder, before ? before : "");
        environment_set("PATH", path);
    }
    shut_out_own_folder();
}

enum progress { WAITING, BEGUN, LOADED };

struct linking {
    const struct strings *paths;
    enum progress *progress;
    char **error_ret;
};

static size_t place_of(const struct strings *paths, const char *name)
{
    size_t place = 0;
    while (place < paths->count && !same_ignoring_case(base_name(paths->items[place]), name))
        place++;
    return place;
}

/* Windows does not search a DLL's own folder for its imports. Here it must, where that is also the
 * program's, and where DLLs import each other, so that neither can be loaded first. */
static bool link_one(const struct linking *linking, size_t place)
{
    const char *path = linking->paths->items[place];
    AUTO_FREE char *folder = folder_of(path);
    bool searches_own_folder = !app_folders.count || is_app_folder(folder);
    linking->progress[place] = BEGUN;
    AUTO_PE struct pe_file pe = {0};
    AUTO_PE_IMPORTS struct pe_imports imports =
        pe_open(path, &pe) ? (struct pe_imports){0} : pe_read_imports(&pe);
    for (size_t i = 0; i < imports.count && !imports.items[i].is_delayed; i++) {
        size_t needed = place_of(linking->paths, imports.items[i].dll);
        if (needed == linking->paths->count)
            continue;
        searches_own_folder |= linking->progress[needed] == BEGUN;
        if (linking->progress[needed] == WAITING && !link_one(linking, needed))
            return false;
    }
    linking->progress[place] = LOADED;
    return strpbrk(path, "/\\")
               ? load(path, searches_own_folder ? OWN_FOLDER_FIRST : APP_AND_SYSTEM,
                      linking->error_ret)
               : library_open(path, true, linking->error_ret);
}

void *library_link(const struct strings *libraries, const char *run_path, char **error_ret)
{
    search_as_app(run_path);
    AUTO_FREE enum progress *progress = must_alloc(libraries->count + 1, sizeof *progress);
    const struct linking linking = {libraries, progress, error_ret};
    for (size_t i = 0; i < libraries->count; i++)
        if (progress[i] == WAITING && !link_one(&linking, i))
            return NULL;
    return libraries->count ? library_open(libraries->items[0], true, error_ret) : NULL;
}

char *inherited_run_path(const char *program)
{
    return *program ? folder_of(program) : must_copy("");
}

void *library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

const char *library_at(const void *address)
{
    HMODULE module = NULL;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              address, &module)
               ? library_path(module)
               : NULL;
}

const char *library_path(void *library)
{
    static struct strings paths;
    char *path = win32_module_path(library);
    if (path)
        strings_add_owned(&paths, path);
    return path ? path : "";
}
