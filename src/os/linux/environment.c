#include "os/environment.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/raw_names.h"

const char *environment_get(const json_t *changes, const char *name)
{
    const json_t *changed = json_object_get(changes, name);
    return changed ? json_string_value(changed) : getenv(name);
}

json_t *environment_read(const json_t *changes)
{
    json_t *variables = json_object();
    for (char **entry = environ; entry && *entry; entry++) {
        size_t length = strcspn(*entry, "=");
        AUTO_FREE char *name = must_copy_bytes(*entry, length);
        /* Of two with one name, getenv() gives the first. */
        if (length && (*entry)[length] && !json_object_get(variables, name))
            json_object_set_new_nocheck(variables, name, json_string_nocheck(*entry + length + 1));
    }
    FOR_EACH_MEMBER (name, value, changes) {
        AUTO_FREE char *raw = raw_names_restore(string_of(value));
        json_object_set_new_nocheck(variables, name,
                                    json_is_string(value) ? json_string_nocheck(raw) : json_null());
    }
    return variables;
}

static bool names_places(const char *name)
{
    return ends_with(name, "PATH") || ends_with(name, "DIR") || ends_with(name, "HOME") ||
           ends_with(name, "_FILES") || same(name, "OCL_ICD_VENDORS") ||
           same(name, "VK_ICD_FILENAMES");
}

/* Elsewhere a bare word is a library's name or no path at all, even if such a file exists. */
static bool is_relative_path(const char *name, const char *piece)
{
    return *piece && *piece != '/' && (strchr(piece, '/') || names_places(name)) &&
           access(piece, F_OK) == 0;
}

static char *anchored_entry(const char *name, const char *value, const char *here)
{
    struct text entry = {0};
    text_add(&entry, name);
    text_add(&entry, "=");
    while (*value) {
        AUTO_FREE char *piece = must_copy_bytes(value, strcspn(value, ":,"));
        if (here && is_relative_path(name, piece))
            text_addf(&entry, "%s/", here);
        size_t length = strlen(piece) + (value[strlen(piece)] != '\0');
        text_add_bytes(&entry, value, length);
        value += length;
    }
    return text_take(&entry);
}

struct strings environment_for_child(const json_t *changes)
{
    char buffer[PATH_MAX];
    const char *here = getcwd(buffer, sizeof buffer);
    json_auto_t *variables = environment_read(changes);
    struct strings entries = {0};
    FOR_EACH_MEMBER (name, value, variables)
        if (json_is_string(value))
            strings_add_owned(&entries, anchored_entry(name, string_of(value), here));
    return entries;
}

void environment_set(const char *name, const char *value)
{
    AUTO_FREE char *raw = value ? raw_names_restore(value) : NULL;
    if (raw)
        setenv(name, raw, 1);
    else
        unsetenv(name);
}
