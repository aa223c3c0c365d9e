#include "probes/machine/windows/registry.h"

#include <limits.h>

#define LONGEST_NAME 16384
#define LONGEST_VALUE 32768

HKEY registry_open(HKEY root, const char *path)
{
    AUTO_FREE wchar_t *wide = win32_wide(path);
    HKEY key = NULL;
    return RegOpenKeyExW(root, wide, 0, KEY_QUERY_VALUE, &key) == ERROR_SUCCESS ? key : NULL;
}

void registry_close(HKEY *key)
{
    if (*key)
        RegCloseKey(*key);
    *key = NULL;
}

/* Returns the value's type. */
static DWORD query(HKEY key, const char *name, void *value, DWORD size)
{
    AUTO_FREE wchar_t *wide = win32_wide(name);
    DWORD type = REG_NONE;
    return key && RegQueryValueExW(key, wide, NULL, &type, value, &size) == ERROR_SUCCESS
               ? type
               : REG_NONE;
}

struct strings registry_split(const wchar_t *block)
{
    struct strings strings = {0};
    for (; *block; block += wcslen(block) + 1)
        strings_add_owned(&strings, win32_narrow(block));
    return strings;
}

struct strings registry_strings(HKEY key, const char *name)
{
    /* What is stored need not end with a NUL. */
    AUTO_FREE wchar_t *value = must_alloc(LONGEST_VALUE + 2, sizeof *value);
    DWORD type = query(key, name, value, LONGEST_VALUE * sizeof *value);
    if (type == REG_SZ)
        value[wcslen(value) + 1] = L'\0';
    return registry_split(type == REG_SZ || type == REG_MULTI_SZ ? value : L"");
}

char *registry_string(HKEY key, const char *name)
{
    AUTO_STRINGS struct strings strings = registry_strings(key, name);
    return strings.count ? must_copy(strings.items[0]) : NULL;
}

long long registry_number(HKEY key, const char *name)
{
    uint64_t number = 0;
    DWORD type = query(key, name, &number, sizeof number);
    bool is_number = type == REG_DWORD || type == REG_QWORD || type == REG_BINARY;
    return is_number && number <= LLONG_MAX ? (long long)number : -1;
}

struct strings registry_names(HKEY key)
{
    struct strings names = {0};
    AUTO_FREE wchar_t *name = must_alloc(LONGEST_NAME, sizeof *name);
    for (DWORD i = 0; key; i++) {
        DWORD room = LONGEST_NAME;
        if (RegEnumValueW(key, i, name, &room, NULL, NULL, NULL, NULL) != ERROR_SUCCESS)
            break;
        if (*name)
            strings_add_owned(&names, win32_narrow(name));
    }
    return names;
}
