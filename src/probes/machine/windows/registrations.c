#include "probes/machine/windows/registrations.h"

#include "linker/dll_search.h"
#include "os/environment.h"
#include "os/files.h"
#include "probes/compute/discovery.h"
#include "probes/machine/windows/adapters.h"
#include "probes/machine/windows/registry.h"

#include <cfg.h>

#define PACK_FAMILY L"Microsoft.D3DMappingLayers_8wekyb3d8bbwe"
#define MOST_PACKAGES 16

static json_t *add(json_t *found, const char *path, const char *source)
{
    AUTO_FREE wchar_t *wide = win32_wide(path);
    AUTO_FREE char *portable = win32_portable_path(wide);
    json_t *registration = json_object();
    set_string(registration, "path", portable);
    set_string(registration, "source", source);
    json_array_append_new(found, registration);
    return registration;
}

static bool is_in_service(const json_t *device)
{
    return !get_flag(device, "needs_restart") && get_integer(device, "problem") != CM_PROB_DISABLED;
}

static bool belongs_to(const json_t *device, const json_t *adapter)
{
    return device == adapter ||
           (string_is(device, "kind", "component") &&
            same_ignoring_case(get_string(device, "parent"), get_string(adapter, "instance")));
}

void registrations_of_adapters(json_t *found, const char *name)
{
    FOR_EACH (adapter, adapters_present()) {
        if (string_is(adapter, "kind", "component") || !is_in_service(adapter))
            continue;
        FOR_EACH (device, adapters_present()) {
            if (!belongs_to(device, adapter) || !is_in_service(device))
                continue;
            AUTO_FREE char *source = format("the device %s", get_string(device, "name"));
            FOR_EACH (path, get(get(device, "registers"), name))
                add(found, string_of(path), source);
        }
    }
}

void registrations_of_key(json_t *found, const char *subkey, bool of_user)
{
    AUTO_FREE char *path = format("SOFTWARE\\Khronos\\%s", subkey);
    AUTO_FREE char *source = format("%s\\%s", of_user ? "HKCU" : "HKLM", path);
    AUTO_KEY HKEY key = registry_open(of_user ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE, path);
    AUTO_STRINGS struct strings names = registry_names(key);
    FOR_EACH_STRING (name, names) {
        json_t *registration = add(found, name, source);
        set_string(registration, "value", name);
        set_flag(registration, "disabled", registry_number(key, name) != 0);
    }
}

void registrations_of_variable(json_t *found, const char *name, const char *separator,
                               const json_t *environment)
{
    AUTO_STRINGS struct strings paths =
        strings_split(environment_get(environment, name), separator);
    FOR_EACH_STRING (path, paths)
        add(found, path, name);
}

char *compatibility_pack_folder(void)
{
    /* MinGW has no header for these, and Wine lacks them. */
    HMODULE kernel = GetModuleHandleW(L"kernel32.dll");
    LONG(WINAPI * packages_of)
    (const wchar_t *, UINT32 *, wchar_t **, UINT32 *, wchar_t *) =
        (void *)GetProcAddress(kernel, "GetPackagesByPackageFamily");
    LONG(WINAPI * path_of)
    (const wchar_t *, UINT32 *, wchar_t *) =
        (void *)GetProcAddress(kernel, "GetPackagePathByFullName");
    wchar_t *names[MOST_PACKAGES];
    wchar_t text[MOST_PACKAGES * MAX_PATH];
    wchar_t folder[MAX_PATH];
    UINT32 count = COUNT_OF(names);
    UINT32 text_room = COUNT_OF(text);
    UINT32 folder_room = COUNT_OF(folder);
    if (!packages_of || !path_of ||
        packages_of(PACK_FAMILY, &count, names, &text_room, text) != ERROR_SUCCESS || !count ||
        path_of(names[0], &folder_room, folder) != ERROR_SUCCESS)
        return NULL;
    return win32_portable_path(folder);
}

void registrations_of_compatibility_pack(json_t *found, const char *pattern)
{
    AUTO_FREE char *folder = compatibility_pack_folder();
    if (!folder)
        return;
    AUTO_FREE char *whole = format("%s/%s", folder, pattern);
    AUTO_STRINGS struct strings paths = os_glob(whole);
    FOR_EACH_STRING (path, paths)
        add(found, path, "the package Microsoft.D3DMappingLayers");
}

void registrations_add_drivers(json_t *facts, const json_t *found, const json_t *environment)
{
    FOR_EACH (registration, found) {
        const char *path = get_string(registration, "path");
        size_t count = get_count(facts, "drivers");
        if (!get_flag(registration, "disabled"))
            discovery_add_driver(facts, path, get_string(registration, "source"), environment);
        else if (os_exists(path))
            append(facts, "disabled_drivers", json_incref(registration));
        json_t *added = json_array_get(get(facts, "drivers"), count);
        if (added)
            set_from(added, "value", registration);
    }
}

bool loader_passes_to_host(json_t *facts)
{
    AUTO_PE struct pe_file pe = {0};
    bool is_wines = !pe_open(get_string(facts, "loader.path"), &pe) && dll_is_wines(&pe);
    if (is_wines)
        set_string(get(facts, "loader"), "kind", "Wine");
    return is_wines;
}

bool process_is_elevated(void)
{
    AUTO_HANDLE HANDLE token = NULL;
    union {
        TOKEN_MANDATORY_LABEL label;
        char room[sizeof(TOKEN_MANDATORY_LABEL) + SECURITY_MAX_SID_SIZE];
    } level;
    DWORD size = 0;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) ||
        !GetTokenInformation(token, TokenIntegrityLevel, &level, sizeof level, &size))
        return false;
    PSID sid = level.label.Label.Sid;
    return *GetSidSubAuthority(sid, *GetSidSubAuthorityCount(sid) - 1U) >
           SECURITY_MANDATORY_MEDIUM_RID;
}
