/* Names ignore letter case here, and are given in capitals. */
#include "os/environment.h"
#include "base/text_set.h"

#include <ctype.h>
#include <string.h>

#include "base/platform.h"
#include "os/files.h"
#include "os/windows/win32.h"

static char *in_capitals(const char *name, size_t length)
{
    char *capitals = must_copy_bytes(name, length);
    for (char *at = capitals; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return capitals;
}

/* Callers keep what they get, so every value that was ever read stays. */
static const char *kept(const wchar_t *value)
{
    static json_t *values;
    values = values ? values : json_object();
    AUTO_FREE char *narrow = win32_narrow(value);
    remember_text(values, narrow);
    return json_object_iter_key(json_object_iter_at(values, narrow));
}

const char *environment_get(const json_t *changes, const char *name)
{
    FOR_EACH_MEMBER (changed, change, changes)
        if (same_ignoring_case(changed, name))
            return json_string_value(change);
    AUTO_FREE wchar_t *wide_name = win32_wide(name);
    DWORD room = GetEnvironmentVariableW(wide_name, NULL, 0);
    AUTO_FREE wchar_t *value = must_alloc((size_t)room + 1, sizeof *value);
    GetEnvironmentVariableW(wide_name, value, room);
    return room ? kept(value) : NULL;
}

json_t *environment_read(const json_t *changes)
{
    json_t *variables = json_object();
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *at = block; at && *at; at += wcslen(at) + 1) {
        AUTO_FREE char *entry = win32_narrow(at);
        size_t length = strcspn(entry, "=");
        AUTO_FREE char *name = in_capitals(entry, length);
        if (length && entry[length] && !json_object_get(variables, name))
            json_object_set_new_nocheck(variables, name, json_string_nocheck(entry + length + 1));
    }
    FreeEnvironmentStringsW(block);
    FOR_EACH_MEMBER (changed, value, changes) {
        AUTO_FREE char *name = in_capitals(changed, strlen(changed));
        json_object_set_nocheck(variables, name, value);
    }
    return variables;
}

static bool is_relative_path(const char *name, const char *piece)
{
    return *piece && !is_absolute_path(piece) && !strchr("/\\", *piece) &&
           (strpbrk(piece, "/\\") || ends_with(name, "PATH") || ends_with(name, "DIR")) &&
           os_exists(piece);
}

static char *anchored_entry(const char *name, const char *value)
{
    struct text entry = {0};
    text_addf(&entry, "%s=", name);
    while (*value) {
        AUTO_FREE char *piece = must_copy_bytes(value, strcspn(value, LIST_SEPARATOR));
        AUTO_FREE wchar_t *native = is_relative_path(name, piece) ? win32_native_path(piece) : NULL;
        AUTO_FREE char *anchored = native ? win32_narrow(native) : NULL;
        value += strlen(piece);
        text_addf(&entry, "%s%.1s", anchored ? anchored : piece, value);
        value += *value != '\0';
    }
    return text_take(&entry);
}

struct strings environment_for_child(const json_t *changes)
{
    json_auto_t *variables = environment_variables(changes);
    struct strings entries = {0};
    FOR_EACH_MEMBER (name, value, variables)
        strings_add_owned(&entries, anchored_entry(name, string_of(value)));
    return entries;
}

void environment_set(const char *name, const char *value)
{
    AUTO_FREE wchar_t *wide_name = win32_wide(name);
    AUTO_FREE wchar_t *wide_value = win32_wide(value ? value : "");
    /* The C runtime keeps a copy, which libraries that share it read. */
    _wputenv_s(wide_name, wide_value);
    SetEnvironmentVariableW(wide_name, value ? wide_value : NULL);
}
