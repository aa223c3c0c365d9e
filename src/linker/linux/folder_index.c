#include "linker/linux/folder_index.h"

#include <ctype.h>

#include "base/text_set.h"
#include "os/files.h"

/* The names of a larger folder, such as a data set's, are not worth their memory. */
#define MOST_NAMES 4096

/* Some file systems, such as Windows' drives under WSL2, ignore letter case. */
static char *in_lower_case(char *name)
{
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return name;
}

/* A set of names, or JSON's null if they are not known. */
static json_t *names_in(const char *folder)
{
    AUTO_STRINGS struct strings names = os_list_folder(folder);
    /* The linker can open files in a folder that it may not list. */
    if (names.count > MOST_NAMES ||
        (!names.count && os_is_folder(folder) && !os_is_readable(folder)))
        return json_null();
    FOR_EACH_STRING (name, names)
        in_lower_case(name);
    return new_text_set(&names);
}

bool folder_may_hold(const char *folder, const char *name)
{
    static json_t *index;
    index = index ? index : json_object();
    json_t *names = json_object_get(index, folder);
    if (!names)
        json_object_set_new_nocheck(index, folder, names = names_in(folder));
    if (!json_object_size(names))
        return json_is_null(names);
    AUTO_FREE char *wanted = in_lower_case(must_copy(name));
    return json_object_get(names, wanted) != NULL;
}
