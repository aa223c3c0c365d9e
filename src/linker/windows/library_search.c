#include "linker/library_search.h"

#include "base/dll_names.h"
#include "linker/dll_closure.h"
#include "linker/dll_search.h"
#include "os/windows/win32.h"

#define KNOWN_DLLS_KEY L"SYSTEM\\CurrentControlSet\\Control\\Session Manager\\KnownDLLs"

char *windows_folder(void)
{
    wchar_t folder[MAX_PATH];
    UINT length = GetSystemWindowsDirectoryW(folder, MAX_PATH);
    return length && length < MAX_PATH ? win32_portable_path(folder) : NULL;
}

bool windows_knows_dll(const char *name)
{
    AUTO_FREE wchar_t *wanted = win32_wide(name);
    HKEY key = NULL;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, KNOWN_DLLS_KEY, 0, KEY_QUERY_VALUE, &key))
        return false;
    bool is_known = false;
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD i = 0; !is_known && (!status || status == ERROR_MORE_DATA); i++) {
        wchar_t label[MAX_PATH], file[MAX_PATH + 1] = {0};
        DWORD label_length = MAX_PATH, size = MAX_PATH * sizeof *file;
        status = RegEnumValueW(key, i, label, &label_length, NULL, NULL, (BYTE *)file, &size);
        is_known = !status && _wcsicmp(file, wanted) == 0;
    }
    RegCloseKey(key);
    return is_known;
}

/* The loader passes over another processor's DLL, but stops at a damaged file. */
static bool is_foreign(const char *path)
{
    AUTO_PE struct pe_file pe = {0};
    return !pe_open(path, &pe) && dll_is_foreign(path, &pe, PE_MACHINE_X64);
}

static struct strings folders_for(const char *caller, const json_t *environment)
{
    AUTO_FREE char *own = caller ? folder_of(caller) : NULL;
    return dll_machine_folders(own, environment);
}

struct strings library_copies(const char *name, const char *caller, const json_t *environment)
{
    struct strings copies = {0};
    if (strpbrk(name, "/\\")) {
        if (os_is_regular_file(name))
            strings_add_owned(&copies, os_tidy_path(name));
        return copies;
    }
    AUTO_STRINGS struct strings folders = folders_for(caller, environment);
    AUTO_STRINGS struct strings candidates = dll_copies(name, &folders);
    FOR_EACH_STRING (path, candidates)
        if (!is_foreign(path))
            strings_add(&copies, path);
    return copies;
}

struct strings library_elsewhere(const char *pattern)
{
    struct strings found = {0};
    AUTO_STRINGS struct strings folders = dll_installation_folders();
    FOR_EACH_STRING (folder, folders) {
        AUTO_FREE char *full_pattern = format("%s/%s", folder, pattern);
        AUTO_STRINGS struct strings paths = os_glob(full_pattern);
        for (size_t i = paths.count; i-- > 0;)
            if (!is_foreign(paths.items[i]))
                strings_add_unique(&found, paths.items[i]);
    }
    return found;
}

/* Loaders open their drivers so that a driver's own folder is searched first. */
json_t *library_unmet_needs(const char *path, const json_t *environment)
{
    AUTO_FREE char *found = library_find(path, NULL, environment);
    AUTO_DLL_CLOSURE struct dll_closure *closure =
        dll_closure_new(folders_for(found, environment), PE_MACHINE_X64);
    if (found)
        dll_closure_open(closure, found, NULL);
    else
        dll_closure_add_problem(closure, "missing", path, NULL);
    json_t *unmet = json_array();
    FOR_EACH (problem, closure->problems) {
        if (has(problem, "passed_over"))
            continue;
        json_t *need = json_object();
        set_string(need, "name", get_string(problem, has(problem, "path") ? "path" : "name"));
        set_from(need, "needed_by", problem);
        set_string(need, "problem", get_string(problem, "reason"));
        if (has(problem, "processor"))
            set_format(need, "problem", "it is built for %s", get_string(problem, "processor"));
        else if (has(problem, "library"))
            set_format(need, "problem", "it does not export %s", get_string(problem, "name"));
        json_array_append_new(unmet, need);
    }
    return unmet;
}

char *library_own_name(const char *path)
{
    AUTO_PE struct pe_file pe = {0};
    const char *name = pe_open(path, &pe) ? NULL : pe_own_name(&pe);
    return name ? dll_lower_name(name) : NULL;
}
