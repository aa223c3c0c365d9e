#include "os/environment.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *environment_get(const json_t *changes, const char *name)
{
    const json_t *changed = json_object_get(changes, name);
    return changed ? json_string_value(changed) : getenv(name);
}

struct strings environment_names(void)
{
    struct strings names = {0};
    for (char **entry = environ; entry && *entry; entry++) {
        AUTO_FREE char *name = must_copy_bytes(*entry, strcspn(*entry, "="));
        if (*name && strchr(*entry, '='))
            strings_add_unique(&names, name);
    }
    strings_sort(&names);
    return names;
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
    text_addf(&entry, "%s=", name);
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
    AUTO_STRINGS struct strings names = environment_names();
    const char *changed = NULL;
    json_t *ignored = NULL;
    json_object_foreach ((json_t *)changes, changed, ignored)
        strings_add_unique(&names, changed);

    struct strings entries = {0};
    FOR_EACH_STRING (name, names) {
        const char *value = environment_get(changes, name);
        if (value)
            strings_add_owned(&entries, anchored_entry(name, value, here));
    }
    return entries;
}

void environment_set(const char *name, const char *value)
{
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}
